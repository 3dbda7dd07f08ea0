"""Where the detector is asked to look, and what a second look brings."""

import math
from dataclasses import replace

import numpy as np
import pytest

from tests.vision.mats import dice
from vision.classifier import Classifier
from vision.detector import Detection, detect, detect_near
from vision.geometry import Pyramid, Spot
from vision.kinds import DETECTOR_STRIDE, DICE
from vision.nets import WEIGHTS, Net, Nets
from vision.search import Search

SIDE = 60
SCALE = 1 / 3


@pytest.fixture(scope="module")
def detector():
    return Net(WEIGHTS / "dice-finder.onnx", 1)


@pytest.fixture(scope="module")
def classifier():
    return Net(WEIGHTS / "dice-namer.onnx", 1)


class OffCentreDetector:
    """A detector that misplaces the two leftmost dice in a whole picture, but not in a patch."""

    def __init__(self, detector):
        self.detector = detector
        self.whole_pictures_seen = 0

    def __call__(self, pictures):
        (maps,) = self.detector(pictures)
        is_patch = pictures.shape[1] == pictures.shape[2]
        if not is_patch:
            self.whole_pictures_seen += 1
            left_columns = round(600 * SCALE / DETECTOR_STRIDE)
            x_offsets = maps[0, 1]
            x_offsets[:, :left_columns] += 0.35 * SIDE * SCALE / DETECTOR_STRIDE
        return [maps]


def rejecting_off_centre(classifier):
    """A classifier that sees no die in an off-centre crop, as the real one does with faint dice."""

    def classify(crops):
        face_logits, placements = classifier(crops)
        off_centre = np.hypot(placements[:, 1], placements[:, 2]) > 0.12
        placements[off_centre, 0] = -9  # The logit that it is a die.
        placements[off_centre, 1:3] = 0  # The way to its centre.
        return face_logits, placements

    return classify


def test_a_large_picture_is_searched_in_bands_that_leave_no_seam(detector, monkeypatch):
    picture = Pyramid(dice("123456"))
    heights = []

    def recording_heights(pictures):
        heights.append(pictures.shape[1])
        return detector(pictures)

    whole = detect(recording_heights, DICE, picture, [SCALE])
    monkeypatch.setattr("vision.detector._BAND_PIXELS", 427 * 24)  # A seam crosses every die.
    assert len(whole) >= 6
    assert detect(recording_heights, DICE, picture, [SCALE]) == whole
    whole_height, *band_heights = heights
    assert whole_height == 240
    assert max(band_heights) == 104


def test_a_near_look_centres_on_the_die_and_leaves_its_neighbours(detector):
    picture = Pyramid(dice("123456", gap=61))
    (found,) = detect_near(detector, DICE, picture, [Spot(660, 375, SIDE)])
    assert math.dist((found.spot.x, found.spot.y), (644, 360)) < 0.1 * SIDE


def test_a_near_look_at_bare_felt_finds_nothing(detector):
    assert detect_near(detector, DICE, Pyramid(dice("123")), [Spot(200, 150, SIDE)]) == []


def test_dice_found_off_centre_are_read_without_searching_the_whole_picture_again(
    detector, classifier
):
    off_centre = OffCentreDetector(detector)
    nets = Nets(off_centre, rejecting_off_centre(classifier), surroundings=None, close_up=None)
    search = Search(DICE, nets, dice("625314"))
    search.look([SCALE])
    seen = [die for die in search.sightings if die.confident]
    seen.sort(key=lambda die: die.spot.x)
    assert "".join(DICE.faces[die.likeliest] for die in seen) == "625314"
    assert np.allclose([die.spot.size for die in seen], SIDE, rtol=0.15)
    assert off_centre.whole_pictures_seen == 1


@pytest.mark.parametrize(("count", "is_read"), [(3, True), (12, False)])
def test_many_even_pieces_spare_a_coarser_level_its_weak_detections(
    detector, classifier, monkeypatch, count, is_read
):
    weak = Detection(Spot(200, 150, SIDE), logit=-1.5)
    strong = Detection(Spot(200, 550, SIDE), logit=1.5)

    def detect_with_clutter(net, kind, picture, scales):
        return detect(net, kind, picture, scales) if scales == [0.55] else [weak, strong]

    monkeypatch.setattr("vision.search.detect", detect_with_clutter)
    kind = replace(DICE, keeps_hopeless=True)
    search = Search(
        kind, Nets(detector, classifier, None, None), dice(("123456" * 2)[:count], gap=72)
    )
    search.look([0.55, 0.275])
    assert len(search.confident) == count
    rows = [sighting.spot.y for sighting in search.classified]
    assert any(abs(y - strong.spot.y) < SIDE for y in rows)
    assert any(abs(y - weak.spot.y) < SIDE for y in rows) == is_read


@pytest.mark.parametrize(
    ("logit", "moved", "has_known", "keeps_hopeless", "tries"),
    [
        pytest.param(-9, 0.2, True, False, 1, id="clutter among known dice"),
        pytest.param(-9, 0.6, True, False, 2, id="a wide miss"),
        pytest.param(-2, 0.2, True, False, 2, id="a mild rejection"),
        pytest.param(-9, 0.2, False, False, 2, id="the scale may be wrong"),
        pytest.param(-9, 0.2, True, True, 2, id="it may be a taught sign"),
    ],
)
def test_a_rejected_spot_gets_a_second_try_only_if_that_could_make_it_a_die(
    logit, moved, has_known, keeps_hopeless, tries
):
    batches = []

    def rejecting(crops):
        batches.append(len(crops))
        placement = [logit, moved, 0, 0, 0, 0]
        return np.zeros((len(crops), len(DICE.faces))), np.array([placement] * len(crops))

    kind = replace(DICE, keeps_hopeless=keeps_hopeless)
    known = [Spot(640, 360, SIDE)] if has_known else []
    weak = Detection(Spot(200, 150, SIDE), logit=-2)
    Classifier(rejecting, kind, Pyramid(dice("1"))).classify([weak], known)
    assert sum(batches) == tries
