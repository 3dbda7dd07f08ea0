"""Draws table tops: felt, wood, cloth, stone and printed patterns."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.geometry import Array
from vision.render.paint import Colour, any_colour, filled, hsv, log_uniform, noise, pick, size_of


def _shaded(colour: Colour, relief: Array) -> Array:
    """A picture of one colour, lighter where `relief` is above 0 and darker where it is below."""
    gain = np.maximum(1 + relief, 0)
    return np.asarray(cv2.merge([cv2.convertScaleAbs(gain, alpha=level) for level in colour]))


def felt(rng: Generator, height: int, width: int) -> Array:
    """A picture of green, blue or red felt."""
    colour = hsv(pick(rng, (0.36, 0.38, 0.42, 0.6, 0.98)), rng.uniform(0.6, 0.9), 0.42)
    return _shaded(colour, 0.04 * noise(rng, height, width, 2.5))


def _plain(rng: Generator, height: int, width: int) -> Array:
    grey = hsv(rng.random(), rng.uniform(0, 0.15), pick(rng, (0.1, 0.5, 0.75, 0.85, 0.95)))
    relief = rng.uniform(0, 0.04) * noise(rng, height, width, log_uniform(rng, 3, 90))
    return _shaded(grey if rng.random() < 0.7 else any_colour(rng), relief)


def wood(rng: Generator, height: int, width: int) -> Array:
    """A picture of wood, with its grain running across."""
    colour = hsv(rng.uniform(0.03, 0.12), rng.uniform(0.15, 0.8), rng.uniform(0.3, 0.95))
    rings = np.sin(noise(rng, height, width, rng.uniform(40, 160), 6) * rng.uniform(4, 20))
    fibres = noise(rng, height, width, rng.uniform(1.5, 5), 20)
    return _shaded(colour, rng.uniform(0.02, 0.14) * rings + rng.uniform(0.01, 0.08) * fibres)


def _speckled(rng: Generator, height: int, width: int) -> Array:
    specks = noise(rng, height, width, log_uniform(rng, 2, 18))
    if rng.random() < 0.4:
        specks = -np.clip((specks - rng.uniform(0.3, 1.8)) * 5, 0, 3)
    return _shaded(any_colour(rng), rng.uniform(0.06, 0.4) * specks)


def _carpet(rng: Generator, height: int, width: int) -> Array:
    """Tufts or gravel: detail at several scales, lit from one side."""
    grain = log_uniform(rng, 6, 36)
    bumps = sum(np.abs(noise(rng, height, width, grain / step)) / step for step in (1, 2, 4))
    relief = cv2.Sobel(np.asarray(bumps), -1, 1, 0) * grain / 20 + bumps - 1.3
    colour = hsv(rng.normal(0.08, 0.12), rng.uniform(0, 0.6), rng.uniform(0.25, 0.8))
    return _shaded(colour, rng.uniform(0.05, 0.35) * relief)


def _patterned(rng: Generator, height: int, width: int) -> Array:
    """Weaves, grilles, checks and dots: the things that most look like pips."""
    tile = filled(32, 32, any_colour(rng))
    for _ in range(rng.integers(1, 4)):
        x, y, size = rng.integers(3, 22, 3).tolist()
        ink = pick(rng, (any_colour(rng), (15.0, 15.0, 15.0), (235.0, 235.0, 235.0)))
        if rng.random() < 0.45:
            cv2.circle(tile, (x + 4, y + 4), size // 2 + 2, ink, -1, cv2.LINE_AA)
        else:
            left = pick(rng, (0, x))
            right = pick(rng, (32, x + size))
            cv2.rectangle(tile, (left, y), (right, y + size), ink, -1)
    period = int(log_uniform(rng, 6, 90))
    tile = cv2.resize(tile, (period, period), interpolation=cv2.INTER_AREA)
    cloth = np.tile(tile, (height // period + 1, width // period + 1, 1))[:height, :width]
    wrinkles = noise(rng, height, width, period * rng.uniform(0.3, 3)) * rng.uniform(0, 0.2)
    return cv2.multiply(cloth, _shaded((128, 128, 128), wrinkles), scale=1 / 128)


def random_crop(rng: Generator, texture: Array, height: int, width: int, zoom: float) -> Array:
    """A random part of a texture, at a random angle. Past its edges the texture is mirrored."""
    centre = rng.uniform(0.3, 0.7, 2) * size_of(texture)
    matrix = cv2.getRotationMatrix2D(tuple(centre), rng.uniform(0, 360), zoom)
    matrix[:, 2] += np.array([width, height]) / 2 - centre
    return cv2.warpAffine(texture, matrix, (width, height), borderMode=cv2.BORDER_REFLECT)


def foreshortened(surface: Array, slant: float, roll: float = 0) -> Array:
    """A table top as a camera sees it from `slant` off the vertical and `roll` off level.

    More of the table comes into view, and is the mirror image of the rest.
    """
    height, width = surface.shape[:2]
    depth = math.ceil(height * math.cos(slant))
    squashed = cv2.resize(surface, (width, depth), interpolation=cv2.INTER_AREA)
    matrix = cv2.getRotationMatrix2D((width / 2, depth / 2), -math.degrees(roll), 1)
    matrix[1, 2] += (height - depth) / 2
    return cv2.warpAffine(squashed, matrix, (width, height), borderMode=cv2.BORDER_REFLECT)


def any_surface(rng: Generator, height: int, width: int, textures: list[Array]) -> Array:
    """A random table top: drawn, or cut from one of the `textures` if there are any."""
    if textures and rng.random() < 0.4:
        surface = random_crop(rng, pick(rng, textures), height, width, log_uniform(rng, 0.7, 2.5))
        return surface if rng.random() < 0.7 else cv2.cvtColor(surface, cv2.COLOR_BGR2RGB)
    draw = pick(rng, (felt, _plain, _speckled, _carpet) + (_plain, wood, _patterned) * 2)
    surface = draw(rng, height * 2 // 3, width * 2 // 3)
    return random_crop(rng, surface, height, width, 1.3)
