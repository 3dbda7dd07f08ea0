"""Pieces as a reader would give them, so that a test does not depend on the weights."""

from engine.pieces import FACES, RANKS, SUITS, UNKNOWN_FACE, Piece

_STRAY_CHANCE = 1e-6


def read_as(*faces, presence=1.0, **fields):
    """A piece that is equally likely each of these faces, and all but surely no other."""
    kind = "cards" if faces[0] in FACES["cards"] else "dice"
    chances = dict.fromkeys(FACES[kind], _STRAY_CHANCE) | dict.fromkeys(faces, 1 / len(faces))
    return Piece(chances, presence, **fields)


def sign(**fields):
    """A die that shows something other than pips."""
    return read_as(UNKNOWN_FACE, **fields)


def open_v(suit, **fields):
    """A V that no other card has settled."""
    return read_as("J" + suit, "Q" + suit, letter="V", **fields)


def unknown_rank(suit, **fields):
    return read_as(*(rank + suit for rank in RANKS), letter="?", **fields)


def unknown_suit(rank, **fields):
    return read_as(*(rank + suit for suit in SUITS), letter=rank, **fields)
