"""The fit's loss and its search, and the switches of the ablation."""

import math
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec

import numpy as np
import pytest

from engine.pieces import DIE_FACES, Piece
from tests.support.shared import skip_unless
from tests.vision.mats import cards, dice
from tools.accuracy.ablation import SWITCHES, switched_off
from tools.accuracy.examples import examples_from
from tools.accuracy.pictures import Sample
from vision.counting import choose_pieces
from vision.kinds import DICE


@pytest.fixture
def fit():
    skip_unless(find_spec("scipy"), "needs the `training` extra")
    return import_module("tools.accuracy.fit")


def die(presence, **chances):
    return Piece({face: chances.get(f"of_{face}", 0) for face in DIE_FACES}, presence)


def test_each_face_goes_to_the_candidate_that_suits_the_whole(fit):
    candidates = [die(1, of_1=0.6, of_2=0.4), die(1, of_1=1), die(0.2, of_6=1)]
    assert fit.log_loss(candidates, "12") == pytest.approx(-math.log(0.4 * 1 * 0.8))


def test_a_sure_mistake_costs_more_than_a_doubtful_one(fit):
    assert fit.log_loss([die(1, of_3=1)], "1") > fit.log_loss([die(1, of_3=0.9, of_1=0.1)], "1")
    assert fit.log_loss([die(1, of_3=1)], "") > fit.log_loss([die(0.6, of_3=1)], "")
    assert fit.log_loss([], "1") > fit.log_loss([die(0.1, of_1=1)], "1")


def test_a_clear_mistake_costs_the_players_more_than_a_question(fit):
    right = fit.cost_in_play(DICE, [die(1, of_1=1)], "1")
    question = fit.cost_in_play(DICE, [die(1, of_3=0.9, of_1=0.1)], "1")
    wrong_among_doubts = fit.cost_in_play(DICE, [die(1, of_3=1), die(0.6, of_2=1)], "12")
    missed_altogether = fit.cost_in_play(DICE, [die(1, of_1=1)], "12")
    assert 0 == right < question < wrong_among_doubts == missed_altogether


@dataclass
class Numbers:
    too_low: float
    too_high: float
    idle: float


def test_the_fit_moves_only_the_numbers_that_matter(fit):
    numbers = Numbers(too_low=0, too_high=9, idle=5)

    def losses():
        errors = (numbers.too_low - 2) ** 2 + (numbers.too_high - 3) ** 2
        return np.full(3, 500 * errors + numbers.idle)

    fit.descend([numbers], losses)
    assert numbers.too_low == pytest.approx(2, rel=0.1)
    assert numbers.too_high == pytest.approx(3, rel=0.1)
    assert numbers.idle == 5


def test_no_number_is_moved_for_the_sake_of_one_picture(fit):
    numbers = Numbers(too_low=1, too_high=9, idle=5)
    fit.descend([numbers], lambda: np.array([1000 * abs(numbers.too_low - 2), 0, 0]))
    assert numbers.too_low == 1


def test_one_picture_can_keep_a_number_from_moving(fit):
    numbers = Numbers(too_low=1, too_high=9, idle=5)

    def losses():
        mistake = 100 if numbers.too_high < 9 else 0
        return np.array([mistake, *[numbers.too_high] * 20])

    fit.descend([numbers], losses)
    assert numbers.too_high == 9


@pytest.mark.parametrize("kind", ["cards", "dice"])
def test_an_example_reads_as_its_picture_does(readers, kind):
    picture = dice("2536") if kind == "dice" else cards(("6H", 400, 360, 0), ("KC", 800, 360, 0))
    (example,) = examples_from(kind, [Sample("mat", "rendered", picture, ())])
    reading = choose_pieces(example.kind, example.candidates(), None)
    assert reading.pieces
    assert reading == readers[kind].read(picture)


@pytest.mark.parametrize("kind", SWITCHES)
def test_the_reader_still_reads_with_any_one_heuristic_switched_off(readers, kind):
    picture = dice("25") if kind == "dice" else cards(("6H", 400, 360, 0), ("KC", 800, 360, 0))
    expected = ("2", "5") if kind == "dice" else ("6H", "KC")
    for name, switch in SWITCHES[kind].items():
        with switched_off(switch):
            assert readers[kind].read(picture, 2).faces == expected, name
