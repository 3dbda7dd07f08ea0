"""How the scout's opinions are weighed, with a stand-in net that is told what to think."""

from dataclasses import replace

import numpy as np
import pytest

from engine.pieces import DOUBT
from vision.classifier import Sighting
from vision.dice.context import adjust_presence
from vision.dice.scout import HIGHEST_ELEVATION, Scout
from vision.geometry import Pyramid, Spot
from vision.nets import Nets

CELL = 100
DIE = -6
UNDECIDED = 0
DOMINO = 8


def brightness_net(crops):
    """Its logit is a crop's blue less 100, and its elevation is the crop's green."""
    centres = crops[:, 32, 32].astype(float)
    return centres[:, 0] - 100, centres[:, 1]


def scouted(logits, elevations=None, close_up=brightness_net):
    """A scout and a row of confident sightings, of which it will have these opinions."""
    picture = np.zeros((CELL, CELL * len(logits), 3), np.uint8)
    picture[..., 0] = np.repeat(np.add(logits, 100), CELL)
    picture[..., 1] = np.repeat(elevations or [60] * len(logits), CELL)
    spots = [Spot((i + 0.5) * CELL, CELL / 2, 18) for i in range(len(logits))]
    sightings = [Sighting(spot, 12, np.ones(7) / 7, np.empty(0)) for spot in spots]
    return Scout(Nets(None, None, brightness_net, close_up), Pyramid(picture)), sightings


def presences(logits):
    scout, sightings = scouted(logits)
    return [die.presence for die in scout.without_lookalikes(sightings)]


def test_plain_dice_are_left_just_as_they_were():
    scout, sightings = scouted([DIE] * 9)
    assert scout.without_lookalikes(sightings) is sightings


def test_a_domino_among_dice_is_no_die():
    *dice, domino = presences([DIE, DIE, DIE, DIE, DOMINO])
    assert min(dice) > 0.99
    assert domino < 0.01


@pytest.mark.parametrize("logit", [3, 4, 5])
def test_a_domino_does_not_become_sure_by_looking_like_the_dice_beside_it(logit):
    scout, sightings = scouted([DIE, DIE, DIE, DIE, logit])
    alike = [replace(die, colours=np.log([30.0] * 3 + [230.0] * 6)) for die in sightings]
    *dice, domino = adjust_presence(scout.without_lookalikes(alike))
    assert all(die.confident for die in dice)
    assert domino.presence < 1 - DOUBT


def test_two_dice_that_touch_are_dice_though_they_look_a_little_like_a_domino():
    assert min(presences([DIE, DIE, DIE, UNDECIDED, UNDECIDED])) > 1 - DOUBT


def test_what_stands_out_among_plain_dice_is_doubted_more_than_among_dice_that_are_all_suspect():
    assert presences([DIE, DIE, DIE, 3.5])[-1] < 0.5
    assert 0.9 < presences([-1, -1, -1, 3.5])[-1] < 1 - DOUBT


@pytest.mark.parametrize("count", [1, 2])
def test_a_slight_suspicion_leaves_the_only_dice_for_a_count_to_confirm(count):
    assert all(0.9 < presence < 0.98 for presence in presences([1.5] * count))


def test_a_plain_domino_is_no_die_though_the_vote_is_close():
    assert presences([DOMINO, DIE])[0] < 0.01


def test_many_that_are_each_only_slightly_suspect_are_not_surely_dice():
    assert max(presences([UNDECIDED, 1] * 6)) < 0.98


def test_what_the_net_cannot_tell_is_taken_for_what_lies_round_it():
    assert presences([UNDECIDED, *[DIE] * 5])[0] > 1 - DOUBT
    assert presences([UNDECIDED, *[DOMINO] * 5])[0] < 0.1


def close_up_that_answers(logit, crops_seen):
    def net(crops):
        crops_seen.extend(crops)
        return np.full(len(crops), float(logit)), None

    return net


def test_the_close_up_net_weighs_in_once_on_what_the_scout_has_not_cleared():
    seen = []
    scout, sightings = scouted([DIE, UNDECIDED], close_up=close_up_that_answers(DOMINO, seen))
    assert scout.lookalike_logits(sightings) == [DIE, DOMINO / 2]
    assert scout.lookalike_logits(sightings) == [DIE, DOMINO / 2]
    assert len(seen) == 1


@pytest.mark.parametrize("place", range(24))
def test_a_domino_is_found_wherever_it_ranks_among_two_dozen(place):
    logits = [DIE] * 24
    logits[place] = DOMINO
    assert presences(logits)[place] < 0.01


def test_faint_clutter_does_not_hide_a_domino_among_many_dice():
    scout, sightings = scouted([*[DIE] * 30, DOMINO, *[DIE] * 3])
    sightings[30] = replace(sightings[30], logit=7)
    sightings[31:] = [replace(mark, logit=0.5) for mark in sightings[31:]]
    assert scout.without_lookalikes(sightings)[30].presence < 0.01


def test_plain_dice_among_many_chips_are_left_for_a_count_to_confirm():
    first, second, *chips = presences([-8, -8, *[DOMINO] * 8])
    assert 0.9 < first < 1 - DOUBT
    assert 0.9 < second < 1 - DOUBT
    assert max(chips) < 0.01


def test_one_plain_sighting_among_dominoes_is_not_taken_for_a_die():
    assert presences([DIE, *[DOMINO] * 5])[0] < 0.5


@pytest.mark.parametrize(
    ("logits", "expected"), [([], False), ([DIE, DOMINO], False), ([DOMINO] * 2, True)]
)
def test_the_vote_says_when_to_stop_searching(logits, expected):
    scout, sightings = scouted([*logits, DOMINO])
    assert scout.votes_for_lookalikes(sightings[:-1]) == expected


def test_one_odd_guess_does_not_move_the_camera():
    scout, sightings = scouted([DIE] * 5, elevations=[34, 35, 36, 37, 65])
    assert scout.elevation(sightings) == pytest.approx(36)


def test_faint_faces_that_are_seen_from_low_down_outvote_a_plain_one_that_is_not():
    scout, (plain, *others) = scouted([DIE] * 3, elevations=[69, 30, 35])
    faint = [replace(die, logit=0.2) for die in others]
    assert scout.elevation([plain, *faint]) == 35


@pytest.mark.parametrize("logits", [[DOMINO] * 3, [DOMINO, DOMINO, DIE]])
def test_dominoes_say_nothing_of_the_cameras_height(logits):
    scout, sightings = scouted(logits, elevations=[20, 20, 20])
    assert scout.elevation(sightings) == HIGHEST_ELEVATION
