"""A slight suspicion that a letter is unknown survives calibration, and the other corners."""

import pytest

from tests.vision.cards.test_copies import corners, read, reading_as
from vision.cards.unknown_letters import with_suspicion_kept


def suspected(corner, chance):
    return reading_as(corner, **{"5H": 1 - chance, "unknown": chance})


def test_corners_that_all_suspect_a_strange_letter_do_not_talk_each_other_out_of_it():
    assert not read([suspected(corner, 0.04) for corner in corners("5H", four=True)], 1).sure


def test_corners_that_all_doubt_between_known_letters_do():
    card = [reading_as(corner, **{"5H": 0.96, "6H": 0.04}) for corner in corners("5H", four=True)]
    assert read(card, 1).sure


def test_one_plain_corner_clears_the_suspicion():
    head, foot = corners("5H")
    assert read([head, suspected(foot, 0.3)], 1).sure


def test_a_strong_suspicion_at_one_corner_adds_to_a_slight_one_at_the_other():
    head, foot = corners("5H")
    assert read([suspected(head, 0.015), suspected(foot, 0.015)], 1).sure
    assert not read([suspected(head, 0.015), suspected(foot, 0.15)], 1).sure


def test_a_slight_suspicion_is_raised_and_the_chances_still_add_up():
    index = suspected(corners("5H")[0], 0.01)
    kept = with_suspicion_kept(index)
    assert read([index], 1).sure
    assert not read([kept], 1).sure
    assert kept.likeliest == index.likeliest
    assert kept.chances.sum() == pytest.approx(1, abs=1e-4)
