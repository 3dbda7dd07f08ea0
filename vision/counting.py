"""Step five: decide which candidates are pieces, with or without a known count."""

from dataclasses import replace

from engine.pieces import DOUBT, Piece, Reading
from vision.kinds import Kind

# A piece with this logit counts, but no count can make it sure.
QUESTION_LOGIT = 2.0
# One with this is not sure by itself, but the right count confirms it.
NEEDS_COUNT_LOGIT = 3.0
# One with this keeps a reading unsure if no count is known, and counts only if the count needs it.
GLIMPSE_LOGIT = -3.0
# The least presence at which a known count can make a candidate a piece.
_MIN_PIECE_PRESENCE = 0.03
# The least presence at which a candidate is a doubt, when no count is known.
_MIN_GLIMPSE_PRESENCE = 0.01


def choose_pieces(kind: Kind, candidates: list[Piece], expect: int | None) -> Reading:
    """The reading that the candidates make, when `expect` pieces are known to be there.

    A known count decides the doubtful candidates. It never adds a piece or drops a clear one.
    """
    ranked = sorted(candidates, key=lambda piece: -piece.presence)

    def count_above(presence: float) -> int:
        return sum(piece.presence > presence for piece in ranked)

    if expect is None:
        count = count_above(0.5)
        glimpse_presence = _MIN_GLIMPSE_PRESENCE
    else:
        count = min(expect, count_above(_MIN_PIECE_PRESENCE))
        count = max(count, count_above(1 - DOUBT))
        # Finding the expected pieces shows that such pieces can be seen. Finding none does not.
        glimpse_presence = kind.counting.surplus_presence if expect else _MIN_PIECE_PRESENCE
    pieces = sorted(ranked[:count], key=lambda piece: piece.box or ())
    glimpses = tuple(piece for piece in ranked[count:] if piece.presence > glimpse_presence)
    if count == expect and not glimpses:
        pieces = [_confirmed_by_count(piece, kind.counting.odds_if_right) for piece in pieces]
    return Reading(tuple(pieces), expect, glimpses)


def _confirmed_by_count(piece: Piece, odds: float) -> Piece:
    """The piece with a higher presence, because the count comes out right with it and no other."""
    if piece.surely_there:
        return piece
    weight = piece.presence * odds
    return replace(piece, presence=weight / (weight + 1 - piece.presence))
