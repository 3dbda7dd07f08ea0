"""Small pictures of dice with signs and of cards with odd letters, read with no net."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from engine.pieces import Reading
from tests.support.pieces import read_as, sign, unknown_rank
from tools.accuracy.pictures import WHITE
from tools.own_pieces.scenes import dealt, thrown
from vision.learning.looks import crop_of, jpeg_of
from vision.learning.sets import Example, OwnPieces, Part
from vision.render.deck import Deck
from vision.render.die_styles import Sign
from vision.render.lettering import drawn_lettering
from vision.render.paint import trimmed
from vision.render.scene import Materials

_LIGHT = 0.2


def _stroked(*corners):
    mask = np.zeros((64, 64), np.uint8)
    return cv2.polylines(mask, [np.array(corners)], False, 255, 7)


STAR = _stroked((32, 12), (44, 50), (13, 26), (51, 26), (20, 50), (32, 12))
HOOK = _stroked((16, 48), (16, 16), (48, 16), (48, 34), (32, 34))
ZIGZAG = _stroked((48, 14), (16, 14), (36, 32), (16, 50), (48, 50))


def with_signs(**masks):
    """White dice with a sign in place of some values, such as `with_signs(one=STAR)`."""
    values = {"one": 1, "two": 2, "six": 6}
    return replace(WHITE, signs=tuple(Sign(values[name], masks[name] / 255) for name in masks))


STAR_DICE = with_signs(one=STAR)
TWO_SIGN_DICE = with_signs(one=STAR, two=HOOK)


class Shot:
    """A picture, and its `pieces` as a reader would give them, in the order of the `faces`."""

    def __init__(self, scene, pieces):
        self.picture = scene.picture
        self.pieces = list(pieces)

    @property
    def reading(self):
        return Reading(tuple(self.pieces), len(self.pieces))

    @property
    def jpeg(self):
        return cv2.imencode(".jpg", self.picture)[1].tobytes()

    def misread(self, index, *faces, **fields):
        """Have the reader take one piece for these faces."""
        old = self.pieces[index]
        self.pieces[index] = read_as(*faces, focus=old.focus, outline=old.outline, **fields)
        return self

    def example(self, index, meaning, part=Part.TOP, **fields):
        return Example(part, meaning, jpeg_of(crop_of(self.picture, self.pieces[index])), **fields)


def _place(mark):
    x = mark.spot.x
    y = mark.spot.y
    size = mark.spot.size
    corners = [
        (x + dx * size / 2, y + dy * size / 2) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    outline = tuple(round(value) for corner in corners for value in corner)
    return {"focus": (x, y, size, mark.spot.angle), "outline": (outline,)}


def _in_order(marks, faces):
    left = list(marks)
    for face in faces:
        yield left.pop([mark.face for mark in left].index(face))


@cache
def _dice_scene(faces, style, seed):
    return thrown(np.random.default_rng(seed), style, faces, _LIGHT)


def dice_shot(faces, style=STAR_DICE, seed=0):
    """Dice such as "1145". Those that show a sign are read as "?"."""
    scene = _dice_scene(faces, style, seed)
    signs = {str(printed.value) for printed in style.signs}
    pieces = [
        sign(**_place(mark)) if mark.face in signs else read_as(mark.face, **_place(mark))
        for mark in _in_order(scene.marks, faces)
    ]
    return Shot(scene, pieces)


@cache
def _cards_scene(faces, seed):
    rng = np.random.default_rng(1)
    lettering = drawn_lettering(rng) | {"J": trimmed(HOOK), "Q": trimmed(ZIGZAG)}
    deck = Deck(rng, Materials(share=1, letterings=[lettering]))
    return dealt(np.random.default_rng(seed), deck, faces.split(), _LIGHT)


def cards_shot(faces, seed=0):
    """Cards such as "JS 9D", of a deck whose jack and queen have letters that are unknown."""
    scene = _cards_scene(faces, seed)
    pieces = [
        unknown_rank(mark.face[1], **_place(mark))
        if mark.face[0] in "JQ"
        else read_as(mark.face, **_place(mark))
        for mark in _in_order(scene.marks, faces.split())
    ]
    return Shot(scene, pieces)


def star_is(face):
    """What a table knows once it has been told what a star counts as."""
    return OwnPieces(answers=(dice_shot("1", seed=9).example(0, face),))


def settled(pieces):
    """Each piece's face, or "?" if it is in doubt, with spaces between."""
    return " ".join(piece.face if piece.clear else "?" for piece in pieces)
