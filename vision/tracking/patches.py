"""Small grey pictures of one spot, which can be compared whatever the light."""

import cv2
import numpy as np

from vision.geometry import Array, Spot, cut_out

# In a patch's pixels: the size of the spot, and how far it may have shifted.
_SPOT_PIXELS = 20
_MAX_SHIFT = 4
# The sides of the parts that must match. The inner holds the face, and the outer its edges.
_INNER_SIDE = 16
_OUTER_SIDE = 24


def patch_of(picture: Array, spot: Spot) -> Array:
    """The spot and its edges."""
    return _cut(picture, spot, _OUTER_SIDE)


def correlation(patch: Array, picture: Array, spot: Spot) -> float:
    """How well a patch matches what a picture shows at or very near a spot, from -1 to 1."""
    around = _cut(picture, spot, _OUTER_SIDE + 2 * _MAX_SHIFT)
    trim = (_OUTER_SIDE - _INNER_SIDE) // 2
    middle = (slice(trim, -trim), slice(trim, -trim))
    outer = cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED)
    inner = cv2.matchTemplate(around[middle], patch[middle], cv2.TM_CCOEFF_NORMED)
    return _peak(np.minimum(inner, outer))


def _peak(scores: Array) -> float:
    """The highest score, allowing that the best match may lie between two pixels."""
    row, column = np.unravel_index(scores.argmax(), scores.shape)
    best = float(scores[row, column])
    peak = best
    for line, at in ((scores[row], column), (scores[:, column], row)):
        if 0 < at < len(line) - 1:
            # The top of the parabola through the best score and its neighbours.
            before = float(line[at - 1])
            after = float(line[at + 1])
            peak += (after - before) ** 2 / (8 * (2 * best - before - after) + 1e-9)
    return peak


def _cut(picture: Array, spot: Spot, side: int) -> Array:
    grey = cv2.cvtColor(cut_out(picture, spot, (side, side), _SPOT_PIXELS), cv2.COLOR_BGR2GRAY)
    return cv2.GaussianBlur(grey, (3, 3), 0)
