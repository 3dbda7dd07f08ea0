"""Tells when the table is still, and makes one clean picture from several of a still table."""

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


def stacked(pictures: list[Array]) -> Array:
    """The mean of the pictures that match the first: dim light's noise falls, and print stays."""
    glances = [glance(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)) for picture in pictures]
    alike = [p for p, g in zip(pictures, glances, strict=True) if not has_moved(glances[0], g)]
    mean = alike[0]
    for count, picture in enumerate(alike[1:], 2):
        mean = cv2.addWeighted(mean, 1 - 1 / count, picture, 1 / count, 0)
    return mean
