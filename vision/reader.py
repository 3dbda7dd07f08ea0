"""A picture in, pieces with probabilities out."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from engine.pieces import Box, Piece, Reading
from vision.cocked import doubt_cocked
from vision.corners import merge_corners
from vision.finder import find
from vision.geometry import Array, Pyramid
from vision.kinds import CARDS, KINDS
from vision.namer import Sighting, name
from vision.nets import WEIGHTS, Net
from vision.sightings import as_piece, usual_size, weeded

# Left, top, right and bottom, as shares of the picture.
SIDES = {
    "left": (0, 0, 0.5, 1),
    "right": (0.5, 0, 1, 1),
    "top": (0, 0, 1, 0.5),
    "bottom": (0, 0.5, 1, 1),
}
_FINEST_LEVEL = 1280
_COARSEST_LEVEL = 24
_FAMILIAR_SIZE = 16
_STRONG_FIND = -1.0
_FAINTEST_GLIMPSE = 0.1


class Reader:
    """Reads one kind of piece, "cards" or "dice". Loading takes a moment: keep it for reuse."""

    def __init__(self, kind: str, *, threads: int = 0, weights: Path = WEIGHTS) -> None:
        if kind not in KINDS:
            raise ValueError(f"unknown kind {kind!r}: choose {' or '.join(KINDS)}")
        self._kind = KINDS[kind]
        self._finder = Net(weights / f"{kind}-finder.onnx", threads)
        self._namer = Net(weights / f"{kind}-namer.onnx", threads)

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

        @cache
        def at(scale: float) -> list[Piece]:
            return self._candidates(
                self.sightings(picture, _octaves(picture, scale)), picture, decks, side
            )

        scale, readings = _first_scale(picture), []
        for expect in counts:
            reading = _counted(at(scale), expect)
            if scale < 1 and (reading.missing > 0 or not reading.pieces):
                # They may be too small for the usual pyramid. A closer look costs four times more.
                closer = _counted(at(min(1, scale * 2)), expect)
                reading = max(reading, closer, key=lambda r: sum(p.confidence for p in r.pieces))
            readings.append(reading)
        return readings

    def read_familiar(
        self, picture: Array, expect: int, size: float, *, decks: int = 1, side: str | None = None
    ) -> Reading:
        """As `read`, but quicker, where indices or dice are known to be `size` pixels across.

        If that leaves any doubt, the size may be wrong, and it reads in full.
        """
        sightings = self.sightings(picture, [min(1, _FAMILIAR_SIZE / size)])
        reading = _counted(self._candidates(sightings, picture, decks, side), expect)
        return reading if reading.sure else self.read(picture, expect, decks=decks, side=side)

    def sightings(self, picture: Array, scales: Sequence[float] = ()) -> list[Sighting]:
        """Each index or top face on its own."""
        kind, pyramid = self._kind, Pyramid(picture)
        finds = find(
            self._finder, kind, pyramid, scales or _octaves(picture, _first_scale(picture))
        )
        named = name(self._namer, kind, pyramid, [f for f in finds if f.logit >= _STRONG_FIND])
        faint = [found for found in finds if found.logit < _STRONG_FIND]
        # Faint finds are many, and nearly all clutter. Plain pieces say which could be more.
        if usual := usual_size(kind, [sighting for sighting in named if sighting.logit > 7]):
            faint = [found for found in faint if 0.66 < found.spot.size / usual < 1.5]
        return weeded(kind, named + name(self._namer, kind, pyramid, faint))

    def _candidates(
        self, sightings: list[Sighting], picture: Array, decks: int, side: str | None
    ) -> list[Piece]:
        if self._kind is CARDS:
            pieces = merge_corners(sightings, decks, picture.shape)
        else:
            pieces = [
                as_piece(self._kind, die.chances, die.presence, [die.spot], picture.shape)
                for die in doubt_cocked(sightings, picture.shape)
            ]
        return [p for p in pieces if not side or (p.box and _lies_on(side, p.box, picture))]


def _first_scale(picture: Array) -> float:
    """Shrink to about the finest level, by halving alone where that comes near: it is quicker."""
    scale, longest = 1.0, max(picture.shape[:2])
    while longest * scale > _FINEST_LEVEL:
        scale /= 2
    return scale if longest * scale > _FINEST_LEVEL * 0.85 else min(1, _FINEST_LEVEL / longest)


def _octaves(picture: Array, scale: float) -> list[float]:
    halvings = (scale / 2**times for times in range(12))
    return [level for level in halvings if min(picture.shape[:2]) * level >= _COARSEST_LEVEL]


def _lies_on(side: str, box: Box, picture: Array) -> bool:
    left, top, right, bottom = SIDES[side]
    x, y = (box[0] + box[2]) / 2 / picture.shape[1], (box[1] + box[3]) / 2 / picture.shape[0]
    return bool(left <= x < right and top <= y < bottom)


def _counted(candidates: list[Piece], expect: int | None) -> Reading:
    """A known count decides the doubtful candidates. It never adds a piece or drops a clear one."""
    ranked = sorted(candidates, key=lambda piece: -piece.presence)
    ranked = [piece for piece in ranked if piece.presence > _FAINTEST_GLIMPSE]
    if expect is None:
        count = sum(piece.presence > 0.5 for piece in ranked)
    else:
        count = max(expect, sum(piece.surely_there for piece in ranked))
    pieces = sorted(ranked[:count], key=lambda piece: piece.box or ())
    return Reading(tuple(pieces), expect, tuple(ranked[count:]))
