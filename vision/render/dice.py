"""Lays dice on a table: where they fall, how the camera sees them, and their shadows."""

import itertools
import math
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator

from vision.geometry import Array, Spot
from vision.render.die import Lamp, draw_die, orientation
from vision.render.die_styles import DieStyle
from vision.render.paint import blend, cast_shadow, pick, rotation, size_of
from vision.render.scene import Mark

_CUBE_CORNERS = np.array(list(itertools.product((-1, 1), repeat=3)), np.float32)
_TRIES_PER_DIE = 30
# The cosine of the angle between a face's normal and the line of sight.
_WELL_IN_VIEW = 0.45
# A window or a flash behind a slanted camera lights the near sides better than the tops.
_FRONT_LIT_SHARE = 0.3


@dataclass(frozen=True)
class Throw:
    """One die at rest on the table.

    `at` is its centre in the picture and `side` its size, in pixels. `yaw` is how far it is
    turned about the vertical, and `cocked` how far it is tilted off the table.
    """

    face: str
    style: DieStyle
    at: Array
    side: float
    yaw: float
    cocked: float = 0.0


@dataclass(frozen=True)
class Viewpoint:
    """The camera's position: the picture point straight under it, and its height, in pixels.

    It points straight down if `looks_down`, and otherwise at the dice.
    """

    nadir: Array
    height: float
    looks_down: bool = True

    @classmethod
    def from_a_seat(cls, target: Array, height: float, slant: float, roll: float) -> "Viewpoint":
        """A camera that points at `target`, `slant` off the vertical and `roll` off level."""
        nadir = target + rotation(roll) @ (0, height * math.tan(slant))
        return cls(nadir, height, looks_down=False)

    def stretch(self, throw: Throw) -> Array:
        """The 2x2 map that perspective applies to a die.

        A camera that looks straight down sees every top face square, however far off its axis.
        """
        if not self.looks_down:
            return np.eye(2, dtype=np.float32)
        off_axis = (throw.at - self.nadir) / self.height
        extra = np.outer(off_axis, off_axis) / (1 + math.hypot(1, *off_axis))
        return np.asarray(np.eye(2) + extra, np.float32)

    def pose(self, throw: Throw) -> Array:
        """The 3x3 rotation from a die's axes to the view's, whose z points at the camera."""
        resting = orientation(throw.yaw, throw.cocked, throw.yaw)
        return np.asarray(self._towards(throw.at) @ resting)

    def table_pose(self, at: Array) -> Array:
        """The 3x3 rotation from the table's axes to the picture's, at a point of the picture."""
        return np.eye(3, dtype=np.float32) if self.looks_down else self._towards(at)

    def _towards(self, at: Array) -> Array:
        dx, dy = at - self.nadir
        tilt = math.atan2(math.hypot(dx, dy), self.height)
        return orientation(0, tilt, math.atan2(dy, dx))


def side_faces(throw: Throw, view: Viewpoint) -> list[Spot]:
    """The sides of a die that are turned well towards the camera."""
    x_axis, y_axis, _ = view.pose(throw).T
    faces = []
    for normal in (x_axis, y_axis, -x_axis, -y_axis):
        if normal[2] > _WELL_IN_VIEW:
            x, y = (throw.at + normal[:2] * throw.side / 2).tolist()
            faces.append(Spot(x, y, throw.side))
    return faces


def _any_lamp(rng: Generator) -> Lamp:
    tilt = rng.uniform(0.15, 1.1)
    bearing = rng.uniform(0, math.tau)
    x, y = rotation(bearing) @ (math.sin(tilt), 0)
    return Lamp(np.array([x, y, math.cos(tilt)], np.float32), ambient=rng.uniform(0.35, 0.9))


