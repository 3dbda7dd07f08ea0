"""Real photos made worse, one fault at a time."""

import cv2
import numpy as np

from tools.accuracy.pictures import real_pictures
from vision.geometry import resized


def far_off(picture, span=800):
    """Shrunk to `span` pixels, in the corner of a 12-megapixel frame."""
    small = resized(picture, span / max(picture.shape))
    room = np.full((3000, 4000, 3), np.median(small, (0, 1)), np.uint8)
    room[: small.shape[0], : small.shape[1]] = small
    return room


HARDSHIPS = {
    "red neon": lambda picture: cv2.transform(picture, np.diag([0.25, 0.35, 1])),
    "twice the exposure": lambda picture: cv2.convertScaleAbs(picture, alpha=2, beta=20),
    "a fifth of the frame": far_off,
    "squeezed to 9:16": lambda picture: cv2.resize(picture, None, None, 9 / 16, 1, cv2.INTER_AREA),
}


def spoilt_pictures(photos, kind):
    for name, _, picture, faces in real_pictures(photos, kind, "validation"):
        for hardship, spoil in HARDSHIPS.items():
            yield f"{name}, {hardship}", hardship, spoil(picture), faces
