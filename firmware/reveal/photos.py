"""Players' photos of a reveal: one of the whole table, or a close-up of each hand."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import median

import numpy as np

from engine.errors import RefusedError
from engine.pieces import Piece, Reading, copies_of
from firmware.reveal.readings import HandCountsTwice, NothingInPhoto, TooManyInCloseUp
from vision.geometry import Array, resized

# Eight close-ups of this size still make a picture that a phone can load.
_LONGEST_SIDE = 1600
# How far two photos of one hand may differ in the distances between its pieces.
_SAME_LAYOUT = 0.15


@dataclass(frozen=True, eq=False)
class Photo:
    """A photo and what was read in it. It shows one `seat`'s hand or, with none, all of them."""

    seat: int | None
    picture: Array
    reading: Reading
    set_aside: tuple[Piece, ...] = ()

    def reduced(self) -> "Photo":
        """The same, no larger than is worth keeping."""
        scale = min(1, _LONGEST_SIDE / max(self.picture.shape[:2]))
        return replace(self._placed(scale, 0, 0), picture=resized(self.picture, scale))

    def _placed(self, scale: float, left: int, top: int) -> "Photo":
        """With its pieces where they would lie if the picture were scaled, and then moved."""

        def place(pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
            return tuple(_placed(piece, scale, left, top) for piece in pieces)

        reading = self.reading
        moved = replace(reading, pieces=place(reading.pieces), glimpses=place(reading.glimpses))
        return replace(self, reading=moved, set_aside=place(self.set_aside))


def with_photo(photos: Sequence[Photo], new: Photo, decks: int | None) -> tuple[Photo, ...]:
    """The photos that count once another has come. Raises RefusedError if that one cannot.

    A new photo takes the place of any that could show the same pieces.
    """
    if not new.reading.pieces and not new.set_aside:
        raise RefusedError(NothingInPhoto())
    if new.seat is None:
        return (new,)
    if new.reading.expected is not None and new.reading.missing < 0:
        raise RefusedError(TooManyInCloseUp(len(new.reading.pieces), new.reading.expected))
    others = [photo for photo in photos if photo.seat not in (None, new.seat)]
    for other in others:
        assert other.seat is not None
        if _share_a_card(other.reading, new.reading, decks) or _lie_alike(
            other.reading, new.reading
        ):
            raise RefusedError(HandCountsTwice(other.seat))
    return (*others, new)


def combined(photos: Sequence[Photo]) -> Photo:
    """Photos side by side as one, with every piece where it lies in that."""
    columns = math.ceil(math.sqrt(len(photos)))
    rows = math.ceil(len(photos) / columns)
    height = max(photo.picture.shape[0] for photo in photos)
    width = max(photo.picture.shape[1] for photo in photos)
    picture = np.zeros((rows * height, columns * width, 3), np.uint8)
    parts = []
    for index, photo in enumerate(photos):
        top = index // columns * height
        left = index % columns * width
        own_height, own_width = photo.picture.shape[:2]
        picture[top : top + own_height, left : left + own_width] = photo.picture
        parts.append(photo._placed(1, left, top))
    pieces = tuple(piece for part in parts for piece in part.reading.pieces)
    glimpses = tuple(piece for part in parts for piece in part.reading.glimpses)
    set_aside = tuple(piece for part in parts for piece in part.set_aside)
    return Photo(None, picture, Reading(pieces, None, glimpses), set_aside)


def _placed(piece: Piece, scale: float, left: int, top: int) -> Piece:
    def points(values: Sequence[int]) -> tuple[int, ...]:
        offsets = (left, top)
        return tuple(round(value * scale) + offsets[at % 2] for at, value in enumerate(values))

    piece = replace(piece, outline=tuple(map(points, piece.outline)))
    if piece.box:
        box_left, box_top, box_right, box_bottom = points(piece.box)
        piece = replace(piece, box=(box_left, box_top, box_right, box_bottom))
    if piece.focus:
        x, y, size, angle = piece.focus
        piece = replace(piece, focus=(x * scale + left, y * scale + top, size * scale, angle))
    return piece


def _share_a_card(one: Reading, other: Reading, decks: int | None) -> bool:
    """Whether a card is in both, and the decks do not hold enough of it for that."""
    if decks is None:
        return False
    counts = Counter(one.faces + other.faces)
    in_both = set(one.faces) & set(other.faces)
    return any(counts[face] > copies_of(face, decks) for face in in_both)


def _lie_alike(one: Reading, other: Reading) -> bool:
    """Whether the same faces lie in the same pattern. Dice can be told apart by nothing else."""
    if len(one.pieces) < 2 or sorted(one.faces) != sorted(other.faces):
        return False
    pairs = zip(_distances(one.pieces), _distances(other.pieces), strict=True)
    return all(math.isclose(a, b, rel_tol=_SAME_LAYOUT) for a, b in pairs)


def _distances(pieces: Sequence[Piece]) -> list[float]:
    """How far apart each two pieces are, in piece sizes, in the order of their faces."""
    spots = [(piece.face, piece.focus or (0, 0, 1, 0)) for piece in pieces]
    size = median(focus[2] for _, focus in spots)
    gaps = [
        (sorted((face, other_face)), math.dist(focus[:2], other_focus[:2]) / size)
        for (face, focus), (other_face, other_focus) in combinations(spots, 2)
    ]
    return [gap for _, gap in sorted(gaps)]
