"""Whether corners make one card or two. They are given exactly, so only geometry decides."""

import math
from dataclasses import replace

import numpy as np
import pytest

from vision.cards.copies import merge_corners
from vision.cards.overexposure import doubt_if_pale
from vision.cards.steps import best
from vision.classifier import Sighting
from vision.counting import choose_pieces
from vision.geometry import Spot
from vision.kinds import CARDS
from vision.render.paint import rotation


def corners(face, four=False, at=(0, 0), turn=0.0, squash=1.0, width=3.0, length=4.2):
    """Sure sightings of a card's two or four indices, `width` and `length` index heights apart.

    The card lies `at` a place, also in index heights. A `squash` under 1 views it at a slant.
    """
    to_picture = np.eye(3)
    to_picture[:2, :2] = np.diag([40, 40 * squash]) @ rotation(turn)
    to_picture[:2, 2] = np.add(at, 25) * 40
    chances = np.where(np.array(CARDS.faces) == face, 1, 1e-7)
    sides = ("left", "right") if four else ("left",)
    sightings = []
    for angle in (0, math.pi):
        centre = Spot(0, 0, 1, angle)
        for side in sides:
            on_right = 0.95 if side == "right" else 0.05
            right = width / 2 if side == "right" else -width / 2
            spot = centre.moved(right, -length / 2).mapped(to_picture)
            sightings.append(Sighting(spot, 10, chances, np.empty(0), on_right))
    return sightings


def read(sightings, expect=None, decks=1):
    return choose_pieces(CARDS, merge_corners(sightings, decks, (2000, 2000)), expect)


@pytest.mark.parametrize("face", ["JH", "JK"])
@pytest.mark.parametrize("four", [False, True])
@pytest.mark.parametrize("squash", [1, 0.6, 0.4])
def test_no_slant_makes_one_card_surely_two(face, four, squash):
    for turn in np.radians(range(0, 180, 5)):
        card = corners(face, four, turn=turn, squash=squash)
        assert not read(card, 2).sure
        if squash > 0.5:
            assert read(card).faces == (face,)
            assert read(card).sure


def test_four_skewed_corners_whose_diagonals_cross_are_one_card():
    for turn in np.radians([40, 60, 70, 110, 120, 140]):
        assert read(corners("JH", four=True, turn=turn, squash=0.35)).faces == ("JH",)


def test_a_joker_with_a_tiny_index_is_not_surely_two():
    assert not read(corners("JK", width=5.2, length=7.8), 2).sure


@pytest.mark.parametrize(("face", "decks"), [("JK", 1), ("8D", 1), ("8D", 2)])
@pytest.mark.parametrize("at", [(4.5, 0), (0, 6), (15, 3)])
def test_two_whole_copies_are_surely_two_even_side_by_side(face, decks, at):
    reading = read(corners(face) + corners(face, at=at), decks=decks)
    assert reading.faces == (face, face)
    assert reading.sure


@pytest.mark.parametrize("feet_in_view", [1, 2])
def test_two_jokers_that_are_neighbours_in_a_fan_are_two(feet_in_view):
    under_head, under_foot = corners("JK")
    top_head, top_foot = corners("JK", at=(0.9, 0))
    feet = [top_foot, under_foot][:feet_in_view]
    reading = read([under_head, top_head, *feet])
    assert reading.faces == ("JK", "JK")
    assert reading.sure


def test_a_pip_that_faintly_reads_as_the_index_makes_no_second_card():
    *three, last = corners("TH", four=True, width=1.8, length=2.3)
    pip = replace(three[0], spot=three[0].spot.moved(1.05, 0.25, -0.2, 0), logit=-3.3)
    reading = read([*three, replace(last, on_right=0.4), pip])
    assert reading.faces == ("TH",)
    assert reading.sure


@pytest.mark.parametrize(("apart", "sure"), [(2, False), (15, True)])
def test_one_corner_of_a_copy_too_many_is_sure_only_when_clearly_apart(apart, sure):
    fan = [corners(face, at=(x, 0))[0] for face, x in (("8D", 0), ("QC", 1), ("8D", apart))]
    reading = read(fan)
    assert reading.doubled(1) == ("8D",)
    assert reading.sure == sure


def mistaken(corner, face, chance):
    """The corner, misread as `face` with that chance. Its true face keeps the rest."""
    surely_face = np.where(np.array(CARDS.faces) == face, 1.0, 0.0)
    return replace(corner, chances=corner.chances * (1 - chance) + surely_face * chance)


@pytest.mark.parametrize("misread", [1, 2])
def test_corners_that_a_red_lamp_gives_another_suit_are_not_surely_another_card(misread):
    card = corners("AC", four=True)[: misread + 1]
    lit = [mistaken(corner, "AD", 0.985) for corner in card[:misread]]
    assert not any(read(lit + card[misread:], expect).sure for expect in (None, 2))


def test_a_slightly_doubtful_suit_beside_the_same_rank_in_a_fan_is_sure():
    first = corners("AC")[0]
    second = corners("AC", at=(0.8, 0))[0]
    reading = read([mistaken(first, "AD", 0.985), second], 2)
    assert sorted(reading.faces) == ["AC", "AD"]
    assert reading.sure


