"""What a known count may and may not decide."""

import pytest

from engine import Piece
from vision.counting import counted
from vision.kinds import CARDS, DICE


def candidates(*presences):
    return [Piece({"3": 1.0}, presence) for presence in presences]


def test_a_count_that_comes_out_right_vouches_for_a_likely_piece():
    likely = candidates(1, 1, 0.95)
    assert counted(DICE, likely, 3).sure
    assert not any(counted(DICE, likely, expect).sure for expect in (None, 2, 4))


@pytest.mark.parametrize("clutter", [0.05, 0.5, 0.85])
def test_a_count_one_too_high_does_not_make_clutter_sure(clutter):
    reading = counted(DICE, candidates(1, 1, clutter), 3)
    assert (len(reading.pieces), reading.sure) == (3, False)


def test_a_count_cannot_choose_between_two_likely_pieces():
    reading = counted(DICE, candidates(1, 0.95, 0.6), 2)
    assert [piece.presence for piece in reading.pieces + reading.glimpses] == [1, 0.95, 0.6]


def test_a_count_neither_drops_a_clear_piece_nor_adds_a_hopeless_one():
    found = candidates(1, 1, 0.001)
    assert [counted(DICE, found, expect).missing for expect in (1, 2, 3)] == [-1, 0, 1]


def test_a_faint_glimpse_is_a_doubt_only_without_a_count():
    found = candidates(1, 0.1)
    assert [counted(DICE, found, expect).sure for expect in (None, 1)] == [False, True]


def test_a_count_one_too_low_does_not_explain_away_a_faint_die():
    """A card's pips and pictures leave more faint finds than a die does."""
    assert [counted(kind, candidates(1, 0.25), 1).sure for kind in (DICE, CARDS)] == [False, True]


def test_finding_nothing_is_sure_only_if_nothing_was_expected():
    assert [counted(DICE, [], expect).sure for expect in (None, 0, 1)] == [False, True, False]


def test_what_could_be_one_piece_is_never_surely_none():
    assert [counted(DICE, candidates(faint), 0).sure for faint in (0.1, 0.02)] == [False, True]
