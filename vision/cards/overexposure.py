"""Doubts indices that too much light has washed out.

Once the paper is pure white, further light eats the ink, thin strokes first. What is left of a 6
is then a perfect 5, and a card that has lost all its ink leaves no trace.
"""

import math
from dataclasses import replace

import numpy as np

from vision.cards.alphabets import LABELS, UNKNOWN
from vision.cards.corners import Corners
from vision.classifier import Sighting
from vision.counting import QUESTION_LOGIT
from vision.fitted import CARD_CONTEXT

_LETTERS = np.array([label[:-1] for label in LABELS])
_RIVAL_LETTERS = 2


def doubt_if_pale(index: Sighting) -> Sighting:
    """The index, with its label the less sure the paler it is, and itself the likelier to be real.

    The nets take faded print for clutter, and mistake it for the few labels that it is most like.
    """
    if not index.paleness:
        return index
    odds = index.chances.copy()
    odds[_look_alikes(index)] **= math.exp(-CARD_CONTEXT.paleness_cost * index.paleness)
    # Bright clutter is pale too. It mostly reads as a joker, and must never become sure.
    gain = CARD_CONTEXT.paleness_gain * index.paleness * (1 - float(index.chances[-1]))
    logit = max(index.logit, min(index.logit + gain, QUESTION_LOGIT))
    return replace(index, logit=logit, chances=odds / odds.sum())


def _look_alikes(index: Sighting) -> list[int]:
    """The likeliest label, and the likeliest of those with another letter, and another suit."""
    best = index.likeliest
    ranked = np.argsort(-index.chances)
    # An unknown letter's chance has been raised already.
    ranked = ranked[_LETTERS[ranked] != UNKNOWN]
    has_same_letter = _LETTERS[ranked] == _LETTERS[best]
    other_letters = ranked[~has_same_letter][:_RIVAL_LETTERS]
    other_suit = ranked[has_same_letter & (ranked != best)][:1]
    return [best, *other_letters, *other_suit]


def is_washed_out(card: Corners) -> bool:
    """Whether a corner has all but lost its ink, so that another card may have lost all of it."""
    return any(corner.paleness > CARD_CONTEXT.washed_out_paleness for corner in card)
