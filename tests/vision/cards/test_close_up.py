"""A letter or a sign that only resembles a known one is a question."""

from dataclasses import replace

import numpy as np
import pytest

from tests.vision.cards.test_copies import corners, read, reading_as
from vision.cards.alphabets import LETTERS, SIGNS, UNKNOWN
from vision.cards.close_up import CLOSE_CROP_SHAPE, CLOSE_CROP_SIZE, with_oddness
from vision.geometry import Pyramid, cut_out
from vision.nets import load_nets
from vision.render.cards import Placed, draw_cards
from vision.render.deck import Deck, Index
from vision.render.lettering import drawn_lettering
from vision.render.scene import Materials
from vision.render.strange_letters import near_miss
from vision.render.strange_signs import likeness_to_a_suit, strange_sign
from vision.render.suits import drawn_suits, mask_of, mirrored
from vision.render.surfaces import felt

PLAIN = -6
BLANK = Pyramid(np.zeros((100, 100, 3), np.uint8))
TRIANGLE = mask_of(np.array([(0, -1), (1, 1), (-1, 1)]))
CUP = mask_of(mirrored(np.array([(1, -1), (0.9, -0.2), (0.15, 0.3), (0.15, 0.85), (0.5, 1)])))
UPRIGHT = mirrored(np.array([(0.3, -1), (0.3, 1)]))
CROSS = mask_of(UPRIGHT, UPRIGHT[:, ::-1])
MAPLE_BLADE = [(0, -1), (0.25, -0.7), (0.45, -0.7), (0.48, -0.35), (1, -0.35), (0.9, 0)]
MAPLE_BASE = [(1, 0.15), (0.6, 0.45), (0.6, 0.6), (0.12, 0.58), (0.12, 1)]
MAPLE_LEAF = mask_of(mirrored(np.array(MAPLE_BLADE + MAPLE_BASE)))
DOME = [(0, -1), (0.45, -0.88), (0.8, -0.55), (1, 0.1), (0.1, 0.1), (0.1, 1)]
UMBRELLA = mask_of(mirrored(np.array(DOME)))


def suspect(face, *suspicions):
    """The corners of one card, each with this chance of an unknown suit."""
    return [
        reading_as(corner, **{face: 1 - chance, face[0] + UNKNOWN: chance, "unknown": 1e-6})
        for corner, chance in zip(corners(face), suspicions, strict=True)
    ]


def net_that_answers(letter=PLAIN, sign=PLAIN):
    """It gives the unknown letter and sign these logits, and all the known ones 0."""

    def net(crops):
        letters = np.where(np.array(LETTERS) == UNKNOWN, float(letter), 0)
        signs = np.where(np.array(SIGNS) == UNKNOWN, float(sign), 0)
        return [np.tile(letters, (len(crops), 1)), np.tile(signs, (len(crops), 1))]

    return net


@pytest.mark.parametrize(("logit", "sure"), [(6, False), (0.5, True), (PLAIN, True)])
def test_a_card_is_asked_about_if_the_net_finds_its_sign_odd(logit, sure):
    indices = with_oddness(suspect("5H", 0.001, 0.002), BLANK, net_that_answers(sign=logit))
    reading = read(indices, 1)
    assert reading.faces == ("5H",)
    assert reading.sure == sure
    assert reading.pieces[0].has_unknown_suit != sure
    assert not reading.pieces[0].has_unknown_rank


@pytest.mark.parametrize(("logit", "sure"), [(6, False), (0.5, True), (PLAIN, True)])
def test_a_card_is_asked_about_if_the_net_finds_its_letter_odd(logit, sure):
    indices = with_oddness(suspect("KH", 0.001, 0.002), BLANK, net_that_answers(letter=logit))
    reading = read(indices, 1)
    assert reading.faces == ("KH",)
    assert reading.sure == sure
    assert not reading.pieces[0].has_unknown_suit


