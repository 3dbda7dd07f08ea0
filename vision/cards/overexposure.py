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
from vision.fitted import CARD_CONTEXT

_RIVALS = 3
_HAS_KNOWN_LETTER = np.array([label[:-1] != UNKNOWN for label in LABELS])


def doubt_if_pale(index: Sighting) -> Sighting:
    """The index, with its label the less sure the paler it is, and itself the likelier to be real.

    The nets take faded print for clutter, and mistake it for the few labels that it is most like.
    """
    if not index.paleness:
        return index
    # An unknown letter's chance has been raised already.
    known = np.where(_HAS_KNOWN_LETTER, index.chances, 0)
    rivals = np.union1d(known.argsort()[-_RIVALS:], [index.likeliest])
    odds = index.chances.copy()
    odds[rivals] **= math.exp(-CARD_CONTEXT.paleness_cost * index.paleness)
    # Bright clutter is pale too, and reads as a joker, which is the last label.
    logit = index.logit + CARD_CONTEXT.paleness_gain * index.paleness * (1 - index.chances[-1])
    return replace(index, logit=logit, chances=odds / odds.sum())


def is_washed_out(card: Corners) -> bool:
    """Whether none of the card's corners has kept much of its ink."""
    return all(corner.paleness > CARD_CONTEXT.washed_out_paleness for corner in card)
