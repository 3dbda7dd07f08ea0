"""Behaviour on rendered scenes, in fair light. tools/accuracy has the real photographs."""

import math

import cv2
import numpy as np
import pytest

from tests.vision.mats import cards, dice
from tools.accuracy.pictures import WHITE, full_reveal
from vision.classifier import Sighting
from vision.geometry import Spot, resized
from vision.kinds import CARDS
from vision.render.die_styles import DieStyle
from vision.render.table import RenderedTable
from vision.stillness import glance, has_moved, stacked
from vision.suit_contrast import with_suits_contrasted


def read_surely(reader, picture, **options):
    reading = reader.read(picture, **options)
    assert reading.sure
    return sorted(reading.faces)


@pytest.mark.parametrize("kind", ["cards", "dice"])
def test_a_full_table_at_the_rigs_size(readers, kind):
    picture, faces = full_reveal(kind, 2, harshness=0.2, players=8, clutter=0, die_style=WHITE)
    reader = readers[kind]
    right, too_many, too_few = reader.readings(picture, [len(faces) + n for n in (0, 1, -1)])
    assert sorted(right.faces) == sorted(faces)
    assert min(piece.confidence for piece in right.pieces) > 0.95
    # A wrong count is never made up by inventing a piece or by dropping a clear one.
    assert sorted(too_many.faces) == sorted(faces)
    assert all(piece in too_few.pieces for piece in right.pieces if piece.clear)
    assert not too_many.sure
    assert not too_few.sure
    for size in (right.pieces[0].focus[2], 400):  # A wrong size costs time and nothing else.
        assert sorted(reader.read_familiar(picture, len(faces), size).faces) == sorted(faces)


@pytest.mark.parametrize("kind", ["cards", "dice"])
@pytest.mark.parametrize("seed", range(3))
def test_with_no_pieces_in_view_it_invents_none(readers, kind, seed):
    table = RenderedTable(np.random.default_rng(seed), 1536, clutter=8)
    assert readers[kind].read(table.dice([[]]).picture).pieces == ()


@pytest.mark.parametrize("kind", ["cards", "dice"])
def test_pieces_far_from_the_camera_are_all_found_without_a_count(readers, kind):
    faces = list("123456" * 2) if kind == "dice" else [r + s for r in "29K" for s in "CDHS"]
    table = RenderedTable(np.random.default_rng(0), harshness=0.1)
    table.die_style = WHITE
    scene = getattr(table, kind)([faces[:6], faces[6:]])
    far = resized(scene.picture, 26 / np.median([mark.spot.size for mark in scene.marks]))
    room = cv2.copyMakeBorder(far, 0, 0, 0, 4608 - far.shape[1], cv2.BORDER_CONSTANT)
    assert sorted(readers[kind].read(room).faces) == sorted(faces)


@pytest.mark.parametrize("shape", [(1, 1), (5, 4000), (30, 30)])
def test_a_tiny_or_blank_picture_holds_nothing(readers, shape):
    for reader in readers.values():
        assert reader.read(np.zeros((*shape, 3), np.uint8), 5).pieces == ()


@pytest.mark.parametrize("degrees", range(0, 180, 30))
@pytest.mark.parametrize("seed", range(3))
def test_a_cards_corners_make_one_card_at_any_angle(readers, degrees, seed):
    turn = math.radians(degrees)
    picture = cards(("6H", 400, 360, turn), ("9H", 800, 360, -turn), seed=seed)
    assert sorted(readers["cards"].read(picture).faces) == ["6H", "9H"]


@pytest.mark.parametrize("x", [520, 1000])
def test_two_copies_lying_apart_are_two_and_are_pointed_out(readers, x):
    reading = readers["cards"].read(cards(("KS", 300, 360, 0), ("KS", x, 380, 0.1)))
    assert reading.faces == ("KS", "KS")
    assert (reading.doubled(1), reading.doubled(2)) == (("KS",), ())


@pytest.mark.parametrize("seed", range(12))
def test_two_decks_in_one_fan(readers, seed):
    fan = [(face, 400 + 50 * n, 360, 0) for n, face in enumerate(["8D", "8D", "QC", "QC", "3S"])]
    reading = readers["cards"].read(cards(*fan, seed=seed), decks=2)
    assert sorted(reading.faces) == ["3S", "8D", "8D", "QC", "QC"]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("twin", "decks"), [("JK", 1), ("8D", 2)])
