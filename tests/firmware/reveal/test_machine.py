"""The reveal's state machine, with no thread, camera or referee."""

import math
from dataclasses import replace

import pytest

from engine import Piece, Reading, load_game
from engine.doubt import DoubtfulPiece, WrongCount
from engine.facts import CorrectedBy, JudgedOn, PiecesSeen
from firmware.reveal.challenge import Challenge
from firmware.reveal.machine import Reveal
from firmware.reveal.readings import MaybeInPlay, Obstacle, ReadResult, ShortHand, ShortHands
from firmware.reveal.stages import Asking, Decided, Ruled, Watching

POKER = load_game("liars-poker")
PAIR_OF_KINGS = Challenge(POKER, POKER.parse("pair of kings"), expected=4, largest_hand=2)
SHOWN_AT = 3


@pytest.fixture
def watching():
    return Reveal.begin(PAIR_OF_KINGS, now=0).tick(SHOWN_AT)


def sees(reveal, faces, now, *, quiet=math.inf, short=(), spare=None):
    """ "KS/QS" is a piece that could as well be either."""
    pieces = [
        Piece(dict.fromkeys(face.split("/"), 1 / len(face.split("/")))) for face in faces.split()
    ]
    request = reveal.camera_task.request
    result = ReadResult(request, Reading(tuple(pieces)), short=short, quiet=quiet)
    if spare:
        result = replace(result, spare=Piece.known(spare), set_aside=(Piece.known(spare),))
    return reveal.see(result, now)


def test_the_countdown_runs_while_the_camera_watches():
    reveal = Reveal.begin(PAIR_OF_KINGS, now=0)
    assert [reveal.tick(now).countdown(now) for now in (0, 1, 2.5, 3)] == [3, 2, 1, 0]
    assert sees(reveal, "KS KH 4D 9C", 1).stage.verdict.holds
    assert sees(reveal, "", 2).hint is None


def test_a_clear_table_is_decided_at_once(watching):
    reveal = sees(watching, "KS KH 4D 9C", 3.2, quiet=0)
    assert reveal.stage.verdict.holds
    assert reveal.by is None
    assert isinstance(reveal.stored(None, now=3.2).stage, Ruled)


def test_a_missing_piece_that_matters_is_waited_for_and_then_asked_about(watching):
    reveal = sees(watching, "KS KH 4D", 3.2)
    assert isinstance(reveal.stage, Watching)
    assert reveal.stage.hint == WrongCount(3, 4)
    reveal = sees(reveal, "KS KH 4D", 8)
    assert reveal.question == WrongCount(3, 4)
    assert isinstance(sees(reveal, "KS KH 4D 9C", 9).stage, Decided)


def test_movement_puts_off_the_hint_and_the_question(watching):
    assert sees(watching, "KS KH 4D", 9, quiet=0.5).hint is None
    assert sees(watching, "KS KH 4D", 12, quiet=4.9).question is None
    assert sees(watching, "KS/QS KH 4D 9C", 12, quiet=1.5).question is None


def test_a_seat_that_is_known_to_be_short_is_named(watching):
    short = (ShortHand(seat=2, shown=1, held=2),)
    assert sees(watching, "KS KH 4D", 4, short=short).hint == ShortHands(3, 4, short)


def test_a_stray_that_would_make_up_the_count_is_asked_about_once_the_table_is_quiet(watching):
    assert sees(watching, "KS 9C 4D", 4, quiet=1.9, spare="KH").question is None
    assert sees(watching, "KS 9C 4D", 2.9, quiet=2, spare="KH").question is None
    asking = sees(watching, "KS 9C 4D", 4, quiet=2, spare="KH")
    assert asking.question == MaybeInPlay(Piece.known("KH"), if_not=WrongCount(3, 4))
    verdict = asking.answer(2, yes=True).stage.verdict
    assert verdict.holds
    assert CorrectedBy(2) in verdict.findings
    assert asking.answer(2, yes=False).question == WrongCount(3, 4)


def test_the_question_about_a_stray_follows_the_table_and_the_real_piece_ends_it(watching):
    asking = sees(watching, "KS 9C 4D", 4, spare="KH")
    assert sees(asking, "KS 9C 4D", 6, quiet=1.2, spare="KH").question is asking.question
    assert sees(asking, "KS 9C 4D", 6, spare="8H").question.piece.face == "8H"
    assert sees(asking, "KS 9C 4D", 6).question == WrongCount(3, 4)
    assert not sees(asking, "KS 9C 4D 7C", 6, spare="KH").stage.verdict.holds


