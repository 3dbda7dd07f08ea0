"""Step three, for cards: a deck's spade is told from that deck's own club, and heart from diamond.

An ornate spade leans towards a club for the classifier, but far less than the clubs beside it do.
"""

from dataclasses import replace

import numpy as np

from engine.pieces import SUITS
from vision.classifier import Sighting
from vision.geometry import Array

_LOOKALIKES = [(SUITS.index(one), SUITS.index(other)) for one, other in ("SC", "HD")]
_FEWEST_OF_EACH, _MOST_SHIFT = 2, 3.0
# In log odds. Past this the classifier is simply certain, and more says nothing of the shape.
_CERTAIN = 11.0


def _by_suit(chances: Array) -> Array:
    """A view of every face but the joker, as rank by suit."""
    return chances[..., :-1].reshape(*chances.shape[:-1], -1, len(SUITS))


def _shift(suits: Array, one: int, other: int) -> float:
    """The log odds to add to `one`, if its signs are on the whole less clear than the other's."""
    leaning = np.log((suits[:, one] + 1e-9) / (suits[:, other] + 1e-9)).clip(-_CERTAIN, _CERTAIN)
    ones, others = (leaning[suits.argmax(1) == suit] for suit in (one, other))
    if min(len(ones), len(others)) < _FEWEST_OF_EACH:
        return 0
    # Nearly all of the other's must be clear: in a blurred picture neither suit is.
    return float(np.clip(-(np.median(ones) + np.quantile(others, 0.7)) / 2, 0, _MOST_SHIFT))


def with_suits_contrasted(sightings: list[Sighting]) -> list[Sighting]:
    cards = [seen.chances for seen in sightings if seen.presence > 0.9 and seen.chances[-1] < 0.5]
    if not cards:
        return sightings
    suits, gains = _by_suit(np.array(cards)).sum(1), np.ones(len(cards[0]))
    for pair in _LOOKALIKES:
        for one, other in (pair, pair[::-1]):
            # Lowering the rival leaves the odds against the other colour, and the joker, alone.
            _by_suit(gains)[:, other] /= np.exp(_shift(suits, one, other))

    def contrasted(seen: Sighting) -> Sighting:
        own = _by_suit(seen.chances).sum(0)
        # A clear sign stays clear.
        if own.max() > 0.999:
            return seen
        weighed = seen.chances * gains
        return replace(seen, chances=weighed / weighed.sum())

    return [contrasted(seen) for seen in sightings]