def test_twins_a_cards_width_apart_in_one_fan_are_two(readers, seed, twin, decks):
    faces = [twin, "QC", "3S", twin, "AH"]
    fan = [(face, 400 + 45 * n, 360, 0) for n, face in enumerate(faces)]
    reading = readers["cards"].read(cards(*fan, seed=seed), decks=decks)
    assert sorted(reading.faces) == sorted(faces)


def test_a_joker_is_a_card_and_a_face_down_card_is_not(readers):
    picture = cards(("JK", 300, 360, 0.2), (None, 600, 360, 0), ("4C", 900, 360, 3), seed=0)
    assert read_surely(readers["cards"], picture) == ["4C", "JK"]


def test_a_grey_picture_is_read_or_doubted_but_not_misread(readers):
    picture = cards(*((f"7{suit}", 250 + 250 * n, 360, 0) for n, suit in enumerate("CDHS")))
    grey = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    pieces = readers["cards"].read(grey).pieces
    assert [f"7{suit}" in p.plausible for suit, p in zip("CDHS", pieces, strict=True)] == [True] * 4


@pytest.mark.parametrize(
    "style",
    [
        WHITE,
        DieStyle((25, 25, 25), (240, 240, 240), sphere=1.7),
        DieStyle((30, 30, 190), (240, 240, 240), translucency=0.25),
        DieStyle((240, 240, 240), (140, 50, 20), spread=0.4, one_pip=0.45, red_faces=(1, 4)),
    ],
    ids=["white", "black", "translucent", "asian"],
)
def test_touching_dice_of_any_sort(readers, style):
    reading = readers["dice"].read(dice("123456", style, gap=61))
    assert reading.faces == tuple("123456")
    assert min(die.confidence for die in reading.pieces) > 0.8


@pytest.mark.parametrize("faces", ["523", "52346"])
def test_a_cocked_die_is_a_question(readers, faces):
    cocked, *flat = readers["dice"].read(dice(faces, cocked=0.65), len(faces)).pieces
    assert not cocked.clear
    assert all(die.clear for die in flat)


def test_a_lamps_spot_on_a_dark_die_is_never_a_sure_pip(readers):
    faces = "244264"
    picture = dice(faces, DieStyle((25, 25, 25), (240, 240, 240), gleaming=1))
    pieces = readers["dice"].read(picture, len(faces)).pieces
    assert all(face in die.plausible for face, die in zip(faces, pieces, strict=True))


@pytest.mark.parametrize("seed", range(3))
def test_a_cards_pips_are_not_dice(readers, seed):
    laid = [(face, 250 + 250 * n, 360, 0) for n, face in enumerate(["4S", "5C", "6D", "AS"])]
    assert readers["dice"].read(cards(*laid, seed=seed)).pieces == ()


def test_a_nudged_die_is_movement_but_noise_and_exposure_are_not():
    before, after = (dice("123", gap=gap)[::2, ::2, 1] for gap in (130, 140))
    noise = np.random.default_rng(0).normal(0, 8, before.shape)
    flickered = np.clip(before * 0.85 + noise, 0, 255).astype(np.uint8)
    assert has_moved(glance(before), glance(after))
    assert not has_moved(glance(before), glance(flickered))


def test_stacking_cuts_noise_and_leaves_out_a_frame_that_moved():
    clean, rng = dice("123"), np.random.default_rng(0)
    noisy = [np.clip(clean + rng.normal(0, 9, clean.shape), 0, 255).astype(np.uint8) for _ in "abc"]
    mean = stacked([*noisy, dice("456", gap=200)])
    assert cv2.absdiff(mean, clean).mean() < 0.65 * cv2.absdiff(noisy[0], clean).mean()
    assert np.array_equal(mean, stacked(noisy))


def sighted(face, rival, log_odds):
    chances = np.zeros(len(CARDS.faces))
    chances[[CARDS.faces.index(face), CARDS.faces.index(rival)]] = np.exp(log_odds), 1
    return Sighting(Spot(0, 0, 20), 9, chances / chances.sum(), np.empty(0))


@pytest.mark.parametrize(
    ("clubs", "helped"), [((12, 12, 12), True), ((2, 3, 3), False), ((12,), False)]
)
def test_a_doubtful_spade_is_cleared_only_by_its_decks_clear_clubs(clubs, helped):
    spades = [sighted(f"{rank}S", f"{rank}C", 2.5) for rank in "345"]
    others = [sighted("9C", "9S", log_odds) for log_odds in clubs]
    seen = with_suits_contrasted(spades + others)
    assert (seen[0].top_chance > 0.98) == helped
    assert [card.likeliest for card in seen] == [card.likeliest for card in spades + others]
