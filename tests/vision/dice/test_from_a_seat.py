"""The shipped nets on a phone's photos: dice from low down, and things that are not dice."""

from dataclasses import replace

import numpy as np
import pytest

from tests.vision.mats import dice
from tools.accuracy.phone import dice_from_a_seat, dice_pushed_together, lookalikes
from tools.accuracy.pictures import WHITE
from vision import load_photo
from vision.classifier import Sighting
from vision.dice.photo_search import PhotoSearch
from vision.dice.scout import Scout
from vision.geometry import Pyramid, Spot
from vision.kinds import DICE
from vision.labelled import labelled_photos
from vision.nets import Nets, load_nets
from vision.render.dice import Throw, Viewpoint, draw_dice
from vision.render.surfaces import felt
from vision.search import standard_scales

HARSHNESS = 0.2


def fives_from_above(places, yaw=0, grain=False):
    """An overhead photo with a 5 at each place. `grain` draws lines across the table."""
    rng = np.random.default_rng(1)
    mat = felt(rng, 720, 1280)
    if grain:
        mat[np.arange(720) % 12 < 6] = (90, 160, 210)
    throws = [Throw("5", WHITE, np.array(at), 60, yaw) for at in places]
    draw_dice(rng, mat, throws, Viewpoint(np.array([640, 360]), 1000))
    return mat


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


@pytest.mark.parametrize(("seed", "count"), [(3, 2), (4, 1), (5, 2), (12, 1)])
def test_tops_are_read_from_a_seat_though_the_scout_and_the_edges_miss_the_slant(
    readers, monkeypatch, seed, count
):
    monkeypatch.setattr(Scout, "elevation", lambda *_: 65.0)
    monkeypatch.setattr("vision.dice.photo_search.elevation_if_sides", lambda *_: None)
    picture, faces = dice_from_a_seat(seed, 29, HARSHNESS, die_style=WHITE, count=count)
    assert sorted(readers["dice"].read(picture, count).faces) == sorted(faces)


@pytest.mark.parametrize(("clutter_logit", "degrees"), [(1, 15), (5, 70)])
def test_barely_likely_marks_do_not_outvote_a_die_on_the_height(clutter_logit, degrees):
    def low_only_at_the_first(crops):
        return np.full(len(crops), -9.0), np.array([15.0] + [70.0] * (len(crops) - 1))

    die = Sighting(Spot(640, 360, 60), 12, np.ones(7) / 7, np.empty(0))
    marks = [replace(die, spot=Spot(x, 100, 60), logit=clutter_logit) for x in (200, 400)]
    scout = Scout(Nets(None, None, low_only_at_the_first, None), Pyramid(dice("1")))
    assert scout.elevation([die, *marks]) == degrees


@pytest.mark.parametrize("corner", [(0.1, 0.15), (0.9, 0.15), (0.1, 0.85), (0.9, 0.85), (0.5, 0.9)])
def test_a_squared_up_die_at_the_edge_of_an_overhead_photo_is_read(readers, corner):
    mat = fives_from_above([np.multiply(corner, (1280, 720))])
    reading = readers["dice"].read(mat, 1)
    assert reading.faces == ("5",)
    assert reading.sure


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("which", ["dominoes", "chips"])
def test_lookalikes_are_not_dice(readers, which, seed):
    assert readers["dice"].read(lookalikes(seed, which, HARSHNESS)).pieces == ()


def test_far_off_cards_in_real_photos_are_never_clear_dice(photos, readers):
    of_cards = labelled_photos(photos, "cards", "test")
    far_off = [photo for photo in of_cards if photo.source == "njegovanovic-poker-hands"]
    assert far_off
    for photo in far_off:
        reading = readers["dice"].read(load_photo(photo.path))
        assert not any(die.clear for die in reading.pieces), photo.name