@pytest.mark.parametrize("on_right", [0.05, 0.4, 0.6])
@pytest.mark.parametrize("turn", [0, 1, 2.5])
def test_a_card_that_reads_like_the_one_under_it_in_a_fan_is_not_lost(on_right, turn):
    head, foot = corners("7H", turn=turn, width=2.4, length=3.5)
    under = replace(head, spot=head.spot.moved(-1.2, 0))
    head = replace(reading_as(head, **{"7H": 0.8, "unknown": 0.2}), on_right=on_right)
    foot = reading_as(foot, **{"7H": 0.6, "unknown": 0.4})
    assert not read([under, head, foot]).sure
    assert len(read([under, head, foot], 2).pieces) == 2


def reading_as(corner, **chances):
    """The corner, read as other labels. `unknown` is the unknown letter, of hearts."""
    row = np.full(len(CARDS.faces), 1e-7)
    for label, chance in chances.items():
        row[CARDS.faces.index("?H" if label == "unknown" else label)] = chance
    return replace(corner, chances=row)


@pytest.mark.parametrize("chances", [{"unknown": 1}, {"9H": 0.8, "8H": 0.2}])
@pytest.mark.parametrize(("turn", "squash"), [(0, 1), (0.7, 0.7), (2, 0.7)])
def test_a_half_covered_letter_at_a_cards_own_corner_is_no_other_card(chances, turn, squash):
    *three, covered = corners("6H", four=True, turn=turn, squash=squash)
    sightings = [*three, reading_as(covered, **chances)]
    assert read(sightings).faces == ("6H",)
    assert read(sightings, 1).sure
    assert not read(sightings, 2).sure


@pytest.mark.parametrize("turn", [0.5, 1, 2.2])
def test_two_misread_corners_across_a_steeply_seen_card_are_no_other_card(turn):
    head, right_head, foot, right_foot = corners("8H", four=True, turn=turn, squash=0.45)
    misread = [reading_as(each, **{"5H": 0.7, "3H": 0.3}) for each in (right_head, right_foot)]
    assert read([head, foot, *misread]).faces == ("8H",)
    assert not read([head, foot, *misread], 2).sure


@pytest.mark.parametrize("chances", [{"unknown": 1}, {"9H": 0.4, "2H": 0.35, "8H": 0.25}])
def test_an_illegible_index_on_a_skewed_card_is_left_to_the_count(chances):
    places = [(409, 334, 27, 0.7), (377, 571, 39, -2.6), (342, 426, 33, -2.5)]
    head, foot, third = (replace(corners("8H")[0], spot=Spot(*place)) for place in places)
    covered = replace(reading_as(third, **chances), on_right=0.4)
    assert read([head, foot, covered], 1).sure
    assert len(read([head, foot, covered], 2).pieces) == 2
    assert not read([head, foot, covered]).sure


def test_a_misread_third_corner_is_not_made_a_sure_card_by_the_deck_or_the_count():
    head, right_head, foot, _ = corners("8H", four=True)
    misread = reading_as(right_head, **{"3H": 0.9, "5H": 0.1})
    assert sorted(read([head, foot, misread, *corners("5H", at=(20, 0))]).faces) == ["5H", "8H"]
    faint = replace(reading_as(right_head, **{"3H": 1}), logit=3)
    assert read([head, foot, faint], 1).sure
    assert not read([head, foot, faint], 2).sure


def test_a_clear_index_at_a_cards_corner_is_not_forgotten():
    *three, _ = corners("6H", four=True)
    other = corners("9C", four=True)[-1]
    assert sorted(read([*three, other]).faces) == ["6H", "9C"]


@pytest.mark.parametrize(
    ("card", "neighbour"),
    [
        pytest.param(corners("6H"), corners("9C", at=(3, -1.2))[0], id="tucked under"),
        pytest.param(
            corners("6H", turn=math.pi / 2, squash=0.7),
            corners("9C", at=(0, 2.66), turn=math.pi / 2, squash=0.7)[0],
            id="next in a row",
        ),
        pytest.param(
            corners("6H", four=True)[:3],
            corners("9C", four=True, at=(0, -1.3))[1],
            id="next in a column",
        ),
    ],
)
def test_a_neighbours_unclear_index_is_not_taken_for_a_cards_own(card, neighbour):
    sightings = [*card, reading_as(neighbour, **{"9C": 0.97, "9S": 0.03})]
    assert sorted(read(sightings).faces) == ["6H", "9C"]


def test_other_cards_show_that_two_indices_are_too_close_to_be_one_cards():
    four = corners("4H")[0]
    king = replace(corners("KH", at=(1.15, 0))[0], on_right=0.95)
    fan = [four, reading_as(king, KH=0.992, unknown=0.008)]
    assert not read(fan).sure
    assert read([*fan, *corners("6C", at=(10, 0))]).sure


