"""Turns a clean drawing into a photograph, with the faults of bad light and a cheap camera."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.geometry import Array, resized
from vision.render.paint import blend, cast_shadow, hsv, log_uniform, noise, pick, size_of

_NOISE_TILE = 96


def _unevenly_lit(rng: Generator, picture: Array, harshness: float) -> Array:
    exposure = pick(rng, (log_uniform(rng, 0.2, 1), rng.uniform(0.7, 1.1), rng.uniform(0.9, 1.4)))
    warmth = rng.normal(0.05, 0.16) if rng.random() < 0.8 else rng.uniform(0.2, 0.6)
    tint = np.exp(np.array([-1.3 * warmth, rng.normal(0, 0.04), 0.5 * warmth]))
    patches = np.exp(noise(rng, 24, 24, rng.uniform(8, 24)) * rng.uniform(0, 0.25))
    gain = (patches[..., None] * tint * exposure) ** harshness
    light = cv2.resize(np.clip(gain * 128, 0, 255).astype(np.uint8), size_of(picture))
    return cv2.multiply(picture, light, scale=1 / 128)


def _add_shadow(rng: Generator, picture: Array) -> None:
    outline = (rng.random(2) + rng.normal(0, 0.35, (4, 2))) * size_of(picture)
    cast_shadow(picture, outline, log_uniform(rng, 2, 40), rng.uniform(0.15, 0.65))


def _add_glare(rng: Generator, picture: Array) -> None:
    squared = np.linspace(-2.5, 2.5, 32) ** 2
    glow = np.exp(-squared[:, None] - squared) * rng.uniform(60, 215)
    size = (rng.uniform(0.2, 1.2, 2) * min(size_of(picture))).astype(int)
    left, top = (rng.random(2) * size_of(picture) - size / 2).astype(int).tolist()
    mask = cv2.resize(glow.astype(np.uint8), tuple(size))
    blend(picture, (255.0, 255.0, 255.0), mask, left, top)


def _with_gamma_and_haze(rng: Generator, picture: Array, harshness: float) -> Array:
    levels = np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.2 * harshness))
    haze = rng.random() ** 3 * 0.3 * harshness * float(picture[::16, ::16].max())
    return cv2.LUT(picture, (haze + levels * (255 - haze)).astype(np.uint8))


def _blurred(rng: Generator, picture: Array, most_pixels: float) -> Array:
    """Out of focus, and sometimes shaken."""
    if rng.random() < 0.15:
        streak = np.zeros((15, 15), np.float32)
        dx, dy = np.clip(rng.normal(0, most_pixels, 2), -7, 7).astype(int).tolist()
        cv2.line(streak, (7 - dx, 7 - dy), (7 + dx, 7 + dy), (1,))
        picture = cv2.filter2D(picture, -1, streak / streak.sum())
    return cv2.GaussianBlur(picture, (0, 0), 0.35 + most_pixels * rng.random() ** 2)


def _with_sensor_noise(rng: Generator, picture: Array, harshness: float) -> Array:
    height, width = picture.shape[:2]
    tile = rng.integers(0, 256, (_NOISE_TILE, _NOISE_TILE, 3), dtype=np.uint8)
    tile = resized(tile, pick(rng, (1, 1, 2)))
    repeats = height // _NOISE_TILE + 1, width // _NOISE_TILE + 1, 1
    grain = np.tile(tile, repeats)[:height, :width]
    strength = rng.random() ** 2 * 0.12 * harshness * (0.3 + picture[::16, ::16].mean() / 180)
    return cv2.addWeighted(picture, 1, grain, strength, -128 * strength)


def _sharpened(rng: Generator, picture: Array) -> Array:
    soft = cv2.GaussianBlur(picture, (0, 0), rng.uniform(1, 2))
    amount = rng.uniform(0.3, 1.2)
    return cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)


def _compressed(picture: Array, quality: int, shrunk: bool) -> Array:
    options = [cv2.IMWRITE_JPEG_QUALITY, (quality + 200) // 3 if shrunk else quality]
    if shrunk:
        options += [cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
    _, jpeg = cv2.imencode(".jpg", picture, options)
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))


def photographed(
    rng: Generator, picture: Array, unit: float, harshness: float = 1.0, *, shrunk: bool = False
) -> Array:
    """The picture as a camera would take it. The picture that is passed in may be drawn on.

    `harshness` runs from 0 to 1. Blur grows with `unit`, the size of a die or an index in pixels.
    JPEG halves the detail of colour, but a photo that has since been `shrunk` does not show it.
    """
    if rng.random() < 0.3 * harshness:
        _add_shadow(rng, picture)
    picture = _unevenly_lit(rng, picture, harshness)
    if rng.random() < 0.3 * harshness:
        _add_glare(rng, picture)
    picture = _with_gamma_and_haze(rng, picture, harshness)
    picture = _blurred(rng, picture, unit * 0.042 * harshness)
    picture = _with_sensor_noise(rng, picture, harshness)
    if rng.random() < 0.3:
        picture = _sharpened(rng, picture)
    quality = int(95 - 60 * harshness * rng.random())
    return _compressed(picture, quality, shrunk)


def under_neon(rng: Generator, picture: Array) -> Array:
    """The picture lit by one strong colour, which the camera's white balance cannot undo."""
    hue = pick(rng, (rng.normal(0, 0.05), rng.random()))
    light = hsv(hue, rng.uniform(0.4, 0.8), 1)
    return cv2.transform(picture, np.diag(light) / 255)


def overexposed(rng: Generator, picture: Array) -> Array:
    """The picture exposed for a dark room, so that paper and pale dice lose their edges."""
    return cv2.convertScaleAbs(picture, alpha=rng.uniform(1.3, 2.5), beta=rng.uniform(0, 35))


def at_low_resolution(picture: Array, scale: float) -> Array:
    """The picture shrunk by `scale`, and enlarged again."""
    return cv2.resize(resized(picture, scale), size_of(picture))
