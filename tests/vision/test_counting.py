"""What a known count may and may not decide."""

import pytest

from engine import Piece
from vision.counting import choose_pieces
from vision.kinds import CARDS, DICE


def read(presences, expect, kind=DICE):
    """The reading of candidates that have these presences."""
    candidates = [Piece({"3": 1.0}, presence) for presence in presences]
    return choose_pieces(kind, candidates, expect)


def test_a_count_that_comes_out_right_confirms_a_likely_piece():
    assert read([1, 1, 0.95], expect=3).sure
    assert not any(read([1, 1, 0.95], expect).sure for expect in (None, 2, 4))


@pytest.mark.parametrize("clutter", [0.05, 0.5, 0.85])
def test_a_count_one_too_high_does_not_make_clutter_sure(clutter):
    reading = read([1, 1, clutter], expect=3)
    assert len(reading.pieces) == 3
    assert not reading.sure


def test_a_count_cannot_choose_between_two_likely_pieces():
    reading = read([1, 0.95, 0.6], expect=2)
    assert [piece.presence for piece in reading.pieces + reading.glimpses] == [1, 0.95, 0.6]


@pytest.mark.parametrize(("expect", "missing"), [(1, -1), (2, 0), (3, 1)])
def test_a_count_neither_drops_a_clear_piece_nor_adds_a_hopeless_one(expect, missing):
    assert read([1, 1, 0.001], expect).missing == missing


def test_a_faint_glimpse_is_a_doubt_only_without_a_count():
    assert not read([1, 0.1], expect=None).sure
    assert read([1, 0.1], expect=1).sure


def test_a_count_one_too_low_does_not_explain_away_a_faint_die():
    assert not read([1, 0.25], expect=1, kind=DICE).sure
    # A card's pips and pictures leave more faint candidates than a die does.
    assert read([1, 0.25], expect=1, kind=CARDS).sure


def test_finding_nothing_is_sure_only_if_nothing_was_expected():
    assert read([], expect=0).sure
    assert not read([], expect=None).sure
    assert not read([], expect=1).sure


def test_what_could_be_one_piece_is_never_surely_none():
    assert not read([0.1], expect=0).sure
    assert read([0.02], expect=0).sure
