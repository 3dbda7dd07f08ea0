"""Photographs one set of pieces again and again: on other mats, in other light, from elsewhere."""

import math

import numpy as np
from numpy.random import Generator

from vision.render.cards import draw_cards, fan
from vision.render.deck import CARD_HEIGHT, Deck
from vision.render.dice import Throw, Viewpoint, draw_dice, scatter
from vision.render.die_styles import DieStyle
from vision.render.optics import photographed
from vision.render.paint import pick
from vision.render.scene import Scene
from vision.render.surfaces import felt, wood

_SIZE = np.array([960, 640])
_CARDS_A_FAN = 7


def thrown(
    rng: Generator, style: DieStyle, faces: str, harshness: float, slant: float = 0.0
) -> Scene:
    """Dice of 34 to 70 pixels, seen from `slant` radians off the vertical."""
    side = rng.uniform(34, 70)
    canvas = pick(rng, (felt, felt, wood))(rng, _SIZE[1], _SIZE[0])
    places = scatter(rng, len(faces), side, np.full(2, side * 1.5), _SIZE - side * 1.5, huddle=0.2)
    throws = [
        Throw(face, style, at, side, yaw) for face, (at, yaw) in zip(faces, places, strict=True)
    ]
    height = side * 35
    nadir = _SIZE / 2 + (0, height * math.tan(slant))
    marks = draw_dice(rng, canvas, throws, Viewpoint(nadir, height, looks_down=not slant))
    return Scene(photographed(rng, canvas, side, harshness), marks)


def dealt(rng: Generator, deck: Deck, faces: list[str], harshness: float) -> Scene:
    """Up to fourteen cards in two fans, 170 to 230 pixels tall."""
    height = rng.uniform(170, 230)
    canvas = pick(rng, (felt, felt, wood))(rng, _SIZE[1], _SIZE[0])
    placed = []
    for row, start in enumerate(range(0, len(faces), _CARDS_A_FAN)):
        cards = [deck.print(face) for face in faces[start : start + _CARDS_A_FAN]]
        at = _SIZE * (0.5, 0.26 + row * 0.48)
        angle = pick(rng, (0, math.pi)) + rng.normal(0, 0.08)
        step = rng.uniform(0.26, 0.4)
        placed += fan(cards, at, angle, height / CARD_HEIGHT, step, rng.uniform(0.02, 0.07))
    marks = draw_cards(rng, canvas, placed)
    return Scene(photographed(rng, canvas, height / 5, harshness), marks)
