"""Motion detection, and the averaging of several frames of a still table into one clean picture."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.geometry import Array, resized

_THUMBNAIL_WIDTH = 192
# A thumbnail's pixel has changed if it differs by more grey levels than this.
_CHANGED_LEVEL = 14
# About the area of one die, on the standard mat.
_CHANGED_PIXELS = 6


def glance(preview: Array) -> Array:
    """A thumbnail for `has_moved`, in which sensor noise has averaged out."""
    small = resized(preview, _THUMBNAIL_WIDTH / preview.shape[1])
    return cv2.blur(small, (2, 2)).astype(np.float32)


def has_moved(before: Array, after: Array) -> bool:
    """Whether anything moved between two thumbnails from `glance`."""
    if before.shape != after.shape:
        return True
    # Exposure drifts and lamps flicker; neither is movement.
    gain = (before.mean() + 1) / (after.mean() + 1)
    changed = np.abs(after * gain - before) > _CHANGED_LEVEL
    return bool(changed.sum() >= _CHANGED_PIXELS)


def stacked(pictures: Iterable[Array]) -> Array:
    """The mean of the first picture and those in which nothing has moved since. It is less noisy.

    Given a generator, it holds only two pictures at a time.
    """
    remaining = iter(pictures)
    mean = next(remaining)
    count = 1
    first_thumbnail = _grey_glance(mean)
    for picture in remaining:
        if not has_moved(first_thumbnail, _grey_glance(picture)):
            count += 1
            # The first picture is the caller's, and must not be written over.
            destination = mean if count > 2 else None
            mean = cv2.addWeighted(mean, 1 - 1 / count, picture, 1 / count, 0, destination)
        del picture  # Free it before the generator makes the next.
    return mean


def _grey_glance(picture: Array) -> Array:
    return glance(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
