"""What a printed letter means beside the other cards. The labels are given exactly."""

import numpy as np
import pytest

from engine.pieces import DECK
from vision.cards.alphabets import ALPHABETS, DE, LABELS, TE, label_of, with_partial_readings
from vision.cards.copies import merge_corners
from vision.classifier import Sighting
from vision.counting import choose_pieces
from vision.geometry import Spot
from vision.kinds import CARDS


def read(*cards, decks=1, logit=12):
    """The reading of cards that lie far apart. Each is a label, or the chances of several."""
    sightings = []
    for place, card in enumerate(cards):
        chances = {card: 1} if isinstance(card, str) else card
        row = np.array([chances.get(label, 1e-8) for label in LABELS])
        spot = Spot(50 + place * 400, 50, 20)
        sightings.append(Sighting(spot, logit, row / row.sum(), np.empty(0)))
    return choose_pieces(CARDS, merge_corners(sightings, decks, (100, 30_000)), len(cards))


def test_a_foreign_copy_of_a_card_is_not_surely_its_unlikely_second_reading():
    assert not read("KH", {"RH": 0.9, "AH": 0.1}).sure


@pytest.mark.parametrize("name", ALPHABETS)
def test_a_whole_deck_of_each_alphabet_reads_as_its_english_faces(name):
    reading = read(*(label_of(face, ALPHABETS[name]) for face in DECK))
    assert reading.faces == DECK
    assert reading.sure


@pytest.mark.parametrize(
    ("letter", "rank"),
    [
        *[(letter, "A") for letter in ("1", "E", "Es", TE)],
        *[(letter, "K") for letter in "RH"],
        *[(letter, "Q") for letter in ("D", DE)],
        *[(letter, "J") for letter in ("B", "Kn", "W")],
    ],
)
def test_a_letter_with_one_meaning_needs_no_other_card(letter, rank):
    reading = read(letter + "S")
    assert reading.faces == (rank + "S",)
    assert reading.pieces[0].letter == letter
    assert reading.sure


@pytest.mark.parametrize(
    ("beside", "face"), [("RH", "JS"), ("DH", "JS"), ("HH", "QS"), ("BH", "QS")]
)
def test_a_v_takes_its_meaning_from_the_letter_beside_it(beside, face):
    reading = read("VS", "7C", beside)
    assert reading.faces[0] == face
    assert reading.sure


@pytest.mark.parametrize(
    "beside", [(), ("7C", "AH"), ("1H",), ("VH",), ("KH",), ("RH", "HC"), ({"BH": 0.7, "8H": 0.3},)]
)
def test_a_v_that_nothing_settles_is_a_question_between_jack_and_queen(beside):
    v = read("VS", *beside).pieces[0]
    assert set(v.plausible) == {"JS", "QS"}
    assert v.letter == "V"


def test_an_unknown_letter_may_be_any_rank_of_its_suit():
    piece = read("?H", "KS", "QS", "JS").pieces[0]
    assert set(piece.plausible) == {face for face in DECK if face[1] == "H"}
    assert piece.letter == "?"


def test_an_unknown_suit_may_be_any_suit_of_its_rank():
    assert set(read("9?").pieces[0].plausible) == {"9C", "9D", "9H", "9S"}


def test_two_unknown_letters_of_one_suit_are_two_cards():
    assert all(piece.surely_there for piece in read("?H", "?H").pieces)


def test_an_english_deck_settles_an_8_that_is_a_little_like_a_b():
    eight = {"8S": 0.95, "BS": 0.05}
    assert read(eight, "QH").sure
    assert not read(eight, "DH").sure


def test_a_clear_letter_stands_among_another_alphabets():
    assert read("DS", "QH", "JH", "JC").faces == ("QS", "QH", "JH", "JC")


@pytest.mark.parametrize("clash", [("TH", "TH"), ("QH", "DC"), ("?H", "5C"), ("4?", "5C")])
def test_cards_that_no_deck_holds_lower_the_trust_in_the_rest(clash):
    nearly_clear = {"3S": 0.99, "3C": 0.01}
    assert read(nearly_clear, "TH", "5C").pieces[0].clear
    beside_clash = read(nearly_clear, *clash).pieces[0]
    assert beside_clash.face == "3S"
    assert not beside_clash.clear


def test_two_decks_hold_two_of_a_card():
    assert read({"3S": 0.99, "3C": 0.01}, "TH", "TH", decks=2).sure


def test_a_table_full_of_one_letter_still_gives_numbers():
    assert read(*["QS"] * 150, decks=150).sure


@pytest.mark.parametrize(
    ("cards", "in_place"),
    [("5S 7D 2?", False), ("5H 7H 2?", True), ("JS QD ?H", False), ("5S DD ?H", True)],
)
def test_what_the_rest_of_the_deck_does_not_print_is_likelier_to_be_clutter(cards, in_place):
    usual, _, odd = read(*cards.split(), logit=6).pieces
    assert (odd.presence == pytest.approx(usual.presence, abs=0.001)) is in_place


def test_a_half_covered_index_counts_towards_every_label_that_it_could_be():
    chances = {"KS": 0.1, "?S": 0.2, "K?": 0.3, "JK": 0.4}
    row = np.array([chances.get(label, 0) for label in LABELS])
    totals = dict(zip(LABELS, with_partial_readings(row), strict=True))
    expected = {"KS": 0.6, "QS": 0.2, "KH": 0.3, "QH": 0, "?S": 0.2, "??": 0, "JK": 0.4}
    assert {label: totals[label] for label in expected} == pytest.approx(expected)


def test_an_odd_club_is_a_club_if_the_deck_has_clubs():
    odd_club = {"4C": 0.9, "4?": 0.1}
    assert read(odd_club, "9C", "KH").sure
    assert not read(odd_club, "9S", "KH").sure
    assert not read(odd_club, "9C").sure


def test_a_plainly_unknown_suit_is_a_question_beside_any_cards():
    assert not read({"4C": 0.2, "4?": 0.8}, "9C", "KH", "2S", "3D").sure


@pytest.mark.parametrize("rival", ["?D", "ED", "KnD"])
def test_a_letter_whose_ranks_are_all_on_the_table_is_no_rival(rival):
    diamonds = [rank + "D" for rank in "23456789TJQA"]
    half_covered = {"KD": 0.55, rival: 0.45}
    assert read(*diamonds, half_covered).sure
    assert not read(*(face.replace("D", "S") for face in diamonds), half_covered).sure


def test_an_unknown_letter_is_a_question_even_if_one_rank_alone_is_left():
    reading = read(*(rank + "D" for rank in "23456789TJQA"), "?D")
    assert reading.pieces[-1].has_unknown_rank
    assert read("4C", "4D", "4H", "4?").pieces[-1].has_unknown_suit


def test_a_v_is_not_settled_by_a_queen_from_another_alphabet():
    assert not read("QH", "VH").sure
    assert not read("QH", "QH", "VH", decks=2).sure


def test_two_letters_for_one_card_lower_the_trust_in_the_rest():
    slightly_doubtful = {"7C": 0.995, "2C": 0.005}
    assert read("AS", "1H", slightly_doubtful).sure
    assert not read("AS", "1S", slightly_doubtful).sure


def test_a_joker_among_unknown_suits_may_be_one_of_their_pips():
    assert read("7H", "JK").pieces[-1].clear
    assert not read("7?", "JK").pieces[-1].clear
