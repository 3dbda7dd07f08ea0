"""The letter V, which is a jack or a queen. Its look does not matter, so one answer settles all."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.pieces import DECK, TWO_WAY_LETTER, TWO_WAY_RANKS, Piece
from vision.learning.meanings import is_legible, likeliest, shares
from vision.learning.sets import Example, OwnPieces, Part

# If the other cards leave the remembered rank less chance than this, the deck may have changed.
_LEAST_SHARE = 0.15


def remembered_rank(own: OwnPieces) -> str | None:
    """What V means, by the latest answer, or else by the host's sets if they agree."""
    answered = _ranks(own.answers)
    taught = _ranks(own.examples(Part.RANK))
    if answered:
        return answered[-1]
    return taught[0] if len(set(taught)) == 1 else None


def settled_by_its_deck(piece: Piece) -> str | None:
    """The rank of a V that the reader has settled for itself, by the letters beside it."""
    read = piece.as_read or piece
    if read.letter != TWO_WAY_LETTER or not read.surely_there:
        return None
    rank = _rank_if_legible(read)
    return rank if rank in TWO_WAY_RANKS else None


def with_letters_settled(
    own: OwnPieces, pieces: Sequence[Piece], beside: Iterable[Piece] = ()
) -> list[Piece]:
    """The pieces, with each open V as another among or `beside` them is, or else as remembered."""
    in_view = {_answered(card) or settled_by_its_deck(card) for card in (*pieces, *beside)} - {None}
    remembered = remembered_rank(own)

    def settled(card: Piece) -> Piece:
        read = card.as_read or card
        if card.is_given or not read.has_open_letter or len(in_view) > 1:
            return card
        rank = next(iter(in_view), None)
        if not rank and remembered and shares(read, Part.RANK)[remembered] > _LEAST_SHARE:
            rank = remembered
        return _with_v_as(rank, card) if rank else card

    return [settled(card) for card in pieces]


def _answered(card: Piece) -> str | None:
    """The rank that a player has given a V."""
    is_a_v = card.as_read is not None and card.as_read.has_open_letter
    rank = Part.RANK.of(card.face)
    return rank if card.is_given and is_a_v and rank in TWO_WAY_RANKS else None


def _with_v_as(rank: str, card: Piece) -> Piece:
    """The card with the chance of V's other rank moved to this one. Any other doubt is kept."""
    chances = dict(card.chances)
    for face, chance in card.chances.items():
        if face in DECK and face[0] in TWO_WAY_RANKS and face[0] != rank:
            chances[face] = 0
            chances[rank + face[1]] = chances.get(rank + face[1], 0) + chance
    return replace(card, chances=chances, as_read=card.as_read or card)


def _rank_if_legible(piece: Piece) -> str | None:
    return likeliest(piece, Part.RANK) if is_legible(piece, Part.RANK) else None


def _ranks(examples: Iterable[Example]) -> list[str]:
    return [example.meaning for example in examples if example.letter == TWO_WAY_LETTER]
