"""The fit's loss and its search, and the switches of the ablation."""

import json
import math
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pkgutil import resolve_name
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest

from engine.pieces import DIE_FACES, Piece
from tests.support.shared import skip_unless
from tests.vision.mats import cards, dice
from tools.accuracy import watched_videos
from tools.accuracy.examples import examples_from
from tools.accuracy.pictures import Sample
from tools.accuracy.remembering import remembering
from tools.accuracy.switches import SWITCHES, switched_off
from vision import fitted
from vision.counting import choose_pieces
from vision.kinds import DICE
from vision.tracking.fitted import CHANGES, TRACKS


@pytest.fixture
def descent():
    skip_unless(find_spec("scipy"), "needs the `training` extra")
    return import_module("tools.accuracy.descent")


@pytest.fixture
def costs(descent):
    return import_module("tools.accuracy.losses")


def die(presence, **chances):
    return Piece({face: chances.get(f"of_{face}", 0) for face in DIE_FACES}, presence)


def test_each_face_goes_to_the_candidate_that_suits_the_whole(costs):
    candidates = [die(1, of_1=0.6, of_2=0.4), die(1, of_1=1), die(0.2, of_6=1)]
    assert costs.log_loss(candidates, "12") == pytest.approx(-math.log(0.4 * 1 * 0.8))


def test_a_sure_mistake_costs_more_than_a_doubtful_one(costs):
    assert costs.log_loss([die(1, of_3=1)], "1") > costs.log_loss([die(1, of_3=0.9, of_1=0.1)], "1")
    assert costs.log_loss([die(1, of_3=1)], "") > costs.log_loss([die(0.6, of_3=1)], "")
    assert costs.log_loss([], "1") > costs.log_loss([die(0.1, of_1=1)], "1")


def test_a_clear_mistake_costs_the_players_more_than_a_wrong_count_or_a_question(costs):
    def cost(candidates, faces):
        counts = costs.counts_to_try(faces)
        return costs.cost_in_play([choose_pieces(DICE, candidates, n) for n in counts], faces)

    right = cost([die(1, of_1=1)], "1")
    question = cost([die(1, of_3=0.9, of_1=0.1)], "1")
    sure_of_one_too_few = cost([die(1, of_1=1), die(0.05, of_2=1)], "12")
    wrong_among_doubts = cost([die(1, of_3=1), die(0.6, of_2=1)], "12")
    missed_altogether = cost([die(1, of_1=1)], "12")
    assert 0 == right < question < sure_of_one_too_few < wrong_among_doubts == missed_altogether


@dataclass(eq=False)
class Numbers:
    too_low: float
    too_high: float
    idle: float


def test_the_fit_moves_only_the_numbers_that_matter(descent):
    numbers = Numbers(too_low=0, too_high=9, idle=5)

    def losses():
        errors = (numbers.too_low - 2) ** 2 + (numbers.too_high - 3) ** 2
        return np.full(3, 500 * errors + numbers.idle)

    descent.descend([numbers], losses)
    assert numbers.too_low == pytest.approx(2, rel=0.1)
    assert numbers.too_high == pytest.approx(3, rel=0.1)
    assert numbers.idle == 5


def test_a_correlation_is_stepped_by_its_distance_from_one(descent):
    limits = replace(TRACKS, identical=0.9)
    descent.descend([limits], lambda: np.full(3, 1000 * abs(limits.identical - 0.96)))
    assert limits.identical == pytest.approx(0.96, abs=0.005)


def test_saving_keeps_every_group_and_writes_what_the_fit_changed(monkeypatch, tmp_path):
    shipped = json.loads(fitted.FITTED_FILE.read_bytes())
    monkeypatch.setattr(fitted, "FITTED_FILE", tmp_path / "fitted.json")
    with patch.object(TRACKS, "margin", 9):
        fitted.save_fitted()
    assert json.loads(fitted.FITTED_FILE.read_bytes())["tracks"]["margin"] == 9
    fitted.save_fitted()
    assert json.loads(fitted.FITTED_FILE.read_bytes()) == shipped


def test_a_video_is_watched_alike_when_remembered_and_its_faults_have_a_cost(costs):
    (faults_of,) = watched_videos.trials(SimpleNamespace(videos=1))
    afresh = faults_of()
    with remembering() as work:
        assert faults_of() == afresh
        assert work.crops
        with patch.object(CHANGES, "bare_contrast", 255):
            blind = faults_of()
    assert (afresh["not ruled"], blind["not ruled"]) == (0, 1)
    assert costs.cost_of_faults(blind) > costs.cost_of_faults(afresh)


@pytest.mark.parametrize("part", ["videos", "learning"])
def test_each_switch_changes_something_that_is_there(part):
    for name, switch in SWITCHES[part].items():
        with switched_off(switch):
            replaced = resolve_name(f"vision.{switch.target}")
        assert resolve_name(f"vision.{switch.target}") != replaced, name


def test_no_number_is_moved_for_the_sake_of_one_picture(descent):
    numbers = Numbers(too_low=1, too_high=9, idle=5)
    descent.descend([numbers], lambda: np.array([1000 * abs(numbers.too_low - 2), 0, 0]))
    assert numbers.too_low == 1


def test_one_picture_can_keep_a_number_from_moving(descent):
    numbers = Numbers(too_low=1, too_high=9, idle=5)

    def losses():
        mistake = 100 if numbers.too_high < 9 else 0
        return np.array([mistake, *[numbers.too_high] * 20])

    descent.descend([numbers], losses)
    assert numbers.too_high == 9


def test_the_fit_mends_a_limit_of_the_search_that_loses_dice(descent, readers, monkeypatch):
    picture = dice("25")
    sightings = readers["dice"].sightings(picture)
    weaker = min(die.outputs.detector_logit for die in sightings if die.confident)
    monkeypatch.setattr(DICE.limits, "min_logit", weaker * 1.05)
    monkeypatch.setattr(descent, "fields", lambda _: [SimpleNamespace(name="min_logit")])
    loss_of_reading = import_module("tools.accuracy.fit").loss_of_reading
    trial = partial(
        loss_of_reading, readers["dice"], Sample("mat", "rendered", picture, ("2", "5"))
    )
    assert len(readers["dice"].read(picture).pieces) < 2
    descent.descend_in_rounds([DICE.limits], lambda: [trial] * 2)
    assert readers["dice"].read(picture).faces == ("2", "5")


@pytest.mark.parametrize("kind", ["cards", "dice"])
def test_an_example_reads_as_its_picture_does(readers, kind):
    picture = dice("2536") if kind == "dice" else cards(("6H", 400, 360, 0), ("KC", 800, 360, 0))
    (example,) = examples_from(kind, [Sample("mat", "rendered", picture, ())])
    reading = choose_pieces(example.kind, example.candidates(), None)
    assert reading.pieces
    assert reading == readers[kind].read(picture)


@pytest.mark.parametrize("kind", ["cards", "dice"])
def test_the_reader_still_reads_with_any_one_heuristic_switched_off(readers, kind):
    picture = dice("25") if kind == "dice" else cards(("6H", 400, 360, 0), ("KC", 800, 360, 0))
    expected = ("2", "5") if kind == "dice" else ("6H", "KC")
    for name, switch in SWITCHES[kind].items():
        with switched_off(switch):
            assert readers[kind].read(picture, 2).faces == expected, name
