"""Remembers the pieces that lay there from the start, so that moving one does not make it new."""

from collections.abc import Sequence
from dataclasses import replace

from vision.kinds import Kind
from vision.tracking.fitted import AGES
from vision.tracking.tracks import Age, TrackedPiece


class OldPieces:
    """The clear pieces that have been seen to lie where the first frame showed them."""

    def __init__(self, kind: Kind) -> None:
        self._kind = kind
        self._known: list[TrackedPiece] = []

    def keep_only_leftovers(self) -> None:
        """Forget the pieces that may be quick players', since the table has been tidied."""
        self._known = [each for each in self._known if each.age is Age.LEFT_OVER]

    def recognised(self, pieces: Sequence[TrackedPiece]) -> list[TrackedPiece]:
        """The pieces, with the age of an old one given to any that may be that one moved."""
        pieces = [_by_neighbours(each, pieces) for each in pieces]
        old = [each for each in pieces if each.age is not Age.ARRIVED and each.settled]
        self._known += [each for each in old if each.piece.clear and not _is_at(each, self._known)]
        away = [each for each in self._known if not _is_at(each, old)]
        if not away:
            return list(pieces)
        return [self._aged(each, away, pieces) for each in pieces]

    def _aged(
        self, tracked: TrackedPiece, away: list[TrackedPiece], pieces: Sequence[TrackedPiece]
    ) -> TrackedPiece:
        if tracked.age is not Age.ARRIVED:
            return tracked
        for old in away:
            is_near = self._kind.turns or old.distance(tracked) <= AGES.nudged * old.size
            if is_near and old.piece.face == tracked.piece.face:
                return replace(tracked, age=old.age)
        # A die that is picked up can be put down anywhere, showing any face.
        if not self._kind.turns and _lies_alone(tracked, pieces):
            return replace(tracked, age=Age.AT_START)
        return tracked


def _by_neighbours(tracked: TrackedPiece, pieces: Sequence[TrackedPiece]) -> TrackedPiece:
    """A piece that lies as one did before: by chance if among new ones, or else it was covered."""
    if tracked.age is not Age.AS_BEFORE:
        return tracked
    arrived = [each for each in pieces if each.age is Age.ARRIVED]
    return replace(tracked, age=Age.AT_START if _lies_alone(tracked, arrived) else Age.ARRIVED)


def _is_at(piece: TrackedPiece, others: Sequence[TrackedPiece]) -> bool:
    return any(piece.distance(other) <= AGES.in_place * piece.size for other in others)


def _lies_alone(piece: TrackedPiece, pieces: Sequence[TrackedPiece]) -> bool:
    others = [other for other in pieces if other is not piece and other.piece.presence > 0.5]
    return all(piece.distance(other) > AGES.alone * piece.size for other in others)
