"""Doubts indices that too much light has washed out.

Once the paper is pure white, further light eats the ink, thin strokes first. What is left of a 6
is then a perfect 5, and a card that has lost all its ink leaves no trace.
"""

from dataclasses import replace

import numpy as np

from vision.cards.corners import Corners
from vision.classifier import Sighting
from vision.fitted import CARD_CONTEXT


def doubt_if_pale(index: Sighting) -> Sighting:
    """The index, with its label the less sure the paler it is."""
    if not index.paleness:
        return index
    odds = index.chances ** np.exp(-CARD_CONTEXT.paleness_cost * index.paleness)
    return replace(index, chances=odds / odds.sum())


def is_washed_out(card: Corners) -> bool:
    """Whether none of the card's corners has kept much of its ink."""
    return all(corner.paleness > CARD_CONTEXT.washed_out_paleness for corner in card)
