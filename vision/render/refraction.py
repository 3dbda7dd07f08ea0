"""Traces light through a clear die, to the table, the backs of its pips and their reflections."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator

from vision.geometry import Array
from vision.render.die_styles import DieStyle
from vision.render.pips import pips_at

_ACRYLIC_INDEX = 1.49
# A ray that meets a face less squarely than this is wholly reflected.
_CRITICAL_COSINE = (1 - 1 / _ACRYLIC_INDEX**2) ** 0.5
_BOUNCES = 3


def _refracted(ray: Array, normals: Array) -> Array:
    """The ray's direction after it enters the die at each point, by Snell's law."""
    unit_normals = normals / (np.linalg.norm(normals, axis=1, keepdims=True) + 1e-6)
    cos_outside = np.maximum(-unit_normals @ ray, 0)[:, None]
    cos_inside = np.sqrt(1 - (1 - cos_outside**2) / _ACRYLIC_INDEX**2)
    rays = ray / _ACRYLIC_INDEX + unit_normals * (cos_outside / _ACRYLIC_INDEX - cos_inside)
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

    `values` are the faces towards the camera, by axis. Everything is in the die's own axes.
    """
    rays = _refracted(ray, normals)
    points = points.copy()
    light = np.zeros(points.shape)
    strength = np.ones(len(points))  # The share of each ray that is still travelling.
    table_gain, pip_gain, reflectance = rng.uniform((0.7, 0.4, 0.45), (2, 1.3, 1))
    room_light = rng.uniform(0, 1, 3) ** 2 * 255
    for _ in range(_BOUNCES):
        distances = (np.sign(rays) - points) / rays
        axes_hit = distances.argmin(1)
        points += distances.min(1, keepdims=True) * rays
        for axis, near_value in enumerate(values):
            hits = np.flatnonzero((axes_hit == axis) & (strength > 0))
            on_far_face = rays[hits, axis] * ray[axis] > 0
            faces = (hits[on_far_face], 7 - near_value), (hits[~on_far_face], near_value)
            for rows, value in faces:
                cover, _ = pips_at(style, value, np.delete(points[rows], axis, 1), pixel * 2)
                light[rows] += np.outer(strength[rows] * cover * pip_gain, style.ink_of(value))
                strength[rows] *= 1 - cover

            leaving = hits[np.abs(rays[hits, axis]) > _CRITICAL_COSINE]
            landings = points[leaving]
            if axis != 2:  # From a side, a ray goes some way further before it meets the table.
                landings = landings + rays[leaving]
            downwards = rays[leaving, 2:] < 0
            outside = np.where(downwards, table_at(landings) * table_gain, room_light[axis])
            light[leaving] += strength[leaving, None] * outside
            strength[leaving] = 0

            strength[hits] *= reflectance
            rays[hits, axis] *= -1
    return light
