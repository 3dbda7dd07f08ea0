"""Draws the court cards of novelty decks: any cut-out figure on bare paper, beside a suit sign.

The artwork that training has is all traditional, and fills its card from edge to edge.
"""

import cv2
from numpy.random import Generator

from engine.pieces import SUITS
from vision.geometry import Array
from vision.render.paint import blend, filled, pick, stamp
from vision.render.scene import Materials

_WIDTH = 120
_HEIGHT = 224
_RED = (35, 30, 210)
_BLACK = (25, 25, 25)


def novelty_courts(rng: Generator, materials: Materials) -> dict[str, Array]:
    """A picture for each J, Q and K of one deck, as `Materials.courts` holds them."""
    signs = pick(rng, materials.suit_shapes)
    return {
        rank + suit: _court(rng, pick(rng, materials.things), signs[suit], suit)
        for rank in "JQK"
        for suit in SUITS
    }


def _court(rng: Generator, thing: Array, sign: Array, suit: str) -> Array:
    picture = filled(_HEIGHT, _WIDTH, (255, 255, 255))
    width = int(_WIDTH * rng.uniform(0.7, 1.2))
    height = int(_HEIGHT * rng.uniform(0.5, 1))
    figure = cv2.resize(thing, (width, height), interpolation=cv2.INTER_AREA)
    top = int(_HEIGHT * rng.uniform(-0.05, 0.15))
    blend(picture, figure[..., :3], figure[..., 3], (_WIDTH - width) // 2, top)
    if rng.random() < 0.8:
        size = _WIDTH * rng.uniform(0.25, 0.5)
        x = size * rng.uniform(0.2, 0.6)
        y = size * rng.uniform(0.1, 0.7)
        ink = _RED if suit in "HD" else _BLACK
        stamp(picture, sign, ink, pick(rng, (x, x, _WIDTH - x)), y, size, size * 1.15)
    if rng.random() < 0.6:
        picture[_HEIGHT // 2 :] = picture[: _HEIGHT // 2][::-1, ::-1]
    return picture
