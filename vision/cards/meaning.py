"""The last step for cards: give each printed letter its rank, in the light of the other cards.

Chances come in by label, a card to a row, and go out by face.
"""

import numpy as np

from engine.pieces import FACES, JOKER, SUITS, rank_sign
from vision.cards.alphabets import (
    ALPHABETS,
    LABELS,
    LETTERS,
    NUMBERS,
    UNKNOWN,
    UNKNOWN_LETTER_ROW,
    UNKNOWN_SIGN_COLUMN,
    by_letter_and_sign,
    ranks_of,
)
from vision.fitted import CARD_CONTEXT
from vision.geometry import Array

# How likely each alphabet is before any card is seen.
_PRIOR = np.array([{"english": 6, "french": 2}.get(name, 1) for name in ALPHABETS], float)
# Whether each alphabet (row) prints each letter (column).
_PRINTS = np.array(
    [[letter in (*NUMBERS, *own) for letter in LETTERS] for own in ALPHABETS.values()], float
)
# A floor that keeps two hundred cards from rounding an alphabet's chance to zero.
_LEAST_LOG_ODDS = -200
# Once so many of the usual suits have been read, an unknown one is out of place. One is too
# few, since decks with other signs often have hearts.
_SUITS_OF_A_USUAL_DECK = 2

_IS_V = np.array([label[:-1] == "V" for label in LABELS])
_ENGLISH = list(ALPHABETS).index("english")
_FRENCH = list(ALPHABETS).index("french")
_DUTCH = list(ALPHABETS).index("dutch")


def _meanings() -> Array:
    """The share of each label (row) that goes to each face (column): equal, if it has several."""
    matrix = np.zeros((len(LABELS), len(FACES["cards"])))
    for row, label in enumerate(LABELS[:-1]):
        for rank in ranks_of(label[:-1]):
            for suit in SUITS if label[-1] == UNKNOWN else label[-1]:
                matrix[row, FACES["cards"].index(rank + suit)] = 1
    matrix[-1, FACES["cards"].index(JOKER)] = 1
    return np.asarray(matrix / matrix.sum(axis=1, keepdims=True))


_MEANINGS = _meanings()
_IS_JACK = np.array([face != JOKER and face[0] == "J" for face in FACES["cards"]])


def in_one_deck(labels: Array, presences: Array) -> tuple[Array, Array]:
    """The share of its odds that each label keeps: less, if the other cards say the deck lacks it.

    It also gives each card's chance of reading as nothing that the deck prints, as clutter does.
    """
    grid = by_letter_and_sign(labels)
    letters_in_place = _letters_in_place(labels, presences)[..., None]
    in_place = grid * letters_in_place
    kept = np.ones_like(labels)
    kept_grid = by_letter_and_sign(kept)
    kept_grid *= np.maximum(letters_in_place, CARD_CONTEXT.least_letter_weight)

    suits = grid.sum(axis=1)[:, :UNKNOWN_SIGN_COLUMN]
    suits_read = suits * presences[:, None] > 1 - CARD_CONTEXT.read_doubt
    if suits_read.any(axis=0).sum() >= _SUITS_OF_A_USUAL_DECK:
        in_place[..., UNKNOWN_SIGN_COLUMN] = 0
        # A sign that is much like one on the other cards is that sign, badly printed.
        on_others = suits_read.sum(axis=0) > suits_read
        is_like_others = on_others[np.arange(len(suits)), suits.argmax(axis=1)]
        kept_grid[is_like_others, :, UNKNOWN_SIGN_COLUMN] *= CARD_CONTEXT.unknown_suit_weight
    return kept, (grid - in_place).sum(axis=(1, 2))


def meanings_in(labels: Array, presences: Array) -> Array:
    """The share of each label (row) that goes to each face (column), in these cards' deck."""
    alphabets = _chances_from(_log_fits(labels, presences).sum(axis=0))
    as_jack = alphabets[_FRENCH] / (alphabets[_FRENCH] + alphabets[_DUTCH])
    meanings = _MEANINGS.copy()
    # `_MEANINGS` gives half of a V to the jack, and half to the queen.
    meanings[_IS_V] *= 2 * np.where(_IS_JACK, as_jack, 1 - as_jack)
    return meanings


def face_chances(labels: Array, presences: Array, decks: int, free: Array) -> Array:
    """The chance of each face for each card, in the order of `FACES["cards"]`.

    `free` weighs each face for each card, by whether the decks still hold one. A label of several
    meanings goes mostly to those that they do, unless these are not the decks that were expected.
    """
    meanings = meanings_in(labels, presences)
    if not _fit_the_decks(labels * presences[:, None], meanings, decks):
        return np.asarray(_distrusted(labels) @ meanings)
    return np.asarray(labels / (free @ meanings.T) @ meanings * free)


def has_unknown_suit(labels: Array) -> bool:
    """Whether any of the cards plainly bears a suit sign that is not known."""
    chances = by_letter_and_sign(labels)[..., UNKNOWN_SIGN_COLUMN].sum(axis=1)
    return bool(chances.max() > 1 - CARD_CONTEXT.read_doubt)


def printed_letter(label_chances: Array) -> str | None:
    """A card's likeliest letter as it is printed, or None if it is likelier a joker."""
    letters = by_letter_and_sign(label_chances).sum(axis=1)
    if label_chances[-1] > letters.max():
        return None
    return rank_sign(LETTERS[letters.argmax()])


def _letters_in_place(labels: Array, presences: Array) -> Array:
    """For each card, how well each letter goes with the other cards, from 0 to 1."""
    log_fits = _log_fits(labels, presences)
    alphabets = _chances_from(log_fits.sum(axis=0) - log_fits)
    printed = alphabets @ _PRINTS
    printed[:, UNKNOWN_LETTER_ROW] = 1 - alphabets[:, _ENGLISH]
    return np.asarray(np.minimum(2 * printed, 1))


def _log_fits(labels: Array, presences: Array) -> Array:
    """How well each card (row) goes with each alphabet (column)."""
    letters = by_letter_and_sign(labels).sum(axis=2) * presences[:, None]
    letters[:, UNKNOWN_LETTER_ROW] = 0
    out_of_place = letters @ (1 - _PRINTS).T
    return np.asarray(np.log(1 - out_of_place * (1 - CARD_CONTEXT.stray_chance)))


def _chances_from(log_fits: Array) -> Array:
    """The chance of each alphabet, along the last axis."""
    log_odds = log_fits - log_fits.max(axis=-1, keepdims=True)
    odds = _PRIOR * np.exp(np.maximum(log_odds, _LEAST_LOG_ODDS))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def _fit_the_decks(labels: Array, meanings: Array, decks: int) -> bool:
    """Whether so many decks of one known alphabet hold all that is plainly read."""
    grid = by_letter_and_sign(labels)
    read_chance = 1 - CARD_CONTEXT.read_doubt
    # Two letters can mean one rank, and one letter may have no settled rank.
    readings = np.hstack([labels[:, :-1], labels @ meanings[:, :-1]])
    has_extra_copy = (readings > read_chance).sum(axis=0).max() > decks
    letters_read = grid.sum(axis=2).max(axis=0) > read_chance
    is_one_alphabet = _PRINTS[:, letters_read].all(axis=1).any()
    return bool(is_one_alphabet and not has_extra_copy and not has_unknown_suit(labels))


def _distrusted(labels: Array) -> Array:
    """The chances with each card's likeliest label made less sure. It stays the likeliest."""
    likeliest = labels.max(axis=1, keepdims=True)
    odds = np.minimum(labels * CARD_CONTEXT.distrust, (labels + likeliest) / 2)
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
