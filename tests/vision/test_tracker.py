"""Following pieces from frame to frame."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.support.mat import BOTTOM, CORNER, LEFT, TOP, arm, cards, cup, dice, picture
from tools.accuracy.phone import lookalikes
from vision.kinds import KINDS
from vision.nets import Nets, load_nets
from vision.tracking.tracker import Tracker
from vision.tracking.tracks import Age


class Watched:
    """A tracker that is shown frames at a steady rate, with a count of its nets' runs."""

    def __init__(self, kind="dice", rate=10, before=None):
        self.runs = 0
        self.frames = 0
        self._rate = rate
        nets = Nets(*map(self._counted, load_nets(kind, threads=1)))
        self.tracker = Tracker(KINDS[kind], nets, before=before)

    def _counted(self, net):
        def run(pictures):
            self.runs += 1
            return net(pictures)

        return run

    def sees(self, frame, seconds=0.6, *, thorough=False):
        for _ in range(max(1, round(seconds * self._rate))):
            self.tracker.update(self.frames / self._rate, frame, lambda: frame, thorough=thorough)
            self.frames += 1
        return self.faces()

    def faces(self, age=None):
        settled = [each for each in self.tracker.pieces if each.settled and each.piece.clear]
        return "".join(sorted(each.piece.face for each in settled if age in (None, each.age)))


@pytest.fixture(scope="module")
def bare():
    return picture()


@pytest.fixture(scope="module")
def thrown():
    return picture(dice("135", TOP), dice("246", BOTTOM))


