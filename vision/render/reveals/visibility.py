"""Works out how well a piece shows in a frame, from what is drawn over it."""

from collections.abc import Sequence
from enum import IntEnum, auto

import numpy as np

from vision.geometry import Array
from vision.render.reveals.sprites import HEIGHT, WIDTH, Placement


class Visibility(IntEnum):
    """How well a piece shows, from worst to best."""

    HIDDEN = auto()  # Nothing gives its face away.
    GLIMPSED = auto()  # It is moving or partly covered, but its face might be made out.
    CLEAR = auto()  # It is still, and an index or its top face is wholly in view.


def visibility(piece: Placement, covers: Sequence[Placement]) -> Visibility:
    """How well a piece shows, under the things that are drawn after it."""

    def in_view(offsets: Array) -> list[bool]:
        points = np.round(piece.pixel + offsets).astype(int).tolist()
        return [_shows(x, y, covers) for x, y in points]

    signs = [in_view(sign) for sign in piece.sprite.signs]
    if not piece.moving and any(map(all, signs)):
        return Visibility.CLEAR
    if any(map(any, signs)) or any(any(in_view(part)) for part in piece.sprite.body):
        return Visibility.GLIMPSED
    return Visibility.HIDDEN


def _shows(x: int, y: int, covers: Sequence[Placement]) -> bool:
    in_frame = 0 <= x < WIDTH and 0 <= y < HEIGHT
    return in_frame and not any(cover.hides(x, y) for cover in covers)
