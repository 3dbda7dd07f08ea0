"""The letters that the world's decks print for their ranks, and the labels of printed indices.

A *label* is an index as printed: a letter and then a suit, such as "VS" or "KnH". An English
card's label is its face, so "T" stands for 10. Either part may be "?", for one that is unknown.
"""

import numpy as np

from engine.pieces import DECK, JOKER, RANKS, SUITS
from vision.geometry import Array

UNKNOWN = "?"
NUMBERS = RANKS[:9]
LETTERED_RANKS = RANKS[9:]
TE = "\N{CYRILLIC CAPITAL LETTER TE}"
DE = "\N{CYRILLIC CAPITAL LETTER DE}"

# The rank that each letter stands for. Russian's jack and king look just like a B and a K.
ALPHABETS = {
    "english": {"J": "J", "Q": "Q", "K": "K", "A": "A"},
    "french": {"V": "J", "D": "Q", "R": "K", "1": "A", "A": "A"},
    "german": {"B": "J", "D": "Q", "K": "K", "A": "A"},
    "dutch": {"B": "J", "V": "Q", "H": "K", "A": "A", "1": "A"},
    "nordic": {"Kn": "J", "B": "J", "D": "Q", "K": "K", "E": "A", "Es": "A", "A": "A"},
    "russian": {"B": "J", DE: "Q", "K": "K", TE: "A"},
    "polish": {"W": "J", "D": "Q", "K": "K", "A": "A"},
}

# The classifier's outputs follow these orders, so a new letter goes last and needs training.
FOREIGN_LETTERS = ("1", "R", "D", "V", "B", "H", "E", "Es", "Kn", TE, DE, "W")
LETTERS = (*RANKS, UNKNOWN, *FOREIGN_LETTERS)
SIGNS = (*SUITS, UNKNOWN)
LABELS = (*(letter + sign for letter in LETTERS for sign in SIGNS), JOKER)
UNKNOWN_LETTER_ROW = LETTERS.index(UNKNOWN)
UNKNOWN_SIGN_COLUMN = SIGNS.index(UNKNOWN)
HAS_UNKNOWN_LETTER = np.array([label[:-1] == UNKNOWN for label in LABELS])
HAS_UNKNOWN_SIGN = np.array([label[-1] == UNKNOWN for label in LABELS])
_IS_KNOWN_LETTER = np.array(LETTERS) != UNKNOWN
_ENGLISH_COLUMNS = [LABELS.index(face) for face in (*DECK, JOKER)]


def by_letter_and_sign(chances: Array) -> Array:
    """A writable view of the chances of every label but the joker, with a row for each letter."""
    return chances[..., :-1].reshape(*chances.shape[:-1], len(LETTERS), len(SIGNS))


def with_share_at_least(chances: Array, chosen: Array, least: float) -> Array:
    """The chances, with at least so much given to the labels that the mask `chosen` picks."""
    present = float(chances[chosen].sum())
    if not 0 < present < least:
        return chances
    raised = chances * ((1 - least) / (1 - present))
    raised[chosen] = chances[chosen] * (least / present)
    return raised


def from_english(chances: Array) -> Array:
    """Rows of chances by label, from those of a net that was trained on English faces alone."""
    by_label = np.zeros((len(chances), len(LABELS)))
    by_label[:, _ENGLISH_COLUMNS] = chances
    return by_label


def ranks_of(letter: str) -> str:
    """Every rank that a letter may stand for: one for most, two for V, and any for the unknown."""
    if letter == UNKNOWN:
        return RANKS
    if letter in NUMBERS:
        return letter
    meanings = {alphabet.get(letter) for alphabet in ALPHABETS.values()}
    return "".join(rank for rank in LETTERED_RANKS if rank in meanings)


def with_partial_readings(chances: Array) -> Array:
    """Each label's chance, plus that of the same label with its letter or its suit unknown."""
    grid = by_letter_and_sign(chances)
    total = chances.copy()
    total_grid = by_letter_and_sign(total)
    total_grid += grid[..., UNKNOWN_LETTER_ROW, None, :] * _IS_KNOWN_LETTER[:, None]
    total_grid[..., : len(SUITS)] += grid[..., len(SUITS) :]
    return total


def label_of(face: str, alphabet: dict[str, str]) -> str:
    """The label that a deck of this alphabet prints on a card: the first, if it has a choice."""
    if face == JOKER or face[0] in NUMBERS:
        return face
    letter = next(letter for letter, rank in alphabet.items() if rank == face[0])
    return letter + face[1]
