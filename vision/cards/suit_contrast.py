"""Step three, for cards: tell spade from club, and heart from diamond, by the deck's other cards.

The classifier takes an ornate spade to be somewhat like a club, but far less than the clubs
beside it are.
"""

from dataclasses import replace
from statistics import median, quantiles

import numpy as np

from engine.pieces import SUITS
from vision.cards.alphabets import by_letter_and_sign
from vision.classifier import Sighting
from vision.fitted import CARD_CONTEXT
from vision.geometry import Array

# Each suit and its rival, which is the other suit of its colour, as positions in SUITS.
_RIVALS = [(SUITS.index(suit), SUITS.index(rival)) for suit, rival in ("SC", "CS", "HD", "DH")]
_MIN_CARDS_OF_EACH = 2
# An index whose suit is likelier than this is left as it is.
_CLEAR_SUIT_CHANCE = 0.999


def adjust_suits(sightings: list[Sighting]) -> list[Sighting]:
    """The sightings, with doubtful suits shifted towards those this deck prints less clearly."""
    doubtful = [_has_doubtful_suit(sighting) for sighting in sightings]
    card_chances = [
        sighting.chances
        for sighting in sightings
        if sighting.presence > 0.9 and sighting.chances[-1] < 0.5  # The last face is the joker.
    ]
    if not card_chances or not any(doubtful):
        return sightings
    suit_chances = by_letter_and_sign(np.array(card_chances)).sum(axis=1)
    face_weights = np.ones(len(card_chances[0]))
    for suit, rival in _RIVALS:
        # Lowering the rival leaves the odds against the other colour, and the joker, alone.
        by_letter_and_sign(face_weights)[:, rival] /= np.exp(_shift(suit_chances, suit, rival))
    return [
        _reweighted(sighting, face_weights) if is_doubtful else sighting
        for sighting, is_doubtful in zip(sightings, doubtful, strict=True)
    ]


def _has_doubtful_suit(sighting: Sighting) -> bool:
    if sighting.top_chance > _CLEAR_SUIT_CHANCE and sighting.chances[-1] < 0.5:
        return False  # This settles most, and is quick.
    return bool(by_letter_and_sign(sighting.chances).sum(axis=0).max() <= _CLEAR_SUIT_CHANCE)


def _shift(suit_chances: Array, suit: int, rival: int) -> float:
    """The log odds to add to `suit`, if its signs are on the whole less clear than its rival's."""
    odds = (suit_chances[:, suit] + 1e-9) / (suit_chances[:, rival] + 1e-9)
    log_odds = np.log(odds).clip(-CARD_CONTEXT.certain_log_odds, CARD_CONTEXT.certain_log_odds)
    read_as = suit_chances.argmax(axis=1)
    of_suit: list[float] = log_odds[read_as == suit].tolist()
    of_rival: list[float] = log_odds[read_as == rival].tolist()
    if min(len(of_suit), len(of_rival)) < _MIN_CARDS_OF_EACH:
        return 0
    # Nearly all of the rival's signs must be clear: in a blurred picture neither suit is.
    deciles = quantiles(of_rival, n=10, method="inclusive")
    midpoint = (median(of_suit) + deciles[6]) / 2
    return min(max(-midpoint, 0), CARD_CONTEXT.max_suit_shift)


def _reweighted(sighting: Sighting, face_weights: Array) -> Sighting:
    odds = sighting.chances * face_weights
    return replace(sighting, chances=odds / odds.sum())
