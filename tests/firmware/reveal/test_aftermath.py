"""Telling cheating from tidying up, with no picture or camera."""

from dataclasses import replace

import pytest

from engine import Piece, Reading
from firmware.reveal.aftermath import differences
from vision.geometry import Spot
from vision.tracking.tracks import Age, TrackedPiece


def die(face, x, age=Age.ARRIVED, chances=None):
    piece = Piece(chances or {face: 1.0}, outline=((x,),))
    return TrackedPiece(piece, (Spot(x, 0, 16),), age)


JUDGED = [die(face, 30 * number) for number, face in enumerate("123456")]
LOST = die("6", 900, Age.AT_START)
RULED = Reading(tuple(each.piece for each in JUDGED), 6)


@pytest.mark.parametrize(
    ("now", "is_cheating"),
    [
        pytest.param([die("5", 2), *JUDGED[1:]], True, id="turned"),
        pytest.param([die("5", 2, chances={"5": 0.6, "?": 0.4}), *JUDGED[1:]], True, id="cocked"),
        pytest.param([die("2", 2), *JUDGED[1:]], True, id="turned to its neighbour's face"),
        pytest.param([die("5", 2, Age.AT_START), *JUDGED[1:]], True, id="turned, and seems old"),
        pytest.param([*JUDGED, die("5", 200)], True, id="added"),
        pytest.param([die("1", 300), *JUDGED[1:]], False, id="moved"),
        pytest.param([die("5", 600), *JUDGED[1:]], False, id="tossed away"),
        pytest.param([die("5", 2, chances={"5": 0.6, "1": 0.4}), *JUDGED[1:]], False, id="dim"),
        pytest.param([*JUDGED, die("5", 200, Age.AT_START)], False, id="a stray uncovered"),
        pytest.param([die("6", 30 * n) for n in range(6)], False, id="thrown again"),
        pytest.param(JUDGED[2:], False, id="covered"),
    ],
)
def test_only_a_piece_that_is_turned_in_place_or_added_is_cheating(now, is_cheating):
    assert differences("dice", RULED, JUDGED, now).looks_like_cheating == is_cheating


def test_a_lost_die_that_is_put_somewhere_else_has_not_been_added():
    found = differences("dice", RULED, [*JUDGED, LOST], [*JUDGED, die("2", 500)])
    assert found.come == ()


def test_a_piece_that_was_yet_to_settle_at_the_verdict_fills_its_place_and_is_no_news():
    ruled = Reading(RULED.pieces[:5], 6)
    then = [*JUDGED[:5], replace(JUDGED[5], settled=False)]
    found = differences("dice", ruled, then, JUDGED)
    assert not found.looks_like_cheating
    assert found.applied_to(ruled) == RULED


def test_a_real_piece_takes_the_place_of_a_smudge_that_made_up_the_count():
    smudge = replace(JUDGED[5], piece=Piece({"1": 1.0}, presence=0.2, outline=((400,),)))
    ruled = Reading((*RULED.pieces[:5], smudge.piece), 6)
    found = differences("dice", ruled, [*JUDGED[:5], smudge], [*JUDGED, smudge])
    assert found.applied_to(ruled) == RULED
