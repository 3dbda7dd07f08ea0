"""What a rendered photo from a seat shows of the camera's height, besides the shape of its dice."""

import math

import numpy as np
import pytest

from tools.accuracy.pictures import WHITE
from vision.render.dice import Throw, Viewpoint, draw_dice
from vision.render.surfaces import foreshortened

CENTRE = np.array([200, 200])
SIDE = 60
GREY = 100


def die_on_grey(seed, degrees):
    """A picture of one die that lies square to the camera, and the spot of its top."""
    canvas = np.full((400, 400, 3), GREY, np.uint8)
    view = Viewpoint.from_a_seat(CENTRE, 2000, math.radians(90 - degrees), roll=0)
    throw = Throw("2", WHITE, CENTRE, SIDE, yaw=0)
    (mark,) = draw_dice(np.random.default_rng(seed), canvas, [throw], view)
    return canvas, mark.spot


def test_a_table_seen_from_30_degrees_is_half_as_deep():
    table = np.zeros((400, 400, 3), np.uint8)
    table[160:240, 160:240] = 255
    seen = foreshortened(table, math.radians(60))[100:300, :, 0] > 127
    assert seen.any(axis=0).sum() == 80
    assert seen.any(axis=1).sum() == pytest.approx(40, abs=1)


@pytest.mark.parametrize("seed", range(8))
def test_from_very_low_down_a_shadow_keeps_close_to_the_foot_of_its_die(seed):
    picture, _ = die_on_grey(seed, degrees=8)
    is_changed = (picture != GREY).any(axis=2)
    rows = np.flatnonzero(is_changed.any(axis=1))
    assert rows.min() > CENTRE[1] - 0.65 * SIDE
    assert rows.max() < CENTRE[1] + 0.9 * SIDE


def test_most_tops_are_brighter_than_the_side_below_them():
    brighter = 0
    for seed in range(20):
        picture, top = die_on_grey(seed, degrees=30)
        across = slice(180, 220)
        top_level = np.median(picture[round(top.y) - 5 : round(top.y) + 5, across])
        side_level = np.median(picture[200:230, across])
        brighter += top_level > side_level
    assert brighter > 12