@pytest.mark.parametrize("degrees", range(70, 111, 10))
def test_a_card_that_lies_crosswise_at_a_slant_gives_no_width(degrees):
    turn = math.radians(degrees)
    left, right, *_ = corners("AC", four=True, turn=turn, squash=0.6)
    crosswise = corners("6H", four=True, at=(15, 0), turn=turn + math.pi / 2, squash=0.6)
    assert not read([mistaken(left, "AD", 0.993), right, *crosswise]).sure


def test_an_illegible_corner_is_no_card_though_it_is_surer_than_its_own_card():
    head, third, foot, _ = corners("8H", four=True)
    card = [mistaken(corner, "3H", 0.05) for corner in (head, foot)]
    assert read([*card, reading_as(third, **{"?C": 1})], 1).faces == ("8H",)


def test_an_unknown_letter_that_could_be_a_cards_other_end_is_left_to_the_count():
    head, foot = corners("6H")
    sightings = [head, reading_as(foot, unknown=1)]
    assert read(sightings, 1).faces == ("6H",)
    assert len(read(sightings, 2).pieces) == 2
    assert not read(sightings, 2).sure
    assert not read(sightings).sure


def test_a_second_copy_does_not_pass_for_a_letter_of_another_alphabet():
    english = [*corners("AH"), *corners("QS", at=(10, 0))]
    second = reading_as(corners("AH", at=(0, 15))[0], AH=0.94, RH=0.06)
    assert sorted(read([*english, second]).faces) == ["AH", "AH", "QS"]


def test_a_skewed_cards_fourth_corner_joins_the_other_three():
    places = [
        (190, 499, 31, -0.15),
        (274, 585, 38, 2.9),
        (205, 633, 43, 2.99),
        (247, 438, 30, -0.19),
    ]
    template = corners("AC")[0]
    sightings = [
        replace(template, spot=Spot(*place), on_right=on_right)
        for place, on_right in zip(places, (0, 0, 1, 0.84), strict=True)
    ]
    reading = read(sightings)
    assert reading.faces == ("AC",)
    assert reading.sure


def test_a_washed_out_card_is_sure_only_with_its_count_since_others_may_have_vanished():
    pale = [replace(corner, paleness=0.6) for corner in corners("8D")]
    assert not read(pale).sure
    assert read(pale, 1).sure
    assert not read([pale[0], corners("8D")[1]]).sure


def test_the_paler_an_index_the_less_sure_its_label():
    index = corners("5H")[0]
    doubted = [doubt_if_pale(replace(index, paleness=paleness)) for paleness in (0, 0.3, 0.6)]
    dark, faded, pale = (each.chances.max() for each in doubted)
    assert index.chances.max() == dark > faded > pale
    assert {each.chances.argmax() for each in doubted} == {index.chances.argmax()}


def test_pale_ink_does_not_bring_in_labels_that_it_looks_nothing_like():
    chances = np.full(len(CARDS.faces), 1e-6)
    chances[CARDS.faces.index("5H")] = 1
    pale = replace(corners("5H")[0], chances=chances, paleness=0.75)
    assert read([doubt_if_pale(pale)], 1).sure
    assert not read([doubt_if_pale(mistaken(pale, "6H", 0.002))], 1).sure


def test_doubt_of_a_pale_suit_leaves_room_for_doubt_of_the_letter():
    chances = {"5H": 0.993, "5D": 0.0025, "5?": 0.0023, "6H": 0.002}
    pale = doubt_if_pale(replace(reading_as(corners("5H")[0], **chances), paleness=0.75))
    assert not read([pale, *corners("5D", at=(20, 0)), *corners("9H", at=(0, 20))], 3).sure


def test_a_faint_index_is_likelier_a_card_if_the_light_has_faded_it():
    faint = replace(corners("5H")[0], logit=-1)
    assert read([faint]).faces == ()
    assert read([replace(faint, paleness=0.7)]).faces == ("5H",)
    assert not read([replace(faint, paleness=0.7, logit=1.5)], 1).sure


def test_paleness_does_not_add_up_to_make_two_faint_corners_sure():
    faint = [replace(corner, logit=-0.5, paleness=0.7) for corner in corners("5H")]
    assert not read(faint, 1).sure


def test_doubt_of_pale_ink_outlives_rivals_that_lie_on_the_table():
    chances = {"5H": 0.994, "3H": 0.0021, "8H": 0.002, "6H": 0.0019}
    pale = doubt_if_pale(replace(reading_as(corners("5H")[0], **chances), paleness=0.55))
    assert not read([pale, *corners("3H", at=(20, 0)), *corners("8H", at=(0, 20))], 3).sure


@pytest.mark.parametrize(("logit", "is_forgotten"), [(7, True), (12, False)])
def test_an_unmistakable_index_of_an_odd_size_still_leaves_a_doubt(logit, is_forgotten):
    usual = [*corners("2C"), *corners("7D", at=(6, 0))]
    head, _ = corners("6H", at=(20, 20))
    huge = replace(head, spot=head.spot.moved(0, 0, log_zoom=1.8), logit=logit)
    sightings = best([*usual, huge])
    assert read(sightings).sure == is_forgotten
    assert ("6H" in read(sightings, 3).faces) != is_forgotten
