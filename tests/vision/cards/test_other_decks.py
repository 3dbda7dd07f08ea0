"""The shipped nets on drawn cards whose indices are not English."""

import pytest

from tools.accuracy.phone import card_table, printer
from vision.cards.alphabets import ALPHABETS
from vision.render.scene import Materials

COURT = ["AS", "KH", "QD", "JC", "7S"]


def photo_of(hand, alphabet, seed):
    table = card_table(seed, harshness=0.2, materials=Materials())
    table.span_mm = 400
    table.print_card = printer(table, alphabet)
    return table.cards([hand], gap_mm=30).picture


@pytest.mark.parametrize(("seed", "name"), list(enumerate(ALPHABETS)))
def test_each_alphabets_letters_read_as_english_faces(readers, seed, name):
    reading = readers["cards"].read(photo_of(COURT, ALPHABETS[name], seed), len(COURT))
    assert sorted(reading.faces) == sorted(COURT)


def test_a_v_beside_numbers_alone_is_a_question(readers):
    reading = readers["cards"].read(photo_of(["JH", "7S", "9D"], ALPHABETS["french"], 1), 3)
    (lettered,) = (piece for piece in reading.pieces if piece.letter == "V")
    assert set(lettered.plausible) == {"JH", "QH"}
    assert not reading.sure
