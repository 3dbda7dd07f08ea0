"""Which faint detections may be real pieces. The nets take many an odd piece for clutter."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from engine.pieces import DOUBT, Piece
from vision.geometry import Spot
from vision.learning.fitted import LOOKS, SIGNS

# A piece that looks just like an example is there. If the nets all but missed it, it takes the
# right count as well to make that sure.
SURELY_THERE = 1 - DOUBT / 2
_PROBABLY_THERE = 0.9
_MOST_FAINT_TO_SHOW = 12


def as_found(match: Piece, kind: str, found: Sequence[Piece], candidates: Sequence[Piece]) -> Piece:
    """A piece that looks like an example, with the presence that this earns it.

    `found` are those of the `candidates` that are likely pieces, or that look like an example.
    """
    if match.presence > 0.5:
        return replace(match, presence=max(match.presence, SURELY_THERE))
    size = _usual_size(found)
    # A slanted photo shows a die's near side just below its top.
    tops = [other for other in candidates if other.presence > match.presence]
    tops += [other for other in found if _spot(other).y < _spot(match).y]
    may_be_a_side = kind == "dice" and not _lies_apart(match, tops, size)
    if may_be_a_side or not _is_of_size(match, size):
        return match
    return replace(match, presence=_PROBABLY_THERE)


def worth_showing(candidates: Sequence[Piece]) -> list[Piece]:
    """The likely pieces, and a few faint ones that are of their size and lie apart from them."""
    ranked = sorted(candidates, key=lambda piece: -piece.presence)
    kept = [piece for piece in ranked if piece.presence > 0.5]
    if not kept:
        return []
    size = _usual_size(kept)
    for faint in ranked[len(kept) :][:_MOST_FAINT_TO_SHOW]:
        if _is_of_size(faint, size) and _lies_apart(faint, kept, size):
            kept.append(faint)
    return kept


def _usual_size(pieces: Sequence[Piece]) -> float:
    return median(_spot(piece).size for piece in pieces)


def _is_of_size(piece: Piece, size: float) -> bool:
    return abs(math.log(_spot(piece).size / size)) < math.log(LOOKS.max_size_ratio)


def _lies_apart(piece: Piece, others: Sequence[Piece], size: float) -> bool:
    return all(_spot(piece).distance(_spot(other)) > SIGNS.side_distance * size for other in others)


def _spot(piece: Piece) -> Spot:
    assert piece.focus
    return Spot(*piece.focus)
