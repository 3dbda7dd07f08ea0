"""The benchmark of reveals knows when a claim is decided, and catches each fault of a watcher."""

import shlex
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
import pytest

from engine import load_game
from tools.benchmarks.reveals.case import Case, save
from tools.benchmarks.reveals.rendered import (
    first_decided,
    has_been_glimpsed,
    has_settled,
    is_close,
    rendered_case,
)
from tools.benchmarks.reveals.scoring import Outcome, table, watch
from vision.render.reveals.reveal import DealtPiece, make_reveal
from vision.render.reveals.sprites import HEIGHT, WIDTH
from vision.render.reveals.visibility import Visibility

GAME = load_game("cup-dice", {"wild": "none"})
BLACK = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
CASE = Case(
    name="example",
    kind="dice-clean",
    game=GAME,
    claim=GAME.parse("two fives"),
    hands=(2, 1),
    before=None,
    frames=lambda: iter([(0.0, BLACK), (0.1, BLACK)]),
    holds=True,
    knowable_at=1.0,
    settled_at=1.5,
)


class Said(NamedTuple):
    at: float
    holds: bool | None
    changed: bool = False


def score_of(*said, **truth):
    def watcher(game, claim, frames, hands, before):
        list(frames)
        yield from said

    return watch(watcher, replace(CASE, **truth))


def die(face, history):
    """A die that is hidden (.), glimpsed (?) or clear (#) in each frame."""
    levels = dict(zip(".?#", Visibility, strict=True))
    return DealtPiece(face, False, tuple(levels[sign] for sign in history))


@pytest.mark.parametrize(
    ("bid", "knowable_at", "settled_at"),
    [
        ("one five", 0.0, 0.0),
        ("two fives", 0.1, 0.5),
        ("three fives", None, None),
        ("two sixes", 0.1, 0.5),
    ],
)
def test_a_claim_is_decided_once_no_unseen_die_could_change_it(bid, knowable_at, settled_at):
    dice = [die("5", "############"), die("5", ".?##.#######"), die("2", "............")]
    assert first_decided(GAME, GAME.parse(bid), dice, has_been_glimpsed) == knowable_at
    assert first_decided(GAME, GAME.parse(bid), dice, has_settled) == settled_at


def test_a_close_claim_is_one_that_a_single_die_would_flip():
    bids = ("two fives", "three fives", "four fives", "five fives")
    close = [bid for bid in bids if is_close(GAME, GAME.parse(bid), list("55512"))]
    assert close == ["three fives", "four fives"]


@pytest.mark.parametrize("kind", ["cards-stock-for-hidden", "dice-single-hand", "dice-changed"])
def test_a_rendered_case_is_seeded_and_close(kind):
    reveal = make_reveal(3, kind)
    case = rendered_case(reveal)
    assert case.claim == rendered_case(make_reveal(3, kind)).claim
    assert is_close(case.game, case.claim, [piece.face for piece in reveal.pieces])
    assert case.change_matters or kind != "dice-changed"


def test_the_first_verdict_is_the_one_that_is_scored():
    right = score_of(Said(0.2, None), Said(1.8, True))
    assert (right.outcome, right.frames, right.faults) == (Outcome.RIGHT, 2, [])
    assert right.delay == pytest.approx(0.3)
    assert score_of(Said(1.8, False), Said(2, True)).outcome is Outcome.WRONG


def test_a_right_verdict_is_a_guess_until_it_could_be_known():
    assert score_of(Said(0.9, True)).outcome is Outcome.GUESSED
    assert score_of(Said(1.0, True)).outcome is Outcome.RIGHT
    assert score_of(Said(5, True), knowable_at=None, settled_at=None).outcome is Outcome.GUESSED


def test_silence_is_a_fault_only_where_a_verdict_is_due():
    assert score_of(Said(2, None)).faults == ["no verdict"]
    assert score_of(Said(2, None), knowable_at=None, settled_at=None).faults == []


def test_an_alarm_is_wanted_after_a_change_and_never_before():
    ruling = Said(2, True)
    change = {"changed_at": 4.0, "change_matters": True}
    assert score_of(ruling, Said(5, True, changed=True), **change).faults == []
    assert score_of(ruling, **change).faults == ["change not noticed"]
    assert "false alarm" in score_of(ruling, Said(3, True, changed=True), **change).faults
    assert score_of(ruling, Said(5, True, changed=True)).faults == ["false alarm"]


def test_the_table_counts_each_outcome():
    scores = [
        score_of(Said(2, True)),
        score_of(Said(2, False)),
        score_of(Said(0, True)),
        score_of(),
    ]
    _, row = table({"all": scores})
    assert row.split()[:8] == ["all", "4", "1", "1", "1/4", "25.0%", "0.50", "0.50"]


def test_a_saved_case_is_a_video_and_the_command_that_replays_it(tmp_path):
    words = shlex.split(save(CASE, tmp_path))
    assert words[:4] == ["liars-table", "replay", "cup-dice", "two fives"]
    assert words[5:] == ["--hands", "2,1", "--rule", "wild=none"]
    assert cv2.VideoCapture(words[4]).get(cv2.CAP_PROP_FRAME_COUNT) == 2