def test_plain_faces_with_no_tops_above_them_are_reported_as_too_low():
    def scout_that_says_low(crops):
        return np.full(len(crops), -9.0), np.full(len(crops), 35.0)

    def detector_that_finds_nothing(levels):
        _, height, width, _ = levels.shape
        return [np.full((1, 6, height // 4, width // 4), -9, np.float32)]

    nets = load_nets("dice", threads=1)._replace(surroundings=scout_that_says_low)
    low = nets._replace(detector=detector_that_finds_nothing)
    picture = dice("25")
    search = PhotoSearch(DICE, nets, low, picture)
    search.look(standard_scales(picture))
    assert [die.too_low for die in search.sightings] == [True, True]


@pytest.mark.parametrize(("by_sides", "too_low"), [(10.0, True), (None, False)])
def test_a_side_is_not_a_top_because_the_low_nets_read_it_too(monkeypatch, by_sides, too_low):
    monkeypatch.setattr(Scout, "elevation", lambda *_: 35.0)
    monkeypatch.setattr("vision.dice.photo_search.elevation_if_sides", lambda *_: by_sides)
    nets = load_nets("dice", threads=1)
    picture = dice("5")
    search = PhotoSearch(DICE, nets, nets, picture)
    search.look(standard_scales(picture))
    assert [die.too_low for die in search.sightings] == [too_low]


@pytest.mark.parametrize(
    ("top_of_first", "degrees_at_first", "count", "too_low"),
    [(60, 65.0, 3, False), (60, 10.0, 3, True), (660, 65.0, 3, True), (60, 65.0, 2, True)],
)
def test_one_plain_top_shows_that_squared_up_dice_are_seen_from_above(
    readers, monkeypatch, top_of_first, degrees_at_first, count, too_low
):
    mat = fives_from_above([(640, top_of_first), (400, 450), (880, 450)][:count])
    monkeypatch.setattr(Scout, "elevation", lambda *_: 10.0)
    monkeypatch.setattr(Scout, "elevation_at", lambda *_: degrees_at_first)
    assert readers["dice"].read(mat, count).too_low == too_low


@pytest.mark.parametrize("grain", [False, True])
@pytest.mark.parametrize(("yaw", "too_low"), [(0.6, False), (0, True)])
def test_dice_at_any_angle_that_lean_as_from_above_overrule_the_scout(
    readers, monkeypatch, yaw, too_low, grain
):
    mat = fives_from_above([(400, 450), (640, 450), (880, 450)], yaw, grain)
    monkeypatch.setattr(Scout, "elevation", lambda *_: 10.0)
    assert readers["dice"].read(mat, 3).too_low == too_low


@pytest.mark.parametrize(("degrees", "confident", "faint"), [(45.0, 3, 1), (32.0, 2, 0)])
def test_at_a_mild_slant_the_usual_nets_stay_if_they_read_more_and_no_die_is_lost(
    degrees, confident, faint
):
    def scout(crops):
        return np.full(len(crops), -9.0), np.full(len(crops), degrees)

    nets = load_nets("dice", threads=1)._replace(surroundings=scout)

    def blind_between(left, right):
        def detector(levels):
            (marks,) = nets.detector(levels)
            scale = marks.shape[-1] / 1280
            marks[..., round(left * scale) : round(right * scale)] = -9
            return [marks]

        return nets._replace(detector=detector)

    picture = dice("2534")
    without_the_last = blind_between(725, 1280)
    without_the_first_two = blind_between(0, 595)
    search = PhotoSearch(DICE, without_the_last, without_the_first_two, picture)
    search.look(standard_scales(picture))
    assert len(search.confident) == confident
    assert sum(die.logit > 0 for die in search.sightings) == confident + faint


def test_the_usual_nets_do_not_stay_for_dice_whose_faces_they_cannot_tell():
    def scout(crops):
        return np.full(len(crops), -9.0), np.full(len(crops), 45.0)

    nets = load_nets("dice", threads=1)._replace(surroundings=scout)

    def vague_classifier(crops):
        faces, placements = nets.classifier(crops)
        return np.zeros_like(faces), placements

    def blind_to_the_last(levels):
        (marks,) = nets.detector(levels)
        marks[..., round(725 * marks.shape[-1] / 1280) :] = -9
        return [marks]

    picture = dice("2534")
    usual = nets._replace(classifier=vague_classifier)
    search = PhotoSearch(DICE, usual, nets._replace(detector=blind_to_the_last), picture)
    search.look(standard_scales(picture))
    assert search.is_low


@pytest.mark.parametrize("seed", range(6))
def test_dice_that_are_pushed_together_are_not_dominoes(readers, seed):
    picture, faces = dice_pushed_together(seed, HARSHNESS)
    assert len(readers["dice"].read(picture).pieces) == len(faces)
