"""A sign that only resembles a suit's is a question."""

from dataclasses import replace

import numpy as np
import pytest

from tests.vision.cards.test_copies import corners, read, reading_as
from vision.cards.unknown_suits import with_odd_suit_logits
from vision.geometry import Pyramid
from vision.render.cards import Placed, draw_cards
from vision.render.deck import Deck, Index
from vision.render.scene import Materials
from vision.render.strange_signs import likeness_to_a_suit, strange_sign
from vision.render.suits import drawn_suits, mask_of, mirrored
from vision.render.surfaces import felt

BLANK = Pyramid(np.zeros((100, 100, 3), np.uint8))
TRIANGLE = mask_of(np.array([(0, -1), (1, 1), (-1, 1)]))
CUP = mask_of(mirrored(np.array([(1, -1), (0.9, -0.2), (0.15, 0.3), (0.15, 0.85), (0.5, 1)])))
UPRIGHT = mirrored(np.array([(0.3, -1), (0.3, 1)]))
CROSS = mask_of(UPRIGHT, UPRIGHT[:, ::-1])


def hearts(*suspicions):
    """The corners of one 5 of hearts, each with this chance of an unknown suit."""
    return [
        reading_as(corner, **{"5H": 1 - chance, "5?": chance})
        for corner, chance in zip(corners("5H"), suspicions, strict=True)
    ]


def net_that_answers(logit):
    return lambda crops: [np.full(len(crops), float(logit))]


@pytest.mark.parametrize(("logit", "sure"), [(6, False), (0.5, True), (-6, True)])
def test_a_card_is_asked_about_if_the_net_finds_its_sign_odd(logit, sure):
    reading = read(with_odd_suit_logits(hearts(0.001, 0.002), BLANK, net_that_answers(logit)), 1)
    assert reading.faces == ("5H",)
    assert reading.sure == sure
    assert reading.pieces[0].has_unknown_suit != sure


def test_a_plain_sign_is_not_shown_to_the_net():
    indices = with_odd_suit_logits(hearts(0.00001, 0.001), BLANK, net_that_answers(6))
    assert [index.odd_suit_logit for index in indices] == [0, 6]


def test_a_smudge_at_one_corner_is_outweighed_by_the_other():
    head, foot = hearts(0.002, 0.001)
    assert read([replace(head, odd_suit_logit=6), replace(foot, odd_suit_logit=-5)], 1).sure


def test_no_strange_sign_is_as_like_a_suit_as_a_suits_own_is():
    rng = np.random.default_rng(7)
    usual = [sign for _ in range(10) for sign in drawn_suits(rng).values()]
    strange = [strange_sign(rng) for _ in range(40)]
    assert max(map(likeness_to_a_suit, strange)) < min(map(likeness_to_a_suit, usual))


@pytest.mark.parametrize(
    ("face", "sign"),
    [("7S", TRIANGLE), ("7H", CUP), ("7C", CROSS)],
    ids=["triangle", "cup", "cross"],
)
def test_the_shipped_nets_ask_about_a_sign_that_resembles_a_suit(readers, face, sign):
    def reading_of(index):
        rng = np.random.default_rng(3)
        mat = felt(rng, 720, 1280)
        card = Deck(rng, Materials()).print(face, index)
        draw_cards(rng, mat, [Placed(card, np.array([640.0, 360]), 0.1, 1.2)])
        return readers["cards"].read(mat, 1)

    assert reading_of(Index(face)).sure
    assert not reading_of(Index(face, sign=sign)).sure
