"""Dice on a table: where they fall, their shadows, and the camera's slant."""

import itertools
import math
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.random import Generator

from vision.geometry import Array, Spot
from vision.render.die import Lamp, draw_die, orientation
from vision.render.die_styles import DieStyle
from vision.render.paint import blend, cast_shadow, rotation
from vision.render.scene import Mark

_CUBE = np.array(list(itertools.product((-1, 1), repeat=3)), np.float32)


@dataclass(frozen=True)
class Throw:
    """One die at rest. `at` is its centre in the picture; `cocked`, its tilt off the table."""

    face: str
    style: DieStyle
    at: Array
    side: float
    yaw: float
    cocked: float = 0.0


@dataclass(frozen=True)
class Viewpoint:
    """The picture point straight under the camera, and the camera's height, in pixels."""

    nadir: Array
    height: float
    looks_down: bool = True

    def stretch(self, throw: Throw) -> Array:
        """A camera that looks straight down sees every top face square, however far off axis."""
        away = (throw.at - self.nadir) / self.height * self.looks_down
        spread = np.outer(away, away) / (1 + math.hypot(1, *away))
        return np.asarray(np.eye(2) + spread, np.float32)

    def pose(self, throw: Throw) -> Array:
        dx, dy = throw.at - self.nadir
        tilt = math.atan2(math.hypot(dx, dy), self.height)
        resting = orientation(throw.yaw, throw.cocked, throw.yaw)
        return np.asarray(orientation(0, tilt, math.atan2(dy, dx)) @ resting)


def any_lamp(rng: Generator) -> Lamp:
    slope, bearing = rng.uniform(0.15, 1.1), rng.uniform(0, math.tau)
    across = rotation(bearing) @ (math.sin(slope), 0)
    return Lamp(np.array([*across, math.cos(slope)], np.float32), rng.uniform(0.35, 0.9))


def scatter(
    rng: Generator, count: int, side: float, low: Array, high: Array, huddle: float
) -> list[tuple[Array, float]]:
    """Places and yaws for up to `count` dice. `huddle` is the chance that one touches another."""
    places: list[tuple[Array, float]] = []
    for _ in range(count * 30):
        if len(places) == count:
            break
        at, yaw, room = rng.uniform(low, high), rng.uniform(0, math.tau), 1.3
        if places and rng.random() < huddle:
            beside, bearing = places[int(rng.integers(len(places)))]
            flush = rng.random() < 0.6
            yaw, room = (bearing + rng.normal(0, 0.06), 1.0) if flush else (yaw, 1.16)
            step = rotation(bearing + rng.integers(4) * math.pi / 2) @ (
                room + 0.02,
                rng.normal(0, 0.2),
            )
            at = beside + step * side
        apart = all(math.dist(at, other) >= room * side for other, _ in places)
        if apart and (at >= low).all() and (at <= high).all():
            places.append((at, yaw))
    return places


def _colours_round(canvas: Array, middle: Array, offsets: Array) -> Array:
    x, y = np.clip(middle + offsets, 0, np.subtract(canvas.shape[1::-1], 1)).astype(int).T
    return np.asarray(canvas[y, x])


def draw_dice(rng: Generator, canvas: Array, throws: list[Throw], view: Viewpoint) -> list[Mark]:
    lamp = any_lamp(rng)
    softness, depth = rng.uniform(0.03, 0.4), (1 - lamp.ambient) * rng.uniform(0.3, 1.1)
    throws = sorted(throws, key=lambda throw: -math.dist(throw.at, view.nadir))
    poses = [view.pose(throw) for throw in throws]
    for throw, pose in zip(throws, poses, strict=True):
        floor = (_CUBE * (0.85, 0.85, 0) - (0, 0, 1)) @ pose[:2].T @ view.stretch(throw)
        fall = (_CUBE[:, 2:] + 1) * -lamp.direction[:2] / lamp.direction[2]
        for outline, dark in ((floor + fall, depth), (floor, 0.3)):
            cast_shadow(canvas, throw.at + outline * throw.side / 2, softness * throw.side, dark)
    marks = []
    for throw, pose in zip(throws, poses, strict=True):
        stretch = view.stretch(throw)
        table_at = partial(_colours_round, canvas, throw.at)
        picture, mask = draw_die(
            rng, throw.style, throw.face, throw.side, pose, stretch, lamp, table_at
        )
        corner = np.round(throw.at - len(mask) / 2).astype(int)
        blend(canvas, picture, mask, *corner.tolist())
        x, y = corner + len(mask) / 2 + stretch @ pose[:2, 2] * throw.side / 2
        lean = float(pose[0, 2]), float(pose[1, 2])
        marks.append(Mark(Spot(float(x), float(y), throw.side), throw.face, lean=lean))
    return marks
