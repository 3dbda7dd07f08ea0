"""What bad light and a cheap camera do to a scene."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.geometry import Array, resized
from vision.render.paint import blend, cast_shadow, hsv, log_uniform, noise, pick


def _light(rng: Generator, picture: Array, harshness: float) -> Array:
    height, width = picture.shape[:2]
    exposure = pick(rng, (log_uniform(rng, 0.2, 1), rng.uniform(0.7, 1.1), rng.uniform(0.9, 1.4)))
    warmth = rng.normal(0.05, 0.16) if rng.random() < 0.8 else rng.uniform(0.2, 0.6)
    tint = np.exp(np.array([-1.3 * warmth, rng.normal(0, 0.04), 0.5 * warmth]))
    pool = np.exp(noise(rng, 24, 24, rng.uniform(8, 24)) * rng.uniform(0, 0.25))
    gain = (pool[..., None] * tint * exposure) ** harshness
    lamp = cv2.resize(np.clip(gain * 128, 0, 255).astype(np.uint8), (width, height))
    return cv2.multiply(picture, lamp, scale=1 / 128)


def _glare(rng: Generator, picture: Array) -> None:
    height, width = picture.shape[:2]
    reach = np.linspace(-2.5, 2.5, 32) ** 2
    glow = np.exp(-reach[:, None] - reach) * rng.uniform(60, 215)
    size = (rng.uniform(0.2, 1.2, 2) * min(height, width)).astype(int)
    left, top = (rng.random(2) * (width, height) - size / 2).astype(int).tolist()
    mask = cv2.resize(glow.astype(np.uint8), tuple(size))
    blend(picture, (255.0, 255.0, 255.0), mask, left, top)


def _blur(rng: Generator, picture: Array, most: float) -> Array:
    if rng.random() < 0.15:
        streak = np.zeros((15, 15), np.float32)
        dx, dy = np.clip(rng.normal(0, most, 2), -7, 7).astype(int).tolist()
        cv2.line(streak, (7 - dx, 7 - dy), (7 + dx, 7 + dy), (1,))
        picture = cv2.filter2D(picture, -1, streak / streak.sum())
    return cv2.GaussianBlur(picture, (0, 0), 0.35 + most * rng.random() ** 2)


def under_neon(rng: Generator, picture: Array) -> Array:
    """Lit by one strong colour, which the camera's white balance cannot undo."""
    hue = pick(rng, (rng.normal(0, 0.05), rng.random()))
    blue, green, red = hsv(hue, rng.uniform(0.4, 0.8), 1)
    return cv2.transform(picture, np.diag([blue, green, red]) / 255)


def burnt_out(rng: Generator, picture: Array) -> Array:
    """Exposed for a dark room, so that paper and pale dice lose their edges."""
    return cv2.convertScaleAbs(picture, alpha=rng.uniform(1.3, 2.2), beta=rng.uniform(0, 35))


def coarsened(picture: Array, scale: float) -> Array:
    """As a camera with fewer pixels would see it, enlarged again."""
    return cv2.resize(resized(picture, scale), picture.shape[1::-1])


def _compressed(picture: Array, quality: int, shrunk: bool) -> Array:
    options = [cv2.IMWRITE_JPEG_QUALITY, (quality + 200) // 3 if shrunk else quality]
    if shrunk:
        options += [cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444]
    return np.asarray(cv2.imdecode(cv2.imencode(".jpg", picture, options)[1], cv2.IMREAD_COLOR))


def photographed(
    rng: Generator, picture: Array, unit: float, harshness: float = 1.0, *, shrunk: bool = False
) -> Array:
    """Light and photograph a scene. Blur scales with `unit`, the size of a die or an index.

    JPEG halves the detail of colour, but a photo that has since been `shrunk` does not show it.
    """
    height, width = picture.shape[:2]
    if rng.random() < 0.3 * harshness:
        outline = (rng.random(2) + rng.normal(0, 0.35, (4, 2))) * (width, height)
        cast_shadow(picture, outline, log_uniform(rng, 2, 40), rng.uniform(0.15, 0.65))
    picture = _light(rng, picture, harshness)
    if rng.random() < 0.3 * harshness:
        _glare(rng, picture)
    levels = np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.2 * harshness))
    haze = rng.random() ** 3 * 0.3 * harshness * float(picture[::16, ::16].max())
    picture = cv2.LUT(picture, (haze + levels * (255 - haze)).astype(np.uint8))
    picture = _blur(rng, picture, unit * 0.042 * harshness)
    grain = resized(rng.integers(0, 256, (96, 96, 3), dtype=np.uint8), pick(rng, (1, 1, 2)))
    grain = np.tile(grain, (height // 96 + 1, width // 96 + 1, 1))[:height, :width]
    strength = rng.random() ** 2 * 0.12 * harshness * (0.3 + picture[::16, ::16].mean() / 180)
    picture = cv2.addWeighted(picture, 1, grain, strength, -128 * strength)
    if rng.random() < 0.3:
        soft, amount = cv2.GaussianBlur(picture, (0, 0), rng.uniform(1, 2)), rng.uniform(0.3, 1.2)
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    return _compressed(picture, int(95 - 60 * harshness * rng.random()), shrunk)
