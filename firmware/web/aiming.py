"""Measures the pieces in the camera's view, and says whether they are large enough to read."""

import threading
from dataclasses import dataclass
from enum import Enum
from functools import cache
from statistics import median

from engine.pieces import FACES
from vision.geometry import Array
from vision.quality import is_dark
from vision.reader import Reader

# In pixels. The model card finds smaller indices unreliable.
LEAST_READABLE = 20
# About half of what the standard rig gives.
LEAST_COMFORTABLE = 36
_NOUNS = {"cards": "A card's index", "dice": "A die"}


class Aim(Enum):
    """How well the camera is placed."""

    DARK = "dark"
    EMPTY = "empty"
    TOO_SMALL = "too-small"
    SMALL = "small"
    GOOD = "good"


@dataclass(frozen=True)
class Measurement:
    """How many pieces of one `kind` are in view, and their median size in pixels."""

    dark: bool
    kind: str = "cards"
    count: int = 0
    pixels: int = 0

    @property
    def aim(self) -> Aim:
        if not self.count:
            return Aim.DARK if self.dark else Aim.EMPTY
        if self.pixels < LEAST_READABLE:
            return Aim.TOO_SMALL
        return Aim.SMALL if self.pixels < LEAST_COMFORTABLE else Aim.GOOD


class PieceMeasurer:
    """The readers that aiming uses. It measures one picture at a time, on any thread."""

    def __init__(self) -> None:
        self._reader = cache(Reader)
        self._turn = threading.Lock()

    def measure(self, picture: Array) -> Measurement:
        """Return the measurement of the cards or the dice, whichever the picture has more of."""
        sizes = {}
        with self._turn:
            for kind in FACES:
                pieces = self._reader(kind).read(picture).pieces
                sizes[kind] = [p.focus[2] for p in pieces if p.surely_there and p.focus]
        kind = max(sizes, key=lambda kind: len(sizes[kind]))
        if not sizes[kind]:
            return Measurement(is_dark(picture))
        return Measurement(is_dark(picture), kind, len(sizes[kind]), round(median(sizes[kind])))


def advice(measurement: Measurement) -> tuple[str, str]:
    """Return a headline, and a sentence or two on what was measured and what to do."""
    size = f"{_NOUNS[measurement.kind]} is {measurement.pixels} pixels"
    closer = f"Move the camera closer, or raise its resolution, to reach {LEAST_COMFORTABLE}."
    match measurement.aim:
        case Aim.DARK:
            return "Too dark", "Uncover the lens, or add a lamp."
        case Aim.EMPTY:
            lay_out = "Lay a few cards or dice face up. If some are out, move the camera closer."
            return "No pieces in view", lay_out
        case Aim.TOO_SMALL:
            return "Too small to read", f"{size}. {closer}"
        case Aim.SMALL:
            return "Readable, but small", f"{size}. {closer}"
    return "Large enough", f"{size}. Pieces seen: {measurement.count}."