def scatter(
    rng: Generator, count: int, side: float, low: Array, high: Array, huddle: float
) -> list[tuple[Array, float]]:
    """Random centres and yaws for up to `count` dice, between the corners `low` and `high`.

    `huddle` is the chance that a die touches another.
    """
    places: list[tuple[Array, float]] = []
    for _ in range(count * _TRIES_PER_DIE):
        if len(places) == count:
            break
        at = rng.uniform(low, high)
        yaw = rng.uniform(0, math.tau)
        spacing = 1.3  # In sides, from centre to centre.
        if places and rng.random() < huddle:
            neighbour, neighbour_yaw = pick(rng, places)
            spacing = 1.16
            if rng.random() < 0.6:  # Face to face.
                yaw = neighbour_yaw + rng.normal(0, 0.06)
                spacing = 1.0
            direction = neighbour_yaw + rng.integers(4) * math.pi / 2
            step = rotation(direction) @ (spacing + 0.02, rng.normal(0, 0.2))
            at = neighbour + step * side
        apart = all(math.dist(at, other) >= spacing * side for other, _ in places)
        if apart and (at >= low).all() and (at <= high).all():
            places.append((at, yaw))
    return places


def line_up(rng: Generator, count: int, side: float, centre: Array) -> list[tuple[Array, float]]:
    """Centres and yaws for dice that a player has pushed together, into a row or a block."""
    per_row = pick(rng, (count, count, math.ceil(count / 2), math.ceil(math.sqrt(count))))
    yaw = pick(rng, (rng.normal(0, 0.1), rng.uniform(0, math.tau)))
    pitch = pick(rng, (1.01, 1.02, 1.06))
    slip = pick(rng, (0.005, 0.02, 0.05))
    cells = np.array([divmod(number, per_row)[::-1] for number in range(count)])
    offsets = (cells - cells.mean(axis=0)) * pitch + rng.normal(0, (0.005, slip), cells.shape)
    return [(centre + rotation(yaw) @ step * side, yaw + rng.normal(0, slip)) for step in offsets]


def _colours_at(canvas: Array, centre: Array, offsets: Array) -> Array:
    x, y = np.clip(centre + offsets, 0, np.subtract(size_of(canvas), 1)).astype(int).T
    return np.asarray(canvas[y, x])


def _draw_shadows(
    rng: Generator, canvas: Array, throws: list[Throw], view: Viewpoint, lamp: Lamp
) -> None:
    """Two for each die: the one that the lamp casts, and a darkening just round its foot."""
    softness = rng.uniform(0.03, 0.4)
    darkness = (1 - lamp.ambient) * rng.uniform(0.3, 1.1)
    bottom_corners = _CUBE_CORNERS * (0.85, 0.85, 0) - (0, 0, 1)
    away_from_lamp = (_CUBE_CORNERS[:, 2:] + 1) * -lamp.direction[:2] / lamp.direction[2]
    for throw in throws:
        foot = bottom_corners @ view.pose(throw)[:2].T @ view.stretch(throw)
        blur = softness * throw.side
        table = view.table_pose(throw.at)
        squash = table[2, 2]
        shadow = foot + away_from_lamp @ table[:2, :2].T
        cast_shadow(canvas, throw.at + shadow * throw.side / 2, blur, darkness, squash)
        cast_shadow(canvas, throw.at + foot * throw.side / 2, blur, 0.3, squash)


def draw_dice(rng: Generator, canvas: Array, throws: list[Throw], view: Viewpoint) -> list[Mark]:
    """Draw the dice under one random lamp, the farthest first. Returns their top faces."""
    lamp = _any_lamp(rng)
    throws = sorted(throws, key=lambda throw: -math.dist(throw.at, view.nadir))
    _draw_shadows(rng, canvas, throws, view, lamp)
    is_front_lit = not view.looks_down and rng.random() < _FRONT_LIT_SHARE
    marks = []
    for throw in throws:
        pose = view.pose(throw)
        stretch = view.stretch(throw)
        table_at = partial(_colours_at, canvas, throw.at)
        light = lamp if is_front_lit else lamp.turned(view.table_pose(throw.at))
        picture, mask = draw_die(
            rng, throw.style, throw.face, throw.side, pose, stretch, light, table_at
        )
        corner = np.round(throw.at - len(mask) / 2).astype(int)
        blend(canvas, picture, mask, *corner.tolist())
        x, y = corner + len(mask) / 2 + stretch @ pose[:2, 2] * throw.side / 2
        lean = float(pose[0, 2]), float(pose[1, 2])
        marks.append(Mark(Spot(float(x), float(y), throw.side), throw.face, lean=lean))
    return marks
