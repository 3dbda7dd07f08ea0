"""Tells whether anything on the table has moved between two grey previews."""

import cv2
import numpy as np

from vision.geometry import Array, resized

_WIDTH = 192
_CHANGED_LEVEL = 14
# About the area of one die, on the standard mat.
_CHANGED_PIXELS = 6


def glance(preview: Array) -> Array:
    """A thumbnail in which sensor noise has averaged out."""
    return cv2.blur(resized(preview, _WIDTH / preview.shape[1]), (2, 2)).astype(np.float32)


def has_moved(before: Array, after: Array) -> bool:
    if before.shape != after.shape:
        return True
    # Exposure drifts and lamps flicker; neither is movement.
    gain = (before.mean() + 1) / (after.mean() + 1)
    return bool((np.abs(after * gain - before) > _CHANGED_LEVEL).sum() >= _CHANGED_PIXELS)
