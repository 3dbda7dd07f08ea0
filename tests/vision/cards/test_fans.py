"""Where a fan's confident indices say that another could be."""

import math

import numpy as np
import pytest

from vision.cards.fans import Fans
from vision.classifier import Sighting
from vision.geometry import Spot


def index(along, down=0.0, angle=0.0, turn=0.0, on_right=0.0):
    """An index `along` heights into a fan that lies at `angle`."""
    spot = Spot(500, 500, 40, angle).moved(along, down, 0, turn)
    return Sighting(spot, 0.0, np.ones(1), np.empty(0), on_right)


def empty_places(*steps, angle=0.0):
    """How far along a fan its empty places are, when it has an index at each of the `steps`."""
    places = Fans([index(step, angle=angle) for step in steps]).empty_places()
    assert [place.angle for place in places] == pytest.approx([angle] * len(places))
    return [Spot(500, 500, 40, angle).offset_of(place)[0] for place in places]


@pytest.mark.parametrize("angle", [0, 1, math.pi, -2])
def test_a_card_may_be_in_a_gap_or_under_the_first_card(angle):
    assert empty_places(0, 1, 3, 4, angle=angle) == pytest.approx([-1, 2])


def test_a_wide_gap_can_hold_two_and_an_uneven_one_none():
    assert empty_places(0, 0.8, 3.2) == pytest.approx([-0.8, 1.6, 2.4])
    assert empty_places(0, 1, 2.4) == pytest.approx([-1])


def test_a_lone_card_is_no_fan_even_with_four_corners():
    assert empty_places() == empty_places(0) == []
    assert Fans([index(0), index(2.5, on_right=1)]).empty_places() == []


def test_a_faint_index_gains_most_in_a_place_of_its_own():
    fan = Fans([index(0), index(1), index(3)])
    in_gap = fan.adjust(index(2)).logit
    between = fan.adjust(index(0.5)).logit
    beyond = fan.adjust(index(4)).logit
    assert in_gap > between == beyond > 0


@pytest.mark.parametrize("faint", [index(2, down=1), index(2, turn=1), index(9)])
def test_a_faint_index_out_of_line_gains_nothing(faint):
    assert Fans([index(0), index(1), index(3)]).adjust(faint) is faint
    assert Fans([]).adjust(faint) is faint


def test_other_fans_show_that_a_lone_gap_is_wide():
    others = [index(step, down=10) for step in range(4)]
    places = Fans([index(0), index(2), *others]).empty_places()
    assert index(1).spot in places
