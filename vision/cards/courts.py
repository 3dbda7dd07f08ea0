"""A second opinion on an index: whether the card beside it bears a picture or pips.

A B is much like an 8, and a Q like a 4 that has faded. But a court card looks nothing like a
number card. The net that says which never sees the letter, so it is an independent witness.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.pieces import JOKER
from vision.cards.alphabets import HAS_UNKNOWN_LETTER, LABELS, UNKNOWN, ranks_of
from vision.cards.unknown_letters import STRONG_SUSPICION, unknown_chance, with_unknown_at_least
from vision.classifier import Sighting
from vision.counting import GLIMPSE_LOGIT
from vision.fitted import CARD_CONTEXT
from vision.geometry import Array, Pyramid, Spot
from vision.nets import Net

COURT_CROP_SHAPE = (64, 64)
COURT_CROP_SIZE = 18
# In index heights: how far below the index the middle of the crop lies.
_CROP_DROP = 1.1
# The rows and columns of a crop that hold the letter.
_LETTER = np.s_[1:15, 26:38]
# Most indices in strong ink that are so surely a court's, or so surely not, are spared the look.
_PLAIN_CHANCE = 0.9995
# A souvenir deck has a picture on every card, so this alone must not make even odds sure.
_MAX_COST = math.log(20)
# A court's letter that the classifier never met can pass for one of these, however sharp it is.
_MIMICKED_LETTERS = ("A", "8")
# Enough for a question, unless the other cards show that the deck is English.
_SUSPICION_WITHOUT_PIPS = 0.1


def is_court(label: str) -> bool | None:
    """Whether a card with this label bears a picture, or None if the label does not say."""
    if label == JOKER or label[:-1] == UNKNOWN:
        return None
    return ranks_of(label[:-1])[0] in "JQK"


_COURTS = np.array([is_court(label) is True for label in LABELS])
_PIP_CARDS = np.array([is_court(label) is False for label in LABELS])
# Three of the four lettered ranks are courts, so an unknown letter mostly is. So is a joker.
_COURT_SHARES = np.where(_COURTS | _PIP_CARDS, _COURTS, 0.75)
# Pips say nothing against an unknown letter, which may be an ace's. A T is much like a 7.
_PIP_SHARES = np.where(HAS_UNKNOWN_LETTER, 1, 1 - _COURT_SHARES)
_MIMICKED = np.array([label[:-1] in _MIMICKED_LETTERS for label in LABELS])


def spot_below(index: Spot) -> Spot:
    """The middle of the net's crop."""
    return index.moved(0, _CROP_DROP)


def without_letter(crop: Array) -> Array:
    """A copy of the crop in which the letter is painted out."""
    painted = crop.copy()
    painted[_LETTER] = crop.mean()
    return painted


def with_court_logits(indices: list[Sighting], picture: Pyramid, net: Net) -> list[Sighting]:
    """The indices, with `court_logit` measured for each that could be misread."""
    chosen = [index.spot for index in indices if _could_be_misread(index)]
    if not chosen:
        return indices
    spots = [spot_below(spot) for spot in chosen]
    crops = [picture.cut_out(spot, COURT_CROP_SHAPE, COURT_CROP_SIZE) for spot in spots]
    (logits,) = net(np.stack([without_letter(crop) for crop in crops]))
    logit_at = dict(zip(chosen, logits.tolist(), strict=True))
    return [
        replace(index, court_logit=logit_at[index.spot]) if index.spot in logit_at else index
        for index in indices
    ]


def weighed_by_court(chances: Array, corners: Sequence[Sighting]) -> Array:
    """A card's chances, with the labels lowered that do not go with what its corners lie beside."""
    logit = sum(corner.court_logit for corner in corners)
    if not logit:
        return chances
    fitting = _COURT_SHARES if logit > 0 else _PIP_SHARES
    cost = min(CARD_CONTEXT.court_weight * abs(logit), _MAX_COST)
    odds = chances * (fitting + (1 - fitting) * math.exp(-cost))
    return np.asarray(odds / odds.sum())


def doubted_beside_picture(chances: Array, corners: Sequence[Sighting]) -> Array:
    """A card's chances, with an unknown letter suspected if an ace or an 8 bears a picture.

    The more suspect its letter is already, the more plainly it must bear pips.
    """
    if not _MIMICKED[chances.argmax()]:
        return chances
    # Not their sum: an ornate ace of spades looks a little like a picture from every corner.
    logit = max(corner.court_logit for corner in corners)
    if logit >= CARD_CONTEXT.picture_logit:
        return with_unknown_at_least(chances, STRONG_SUSPICION)
    # A picture has raised that chance already, but pips have not lowered it.
    suspicion = unknown_chance(chances) * math.exp(CARD_CONTEXT.court_weight * min(logit, 0))
    if suspicion >= CARD_CONTEXT.suspect_letter_chance:
        return with_unknown_at_least(chances, _SUSPICION_WITHOUT_PIPS)
    return chances


def _could_be_misread(index: Sighting) -> bool:
    if index.logit <= GLIMPSE_LOGIT:
        return False
    if index.paleness or _MIMICKED[index.likeliest]:
        return True
    return bool(max(index.chances @ _COURTS, index.chances @ _PIP_CARDS) < _PLAIN_CHANCE)
