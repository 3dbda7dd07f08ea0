"""Small rendered tables, with each piece where a test puts it."""

import numpy as np

from tools.accuracy.pictures import WHITE
from vision.render.cards import Placed, draw_cards
from vision.render.deck import Deck, card_back
from vision.render.dice import Throw, Viewpoint, draw_dice
from vision.render.scene import Materials
from vision.render.surfaces import felt


def cards(*laid, seed=3):
    """Each card is (face, x, y, angle), on a 1280x720 mat. A face of None lies face down."""
    rng = np.random.default_rng(seed)
    mat, deck = felt(rng, 720, 1280), Deck(rng, Materials())
    printed = [deck.print(face) if face else card_back(rng, deck.width) for face, *_ in laid]
    places = [(np.array(card[1:3], float), card[3]) for card in laid]
    draw_cards(rng, mat, [Placed(c, *at, 0.8) for c, at in zip(printed, places, strict=True)])
    return mat


def dice(faces, style=WHITE, gap=130, cocked=0.0):
    """A row of dice, the first of them `cocked` by an angle."""
    rng = np.random.default_rng(1)
    mat = felt(rng, 720, 1280)
    throws = [
        Throw(face, style, np.array([400.0 + n * gap, 360]), 60, 0, cocked * (n == 0))
        for n, face in enumerate(faces)
    ]
    draw_dice(rng, mat, throws, Viewpoint(np.array([640, 360]), 1500))
    return mat
