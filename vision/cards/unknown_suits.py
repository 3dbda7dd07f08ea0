"""A second opinion on a suit: whether its sign is really one of the usual four.

The classifier sees a sign in few pixels, and can take a cup for a heart or a cross for a club,
with only a trace of doubt. The suit net sees it larger.
"""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from vision.cards.alphabets import LABELS, UNKNOWN, with_share_at_least
from vision.classifier import Sighting
from vision.counting import QUESTION_LOGIT
from vision.fitted import ODD_SUITS
from vision.geometry import Array, Pyramid, Spot
from vision.nets import Net

SUIT_CROP_SHAPE = (64, 64)
SUIT_CROP_SIZE = 64
# In index heights: how far below the middle of the index its sign lies.
_SIGN_DROP = 0.25
# Enough for the table to remember the answer, and little enough that the reading is offered first.
_SUSPICION_IF_ODD = 0.4
_HAS_UNKNOWN_SIGN = np.array([label[-1] == UNKNOWN for label in LABELS])


def spot_of_sign(index: Spot) -> Spot:
    """The middle of the net's crop."""
    return index.moved(0, _SIGN_DROP)


def with_odd_suit_logits(indices: list[Sighting], picture: Pyramid, net: Net) -> list[Sighting]:
    """The indices, with `odd_suit_logit` measured for each whose suit is at all suspect."""
    suspects = [i for i, index in enumerate(indices) if _is_suspect(index)]
    if not suspects:
        return indices
    spots = [spot_of_sign(indices[i].spot) for i in suspects]
    crops = [picture.cut_out(spot, SUIT_CROP_SHAPE, SUIT_CROP_SIZE) for spot in spots]
    (logits,) = net(np.stack(crops))
    measured = indices.copy()
    for i, logit in zip(suspects, logits.tolist(), strict=True):
        measured[i] = replace(indices[i], odd_suit_logit=logit)
    return measured


def doubted_if_odd_suit(chances: Array, corners: Sequence[Sighting]) -> Array:
    """A card's chances, with an unknown suit suspected if the net finds its corners' signs odd."""
    if fmean([corner.odd_suit_logit for corner in corners]) < ODD_SUITS.odd_logit:
        return chances
    return with_share_at_least(chances, _HAS_UNKNOWN_SIGN, _SUSPICION_IF_ODD)


def _is_suspect(index: Sighting) -> bool:
    if index.logit <= QUESTION_LOGIT or 1 - index.top_chance <= ODD_SUITS.suspect_chance:
        return False
    return bool(index.chances @ _HAS_UNKNOWN_SIGN > ODD_SUITS.suspect_chance)
