"""Checks of whether a picture of the table is fit to read: its light, and its focus."""

import math

import cv2
import numpy as np

from vision.geometry import Array, resized

_MAX_WIDTH = 2304
_DARK_LEVEL = 45
_GLARE_LEVEL = 253
_GLARE_SHARE = 0.15
# The standard deviations, in pixels, of the two Gaussian smoothings that `blur` compares.
_FINE_SIGMA = 1.0
_COARSE_SIGMA = 3.0
# In grey levels a pixel, at the coarse scale. Wood grain gives less, and even blurred print more.
_MIN_EDGE_GRADIENT = 6.0
_EDGE_PIXELS = 400


def is_dark(picture: Array) -> bool:
    """Whether next to nothing in the picture is lit.

    One white die on black felt is not dark, but a few noisy pixels do not make it light.
    """
    lit = picture[::4, ::4] > _DARK_LEVEL
    return bool(lit.mean() < 1e-4)


def is_glaring(picture: Array) -> bool:
    """Whether a large share of the picture is overexposed to white."""
    white = _grey(picture[::4, ::4]) >= _GLARE_LEVEL
    return bool(white.mean() > _GLARE_SHARE)


def blur(picture: Array) -> float | None:
    """How far the strongest edges are smeared, in thousandths of the width. None without edges.

    Smoothing flattens a sharp edge much more than a blurred one, whatever its contrast.
    """
    grey = _grey(picture)
    fine = _gradients(grey, _FINE_SIGMA)
    coarse = _gradients(grey, _COARSE_SIGMA)
    edges = np.argpartition(coarse, -_EDGE_PIXELS)[-_EDGE_PIXELS:]
    if coarse[edges].mean() < _MIN_EDGE_GRADIENT:
        return None
    squared_ratio = max(1.01, float(fine[edges].mean() / coarse[edges].mean())) ** 2
    variance = (_COARSE_SIGMA**2 - squared_ratio * _FINE_SIGMA**2) / (squared_ratio - 1)
    return math.sqrt(max(variance, 0)) * 1000 / len(grey[0])


def _grey(picture: Array) -> Array:
    small = resized(picture, min(1, _MAX_WIDTH / picture.shape[1]))
    return cv2.cvtColor(small, cv2.COLOR_BGR2GRAY) if small.ndim == 3 else small


def _gradients(grey: Array, sigma: float) -> Array:
    """The steepness of the smoothed picture at every pixel, in one flat array."""
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), sigma)
    across = cv2.Sobel(smooth, -1, dx=1, dy=0, ksize=1, scale=0.5)
    down = cv2.Sobel(smooth, -1, dx=0, dy=1, ksize=1, scale=0.5)
    return cv2.magnitude(across, down).ravel()
