"""What has happened on the table since a verdict: cheating, tidying up, or nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.pieces import UNKNOWN_FACE, Piece, Reading
from vision.tracking.tracks import Age, TrackedPiece

# In sizes: a piece this near to where it lay has not moved.
_SAME_PLACE = 0.5
# In sizes: a piece this near to where one has gone is that piece turned, or one put in its stead.
_TURNED_WITHIN = {"dice": 3.0, "cards": 7.0}
# If more pieces than this show new faces at once, they are being gathered up or thrown again.
_MOST_TURNED = 2


@dataclass(frozen=True)
class Differences:
    """How the clear pieces in view differ from those at the verdict.

    Attributes:
        judged: How many clear pieces the verdict was given on.
        displaced: How many of them have left their places, or are covered.
        gone: Those of them that are nowhere to be seen.
        come: The pieces that were nowhere to be seen at the verdict.
    """

    kind: str
    judged: int
    displaced: int
    gone: tuple[TrackedPiece, ...]
    come: tuple[TrackedPiece, ...]

    @property
    def looks_like_clearing(self) -> bool:
        return self.displaced > max(_MOST_TURNED, self.judged / 3) or self.displaced == self.judged

    @property
    def looks_like_cheating(self) -> bool:
        """Whether pieces have been added or turned where they lay, with the rest left in place."""
        if not self.come or len(self.gone) > _MOST_TURNED or self.looks_like_clearing:
            return False
        reach = _TURNED_WITHIN[self.kind]
        return len(self.come) >= len(self.gone) and all(
            any(old.distance(new) <= reach * old.size for new in self.come) for old in self.gone
        )

    def applied_to(self, ruled: Reading) -> Reading:
        """The verdict's reading with these changes. Any correction by a player is kept."""
        gone = [tracked.piece.outline for tracked in self.gone]
        pieces = [piece for piece in ruled.pieces if piece.outline not in gone]
        return replace(ruled, pieces=(*pieces, *(tracked.piece for tracked in self.come)))


def differences(
    kind: str, ruled: Reading, then: Sequence[TrackedPiece], now: Sequence[TrackedPiece]
) -> Differences:
    """Compare all that is in view `now` with all that was `then`, when `ruled` was judged."""
    in_deal = [piece.outline for piece in ruled.pieces]
    judged = [old for old in then if old.piece.clear and old.piece.outline in in_deal]
    unmatched = [new for new in now if new.piece.presence > 0.5]

    def claim(olds: Sequence[TrackedPiece], within: float) -> list[TrackedPiece]:
        """Pair each old piece with a new one that may be the same. Returns those left over."""
        left = []
        for old in olds:
            same = [new for new in unmatched if _may_be_same(old.piece, new.piece)]
            nearest = min(same, key=old.distance, default=None)
            if nearest and old.distance(nearest) <= within * old.size:
                unmatched.remove(nearest)
            else:
                left.append(old)
        return left

    moved = claim([old for old in then if old.piece.presence > 0.5], _SAME_PLACE)
    missing = claim(moved, float("inf"))
    # An old piece that was covered at the verdict is no news.
    come = [new for new in unmatched if new.settled and new.age is Age.ARRIVED]
    come = [new for new in come if _is_legible(new.piece)]
    if kind == "dice":
        # A stray die that is picked up may be put down anywhere, showing any face.
        strays = sum(old.piece.outline not in in_deal for old in missing)
        come = come if len(come) > strays else []
    return Differences(
        kind,
        judged=len(judged),
        displaced=sum(old in judged for old in moved),
        gone=tuple(old for old in missing if old in judged),
        come=tuple(come),
    )


def _may_be_same(old: Piece, new: Piece) -> bool:
    return not (old.clear and _is_legible(new)) or old.face in new.plausible


def _is_legible(piece: Piece) -> bool:
    """Whether it is surely a piece, with one face at most. A turned die is often left cocked."""
    faces = set(piece.plausible) - {UNKNOWN_FACE}
    return piece.surely_there and len(faces) == 1 and piece.face in faces
