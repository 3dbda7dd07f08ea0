"""The fit's loss and its search, and the switches of the ablation."""

import math
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec

import pytest

from engine.pieces import DIE_FACES, Piece
from tests.support.shared import skip_unless
from tests.vision.mats import cards, dice
from tools.accuracy.ablation import SWITCHES, switched_off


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


@dataclass
class Numbers:
    too_low: float
    too_high: float
    idle: float


def test_the_fit_moves_only_the_numbers_that_matter(fit):
    numbers = Numbers(too_low=0, too_high=9, idle=5)

    def loss():
        return 500 * ((numbers.too_low - 2) ** 2 + (numbers.too_high - 3) ** 2) + numbers.idle

    fit.descend([numbers], loss)
    assert numbers.too_low == pytest.approx(2, rel=0.1)
    assert numbers.too_high == pytest.approx(3, rel=0.1)
    assert numbers.idle == 5


@pytest.mark.parametrize("kind", SWITCHES)
def test_the_reader_still_reads_with_any_one_heuristic_switched_off(readers, kind):
    picture = dice("25") if kind == "dice" else cards(("6H", 400, 360, 0), ("KC", 800, 360, 0))
    expected = ("2", "5") if kind == "dice" else ("6H", "KC")
    for name, switch in SWITCHES[kind].items():
        with switched_off(switch):
            assert readers[kind].read(picture, 2).faces == expected, name
