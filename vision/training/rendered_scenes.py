"""Renders the tables of training scenes, and whole scenes with no pieces."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.geometry import Array
from vision.render.clutter import add_bold_text, add_clutter
from vision.render.paint import log_uniform, pick
from vision.render.scene import Materials, Scene
from vision.render.surfaces import any_surface, random_crop
from vision.training.augment import (
    SCENE_SIDE,
    any_unit,
    with_faults,
)


def table_top(rng: Generator, materials: Materials, unit: float) -> Array:
    """One or two random surfaces, with some clutter."""
    canvas = any_surface(rng, SCENE_SIDE, SCENE_SIDE, materials.textures)
    if rng.random() < 0.2:
        edge = int(rng.integers(60, SCENE_SIDE - 60))
        canvas[edge:] = any_surface(rng, SCENE_SIDE - edge, SCENE_SIDE, materials.textures)
    add_clutter(rng, canvas, unit, pick(rng, (0, 0, 2, 4, 8)), materials.things)
    return canvas


def _mixed_with(rng: Generator, picture: Array, texture: Array) -> Array:
    """The picture with a texture showing through it, in other colours and another contrast."""
    second = random_crop(rng, texture, SCENE_SIDE, SCENE_SIDE, 1)
    share = rng.uniform(-0.5, 0.5)
    mixed = cv2.addWeighted(picture, 1, second, share, -share * second.mean())
    contrast = pick(rng, (-1, 1, 1)) * log_uniform(rng, 0.7, 2.5)
    brightness = rng.uniform(30, 190)
    levels = np.clip((np.arange(256) - mixed.mean()) * contrast + brightness, 0, 255)
    adjusted = cv2.LUT(mixed, levels.astype(np.uint8))
    return np.ascontiguousarray(adjusted[..., rng.permutation(3)])


def empty_table(rng: Generator, materials: Materials) -> Scene:
    """A scene with no pieces. Most are photographs, which hold the most that could pass for one."""
    unit = any_unit(rng)
    texture = pick(rng, materials.textures)
    if rng.random() < 0.08:
        canvas = any_surface(rng, SCENE_SIDE, SCENE_SIDE, [])
        add_bold_text(rng, canvas, unit)
        canvas = random_crop(rng, canvas, SCENE_SIDE, SCENE_SIDE, 1)
    elif rng.random() < 0.7:
        canvas = random_crop(rng, texture, SCENE_SIDE, SCENE_SIDE, log_uniform(rng, 0.5, 2.2))
        if rng.random() < 0.5:  # The same few photographs would soon be known by heart.
            canvas = _mixed_with(rng, canvas, pick(rng, materials.textures))
    else:
        canvas = table_top(rng, materials, unit)
        add_clutter(rng, canvas, unit, 6, materials.things)
    return Scene(with_faults(rng, canvas, unit * 0.5, harshness=1), [])