@pytest.mark.parametrize(
    ("letter_logit", "court_logit", "sure"),
    [(0.5, 0.3, False), (0.5, -5, True), (PLAIN, 0.3, True)],
)
def test_a_slightly_odd_eight_is_sure_only_beside_pips(letter_logit, court_logit, sure):
    head, _ = suspect("8H", 0.001, 0.001)
    index = replace(head, odd_letter_logit=letter_logit, court_logit=court_logit)
    assert read([index], 1).sure == sure


def test_a_plain_index_is_not_shown_to_the_net():
    indices = with_oddness(suspect("5H", 0.00001, 0.001), BLANK, net_that_answers(sign=6))
    assert [index.odd_suit_logit for index in indices] == [0, 6]


def test_of_many_suspects_only_the_most_suspect_are_shown():
    many = [suspect("5H", number / 1000, 0)[0] for number in range(1, 31)]
    asked = [bool(index.odd_suit_logit) for index in with_oddness(many, BLANK, net_that_answers())]
    assert asked == [False] * 20 + [True] * 10


def test_a_smudge_at_one_corner_is_outweighed_by_the_other():
    head, foot = suspect("5H", 0.002, 0.001)
    assert read([replace(head, odd_suit_logit=6), replace(foot, odd_suit_logit=-5)], 1).sure


@pytest.mark.parametrize(("logit", "sure"), [(3, True), (8, False)])
def test_a_plain_corner_vouches_for_one_that_is_only_a_little_odd(logit, sure):
    head, foot = suspect("5H", 0.002, 0.00001)
    assert read([replace(head, odd_letter_logit=logit), foot], 1).sure == sure


def test_strange_signs_are_less_like_a_suit_than_a_suits_own_are():
    rng = np.random.default_rng(7)
    usual = [sign for _ in range(10) for sign in drawn_suits(rng).values()]
    strange = [strange_sign(rng) for _ in range(40)]
    assert max(map(likeness_to_a_suit, strange)) < min(map(likeness_to_a_suit, usual))


def lone_card(face, index):
    rng = np.random.default_rng(3)
    mat = felt(rng, 720, 1280)
    card = Deck(rng, Materials()).print(face, index)
    draw_cards(rng, mat, [Placed(card, np.array([640.0, 360]), 0.1, 1.2)])
    return mat


@pytest.mark.parametrize(
    ("face", "sign"),
    [("7S", TRIANGLE), ("7H", CUP), ("7C", CROSS), ("7C", MAPLE_LEAF), ("7S", UMBRELLA)],
    ids=["triangle", "cup", "cross", "maple leaf", "umbrella"],
)
def test_the_shipped_nets_ask_about_a_sign_that_resembles_a_suit(readers, face, sign):
    assert readers["cards"].read(lone_card(face, Index(face)), 1).sure
    assert not readers["cards"].read(lone_card(face, Index(face, sign=sign)), 1).sure


def test_the_shipped_net_finds_near_misses_odd_and_known_letters_plain():
    rng = np.random.default_rng(5)
    letters = drawn_lettering(rng, foreign=True)
    known = [letters[letter] for letter in LETTERS if letter != UNKNOWN]
    deck = Deck(rng, Materials())
    net = load_nets("cards", threads=1).close_up

    def is_odd(mask):
        card = deck.print("KS", Index("KS", mask))
        crop = cut_out(card.picture, card.marks[0].spot, CLOSE_CROP_SHAPE, CLOSE_CROP_SIZE)
        return LETTERS[net(crop[None])[0].argmax()] == UNKNOWN

    assert sum(is_odd(near_miss(rng, known)) for _ in range(20)) >= 16
    assert not any(is_odd(letters[rank]) for rank in "23456789JQKA")


@pytest.mark.parametrize("seed", range(5))
def test_an_unknown_rank_of_two_letters_is_printed_as_wide_as_a_known_one(seed):
    def card_with(letter):
        deck = Deck(np.random.default_rng(seed), Materials(foreign=True))
        return deck.print("JS", Index(letter + "S", deck.letters["Kn"])).picture

    assert np.array_equal(card_with(UNKNOWN), card_with("Kn"))
