"""Dominoes and chips are drawn where their decoys say, so that training refuses the right thing."""

import numpy as np
import pytest

from vision.render.lookalikes import add_chips, add_dice_chips, add_dominoes
from vision.render.paint import filled

SIDE = 448
UNIT = 30
# No domino or chip has this colour. A shadow only darkens it, and leaves its green at nothing.
MAGENTA = (255, 0, 255)


def is_table(pixels):
    is_black = pixels[..., 0] == 0  # As a pip may be.
    return (pixels[..., 1] == 0) & (pixels[..., 0] == pixels[..., 2]) & ~is_black


@pytest.mark.parametrize("add", [add_dominoes, add_chips, add_dice_chips])
@pytest.mark.parametrize("slant", [0, 1.05])
def test_every_decoy_lies_on_something_that_was_drawn(add, slant):
    checked = 0
    for seed in range(10):
        canvas = filled(SIDE, SIDE, MAGENTA)
        for decoy in add(np.random.default_rng(seed), canvas, UNIT, slant):
            if 0 <= decoy.x < SIDE and 0 <= decoy.y < SIDE:
                assert not is_table(canvas[int(decoy.y), int(decoy.x)])
                checked += 1
        assert is_table(canvas).mean() > 0.25
    assert checked > 20


def test_a_dominos_halves_are_one_width_apart_and_about_as_large_as_a_die():
    halves = add_dominoes(np.random.default_rng(1), filled(SIDE, SIDE, MAGENTA), UNIT, slant=0)
    assert halves
    for first, second in zip(halves[::2], halves[1::2], strict=True):
        assert first.distance(second) == pytest.approx(first.size)
        assert 0.9 * UNIT <= first.size <= 1.3 * UNIT
