"""The last step: which candidates are pieces, with or without a known count."""

from dataclasses import replace

from engine.pieces import DOUBT, Piece, Reading
from vision.kinds import Kind

# The least presence that a count can make a piece, and that is a doubt without a count.
_FAINTEST_PIECE, _FAINTEST_GLIMPSE = 0.03, 0.01
# Low on purpose: a count that is one too high must not turn clutter into a sure piece.
_ODDS_ON_THE_COUNT = 6


def counted(kind: Kind, candidates: list[Piece], expect: int | None) -> Reading:
    """A known count decides the doubtful candidates. It never adds a piece or drops a clear one."""
    ranked = sorted(candidates, key=lambda piece: -piece.presence)

    def above(presence: float) -> int:
        return sum(piece.presence > presence for piece in ranked)

    if expect is None:
        count, heeded = above(0.5), above(_FAINTEST_GLIMPSE)
    else:
        count = max(min(expect, above(_FAINTEST_PIECE)), above(1 - DOUBT))
        # Finding the expected pieces shows that such pieces can be seen. Finding none does not.
        heeded = above(kind.surplus_presence if expect else _FAINTEST_PIECE)
    pieces = sorted(ranked[:count], key=lambda piece: piece.box or ())
    glimpses = tuple(ranked[count:heeded])
    if count == expect and not glimpses:
        pieces = [piece if piece.surely_there else _vouched_for(piece) for piece in pieces]
    return Reading(tuple(pieces), expect, glimpses)


def _vouched_for(piece: Piece) -> Piece:
    """That the count comes out right with this piece, and no other, is evidence for it."""
    weight = piece.presence * _ODDS_ON_THE_COUNT
    return replace(piece, presence=weight / (weight + 1 - piece.presence))
