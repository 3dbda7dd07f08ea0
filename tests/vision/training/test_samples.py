"""The samples that the close-up nets learn from are labelled as they look."""

from dataclasses import replace

import numpy as np

from tools.accuracy.phone import card_table
from vision.render.lookalikes import add_dominoes
from vision.render.scene import Materials
from vision.render.table import RenderedTable
from vision.training.false_dice import FalseDice
from vision.training.reprinting import reprint_some_signs


def test_a_reprinted_sign_is_labelled_unknown_only_where_the_picture_changed():
    table = card_table(4, 0, Materials())
    table.span_mm = 400
    scene = table.cards([["5S", "9D", "4C", "7H", "2S"]], gap_mm=40)
    reprinted = replace(scene, picture=scene.picture.copy())
    marks = reprint_some_signs(np.random.default_rng(1), Materials(), reprinted)
    changed = (reprinted.picture != scene.picture).any(axis=2)

    odd = [(old, new) for old, new in zip(scene.marks, marks, strict=True) if old != new]
    assert odd
    for old, new in odd:
        assert new.face == old.face[0] + "?"
        sign_x, sign_y = map(round, old.spot.point(0, 0.3))
        letter_x, letter_y = map(round, old.spot.point(0, -0.3))
        assert changed[sign_y - 4 : sign_y + 4, sign_x - 4 : sign_x + 4].any()
        assert not changed[letter_y, letter_x]


def test_false_dice_lie_on_dominoes_and_never_on_dice():
    table = RenderedTable(np.random.default_rng(2), width=800, harshness=0)
    table.span_mm = 400
    scene = table.dice_beside(add_dominoes, "123456")
    false_dice = FalseDice()(scene).decoys
    assert scene.marks
    assert false_dice
    for spot in false_dice:
        assert min(spot.distance(half) / half.size for half in scene.decoys) < 0.7
        assert min(spot.distance(die.spot) / die.spot.size for die in scene.marks) > 0.7
