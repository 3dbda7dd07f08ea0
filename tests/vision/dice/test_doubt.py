"""How the dice on one table raise and settle doubts about each other."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.mats import dice
from tools.accuracy.pictures import WHITE
from vision.classifier import Sighting
from vision.dice.cocked import doubt_cocked
from vision.dice.context import adjust_face_chances, adjust_presence
from vision.geometry import Spot
from vision.kinds import DICE

SIDE = 50
RED = np.log([30, 30, 150, 40, 40, 190, 240, 240, 240])
WOOD = np.log([70, 100, 130, 80, 115, 150, 90, 125, 160])


def die(place, chance=0.9999, logit=12.0, colours=RED, size=SIDE, lean=(0.0, 0.0)):
    """A 4 that could be a 5, `place` sides along a row."""
    chances = np.zeros(len(DICE.faces))
    chances[DICE.faces.index("4")] = chance
    chances[DICE.faces.index("5")] = 1 - chance
    return Sighting(Spot(500 + place * SIDE, 500, size), logit, chances, colours, lean=lean)


def row(count, gap=2.0, **traits):
    """Dice that are `gap` sides apart. Place 0 is left free for the die under test."""
    return [die(gap * n, **traits) for n in range(1, count + 1)]


def test_a_doubt_shrinks_among_clear_dice_and_grows_among_doubtful_ones():
    def chance_among(others):
        return adjust_face_chances([die(0, 0.97), *others])[0].top_chance

    assert chance_among(row(20)) > chance_among(row(4)) > 0.97 > chance_among(row(4, chance=0.9))
    assert chance_among([]) == pytest.approx(0.97, abs=0.01)
    assert chance_among(row(20, logit=-4)) == chance_among([])


def likeness_gain(confident, place=0, **traits):
    """What a faint die with these traits gains in logit beside the confident dice."""
    faint, *others = adjust_presence([die(place, logit=0.0, **traits), *confident])
    assert all(after is before for after, before in zip(others, confident, strict=True))
    return faint.logit


def test_a_faint_die_gains_by_looking_like_the_confident_dice_even_in_shade():
    assert likeness_gain(row(4)) > likeness_gain(row(4), colours=RED - 0.15) > 0
    assert likeness_gain(row(4), colours=WOOD) < 0


@pytest.mark.parametrize("oddity", [{"size": SIDE * 1.3}, {"place": -30}, {"place": 1.4}])
def test_a_faint_die_gains_less_at_another_size_far_off_or_overlapping(oddity):
    assert likeness_gain(row(4), **oddity) < likeness_gain(row(4)) - 1


@pytest.mark.parametrize("others", [0, 1, 2])
def test_a_few_dice_cannot_rule_out_one_of_another_colour(others):
    assert likeness_gain(row(others), colours=WOOD) == 0


def same_in_every_view(sighting):
    return np.array([sighting.lean] * len(DICE.views))


def doubted(dice, measure_leans=same_in_every_view):
    """For each die, whether it is doubted as cocked."""
    sightings = doubt_cocked(dice, (1000, 2000), measure_leans)
    return [sighting.top_chance < 0.9 for sighting in sightings]


def test_a_die_is_cocked_only_if_two_others_lean_otherwise():
    tilted = die(0, lean=(0, 0.55))
    assert doubted([tilted, *row(2)]) == [True, False, False]
    assert doubted([tilted, *row(1)]) == [False, False]
    assert not any(doubted([tilted, *row(4, lean=tilted.lean)]))


def test_perspective_across_the_mat_is_not_a_tilt():
    def in_perspective(flat):
        slope = 1.2 * (flat.spot.x - 1000) / 2000
        return replace(flat, lean=(slope / math.hypot(1, slope), 0))

    assert not any(doubted([in_perspective(die(place)) for place in (-9, 10, 26, 28)]))


def test_a_lean_that_one_view_does_not_show_was_a_guess():
    views = np.array([(0, 0.55)] * 5 + [(0, 0.1)])
    assert not any(doubted([die(0, lean=(0, 0.55)), *row(4)], lambda _: views))


@pytest.mark.parametrize(("others", "cocked"), [(0.4, True), (0.27, False)])
def test_one_view_may_fall_just_short_of_a_tilt_if_the_others_show_it_plainly(others, cocked):
    views = np.array([(0, others)] * 5 + [(0, 0.23)])
    assert doubted([die(0, lean=(0, others)), *row(4)], lambda _: views)[0] == cocked


def test_a_single_view_is_enough_to_doubt_a_die():
    assert doubted([die(0, lean=(0, 0.55)), *row(4)], lambda each: np.array([each.lean]))[0]


@pytest.mark.parametrize(("gap", "level", "tilted"), [(2, 0.2, 0.3), (1, 0.3, 0.4)])
def test_a_die_that_touches_another_must_lean_further(gap, level, tilted):
    assert not doubted([die(0, lean=(0, level)), *row(4, gap)])[0]
    assert doubted([die(0, lean=(0, tilted)), *row(4, gap)])[0]


def test_dice_whose_pips_are_nearly_burnt_out_are_sure_only_with_their_count(readers):
    pale_pips = replace(WHITE, ink=(150, 150, 150))
    picture = dice("2536", pale_pips)
    assert readers["dice"].read(picture).sure
    overexposed = cv2.convertScaleAbs(picture, alpha=1.3)
    assert not readers["dice"].read(overexposed).sure
    assert readers["dice"].read(overexposed, 4).sure
