"""Makes solid signs that are none of the four suits, such as cups, bells, crosses and flowers."""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from vision.geometry import Array
from vision.render.paint import pick, rotation
from vision.render.suits import drawn_suits, lobed_spade, mask_of, mirrored, reshaped

_SIDE = 32
_SUITS_COMPARED = 30
_STALKED_SHARE = 0.24
# A shape that correlates better than this with a suit's sign is that sign, badly printed.
_MAX_LIKENESS = 0.84


def strange_sign(rng: Generator, emblems: Sequence[Array] = ()) -> Array:
    """The mask of a sign that is no suit's. Some are made from the `emblems`."""
    if rng.random() < _STALKED_SHARE:
        # Only details tell these from a club or a spade, so no likeness counts.
        return reshaped(rng, pick(rng, (_leaf, _leaf, _leaf, _dome))(rng))
    while True:
        if emblems and rng.random() < 0.35:
            sign = _thickened(rng, pick(rng, emblems))
        else:
            sign = pick(rng, (_turned, _turned, _polygon, _flower, _cross))(rng)
        if rng.random() < 0.5:
            sign = reshaped(rng, sign)
        if sign.size and likeness_to_a_suit(sign) < _MAX_LIKENESS:
            return sign


def likeness_to_a_suit(sign: Array) -> float:
    """The mask's correlation with the suit sign that it is most like."""
    return float((_suit_patterns() @ _pattern(sign)).max())


def _turned(rng: Generator) -> Array:
    """A shape as a lathe would turn it: a cup, a bell, an acorn or a shield."""
    knots = int(rng.integers(2, 7))
    heights = np.concatenate([[-1], np.sort(rng.uniform(-1, 1, knots - 2)), [1]])
    widths = rng.uniform(0.05, 1, knots)
    return mask_of(mirrored(np.column_stack([widths / widths.max(), heights])))


def _polygon(rng: Generator) -> Array:
    sides = pick(rng, (3, 3, 4, 5, 6, 40))
    turns = (np.arange(sides) + pick(rng, (0, 0.5))) * 2 * np.pi / sides
    return mask_of(np.column_stack([np.sin(turns), -np.cos(turns)]))


def _flower(rng: Generator) -> Array:
    """A flower, a star or a wheel of four or more petals."""
    petals = int(rng.integers(4, 9))
    turns = np.linspace(0, 2 * np.pi, 200)
    wave = np.abs(np.sin(turns * petals / 2 + pick(rng, (0, np.pi / 2))))
    radii = 1 - rng.uniform(0.25, 0.7) * wave ** pick(rng, (0.6, 1, 3, 6))
    return mask_of(np.column_stack([np.sin(turns), -np.cos(turns)]) * radii[:, None])


def _leaf(rng: Generator) -> Array:
    """A leaf or a plume of five or more pointed lobes, on a stalk."""
    points = int(rng.integers(3, 8))
    turns = np.linspace(0, rng.uniform(1.7, 2.4), 2 * points)
    notch = rng.uniform(0.45, 0.8)
    radii = np.tile([1, notch], points) * rng.uniform(0.8, 1, 2 * points)
    if rng.random() < 0.5:  # Three broad lobes with teeth, as a maple's.
        radii *= 1 - rng.uniform(0.1, 0.25) * np.sin(turns * np.pi / rng.uniform(1.1, 1.4)) ** 2
    stalk = rng.uniform(0.05, 0.14)
    blade = np.column_stack([np.sin(turns), -np.cos(turns)]) * radii[:, None]
    base = blade[-1, 1] + rng.uniform(0, 0.3)
    foot = base + rng.uniform(0.15, 0.55)
    outline = np.vstack([blade, (stalk, base), (stalk, foot)])
    return mask_of(mirrored(outline / max(foot, 1)))


def _dome(rng: Generator) -> Array:
    """A mushroom or an umbrella: a cap that is widest at its rim, on a straight stalk."""
    turns = np.linspace(0, np.pi / 2, 16)
    rim = rng.uniform(-0.15, 0.35)
    cap = np.column_stack([np.sin(turns), rim - (1 + rim) * np.cos(turns)])
    stalk = rng.uniform(0.06, 0.3)
    return mask_of(mirrored(np.vstack([cap, (stalk, rim), (stalk, 1)])))


def _cross(rng: Generator) -> Array:
    root = rng.uniform(0.12, 0.42)
    tip = root * pick(rng, (1, 1, rng.uniform(1, 2)))
    arm = mirrored(np.array([(root, 0), (tip, 1)]))
    start = pick(rng, (0, 0, np.pi / 4))
    return mask_of(*(arm @ rotation(start + quarter * np.pi / 2) for quarter in range(4)))


def _thickened(rng: Generator, emblem: Array) -> Array:
    width = int(rng.integers(2, 12))
    return cv2.dilate(np.pad(emblem, width // 2), np.ones((width, width), np.uint8))


def _pattern(mask: Array) -> Array:
    """The mask as a vector with a mean of 0 and a length of 1."""
    small = cv2.resize(mask, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA).ravel()
    centred = small - small.mean()
    return np.asarray(centred / (np.linalg.norm(centred) + 1e-6))


@cache
def _suit_patterns() -> Array:
    rng = np.random.default_rng(0)
    signs = []
    for _ in range(_SUITS_COMPARED):
        signs += [*drawn_suits(rng).values(), lobed_spade(rng)]
    return np.array([_pattern(sign) for sign in signs])
