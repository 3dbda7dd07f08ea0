"""Doubts indices that too much light has washed out.

Once the paper is pure white, further light eats the ink, thin strokes first. What is left of a 6
is then a perfect 5, and a card that has lost all its ink leaves no trace.
"""

import math
from dataclasses import replace

import numpy as np

from engine.pieces import JOKER
from vision.cards.alphabets import LABELS, UNKNOWN
from vision.cards.corners import Corners
from vision.classifier import Sighting
from vision.counting import QUESTION_LOGIT
from vision.fitted import CARD_CONTEXT
from vision.geometry import Array

_LETTERS = np.array([label if label == JOKER else label[:-1] for label in LABELS])
_RIVAL_LETTERS = 2
# A label with this share of the best rival's chance is a rival too: the deck may rule that one out.
_CLOSE_RIVAL_SHARE = 0.5
_MOST_CLOSE_RIVALS = 4


def doubt_if_pale(index: Sighting) -> Sighting:
    """The index, with its label the less sure the paler it is.

    The nets mistake faded print for the few labels that it is most like.
    """
    if not index.paleness:
        return index
    odds = index.chances.copy()
    odds[_look_alikes(index)] **= math.exp(-CARD_CONTEXT.paleness_cost * index.paleness)
    return replace(index, chances=odds / odds.sum())


def raised_if_pale(logit: float, chances: Array, card: Corners) -> float:
    """A card's logit, raised the paler it is, since the nets take faded print for clutter."""
    paleness = max(corner.paleness for corner in card)
    # Bright clutter is pale too. It mostly reads as a joker, and must never become sure.
    gain = CARD_CONTEXT.paleness_gain * paleness * (1 - float(chances[-1]))
    return max(logit, min(logit + gain, QUESTION_LOGIT))


def _look_alikes(index: Sighting) -> list[int]:
    """The likeliest label, and the likeliest of those with another letter, and another suit."""
    best = index.likeliest
    ranked = np.argsort(-index.chances)
    # An unknown letter's chance has been raised already.
    rivals = ranked[(_LETTERS[ranked] != UNKNOWN) & (ranked != best)]
    has_same_letter = _LETTERS[rivals] == _LETTERS[best]
    other_letters = rivals[~has_same_letter][:_RIVAL_LETTERS]
    other_suit = rivals[has_same_letter][:1]
    leading = rivals[:_MOST_CLOSE_RIVALS]
    close = leading[index.chances[leading] > _CLOSE_RIVAL_SHARE * index.chances[leading[0]]]
    return list({best, *other_letters, *other_suit, *close})


def is_washed_out(card: Corners) -> bool:
    """Whether a corner has all but lost its ink, so that another card may have lost all of it."""
    return any(corner.paleness > CARD_CONTEXT.washed_out_paleness for corner in card)