@pytest.mark.parametrize(("rate", "width"), [(5, 1280), (30, 1280), (10, 4608)])
def test_pieces_settle_within_half_a_second_at_any_rate_and_size(bare, thrown, rate, width):
    size = (width, width * 9 // 16)
    watched = Watched(rate=rate)
    watched.sees(cv2.resize(bare, size), 0.4)
    frame = cv2.resize(thrown, size, interpolation=cv2.INTER_AREA)
    assert watched.sees(frame, 1 / rate) == ""
    assert watched.sees(frame, 0.4) == "123456"


def test_noise_and_drifting_exposure_cost_no_reading(thrown):
    watched = Watched()
    watched.sees(thrown, 1)
    runs = watched.runs
    noise = np.random.default_rng(0).integers(0, 16, thrown.shape, np.uint8)
    for step in range(10):
        frame = cv2.addWeighted(thrown, 1 - 0.025 * step, np.roll(noise, step, axis=0), 1, -8)
        assert watched.sees(frame, 0.1) == "123456"
    assert watched.runs == runs


def test_dice_settle_in_a_dim_cameras_heavy_noise(thrown):
    small = cv2.resize(thrown, (1280, 720), interpolation=cv2.INTER_AREA)
    rng = np.random.default_rng(0)
    watched = Watched()
    for _ in range(4):
        noise = cv2.resize(rng.normal(0, 16, (360, 640)), (1280, 720))
        watched.sees((small + noise[..., None]).clip(0, 255).astype(np.uint8), 0.1)
    assert watched.faces() == "123456"


def test_faint_dice_are_searched_for_closely_while_some_are_missing():
    watched = Watched()
    watched.sees(picture(dice("135", TOP)))
    watched.sees(picture(dice("135", TOP), dice("246", BOTTOM, contrast=0.2)), 1.2, thorough=True)
    assert len(watched.tracker.pieces) == 6


def test_dice_that_have_gone_by_the_next_full_picture_do_not_settle(bare, thrown):
    watched = Watched()
    watched.sees(bare)
    watched.sees(thrown, 0.2)
    watched.tracker.update(watched.frames / 10, thrown, lambda: picture(dice("135", TOP)))
    assert watched.faces() == "135"


def test_a_card_cannot_roll_so_it_settles_in_the_frame_that_reads_it(bare):
    watched = Watched("cards", rate=5)
    watched.sees(bare)
    assert watched.sees(picture(cards("KS", LEFT)), 0.4) == "KS"


@pytest.mark.parametrize("logit", [9, -1])
def test_a_die_in_a_flickering_light_settles_by_the_time_since_it_lay_still(bare, logit):
    watched = Watched()
    watched.sees(bare)
    lying = picture(dice("5", TOP))
    watched.sees(lying, 0.2)
    (track,) = watched.tracker._tracks
    track.sighting = replace(track.sighting, logit=logit)
    track.tries = 3
    dimmed = lying.copy()
    dimmed[: len(lying) // 3] //= 2
    watched.sees(dimmed, 0.1)
    assert [each.settled for each in watched.tracker.pieces] == [True]


def test_an_uncovered_corner_of_a_left_over_card_is_not_surely_a_new_card():
    lying = cards("KS", LEFT) + cards("4C", TOP)
    half_covered = picture(lying, cup((LEFT[0] + 25, LEFT[1] + 45)))
    watched = Watched("cards", before=half_covered)
    watched.sees(half_covered)
    watched.sees(picture(lying))
    assert watched.faces(Age.LEFT_OVER) == "4CKS"
    assert watched.faces(Age.ARRIVED) == ""


def test_a_moving_arm_unsettles_only_what_it_covers(thrown):
    watched = Watched()
    watched.sees(thrown)
    for shift in (0, 6, 12):
        covered = picture(dice("135", TOP), dice("246", BOTTOM), arm((TOP[0] + shift, TOP[1])))
        assert watched.sees(covered, 0.1) == "246"
    assert watched.sees(thrown) == "123456"
    assert watched.faces(Age.ARRIVED) == ""


def test_uncovered_dice_settle_at_once_in_a_frame_that_is_read_anyway(thrown):
    watched = Watched()
    watched.sees(picture(dice("135", TOP)))
    assert watched.sees(picture(dice("135", TOP), dice("246", BOTTOM), arm(TOP)), 0.1) == ""
    assert watched.sees(thrown, 0.1) == "135"


def test_a_turned_die_is_read_again(thrown):
    watched = Watched()
    watched.sees(thrown)
    assert watched.sees(picture(dice("115", TOP), dice("246", BOTTOM))) == "112456"


def test_pieces_have_arrived_or_were_there_at_the_start_or_are_left_over():
    watched = Watched(before=picture(dice("6", CORNER), dice("2", LEFT), dice("145", TOP)))
    lying = dice("6", CORNER) + dice("3", LEFT)
    watched.sees(picture(lying))
    watched.sees(picture(lying, dice("12", BOTTOM)))
    assert [watched.faces(age) for age in (Age.ARRIVED, Age.AT_START, Age.LEFT_OVER)] == [
        "12",
        "3",
        "6",
    ]


def test_what_a_waking_camera_was_too_dark_to_see_has_not_just_arrived(thrown):
    watched = Watched()
    watched.sees(thrown // 50, 0.2)
    watched.sees(thrown)
    assert watched.faces(Age.AT_START) == "123456"


def test_a_light_that_grows_a_little_brighter_does_not_make_new_pieces_old(bare, thrown):
    watched = Watched()
    watched.sees(cv2.convertScaleAbs(bare, alpha=0.6), 0.3)
    watched.sees(thrown)
    assert watched.faces(Age.ARRIVED) == "123456"


def test_an_old_piece_that_is_moved_is_still_old():
    watched = Watched("cards")
    watched.sees(picture(cards("KS 9D", LEFT)))
    watched.sees(picture(cards("KS 9D", BOTTOM), cards("4C", TOP)))
    assert watched.faces(Age.AT_START) == "9DKS"
    assert watched.faces(Age.ARRIVED) == "4C"


def test_a_camera_in_the_hand_does_not_unsettle_anything():
    scene = picture(dice("135", TOP), dice("246", BOTTOM), cards("KS", LEFT), cards("4C", CORNER))
    scene = cv2.resize(scene, (1536, 864), interpolation=cv2.INTER_AREA)
    grain = np.random.default_rng(0).integers(0, 60, (36, 64, 1), np.uint8).repeat(3, axis=2)
    scene = cv2.add(scene, cv2.resize(grain, (1536, 864)))
    watched = Watched()
    faces = watched.sees(scene)
    for step in range(1, 12):
        shake = cv2.getRotationMatrix2D((0, 0), 0.15 * step, 1)
        shake[:, 2] = (3 * step, 9 * (step % 2))
        frame = cv2.warpAffine(scene, shake, (1536, 864), borderMode=cv2.BORDER_REPLICATE)
        assert watched.sees(frame, 0.1) == faces == "123456"
    assert watched.faces(Age.ARRIVED) == ""


def test_pieces_that_come_and_go_leave_nothing_behind(bare, thrown):
    watched = Watched(rate=5)
    watched.sees(bare)
    for _ in range(4):
        watched.sees(thrown)
        watched.sees(bare)
    assert watched.tracker.pieces == []


@pytest.mark.parametrize("which", ["dominoes", "chips"])
def test_dominoes_and_chips_are_not_followed_as_dice(which):
    assert Watched().sees(lookalikes(0, which, harshness=0.2)) == ""
