"""The shipped nets on a phone's photos: dice from low down, and things that are not dice."""

import pytest

from tools.accuracy.phone import dice_from_a_seat, lookalikes
from tools.accuracy.pictures import WHITE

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


_FOOLED = pytest.mark.xfail(strict=True, reason="a known failure: see docs/model-card.md")


@pytest.mark.parametrize(
    ("which", "seed"),
    [
        ("dominoes", 0),
        ("dominoes", 1),
        pytest.param("dominoes", 2, marks=_FOOLED),
        pytest.param("chips", 0, marks=_FOOLED),
        ("chips", 1),
        ("chips", 2),
    ],
)
def test_lookalikes_are_not_dice(readers, which, seed):
    assert readers["dice"].read(lookalikes(seed, which, HARSHNESS)).pieces == ()
