"""Keeps alive the classifier's suspicion that a letter is one that it does not know.

Doubt between known letters comes from blur and glare, and fades with more evidence. A strange
letter is just as strange in every corner, and one that is much like a known letter raises only a
slight suspicion. So that suspicion must not be rounded away.
"""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from vision.cards.alphabets import HAS_UNKNOWN_LETTER, with_share_at_least
from vision.classifier import Sighting
from vision.fitted import CARD_CONTEXT
from vision.geometry import Array

# Enough for the table to remember the answer, and little enough that the reading is offered first.
STRONG_SUSPICION = 0.4
# The plainest letter gets about half of this. Raising that would doubt a second copy of a card.
_LEAST_SUSPICION = 0.0005


def with_suspicion_kept(index: Sighting) -> Sighting:
    """The index, with the chance of an unknown letter raised again after calibration."""
    chance = unknown_chance(index.chances)
    if chance < _LEAST_SUSPICION:
        return index
    raised = chance**CARD_CONTEXT.unknown_letter_power
    return replace(index, chances=with_unknown_at_least(index.chances, raised))


def with_shared_suspicion(pooled: Array, corners: Sequence[Sighting]) -> Array:
    """A card's chances, with an unknown letter as likely as its corners make it.

    It goes by their harmonic mean, so that one plain corner clears the rest.
    """
    reciprocals = [1 / (unknown_chance(corner.chances) + 1e-12) for corner in corners]
    return with_unknown_at_least(pooled, 1 / fmean(reciprocals))


def unknown_chance(chances: Array) -> float:
    """The chance that the letter is an unknown one, whatever the suit."""
    return float(chances[HAS_UNKNOWN_LETTER].sum())


def with_unknown_at_least(chances: Array, least: float) -> Array:
    """The chances, with at least so much given to the unknown letter."""
    return with_share_at_least(chances, HAS_UNKNOWN_LETTER, least)
