"""What shows through a clear die: the table, the backs of its other pips, and their reflections."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator

from vision.geometry import Array
from vision.render.die_styles import DieStyle
from vision.render.pips import pips_at

_INDEX = 1.49
# A ray that meets a face less squarely than this is wholly reflected.
_CRITICAL_COSINE = (1 - 1 / _INDEX**2) ** 0.5
_BOUNCES = 3


def _refracted(ray: Array, normals: Array) -> Array:
    units = normals / (np.linalg.norm(normals, axis=1, keepdims=True) + 1e-6)
    facing = np.maximum(-units @ ray, 0)[:, None]
    rays = ray / _INDEX + units * (facing / _INDEX - np.sqrt(1 - (1 - facing**2) / _INDEX**2))
    return np.where(np.abs(rays) < 1e-4, 1e-4, rays)


def seen_through(
    rng: Generator,
    style: DieStyle,
    values: Sequence[int],
    points: Array,
    normals: Array,
    ray: Array,
    pixel: float,
    table_at: Callable[[Array], Array],
) -> Array:
    """The light that reaches each point of the surface from within, before the body tints it.

    `values` are the faces towards the camera, by axis. All is in the die's own axes.
    """
    rays, points = _refracted(ray, normals), points.copy()
    light, left = np.zeros(points.shape), np.ones(len(points))
    table_gain, pip_gain, mirroring = rng.uniform((0.7, 0.4, 0.45), (2, 1.3, 1))
    room = rng.uniform(0, 1, 3) ** 2 * 255
    for _ in range(_BOUNCES):
        distances = (np.sign(rays) - points) / rays
        axes = distances.argmin(1)
        points += distances.min(1, keepdims=True) * rays
        for axis, value in enumerate(values):
            on = np.flatnonzero((axes == axis) & (left > 0))
            far = rays[on, axis] * ray[axis] > 0
            for some, shown in ((on[far], 7 - value), (on[~far], value)):
                cover, _ = pips_at(style, shown, np.delete(points[some], axis, 1), pixel * 2)
                light[some] += np.outer(left[some] * cover * pip_gain, style.ink_of(shown))
                left[some] *= 1 - cover
            out = on[np.abs(rays[on, axis]) > _CRITICAL_COSINE]
            beyond = table_at(points[out] + rays[out] * (axis != 2)) * table_gain
            light[out] += left[out, None] * np.where(rays[out, 2:] < 0, beyond, room[axis])
            left[out] = 0
            left[on] *= mirroring
            rays[on, axis] *= -1
    return light
