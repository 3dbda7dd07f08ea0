"""The letters and ornaments that only training prints."""

import cv2
import numpy as np

from engine.pieces import RANKS
from vision.render.lettering import drawn_lettering
from vision.render.strange_letters import strange_letter
from vision.render.suits import engraved


def has_small_second_letter(mask):
    """Whether a gap parts it into a tall letter and a short one that stands on the same line."""
    count, _, boxes, _ = cv2.connectedComponentsWithStats((mask > 127).astype(np.uint8))
    _, top, _, height, _ = boxes[boxes[:, 0].argmax()]
    return count > 2 and top > len(mask) / 6 and top + height > len(mask) - 3


def test_some_strange_letters_are_a_known_one_with_a_small_one_after_it():
    rng = np.random.default_rng(0)
    lettering = drawn_lettering(rng)
    known = [lettering[rank] for rank in RANKS]
    letters = [strange_letter(rng, known, []) for _ in range(100)]
    assert sum(map(has_small_second_letter, letters)) >= 15


def test_an_engraved_sign_keeps_its_border_and_loses_ink_inside():
    sign = np.full((128, 128), 255, np.uint8)
    for seed in range(5):
        ace = engraved(np.random.default_rng(seed), sign)
        assert ace[[0, -1]].all()
        assert 0.1 < ace[16:-16, 16:-16].mean() / 255 < 0.95
