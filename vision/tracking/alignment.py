"""Measures how the camera has moved between two pictures of one table."""

import cv2
import numpy as np

from vision.geometry import Array, resized
from vision.tracking.fitted import CAMERA

_MOST_CORNERS = 80
_CORNER_QUALITY = 0.01
_FLOW_WINDOW = (15, 15)
_FLOW_LEVELS = 2
_MIN_AGREEING = 6
# Fewer corners than this can show a shift, a turn and a zoom, but would invent a tilt.
_MIN_AGREEING_FOR_TILT = 30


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
    max_error = CAMERA.max_error
    matrix, inliers = cv2.estimateAffinePartial2D(starts, ends, ransacReprojThreshold=max_error)
    if inliers.sum() >= _MIN_AGREEING_FOR_TILT:
        matrix, inliers = cv2.estimateAffine2D(starts, ends, ransacReprojThreshold=max_error)
    agree = inliers.ravel() == 1
    if agree.sum() < max(_MIN_AGREEING, CAMERA.min_share_agreeing * len(starts)):
        return None
    if (np.ptp(starts[agree], axis=0) < CAMERA.min_span * np.array(before.shape[::-1])).any():
        return None
    stayed = np.linalg.norm(ends - starts, axis=1) < CAMERA.stayed
    if stayed[agree].mean() > 0.5:
        return None
    if not held and (stayed & ~agree).sum() * CAMERA.weight_of_staying > agree.sum():
        return None
    return np.vstack([matrix, (0, 0, 1)])


def contrast(picture: Array) -> Array:
    """For each pixel, the range of grey levels among it and its neighbours."""
    return cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))


def _corners(picture: Array) -> Array:
    """Well spread points that are easy to follow, one to a row."""
    # The flow is measured in a window round each, so half the detail finds them well enough.
    half = resized(picture, 0.5)
    spacing = CAMERA.corner_spacing * max(half.shape)
    mask = (contrast(half) >= CAMERA.min_corner_contrast).astype(np.uint8)
    corners = cv2.goodFeaturesToTrack(half, _MOST_CORNERS, _CORNER_QUALITY, spacing, mask=mask)
    return np.empty((0, 2)) if corners is None else corners.reshape(-1, 2) * 2
