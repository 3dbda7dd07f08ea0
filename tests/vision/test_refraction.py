"""Clear dice are drawn as light really passes through them."""

import math

import numpy as np
import pytest

from vision.render.die_styles import DieStyle
from vision.render.refraction import seen_through

CLEAR = DieStyle((0, 0, 200), (255, 255, 255), clarity=1)
SIX_ON_TOP = 2, 3, 6


def look(x, degrees):
    """Into the top face at `x`: the light that comes back, and where the ray met the table."""
    met = []

    def black_table(points):
        met.extend(points.tolist())
        return np.zeros(points.shape)

    ray = np.array([math.sin(math.radians(degrees)), 0, -math.cos(math.radians(degrees))])
    point = np.array([[x, 0, 1.0]])
    up = np.array([[0, 0, 1.0]])
    rng = np.random.default_rng(0)
    return seen_through(rng, CLEAR, SIX_ON_TOP, point, up, ray, 0.01, black_table)[0], met


def test_the_one_pip_underneath_shows_through_a_six():
    assert look(0, 0)[0].min() > 100
    assert look(0.5, 0)[0].max() == 0


def test_a_slanted_ray_bends_by_snells_law():
    bent = math.asin(math.sin(math.radians(30)) / 1.49)
    assert look(0, 30)[1] == [pytest.approx([2 * math.tan(bent), 0, -1], abs=1e-3)]


def test_a_ray_from_above_is_mirrored_by_a_side_and_never_leaves_through_it():
    _, [straight] = look(0, 30)
    _, [mirrored] = look(0.9, 30)
    assert mirrored == pytest.approx([2 - 0.9 - straight[0], 0, -1], abs=1e-3)
