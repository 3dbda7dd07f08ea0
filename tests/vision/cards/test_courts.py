"""The second opinion on an index, from the picture or pips beside it."""

import shutil
from dataclasses import replace

import numpy as np
import pytest

from tests.vision.cards.test_copies import corners, read, reading_as
from tests.vision.mats import cards
from tools.accuracy.phone import card_table
from vision import Reader
from vision.cards.courts import is_court, with_court_logits
from vision.geometry import Pyramid
from vision.learning.answers import answered
from vision.learning.sets import OwnPieces
from vision.nets import WEIGHTS, load_nets
from vision.render.deck import Index
from vision.render.scene import Materials
from vision.tracking.tracks import Age, Track


def test_courts_are_known_by_the_letters_of_every_alphabet():
    assert all(is_court(letter + "S") for letter in ("J", "Q", "K", "V", "B", "H", "Kn", "W"))
    assert all(is_court(letter + "S") is False for letter in ("2", "T", "A", "1", "E", "Es"))
    assert is_court("?S") is None
    assert is_court("JK") is None


def test_the_net_tells_a_picture_from_pips_and_skips_what_is_plain(readers):
    picture = cards(("8H", 400, 360, 0.2), ("QC", 800, 360, -0.4))
    plain = [index for index in readers["cards"].sightings(picture) if index.confident]
    unclear = [replace(index, chances=np.full_like(index.chances, 0.01)) for index in plain]
    net = load_nets("cards", threads=1).surroundings
    judged = with_court_logits(unclear, Pyramid(picture), net)
    assert len(judged) >= 4
    for index in judged:
        is_on_the_queen = index.spot.x > 600
        assert index.court_logit > 2 if is_on_the_queen else index.court_logit < -2

    certain = [reading_as(replace(index, court_logit=0), QC=1) for index in plain]
    assert not any(index.court_logit for index in with_court_logits(certain, Pyramid(picture), net))


def read_beside(court_logit, **chances):
    index = reading_as(corners("8H")[0], **chances)
    return read([replace(index, court_logit=court_logit)], 1)


def test_an_eight_that_is_a_little_suspect_is_sure_only_beside_plain_pips():
    chances = {"8H": 0.99, "unknown": 0.01}
    assert not read_beside(0, **chances).sure
    assert read_beside(-6, **chances).sure
    assert not read_beside(6, **chances).sure


@pytest.mark.parametrize(
    ("unknown", "court_logit", "sure"),
    [(1e-4, -6, True), (1e-4, -1.3, True), (4e-3, -6, True), (4e-3, -1.3, False)],
)
def test_a_trace_of_an_unknown_letter_and_a_hint_of_a_picture_add_up(unknown, court_logit, sure):
    assert read_beside(court_logit, **{"8H": 1 - unknown, "unknown": unknown}).sure == sure


def test_a_little_suspicion_of_an_eight_is_nothing_in_a_deck_that_prints_a_q():
    eight = reading_as(corners("8H")[0], **{"8H": 0.99, "unknown": 0.01})
    queen = reading_as(eight, QS=1)
    queen = replace(queen, spot=queen.spot.moved(-15, 0))
    assert read([eight, queen], 2).sure


@pytest.mark.parametrize("face", ["AH", "8H"])
def test_the_plainest_ace_or_eight_is_a_question_beside_a_plain_picture(face):
    chances = {face: 0.99999, "unknown": 0.00001}
    assert read_beside(2, **chances).sure
    reading = read_beside(6, **chances)
    assert not reading.sure
    assert reading.faces == (face,)


def test_pips_do_not_clear_a_number_that_may_be_an_aces_unknown_letter():
    assert not read_beside(-6, **{"7H": 0.96, "unknown": 0.04}).sure
    assert read_beside(-6, **{"7H": 0.96, "JH": 0.04}).sure


def test_other_plain_numbers_of_a_souvenir_deck_stay_sure():
    assert read_beside(9, **{"5H": 0.99999, "unknown": 0.00001}).sure


def test_an_ace_that_is_a_little_ornate_from_every_corner_stays_sure():
    plain = [reading_as(each, AS=0.99999, unknown=0.00001) for each in corners("AS")]
    assert read([replace(each, court_logit=2) for each in plain], 1).sure


def table_that_prints_on(body):
    """A table whose every card is the card `body`, but for its own index."""
    table = card_table(3, harshness=0.2, materials=Materials())
    table.span_mm = 400
    table.print_card = lambda face: table.deck.print(body, Index(face))
    return table


@pytest.mark.parametrize("face", ["AH", "8H"])
def test_a_court_card_whose_letter_looks_just_like_an_ace_or_eight_is_not_sure(readers, face):
    usual = table_that_prints_on(face).cards([[face]]).picture
    pictured = table_that_prints_on("QH").cards([[face]]).picture
    assert readers["cards"].read(usual, 1).sure
    assert not readers["cards"].read(pictured, 1).sure


def test_an_ace_with_a_picture_is_asked_about_once(readers):
    table = table_that_prints_on("QH")
    picture = table.cards([["AH"]]).picture
    reading = readers["cards"].read(picture, 1)
    assert not reading.sure

    own, _ = answered(OwnPieces(), "cards", reading, 0, "AH", picture)
    later = readers["cards"].knowing(own).read(table.cards([["AH"]]).picture, 1)
    assert later.sure
    assert later.faces == ("AH",)


@pytest.mark.parametrize(("court_logit", "face"), [(6, "QH"), (-6, "4H")])
def test_the_rest_of_the_card_chooses_between_a_court_and_a_number(court_logit, face):
    assert read_beside(court_logit, **{"QH": 0.5, "4H": 0.5}).faces == (face,)


@pytest.mark.parametrize(("court_logit", "rival"), [(30, "4H"), (-30, "4H"), (-30, "JK")])
def test_the_rest_of_the_card_cannot_make_even_odds_sure(court_logit, rival):
    assert not read_beside(court_logit, **{"QH": 0.5, rival: 0.5}).sure


def test_a_later_look_in_a_video_corrects_a_first_that_saw_a_hand_on_the_card():
    index = corners("4H")[0]
    cells = slice(0, 1), slice(0, 1)
    looks = [replace(index, court_logit=6)]
    track = Track(looks, cells, Age.ARRIVED, np.empty(0), 0, 0, 0, may_be_rolling=False)
    track.add(replace(index, court_logit=-8))
    assert track.sighting.court_logit < 0


def test_a_court_net_among_other_weights_is_used(tmp_path):
    for name in ("cards-finder.onnx", "cards-namer.onnx"):
        shutil.copy(WEIGHTS / name, tmp_path)
    (tmp_path / "cards-court.onnx").write_bytes(b"not a net")
    with pytest.raises(Exception, match="INVALID_PROTOBUF"):
        Reader("cards", weights=tmp_path)


def test_a_picture_beside_one_corner_counts_for_the_whole_card():
    head, foot = (reading_as(each, **{"8H": 1, "unknown": 1e-5}) for each in corners("8H"))
    assert read([head, foot], 1).sure
    assert not read([replace(head, court_logit=3), foot], 1).sure
