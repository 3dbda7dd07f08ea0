"""Small rendered tables, with each piece where a test puts it."""

import numpy as np

from tools.accuracy.pictures import WHITE
from vision.render.cards import Placed, draw_cards
from vision.render.deck import Deck, card_back
from vision.render.dice import Throw, Viewpoint, draw_dice
from vision.render.scene import Materials
from vision.render.surfaces import felt


def cards(*layout, seed=3):
    """A 1280x720 picture of cards, each given as (face, x, y, angle). None is a face-down card."""
    rng = np.random.default_rng(seed)
    mat = felt(rng, 720, 1280)
    deck = Deck(rng, Materials())
    placed = []
    for face, x, y, angle in layout:
        printed = deck.print(face) if face else card_back(rng, deck.width)
        placed.append(Placed(printed, np.array([x, y], float), angle, 0.8))
    draw_cards(rng, mat, placed)
    return mat


def dice(faces, style=WHITE, gap=130, cocked=0.0):
    """A 1280x720 picture of dice in a row, `gap` pixels apart. The first is tilted by `cocked`."""
    rng = np.random.default_rng(1)
    mat = felt(rng, 720, 1280)
    throws = []
    for i, face in enumerate(faces):
        centre = np.array([400.0 + i * gap, 360])
        tilt = cocked if i == 0 else 0.0
        throws.append(Throw(face, style, centre, 60, 0, tilt))
    draw_dice(rng, mat, throws, Viewpoint(np.array([640, 360]), 1500))
    return mat
