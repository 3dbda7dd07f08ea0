"""A second opinion on an index: whether its letter and its sign are really what they seem.

The classifier sees an index in few pixels. It can take a cup for a heart, or a letter that it has
never met for an 8, with only a trace of doubt. The close-up net sees the index at twice the size.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from vision.cards.alphabets import (
    HAS_UNKNOWN_LETTER,
    HAS_UNKNOWN_SIGN,
    UNKNOWN_LETTER_ROW,
    UNKNOWN_SIGN_COLUMN,
    by_letter_and_sign,
    with_share_at_least,
)
from vision.cards.unknown_letters import STRONG_SUSPICION, with_unknown_at_least
from vision.classifier import Sighting
from vision.counting import QUESTION_LOGIT
from vision.fitted import CLOSE_UP
from vision.geometry import Array, Pyramid
from vision.nets import Net

CLOSE_CROP_SHAPE = (80, 56)
CLOSE_CROP_SIZE = 64
# This bounds the time. An odd deck's odd indices are its most suspect, and one is enough to ask.
_MOST_LOOKS = 10


def with_oddness(indices: list[Sighting], picture: Pyramid, net: Net) -> list[Sighting]:
    """The indices, with `odd_letter_logit` and `odd_suit_logit` measured for the most suspect."""
    suspicions = [_suspicion(index) for index in indices]
    suspects = [i for i, chance in enumerate(suspicions) if chance > CLOSE_UP.suspect_chance]
    suspects = sorted(suspects, key=lambda i: -suspicions[i])[:_MOST_LOOKS]
    if not suspects:
        return indices
    crops = [picture.cut_out(indices[i].spot, CLOSE_CROP_SHAPE, CLOSE_CROP_SIZE) for i in suspects]
    measured = indices.copy()
    for i, letter_logits, sign_logits in zip(suspects, *net(np.stack(crops)), strict=True):
        grid = by_letter_and_sign(indices[i].chances)
        measured[i] = replace(
            indices[i],
            odd_letter_logit=_odd_logit(letter_logits, grid.sum(axis=1), UNKNOWN_LETTER_ROW),
            odd_suit_logit=_odd_logit(sign_logits, grid.sum(axis=0), UNKNOWN_SIGN_COLUMN),
        )
    return measured


def doubted_if_odd_letter(chances: Array, corners: Sequence[Sighting]) -> Array:
    """A card's chances, with an unknown letter suspected if its corners' letters are odd.

    If each is suspect and slightly odd, a trace of doubt stays, which the court net may take up.
    """
    logits = [corner.odd_letter_logit for corner in corners]
    logit = fmean(logits)
    if logit >= CLOSE_UP.odd_letter_logit:
        return with_unknown_at_least(chances, STRONG_SUSPICION)
    if not all(logits):  # A corner was too plain for the net to be asked.
        return chances
    return with_unknown_at_least(chances, CLOSE_UP.trace * math.exp(logit))


def doubted_if_odd_suit(chances: Array, corners: Sequence[Sighting]) -> Array:
    """A card's chances, with an unknown suit suspected if its corners' signs are odd."""
    if fmean([corner.odd_suit_logit for corner in corners]) < CLOSE_UP.odd_suit_logit:
        return chances
    return with_share_at_least(chances, HAS_UNKNOWN_SIGN, STRONG_SUSPICION)


def _suspicion(index: Sighting) -> float:
    """The classifier's chance of an unknown letter or suit, or 0 where a look would be wasted."""
    is_joker = index.chances[-1] > 0.5
    if index.logit <= QUESTION_LOGIT or is_joker:
        return 0
    return float(index.chances @ (HAS_UNKNOWN_LETTER | HAS_UNKNOWN_SIGN))


def _odd_logit(logits: Array, first_chances: Array, unknown: int) -> float:
    """The net's log odds of the unknown one, against the known one that was first read."""
    known_chances = first_chances.copy()
    known_chances[unknown] = 0
    return float(logits[unknown] - logits[known_chances.argmax()])
