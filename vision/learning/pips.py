"""Whether a top face looks like ordinary pips. It asks no net, so it is a second opinion."""

from functools import cache

import cv2
import numpy as np

from vision.learning.fitted import SIGNS
from vision.learning.looks import Look
from vision.learning.sets import CROP_SIDE, SPOT_PIXELS, Part

_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
_LAYOUTS = (
    ((0, 0),),
    _CORNERS[:2],
    (*_CORNERS[:2], (0, 0)),
    _CORNERS,
    (*_CORNERS, (0, 0)),
    (*_CORNERS, (-1, 0), (1, 0)),
)
# In sides: how far a corner pip lies from the middle along each axis, and a pip's radius.
_STYLES = ((0.25, 0.075), (0.24, 0.11))
_DRAWN_LARGER = 4


@cache
def _pip_looks() -> list[Look]:
    looks = []
    side = CROP_SIDE * _DRAWN_LARGER
    scale = SPOT_PIXELS * _DRAWN_LARGER
    for layout in _LAYOUTS:
        for spread, radius in _STYLES:
            face = np.zeros((side, side, 3), np.uint8)
            for place in layout:
                x, y = (round(side / 2 + along * spread * scale) for along in place)
                cv2.circle(face, (x, y), round(radius * scale), (255, 255, 255), -1)
            crop = cv2.resize(face, (CROP_SIDE, CROP_SIDE), interpolation=cv2.INTER_AREA)
            looks.append(Look(cv2.GaussianBlur(crop, (0, 0), 1), Part.TOP))
    return looks


def likeness_to_pips(look: Look) -> float:
    """How alike a top face is to the one of the six that it most resembles."""
    scores = look.likenesses(_pip_looks())
    nearest = _pip_looks()[int(scores.argmax())]
    # The middle of a poker die's nine spades makes a fine 5. Only the other way round is all seen.
    return float(min(scores.max(), nearest.likenesses([look])[0] + SIGNS.pips_slack))
