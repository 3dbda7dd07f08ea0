"""Measures how the camera has moved between two pictures of one table."""

import cv2
import numpy as np

from vision.geometry import Array, resized

_MOST_CORNERS = 80
_CORNER_QUALITY = 0.01
# As a share of the long side. It keeps one busy object from outvoting the rest of the table.
_CORNER_SPACING = 0.04
# In grey levels: with less contrast than this round it, a corner is only noise.
_MIN_CORNER_CONTRAST = 12
_FLOW_WINDOW = (15, 15)
_FLOW_LEVELS = 2
# In pixels: how far a corner may be from where the camera's movement puts it.
_MAX_ERROR = 1.0
# On a plain mat, most corners belong to arms and to pieces on the move.
_MIN_AGREEING = 6
_MIN_SHARE_AGREEING = 0.2
# Fewer corners than this can show a shift, a turn and a zoom, but would invent a tilt.
_MIN_AGREEING_FOR_TILT = 30
# The corners that agree must span this share of the picture each way, or they may be one arm.
MIN_SPAN = 0.3
# In pixels: a corner that moved less than this has stayed where it was.
_STAYED = 0.15
# One corner that stayed outweighs this many that moved together.
_WEIGHT_OF_STAYING = 12


def camera_movement(before: Array, after: Array, *, held: bool = False) -> Array | None:
    """The 3x3 matrix that takes points of one small grey picture to the next.

    It is None if the camera seems not to have moved, or if too little is in view to tell.
    Less proof is needed for a camera that is known to be `held` in the hand.
    """
    corners = _corners(before)
    if len(corners) < _MIN_AGREEING:
        return None
    moved, found, _ = cv2.calcOpticalFlowPyrLK(
        before, after, corners, corners.copy(), winSize=_FLOW_WINDOW, maxLevel=_FLOW_LEVELS
    )
    starts = corners[found.ravel() == 1]
    ends = moved[found.ravel() == 1]
    if len(starts) < _MIN_AGREEING:
        return None
    matrix, inliers = cv2.estimateAffinePartial2D(starts, ends, ransacReprojThreshold=_MAX_ERROR)
    if inliers.sum() >= _MIN_AGREEING_FOR_TILT:
        matrix, inliers = cv2.estimateAffine2D(starts, ends, ransacReprojThreshold=_MAX_ERROR)
    agree = inliers.ravel() == 1
    if agree.sum() < max(_MIN_AGREEING, _MIN_SHARE_AGREEING * len(starts)):
        return None
    if (np.ptp(starts[agree], axis=0) < MIN_SPAN * np.array(before.shape[::-1])).any():
        return None
    stayed = np.linalg.norm(ends - starts, axis=1) < _STAYED
    if stayed[agree].mean() > 0.5:
        return None
    if not held and (stayed & ~agree).sum() * _WEIGHT_OF_STAYING > agree.sum():
        return None
    return np.vstack([matrix, (0, 0, 1)])


def contrast(picture: Array) -> Array:
    """For each pixel, the range of grey levels among it and its neighbours."""
    return cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))


def _corners(picture: Array) -> Array:
    """Well spread points that are easy to follow, one to a row."""
    # The flow is measured in a window round each, so half the detail finds them well enough.
    half = resized(picture, 0.5)
    spacing = _CORNER_SPACING * max(half.shape)
    mask = (contrast(half) >= _MIN_CORNER_CONTRAST).astype(np.uint8)
    corners = cv2.goodFeaturesToTrack(half, _MOST_CORNERS, _CORNER_QUALITY, spacing, mask=mask)
    return np.empty((0, 2)) if corners is None else corners.reshape(-1, 2) * 2
