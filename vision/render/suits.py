"""Draws the four suit signs and a joker's star, a little differently for every deck.

An outline is an array of points, with x and y from about -1 to 1 and y downwards.
"""

import cv2
import numpy as np
from numpy.random import Generator

from vision.geometry import Array
from vision.render.paint import noise, pick, rotation, trimmed

_SIDE = 128


def mirrored(right_half: Array) -> Array:
    """The whole outline of a shape that is the same on its left as on its right."""
    return np.vstack([right_half, right_half[::-1] * (-1, 1)])


def mask_of(*outlines: Array) -> Array:
    """The mask of some outlines, filled in."""
    mask = np.zeros((_SIDE, _SIDE), np.uint8)
    for outline in outlines:
        points = ((outline * 0.36 + 0.5) * _SIDE * 16).astype(np.int32)
        cv2.fillPoly(mask, [points], (255,), cv2.LINE_AA, shift=4)
    return trimmed(mask)


def _heart(rng: Generator) -> Array:
    lobe = rng.uniform(0.42, 0.65)
    sweep = np.linspace(np.pi * 1.02, np.pi * 2.15, 20)
    top = np.column_stack([0.5 + 0.5 * np.cos(sweep), lobe - 1 + lobe * np.sin(sweep)])
    along = np.linspace(0, 1, 14)[:, None]
    flank = top[-1] + along * ((0, 1) - top[-1])
    flank[:, 0] += rng.uniform(-0.04, 0.09) * np.sin(along[:, 0] * 2 * np.pi)
    flank[:, 0] += rng.uniform(-0.03, 0.08) * np.sin(along[:, 0] * np.pi)
    return mirrored(np.vstack([top, flank]))


def _stem(rng: Generator) -> Array:
    down = np.linspace(0, 1, 10)
    flare = rng.uniform(0.03, 0.08) + rng.uniform(0.12, 0.42) * down ** rng.uniform(2, 5)
    return mirrored(np.column_stack([flare, down * rng.uniform(0.92, 1.12)]))


def _leaves(rng: Generator, circle: Array) -> list[Array]:
    """The outlines of a club's three leaves and their stalks: round, oval or pointed."""
    leaf = circle * rng.uniform(0.34, 0.5) * (pick(rng, (1, rng.uniform(0.8, 1.15))), 1)
    point = np.exp(-np.abs(circle[:, 0]) * 4) * (circle[:, 1] < 0)
    leaf[:, 1] -= point * pick(rng, (0, 0, rng.uniform(0, 0.2)))
    stalk = np.array([(-1, 0), (1, 0), (1, 1), (-1, 1)]) * (rng.uniform(0.05, 0.12), 0.56)
    droop = rng.uniform(1.6, 2.05)
    turns = [rotation(angle) for angle in (0, droop, -droop)]
    return [(part - (0, 0.58)) @ turn for part in (leaf, stalk) for turn in turns]


def lobed_spade(rng: Generator) -> Array:
    """The mask of an old German spade: round lobes under a narrow point, often on a heavy foot."""
    radius = rng.uniform(0.3, 0.48)
    height = rng.uniform(0.05, 0.35)
    sweep = np.linspace(-rng.uniform(0.5, 1.1), 2.9, 20)
    lobe = np.column_stack([np.cos(sweep) - 1, np.sin(sweep)]) * radius + (0.95, height)
    along = np.linspace(0, 1, 14)[:, None]
    flank = (0, -1.05) + along * (lobe[0] - (0, -1.05))
    flank[:, 0] += rng.uniform(-0.13, 0.04) * np.sin(along[:, 0] * np.pi)
    flank[:, 0] += rng.uniform(-0.03, 0.06) * np.sin(along[:, 0] * 2 * np.pi)
    blade = mirrored(np.vstack([flank, lobe, [(0, height)]]))
    return mask_of(blade, _stem(rng) * (rng.uniform(1, 1.5), rng.uniform(0.95, 1.2)))


def reshaped(rng: Generator, sign: Array) -> Array:
    """A sign's mask, randomly distorted: its waist and shoulders moved, and its ink spread."""
    padded = np.pad(cv2.resize(sign, (80, 80)), 24)
    down, across = np.indices(padded.shape, np.float32)
    swell = noise(rng, len(padded), 1, 30)
    shift = noise(rng, len(padded), 1, 30)
    middle = (len(padded) - 1) / 2
    sources = np.dstack([middle + (across - middle) * np.exp(swell * 0.08), down + shift * 2.5])
    bent = cv2.remap(padded, sources, np.empty(0), cv2.INTER_LINEAR)
    blurred = cv2.GaussianBlur(bent, (0, 0), 1.6)
    threshold = rng.uniform(60, 190)
    return trimmed(np.clip((blurred - threshold) * 5 + 128, 0, 255).astype(np.uint8))


def engraved(rng: Generator, sign: Array) -> Array:
    """A suit sign filled with fine tracery inside a border, as on a maker's ace."""
    solid = cv2.resize(sign, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    depth = cv2.distanceTransform((np.pad(solid, 1) > 127).astype(np.uint8), cv2.DIST_L2, 3)
    depth = depth[1:-1, 1:-1]
    border = rng.uniform(1.5, 6)
    tracery = noise(rng, _SIDE, _SIDE, rng.uniform(2, 14))
    tracery += tracery[:, ::-1]
    is_cut = (depth > border) & (np.abs(tracery) < rng.uniform(0.2, 1.4))
    is_cut |= (depth > border) & (depth < border + rng.uniform(0, 5))
    return np.where(is_cut, 0, solid).astype(np.uint8)


def drawn_suits(rng: Generator) -> dict[str, Array]:
    """A mask for each of C, D, H and S."""
    turn = np.linspace(0, 2 * np.pi, 49)
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    diamond = np.sign(circle) * np.abs(circle) ** rng.uniform(1.9, 2.6)
    # A spade is a heart upside down, on a stem.
    blade = _heart(rng) * (0.95, -rng.uniform(0.7, 0.9)) - (0, 0.2)
    return {
        "C": mask_of(*_leaves(rng, circle), circle * rng.uniform(0.14, 0.32), _stem(rng)),
        "D": mask_of(diamond),
        "H": mask_of(_heart(rng)),
        "S": mask_of(blade, _stem(rng)),
    }


def drawn_star(rng: Generator) -> Array:
    """The mask of a joker's star: on its own, in a ring, or cut out of a disc."""
    turn = np.arange(10) * np.pi / 5
    radii = np.tile([1, rng.uniform(0.36, 0.5)], 5)[:, None]
    outline = np.column_stack([np.sin(turn), -np.cos(turn)]) * radii
    star = cv2.resize(mask_of(outline), (80, 80))
    if rng.random() < 0.3:
        return star
    disc = np.zeros((_SIDE, _SIDE), np.uint8)
    thickness = cv2.FILLED if rng.random() < 0.5 else 9
    cv2.circle(disc, (64, 64), 58, (255,), thickness, cv2.LINE_AA)
    return cv2.absdiff(disc, np.pad(star, ((20, 28), (24, 24))))
