"""How the dice on one table raise and settle doubts about each other."""

import math
from dataclasses import replace

import numpy as np
import pytest

from vision.classifier import Sighting
from vision.cocked import doubt_cocked
from vision.geometry import Spot
from vision.kinds import DICE
from vision.legibility import tempered_by_legibility
from vision.likeness import weighed_by_likeness

SIDE = 50
RED = np.log([30, 30, 150, 40, 40, 190, 240, 240, 240])
WOOD = np.log([70, 100, 130, 80, 115, 150, 90, 125, 160])


def die(place, chance=0.9999, logit=12.0, colours=RED, size=SIDE, lean=(0.0, 0.0)):
    """A 4 that could be a 5, `place` sides along a row."""
    chances = np.zeros(len(DICE.faces))
    chances[[3, 4]] = chance, 1 - chance
    return Sighting(Spot(500 + place * SIDE, 500, size), logit, chances, colours, lean=lean)


def row(count, gap=2.0, **alike):
    return [die(gap * n, **alike) for n in range(1, count + 1)]


def test_a_doubt_shrinks_among_clear_dice_and_grows_among_doubtful_ones():
    def among(others):
        return tempered_by_legibility([die(0, 0.97), *others])[0].top_chance

    assert among(row(20)) > among(row(4)) > 0.97 > among(row(4, chance=0.9))
    assert among([]) == pytest.approx(0.97, abs=0.003)
    assert among(row(20, logit=-4)) == among([])


def likeness_gain(plain, place=0, **faint):
    weighed, *others = weighed_by_likeness([die(place, logit=0.0, **faint), *plain])
    assert all(after is before for after, before in zip(others, plain, strict=True))
    return weighed.logit


def test_a_faint_find_gains_by_looking_like_the_plain_dice_even_in_shade():
    assert likeness_gain(row(4)) > likeness_gain(row(4), colours=RED - 0.15) > 0
    assert likeness_gain(row(4), colours=WOOD) < 0


@pytest.mark.parametrize("oddity", [{"size": SIDE * 1.3}, {"place": -30}, {"place": 1.4}])
def test_it_gains_less_at_another_size_far_off_or_overlapping(oddity):
    assert likeness_gain(row(4), **oddity) < likeness_gain(row(4)) - 1


@pytest.mark.parametrize("others", [0, 1, 2])
def test_a_few_dice_cannot_rule_out_one_of_another_colour(others):
    assert likeness_gain(row(others), colours=WOOD) == 0


def doubted(dice, leans_of=lambda seen: np.array([seen.lean] * 6)):
    return [seen.top_chance < 0.9 for seen in doubt_cocked(dice, (1000, 2000), leans_of)]


def test_a_die_is_cocked_only_if_two_others_lean_otherwise():
    tilted = die(0, lean=(0, 0.55))
    assert doubted([tilted, *row(2)]) == [True, False, False]
    assert doubted([tilted, *row(1)]) == [False, False]
    assert not any(doubted([tilted, *row(4, lean=tilted.lean)]))


def test_perspective_across_the_mat_is_not_a_tilt():
    def as_seen(seen):
        slope = 1.2 * (seen.spot.x - 1000) / 2000
        return replace(seen, lean=(slope / math.hypot(1, slope), 0))

    assert not any(doubted([as_seen(die(place)) for place in (-9, 10, 26, 28)]))


def test_a_lean_that_one_view_does_not_show_was_a_guess():
    views = np.array([(0, 0.55)] * 5 + [(0, 0.1)])
    assert not any(doubted([die(0, lean=(0, 0.55)), *row(4)], lambda _: views))


@pytest.mark.parametrize(("gap", "level", "tilted"), [(2, 0.2, 0.3), (1, 0.3, 0.4)])
def test_a_die_that_lies_flush_must_lean_further(gap, level, tilted):
    leaning = ([die(0, lean=(0, lean)), *row(4, gap)] for lean in (level, tilted))
    assert [doubted(dice)[0] for dice in leaning] == [False, True]
