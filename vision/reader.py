"""The `Reader`, which runs every step from a picture to a reading."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path

from engine.pieces import MOST_PIECES, Box, Piece, Reading
from vision.classifier import Sighting
from vision.counting import choose_pieces
from vision.dice.photo_search import PhotoSearch
from vision.geometry import Array
from vision.kinds import KINDS
from vision.learning.recogniser import Recogniser
from vision.learning.sets import OwnPieces
from vision.nets import WEIGHTS, load_nets, with_low_view
from vision.photos import PhotoError, PhotoFlaw
from vision.search import Search, candidate_pieces, quickest_scale, standard_scales

# Left, top, right and bottom, as shares of the picture.
Part = tuple[float, float, float, float]
SIDES: dict[str, Part] = {
    "left": (0, 0, 0.5, 1),
    "right": (0.5, 0, 1, 1),
    "top": (0, 0, 1, 0.5),
    "bottom": (0, 0.5, 1, 1),
}
_MIN_PIECES_TO_KNOW_SIZE = 2


class Reader:
    """A reader of one kind of piece, "cards" or "dice". Loading takes a moment: keep it for reuse.

    For example:

        reader = Reader("cards")
        reading = reader.read(load_photo("reveal.jpg"), expect=5)
    """

    def __init__(self, kind: str, *, threads: int = 0, weights: Path = WEIGHTS) -> None:
        if kind not in KINDS:
            raise ValueError(f"unknown kind {kind!r}: choose {' or '.join(KINDS)}")
        self._kind = KINDS[kind]
        self._nets = load_nets(kind, threads, weights)
        self._low_nets = with_low_view(self._nets, threads, weights) if kind == "dice" else None
        self._own = OwnPieces()

    def knowing(self, own: OwnPieces) -> "Reader":
        """A reader with the same nets, which also goes by what a table has learnt."""
        reader = copy(self)
        reader._own = own
        reader._kind = Recogniser(own, self._kind.name).searched_kind
        return reader

    def read(
        self, picture: Array, expect: int | None = None, *, decks: int = 1, side: str | None = None
    ) -> Reading:
        """The pieces in a blue-green-red picture.

        `expect` is how many there are, if that is known, and `decks` how many decks are in play.
        With `side`, a key of `SIDES`, only pieces whose centres lie on that side are read.
        A picture of more than 200 pieces raises PhotoError.
        """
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
        search = self._search(picture, standard_scales(picture))
        return self._readings(search, picture, counts, decks, side)

    def read_around(
        self, picture: Array, part: Part, expect: int | None, *, decks: int = 1
    ) -> Reading:
        """The whole picture with no count, searched further if `part` has fewer than `expect`."""
        search = self._search(picture, standard_scales(picture))
        self._readings(search, picture, [expect], decks, part)
        candidates = self._candidates(search.sightings, picture, decks, side=None)
        return choose_pieces(self._kind, candidates, None)

    def read_familiar(
        self, picture: Array, expect: int, size: float, *, decks: int = 1, side: str | None = None
    ) -> Reading:
        """What `read` gives, but sooner, when indices or dice are known to be `size` pixels across.

        If too few turn up, the size may be wrong, and it reads in full.
        """
        search = self._search(picture, [quickest_scale(size)])
        candidates = self._candidates(search.sightings, picture, decks, side)
        reading = choose_pieces(self._kind, candidates, expect)
        if not _has_too_few(reading):
            return reading
        search.look(standard_scales(picture))
        return self._readings(search, picture, [expect], decks, side)[0]

    def sightings(self, picture: Array) -> list[Sighting]:
        """Each index or top face in the picture, before any are merged into cards or counted."""
        return self._search(picture, standard_scales(picture)).sightings

    def candidates(self, picture: Array) -> list[Piece]:
        """Everything that may be a piece, however faintly."""
        reader = copy(self)
        reader._kind = replace(self._kind, keeps_hopeless=self._kind.name == "dice")
        return reader._candidates(reader.sightings(picture), picture, decks=1, side=None)

    def _search(self, picture: Array, scales: list[float]) -> Search:
        if self._low_nets is None:
            search = Search(self._kind, self._nets, picture)
        else:
            search = PhotoSearch(self._kind, self._nets, self._low_nets, picture)
        search.look(scales)
        return search

    def _readings(
        self,
        search: Search,
        picture: Array,
        counts: Sequence[int | None],
        decks: int,
        side: str | Part | None,
    ) -> list[Reading]:
        """A reading for each count. Those with too few pieces share one further search."""
        candidates = self._candidates(search.sightings, picture, decks, side)
        readings = [choose_pieces(self._kind, candidates, expect) for expect in counts]
        if not any(_has_too_few(reading) for reading in readings):
            return readings

        if sum(piece.surely_there for piece in candidates) >= _MIN_PIECES_TO_KNOW_SIZE:
            search.look_at_best_scale()
        else:  # They may be too small for the standard scales.
            search.look(standard_scales(picture, zoom=2))
        candidates = self._candidates(search.sightings, picture, decks, side)
        for i, reading in enumerate(readings):
            if _has_too_few(reading):
                readings[i] = choose_pieces(self._kind, candidates, reading.expected)
        return readings

    def _candidates(
        self, sightings: list[Sighting], picture: Array, decks: int, side: str | Part | None
    ) -> list[Piece]:
        """Everything that may be a piece, on one `side` of the picture if that is given."""
        pieces = candidate_pieces(self._kind, sightings, decks, picture.shape)
        if sum(piece.presence > 0.5 for piece in pieces) > MOST_PIECES:
            message = f"the picture shows over the limit of {MOST_PIECES} pieces"
            raise PhotoError(message, PhotoFlaw.TOO_MANY_PIECES, MOST_PIECES)
        pieces = Recogniser(self._own, self._kind.name, decks).renamed(pieces, lambda: picture)
        if not side:
            return pieces
        return [piece for piece in pieces if piece.box and lies_on(side, piece.box, picture.shape)]


def _has_too_few(reading: Reading) -> bool:
    """Whether it has fewer likely pieces than were expected, or none at all."""
    likely = sum(piece.presence > 0.5 for piece in reading.pieces)
    return likely < (reading.expected or 1)


def lies_on(side: str | Part, box: Box, shape: tuple[int, ...]) -> bool:
    """Whether the centre of the box lies on that side of a picture of that `shape`."""
    left, top, right, bottom = SIDES[side] if isinstance(side, str) else side
    x = (box[0] + box[2]) / 2 / shape[1]
    y = (box[1] + box[3]) / 2 / shape[0]
    return bool(left <= x < right and top <= y < bottom)
