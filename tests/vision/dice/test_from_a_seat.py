"""The shipped nets on a phone's photos: dice from low down, and things that are not dice."""

import numpy as np
import pytest

from tools.accuracy.phone import dice_from_a_seat, dice_pushed_together, lookalikes
from tools.accuracy.pictures import WHITE
from vision.render.dice import Throw, Viewpoint, draw_dice
from vision.render.surfaces import felt

HARSHNESS = 0.2


@pytest.mark.parametrize("degrees", [33, 40, 50, 60])
def test_top_faces_are_read_from_a_seat(readers, degrees):
    picture, faces = dice_from_a_seat(degrees, degrees, HARSHNESS, die_style=WHITE)
    reading = readers["dice"].read(picture, len(faces))
    assert sorted(reading.faces) == sorted(faces)
    assert not reading.too_low


@pytest.mark.parametrize("degrees", [15, 18, 20])
def test_a_photo_from_too_low_down_is_never_sure(readers, degrees):
    picture, faces = dice_from_a_seat(degrees, degrees, HARSHNESS, die_style=WHITE)
    for reading in readers["dice"].readings(picture, [None, len(faces)]):
        assert reading.too_low
        assert not reading.sure


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("degrees", [10, 12, 14, 16, 18])
def test_the_sides_of_one_or_two_dice_are_not_taken_for_tops(readers, degrees, count):
    picture, _ = dice_from_a_seat(degrees, degrees, HARSHNESS, die_style=WHITE, count=count)
    reading = readers["dice"].read(picture, count)
    assert reading.too_low
    assert not reading.sure


@pytest.mark.parametrize("corner", [(0.1, 0.15), (0.9, 0.15), (0.1, 0.85), (0.9, 0.85), (0.5, 0.9)])
def test_a_squared_up_die_at_the_edge_of_an_overhead_photo_is_read(readers, corner):
    rng = np.random.default_rng(1)
    mat = felt(rng, 720, 1280)
    throw = Throw("5", WHITE, np.multiply(corner, (1280, 720)), 60, yaw=0)
    draw_dice(rng, mat, [throw], Viewpoint(np.array([640, 360]), 1000))
    reading = readers["dice"].read(mat, 1)
    assert reading.faces == ("5",)
    assert reading.sure


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("which", ["dominoes", "chips"])
def test_lookalikes_are_not_dice(readers, which, seed):
    assert readers["dice"].read(lookalikes(seed, which, HARSHNESS)).pieces == ()


@pytest.mark.parametrize("seed", range(6))
def test_dice_that_are_pushed_together_are_not_dominoes(readers, seed):
    picture, faces = dice_pushed_together(seed, HARSHNESS)
    assert len(readers["dice"].read(picture).pieces) == len(faces)
