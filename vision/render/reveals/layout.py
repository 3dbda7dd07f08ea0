"""Finds places on the mat: for each seat's pieces, and for things that must lie clear of them."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from vision.geometry import Array
from vision.render.paint import rotation

MAT_SIZE = np.array([950, 950 * 9 / 16])
MIDDLE = MAT_SIZE / 2

_TRIES = 80
# The oval on which hands lie, clockwise, and how far round it each point is, from 0 to 1.
_TURNS = np.linspace(0, math.tau, 181)
_OVAL_RADII = np.array([365, 180])
_OVAL = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)]) * _OVAL_RADII
_OVAL_LENGTHS = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(_OVAL, axis=0).T))])
_OVAL_SHARES = _OVAL_LENGTHS / _OVAL_LENGTHS[-1]


class Pose(NamedTuple):
    """A place, and an angle clockwise from upright."""

    at: Array
    angle: float


def heading(angle: float) -> Array:
    """The unit vector that points clockwise from the right by an angle."""
    return np.array([math.cos(angle), math.sin(angle)])


def seat_pose(share: float) -> Pose:
    """Where a player who sits a share of the way round the mat lays a hand, upright to them."""
    turn = float(np.interp(share % 1, _OVAL_SHARES, _TURNS))
    outward = heading(turn) / _OVAL_RADII
    angle = math.atan2(outward[1], outward[0]) - math.pi / 2
    return Pose(MIDDLE + heading(turn) * _OVAL_RADII, angle)


def fanned(centre: Pose, count: int, gap: float, curve: float) -> list[Pose]:
    """The poses of cards in a fan, `gap` apart, each turned `curve` further than the last."""
    poses = []
    for step in np.arange(count) - (count - 1) / 2:
        offset = rotation(centre.angle) @ (step * gap, step**2 * gap * curve / 2)
        poses.append(Pose(centre.at + offset, centre.angle + step * curve))
    return poses


def nearest_edge(at: Array) -> tuple[float, float]:
    """The angle that points into the mat from the edge nearest a place, and how far that is."""
    distances = np.concatenate([at, MAT_SIZE - at])
    return int(distances.argmin()) * math.pi / 2, float(distances.min())


def anywhere(rng: Generator) -> Array:
    return np.asarray(rng.uniform((0, 0), MAT_SIZE))


class Layout:
    """The parts of the mat that are taken, as discs."""

    def __init__(self) -> None:
        self._centres: Array = np.empty((0, 2))
        self._radii: Array = np.empty(0)

    def take(self, places: list[Array], radius: float) -> None:
        self._centres = np.vstack([self._centres, *places])
        self._radii = np.append(self._radii, np.full(len(places), radius))

    def gap(self, places: list[Array], radius: float) -> float:
        """How far discs at these places are from anything taken. Negative if they overlap it."""
        distances = np.linalg.norm(np.array(places)[:, None] - self._centres, axis=2)
        return float((distances - self._radii).min(initial=math.inf)) - radius

    def find(
        self, propose: Callable[[], list[Pose]], radius: float, gap: float = 0.0
    ) -> list[Pose]:
        """Take the first proposal that is on the mat and leaves a gap, or else the best of many."""
        best: list[Pose] = []
        most_room = -math.inf
        for _ in range(_TRIES):
            poses = propose()
            places = [pose.at for pose in poses]
            from_edge = min(nearest_edge(at)[1] for at in places) - radius
            room = min(self.gap(places, radius) - gap, 10 * from_edge)
            if room > most_room:
                best = poses
                most_room = room
            if room >= 0:
                break
        self.take([pose.at for pose in best], radius)
        return best
