"""A picture in, pieces with probabilities out."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from engine.pieces import Box, Piece, Reading
from vision.classifier import Sighting
from vision.copies import merge_corners
from vision.counting import counted
from vision.geometry import Array
from vision.kinds import CARDS, KINDS
from vision.nets import WEIGHTS, Net
from vision.search import Search, octaves, quick_scale
from vision.sightings import as_piece

# Left, top, right and bottom, as shares of the picture.
SIDES = {
    "left": (0, 0, 0.5, 1),
    "right": (0.5, 0, 1, 1),
    "top": (0, 0, 1, 0.5),
    "bottom": (0, 0.5, 1, 1),
}
_ENOUGH_FOR_SIZE = 2


class Reader:
    """Reads one kind of piece, "cards" or "dice". Loading takes a moment: keep it for reuse."""

    def __init__(self, kind: str, *, threads: int = 0, weights: Path = WEIGHTS) -> None:
        if kind not in KINDS:
            raise ValueError(f"unknown kind {kind!r}: choose {' or '.join(KINDS)}")
        self._kind = KINDS[kind]
        self._detector = Net(weights / f"{kind}-finder.onnx", threads)
        self._classifier = Net(weights / f"{kind}-namer.onnx", threads)

    def read(
        self, picture: Array, expect: int | None = None, *, decks: int = 1, side: str | None = None
    ) -> Reading:
        """Read a blue-green-red picture, or the pieces whose centres lie on one `side` of it."""
        return self.readings(picture, [expect], decks=decks, side=side)[0]

    def readings(
        self,
        picture: Array,
        counts: Sequence[int | None],
        *,
        decks: int = 1,
        side: str | None = None,
    ) -> list[Reading]:
        """What `read` gives for each of several expected counts, for the work of one."""
        return self._readings(self._search(picture, octaves(picture)), picture, counts, decks, side)

    def _readings(
        self,
        search: Search,
        picture: Array,
        counts: Sequence[int | None],
        decks: int,
        side: str | None,
    ) -> list[Reading]:
        first = self._candidates(search.sightings, picture, decks, side)

        @cache
        def harder() -> list[Piece]:
            if sum(piece.surely_there for piece in first) >= _ENOUGH_FOR_SIZE:
                search.look_keenly()
            else:  # They may be too small for the usual levels.
                search.look(octaves(picture, zoom=2))
            return self._candidates(search.sightings, picture, decks, side)

        readings = [counted(self._kind, first, expect) for expect in counts]
        return [
            counted(self._kind, harder(), reading.expected) if _seems_short(reading) else reading
            for reading in readings
        ]

    def read_familiar(
        self, picture: Array, expect: int, size: float, *, decks: int = 1, side: str | None = None
    ) -> Reading:
        """As `read`, but quicker, where indices or dice are known to be `size` pixels across.

        If too few turn up, the size may be wrong, and it reads in full.
        """
        search = self._search(picture, [quick_scale(size)])
        candidates = self._candidates(search.sightings, picture, decks, side)
        reading = counted(self._kind, candidates, expect)
        if not _seems_short(reading):
            return reading
        search.look(octaves(picture))
        return self._readings(search, picture, [expect], decks, side)[0]

    def sightings(self, picture: Array) -> list[Sighting]:
        """Each index or top face on its own."""
        return self._search(picture, octaves(picture)).sightings

    def _search(self, picture: Array, scales: list[float]) -> Search:
        search = Search(self._kind, self._detector, self._classifier, picture)
        search.look(scales)
        return search

    def _candidates(
        self, sightings: list[Sighting], picture: Array, decks: int, side: str | None
    ) -> list[Piece]:
        if self._kind is CARDS:
            pieces = merge_corners(sightings, decks, picture.shape)
        else:
            pieces = [
                as_piece(self._kind, die.chances, die.presence, [die.spot], picture.shape)
                for die in sightings
            ]
        return [p for p in pieces if not side or (p.box and _lies_on(side, p.box, picture))]


def _seems_short(reading: Reading) -> bool:
    return sum(piece.presence > 0.5 for piece in reading.pieces) < (reading.expected or 1)


def _lies_on(side: str, box: Box, picture: Array) -> bool:
    left, top, right, bottom = SIDES[side]
    x, y = (box[0] + box[2]) / 2 / picture.shape[1], (box[1] + box[3]) / 2 / picture.shape[0]
    return bool(left <= x < right and top <= y < bottom)
