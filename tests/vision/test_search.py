"""Where the detector is asked to look, and what a second look brings."""

import math

import numpy as np
import pytest

from tests.vision.mats import dice
from vision.detector import find, find_near
from vision.geometry import Pyramid, Spot
from vision.kinds import DETECTOR_STRIDE, DICE
from vision.nets import WEIGHTS, Net
from vision.search import Search

SIDE, SCALE = 60, 1 / 3


@pytest.fixture(scope="module")
def detector():
    return Net(WEIGHTS / "dice-finder.onnx", 1)


@pytest.fixture(scope="module")
def classifier():
    return Net(WEIGHTS / "dice-namer.onnx", 1)


class Squinting:
    """A detector that misplaces the two leftmost dice in a whole picture, but not in a patch."""

    def __init__(self, detector):
        self.detector, self.whole_looks = detector, 0

    def __call__(self, pictures):
        (maps,) = self.detector(pictures)
        if pictures.shape[1] != pictures.shape[2]:
            self.whole_looks += 1
            left = maps[0, :, :, : round(600 * SCALE / DETECTOR_STRIDE)]
            left[1] += 0.35 * SIDE * SCALE / DETECTOR_STRIDE
        return [maps]


def fussy(classifier):
    """Treats every die as the classifier treats a faint one: off centre, it is nothing."""

    def name(crops):
        faces, placings = classifier(crops)
        placings[np.hypot(placings[:, 1], placings[:, 2]) > 0.12, :3] = -9, 0, 0
        return faces, placings

    return name


def test_a_large_picture_is_searched_in_bands_that_leave_no_seam(detector, monkeypatch):
    picture, heights = Pyramid(dice("123456")), []

    def measuring(pictures):
        heights.append(pictures.shape[1])
        return detector(pictures)

    whole = find(measuring, DICE, picture, [SCALE])
    monkeypatch.setattr("vision.detector._BAND_PIXELS", 427 * 24)  # A seam crosses every die.
    assert len(whole) >= 6
    assert find(measuring, DICE, picture, [SCALE]) == whole
    assert (heights[0], max(heights[1:])) == (240, 104)


def test_a_near_look_centres_on_the_die_and_leaves_its_neighbours(detector):
    picture = Pyramid(dice("123456", gap=61))
    (found,) = find_near(detector, DICE, picture, [Spot(660, 375, SIDE)])
    assert math.dist((found.spot.x, found.spot.y), (644, 360)) < 0.1 * SIDE


def test_a_near_look_at_bare_felt_finds_nothing(detector):
    assert find_near(detector, DICE, Pyramid(dice("123")), [Spot(200, 150, SIDE)]) == []


def test_dice_found_off_centre_are_read_without_searching_the_whole_picture_again(
    detector, classifier
):
    squinting = Squinting(detector)
    search = Search(DICE, squinting, fussy(classifier), dice("625314"))
    search.look([SCALE])
    seen = sorted((die for die in search.sightings if die.plain), key=lambda die: die.spot.x)
    assert "".join(DICE.faces[die.likeliest] for die in seen) == "625314"
    assert np.allclose([die.spot.size for die in seen], SIDE, rtol=0.15)
    assert squinting.whole_looks == 1
