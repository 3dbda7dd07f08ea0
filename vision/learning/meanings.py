"""The reader's chances for one part of a piece, and the same piece with that part renamed."""

from dataclasses import replace

from engine.pieces import DOUBT, JOKER, RANKS, SUITS, UNKNOWN_FACE, Piece
from vision.learning.sets import Part

# How much of a piece's chance moves to what was learnt: when that settles it, and when it clashes.
SETTLING = 1 - DOUBT / 4
CLASHING = 0.45


def shares(piece: Piece, part: Part) -> dict[str, float]:
    """The chance of each meaning of one part of a piece."""
    totals: dict[str, float] = {}
    for face, chance in piece.chances.items():
        totals[part.of(face)] = totals.get(part.of(face), 0) + chance
    return totals


def likeliest(piece: Piece, part: Part) -> str:
    totals = shares(piece, part)
    return max(totals, key=totals.__getitem__)


def is_legible(piece: Piece, part: Part) -> bool:
    """Whether this part is beyond doubt, if the piece is there at all."""
    meaning = likeliest(piece, part)
    return meaning != UNKNOWN_FACE and shares(piece, part)[meaning] > 1 - DOUBT


def is_unknown(piece: Piece, part: Part) -> bool:
    """Whether the reader takes this part for something that it has never met."""
    if part is Part.TOP:
        return piece.shows_a_sign
    return piece.has_unknown_rank if part is Part.RANK else piece.has_unknown_suit


def renamed(piece: Piece, part: Part, meaning: str, share: float = SETTLING) -> Piece:
    """The piece with a `share` of its chance moved to this meaning. Its other part is kept."""
    chances = {face: chance * (1 - share) for face, chance in piece.chances.items()}
    for face, chance in _given(piece, part, meaning).items():
        chances[face] = chances.get(face, 0) + chance * share
    return replace(piece, chances=chances, as_read=piece.as_read or piece)


def untaught(piece: Piece) -> Piece:
    """The piece with the reader's own chances again, unless a player has named it."""
    if piece.as_read is None or piece.is_given:
        return piece
    return replace(piece, chances=piece.as_read.chances, as_read=None)


def _given(piece: Piece, part: Part, meaning: str) -> dict[str, float]:
    """The chance of each face, if this part surely had this meaning."""
    if part is Part.TOP or meaning == JOKER:
        return {meaning: 1.0}
    if part is Part.SUIT:
        ranks = shares(piece, Part.RANK)
        return {rank + meaning if rank in RANKS else rank: chance for rank, chance in ranks.items()}
    suits = shares(piece, Part.SUIT)
    # What was taken for a joker may be of any suit.
    spare = suits.get("", 0) / len(SUITS)
    return {meaning + suit: suits.get(suit, 0) + spare for suit in SUITS}
