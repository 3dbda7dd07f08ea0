"""Whether a piece already lay in the same spot in an earlier picture."""

import cv2
import numpy as np

from vision.geometry import Array, Spot, cut_out, resized
from vision.tracking.alignment import camera_movement
from vision.tracking.changes import thumbnail

_LONGEST_SIDE = 2304
# In a patch's pixels: the size of the spot, and how far it may have shifted.
_SPOT_PIXELS = 20
_MAX_SHIFT = 4
# The sides of the patches that must match. The inner holds the face, and the outer its edges.
_PATCH_SIDES = (16, 28)
_MIN_CORRELATION = 0.8


class EarlierPicture:
    """A picture of the table to compare the spots of later pictures with.

    `first` is the first frame of those later pictures, if this is not that frame itself.
    """

    def __init__(self, picture: Array, first: Array | None = None) -> None:
        small = resized(picture, min(1, _LONGEST_SIDE / max(picture.shape[:2])))
        self._grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
        frame = picture if first is None else first
        self._from_first = stretch(frame, self._grey)
        if first is not None:
            now = thumbnail(first)
            then = cv2.resize(thumbnail(picture), now.shape[::-1], interpolation=cv2.INTER_AREA)
            movement = camera_movement(now, then, held=True)
            if movement is not None:
                self._from_first = stretch(now, self._grey) @ movement @ stretch(first, now)

    def shows(self, place: Spot, picture: Array, spot: Spot) -> bool:
        """Whether `place`, in the first frame's pixels, looked as `spot` does in `picture`."""
        then = _patch(self._grey, place.mapped(self._from_first), _PATCH_SIDES[-1] + 2 * _MAX_SHIFT)
        now = cv2.cvtColor(_patch(picture, spot, _PATCH_SIDES[-1]), cv2.COLOR_BGR2GRAY)
        correlations = []
        for side in _PATCH_SIDES:
            trim = (_PATCH_SIDES[-1] - side) // 2
            inner = slice(trim, -trim or None)
            scores = cv2.matchTemplate(then[inner, inner], now[inner, inner], cv2.TM_CCOEFF_NORMED)
            correlations.append(scores)
        return bool(np.min(correlations, axis=0).max() >= _MIN_CORRELATION)


def stretch(source: Array, target: Array) -> Array:
    """The 3x3 matrix from one picture's pixels to those of a resized copy."""
    return np.diag([target.shape[1] / source.shape[1], target.shape[0] / source.shape[0], 1])


def _patch(picture: Array, spot: Spot, side: int) -> Array:
    return cv2.GaussianBlur(cut_out(picture, spot, (side, side), _SPOT_PIXELS), (3, 3), 0)
