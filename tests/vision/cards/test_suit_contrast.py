"""Telling a doubtful spade from a club by the deck's other cards."""

import numpy as np
import pytest

from vision.cards.suit_contrast import adjust_suits
from vision.classifier import Sighting
from vision.geometry import Spot
from vision.kinds import CARDS


def sighting(face, rival, log_odds):
    """An index that reads as `face` and not as `rival` by these log odds."""
    odds = np.zeros(len(CARDS.faces))
    odds[CARDS.faces.index(face)] = np.exp(log_odds)
    odds[CARDS.faces.index(rival)] = 1
    return Sighting(Spot(0, 0, 20), 9, odds / odds.sum(), np.empty(0))


@pytest.mark.parametrize(
    ("club_log_odds", "cleared"), [((12, 12, 12), True), ((2, 3, 3), False), ((12,), False)]
)
def test_a_doubtful_spade_is_cleared_only_by_its_decks_clear_clubs(club_log_odds, cleared):
    spades = [sighting(f"{rank}S", f"{rank}C", 2.5) for rank in "345"]
    clubs = [sighting("9C", "9S", log_odds) for log_odds in club_log_odds]
    adjusted = adjust_suits(spades + clubs)
    assert (adjusted[0].top_chance > 0.98) == cleared
    assert [card.likeliest for card in adjusted] == [card.likeliest for card in spades + clubs]