def test_a_stray_is_no_question_if_more_are_missing_or_it_cannot_matter(watching):
    assert sees(watching, "KS 9C", 9, spare="KH").question == WrongCount(2, 4)
    assert not sees(watching, "QS 9C 4D", 9, spare="KH").stage.verdict.holds


def test_a_missing_piece_that_cannot_matter_gets_a_moment_to_turn_up(watching):
    reveal = sees(watching, "QS 8H 4D", 3.2, quiet=0)
    assert isinstance(reveal.stage, Watching)
    assert PiecesSeen(3, 4) in sees(reveal, "QS 8H 4D", 3.4, quiet=0).stage.verdict.findings


def test_a_table_that_never_keeps_still_is_asked_about_all_the_same(watching):
    assert sees(watching, "KS KH 4D", 17.9, quiet=0).question is None
    assert sees(watching, "KS KH 4D", 18, quiet=0).question == WrongCount(3, 4)


def test_the_same_faces_again_leave_the_players_reading_as_it_was(watching):
    reveal = sees(watching, "KS KH 4D", 8)
    assert sees(reveal, "4D KS KH", 10).seen is reveal.seen
    assert sees(reveal, "KS KH", 10).question == WrongCount(2, 4)


def test_a_player_who_starts_to_answer_stops_the_camera_and_so_does_time(watching):
    asking = sees(watching, "KS KH 4D", 8)
    assert asking.stop_looking().stage == Asking(WrongCount(3, 4))
    assert asking.tick(122).camera_task
    assert asking.tick(123).camera_task is None
    assert watching.stop_looking() is watching


def test_a_camera_that_fails_or_never_answers_is_a_question(watching):
    request = watching.camera_task.request
    failed = watching.see(ReadResult(request, fault=Obstacle.CAMERA_FAILED), 3.1)
    assert failed.stage == Asking(Obstacle.CAMERA_FAILED)
    assert watching.tick(17.9).question is None
    assert watching.tick(18).question is Obstacle.NO_ANSWER


def test_a_frame_from_before_look_again_is_ignored(watching):
    late = ReadResult(watching.camera_task.request, Reading((Piece.known("KS"),) * 4))
    again = sees(watching, "KS KH 4D", 8).look_again(2, now=9)
    assert again.see(late, 9.1) is again
    assert again.question is None


def test_a_correction_says_who_made_it_and_may_raise_the_next_question(watching):
    reveal = sees(watching, "KS/QS KH/QH 4D 9C", 3.2)
    assert isinstance(reveal.question, DoubtfulPiece)
    reveal = reveal.correct(2, reveal.seen.reading.corrected(0, "KS"))
    assert reveal.question.index == 1
    reveal = reveal.correct(1, reveal.seen.reading.corrected(1, "QH"))
    assert not reveal.stage.verdict.holds
    assert CorrectedBy(1) in reveal.stage.verdict.findings


def test_judging_too_few_pieces_says_so(watching):
    reveal = sees(watching, "KS KH 4D", 8)
    verdict = reveal.correct(2, replace(reveal.seen.reading, expected=3)).stage.verdict
    assert verdict.findings[-1] == JudgedOn(3, 4)


def test_only_a_player_can_replace_a_verdict_that_stands(watching):
    assert watching.look_again(2, now=4).by is None
    ruled = sees(watching, "KS KH 4D 9C", 3.2).stored(None, now=3.2)
    assert ruled.look_again(2, now=4).by == 2


def test_pieces_that_no_camera_can_see_are_judged_without_one():
    reveal = Reveal.begin(replace(PAIR_OF_KINGS, unseen=("KS", "KH", "4D", "9C")), now=0)
    assert reveal.camera_task is None
    assert reveal.tick(3).stage.verdict.holds


def test_with_only_bots_to_ask_the_known_hands_decide():
    challenge = replace(PAIR_OF_KINGS, hands=(("QS", "KH"), ("4D", "9C")), unattended=True)
    reveal = sees(Reveal.begin(challenge, now=0).tick(3), "KS/QS KH 4D 9C", 3.2)
    assert not reveal.stage.verdict.holds
    assert reveal.seen.reading.faces == ("QS", "KH", "4D", "9C")
