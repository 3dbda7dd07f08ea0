"""Side faces are told from tops by their lean, their upright edges and the top above them."""

from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from vision.classifier import Sighting
from vision.dice.side_view import elevation_if_sides, have_tops_above
from vision.geometry import Pyramid, Spot

BLANK = Pyramid(np.zeros((720, 1280, 3), np.uint8))
SIDE = Sighting(Spot(640, 360, 60), 8, np.ones(7) / 7, np.empty(0), lean=(-0.3, 0.4))
TOP = replace(SIDE, spot=Spot(649, 322, 60), logit=12, lean=(0, -0.85))


def test_faint_clutter_does_not_hide_that_a_lone_face_is_a_side():
    mat = np.zeros((720, 1280, 3), np.uint8)
    mat[330:390, 610:670] = 255
    side = Sighting(Spot(640, 360, 60), 12, np.ones(7) / 7, np.empty(0), lean=(0.2, 0.3))
    clutter = replace(side, spot=Spot(200, 100, 60), logit=1, lean=(0.2, -0.8))
    assert elevation_if_sides([side, clutter], Pyramid(mat)) == pytest.approx(17.5, abs=0.1)
    outvoted = [replace(side, logit=5.5)] * 3 + [replace(side, lean=(0, -0.1))]
    assert elevation_if_sides(outvoted, Pyramid(mat)) is not None


@pytest.mark.parametrize(
    ("turn", "logit", "lean", "is_side"),
    [
        (0, 12, 0.1, True),
        (8, 12, 0.1, False),
        (5, 12, 0.08, False),
        (5, 12, 0.14, True),
        (0, 3, 0.1, False),
        (8, 3, 0.2, True),
        (40, 12, 0.2, False),
        (40, 12, 0.45, True),
    ],
)
def test_the_less_a_face_leans_the_more_upright_it_must_be_to_be_a_side(turn, logit, lean, is_side):
    mat = np.zeros((720, 1280, 3), np.uint8)
    mat[330:390, 610:670] = 255
    mat = cv2.warpAffine(mat, cv2.getRotationMatrix2D((640, 360), turn, 1), (1280, 720))
    face = Sighting(Spot(640, 360, 60), logit, np.ones(7) / 7, np.empty(0), lean=(0, lean))
    assert (elevation_if_sides([face], Pyramid(mat)) is not None) == is_side


@pytest.mark.parametrize(
    ("lean", "is_side"), [((0.6, -0.02), True), ((0.6, -0.3), False), ((0.2, -0.02), False)]
)
def test_a_face_that_is_turned_well_away_is_a_side_though_it_leans_a_little_up(lean, is_side):
    mat = np.zeros((720, 1280, 3), np.uint8)
    mat[330:390, 610:670] = 255
    face = Sighting(Spot(640, 360, 60), 12, np.ones(7) / 7, np.empty(0), lean=lean)
    assert (elevation_if_sides([face], Pyramid(mat)) is not None) == is_side


def reading_only(top):
    """A classifier that reads the same, wherever it looks."""
    return SimpleNamespace(classify=lambda _: [top])


@pytest.mark.parametrize(
    ("top", "is_side"),
    [
        (TOP, True),
        (replace(TOP, logit=7), False),
        (replace(TOP, lean=(0, -0.3)), False),
        (replace(TOP, spot=Spot(640, 300, 60)), False),
    ],
    ids=["a top", "fainter than the face", "not foreshortened", "a whole die away"],
)
def test_a_face_is_a_side_if_a_plainer_top_lies_just_above_it(top, is_side):
    assert have_tops_above([SIDE], BLANK, reading_only(top)) == is_side


@pytest.mark.parametrize(("flat_faces", "are_sides"), [(1, True), (2, False)])
def test_one_side_among_several_tops_is_only_a_cocked_die(flat_faces, are_sides):
    faces = [SIDE, *[replace(SIDE, lean=(0, 0))] * flat_faces]
    assert have_tops_above(faces, BLANK, reading_only(TOP)) == are_sides
