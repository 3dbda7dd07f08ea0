"""An endless supply of small, hard, rendered scenes."""

import math
from collections import deque
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from engine.pieces import DECK, DIE_FACES, JOKER, UNKNOWN_FACE
from vision.geometry import Array, Spot, cut_out
from vision.render.cards import Placed, draw_cards, fan
from vision.render.clutter import add_clutter, add_fat_lettering
from vision.render.deck import CARD_HEIGHT, Deck, PrintedCard, card_back
from vision.render.dice import Throw, Viewpoint, draw_dice, scatter
from vision.render.die_styles import (
    any_die_style,
    awkward_die_style,
    clear_die_style,
    faded_die_style,
)
from vision.render.optics import burnt_out, coarsened, photographed, under_neon
from vision.render.paint import log_uniform, pick, rotation
from vision.render.scene import Mark, Materials, Scene
from vision.render.surfaces import any_surface, turned

SCENE_SIDE = 448
# Spades and clubs are mistaken for each other more than any other signs.
_FACES = (*DECK, *(face for face in DECK if face[1] in "SC"))
_DIE_STYLES = (any_die_style, clear_die_style, awkward_die_style) * 4 + (faded_die_style,)
_EXTREME_SHARE = 0.2
# The rig's crops are shrunk. Only colour tells a clear die's own pips from those that show through.
_SHRUNK_SHARE = 0.6
_MIDDLE = np.full(2, SCENE_SIDE / 2)


def any_unit(rng: Generator) -> float:
    """How many pixels an index or a die spans in a scene."""
    return log_uniform(rng, 19, 56)


def squash(rng: Generator, least: float) -> Array:
    """The 2x2 map of a slanted view: shorter along one direction."""
    turn = rotation(rng.uniform(0, math.pi))
    return np.asarray(turn @ np.diag([1, rng.uniform(least, 1)]) @ turn.T)


def _photographed_anywhere(rng: Generator, canvas: Array, unit: float, harshness: float) -> Array:
    """Mostly as `photographed`. Sometimes one fault is extreme, and then the others are mild."""
    if rng.random() > _EXTREME_SHARE:
        return photographed(rng, canvas, unit, harshness, shrunk=rng.random() < _SHRUNK_SHARE)
    fault, mild = rng.random(), min(harshness, 0.5)
    if fault < 0.4:
        return photographed(rng, under_neon(rng, canvas), unit, mild)
    picture = photographed(rng, canvas, unit, mild)
    if fault < 0.75:
        return burnt_out(rng, picture)
    return coarsened(picture, min(1, rng.uniform(11, 16) / unit))


def shot(
    rng: Generator, canvas: Array, marks: list[Mark], unit: float, harshness: float = 1.0
) -> Scene:
    """Photograph a scene, and leave unnamed the marks that did not survive it.

    A net that is made to name a smudge learns to see pieces in carpet.
    """
    clean = cv2.cvtColor(canvas, cv2.COLOR_BGR2GRAY)
    picture = _photographed_anywhere(rng, canvas, unit, harshness)
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)

    def survived(spot: Spot) -> bool:
        before, after = (cut_out(image, spot, (20, 14), 22) for image in (clean, grey))
        likeness = cv2.matchTemplate(before, after, cv2.TM_CCOEFF_NORMED)[0, 0]
        return bool(after.std() > 4.5 and likeness > 0.72)

    return Scene(picture, [m if m.face and survived(m.spot) else Mark(m.spot, None) for m in marks])


def _table(rng: Generator, materials: Materials, unit: float) -> Array:
    canvas = any_surface(rng, SCENE_SIDE, SCENE_SIDE, materials.textures)
    if rng.random() < 0.2:
        edge = int(rng.integers(60, SCENE_SIDE - 60))
        canvas[edge:] = any_surface(rng, SCENE_SIDE - edge, SCENE_SIDE, materials.textures)
    add_clutter(rng, canvas, unit, pick(rng, (0, 0, 2, 4, 8)), materials.things)
    return canvas


def _reinvented(rng: Generator, picture: Array, other: Array) -> Array:
    """Another picture showing through, in other colours and another contrast."""
    second, share = turned(rng, other, SCENE_SIDE, SCENE_SIDE, 1), rng.uniform(-0.5, 0.5)
    mixed = cv2.addWeighted(picture, 1, second, share, -share * second.mean())
    gain, middle = pick(rng, (-1, 1, 1)) * log_uniform(rng, 0.7, 2.5), rng.uniform(30, 190)
    levels = np.clip((np.arange(256) - mixed.mean()) * gain + middle, 0, 255).astype(np.uint8)
    return np.ascontiguousarray(cv2.LUT(mixed, levels)[..., rng.permutation(3)])


def empty_table(rng: Generator, materials: Materials) -> Scene:
    """No pieces at all, and mostly photographs: they hold the most that could pass for one."""
    unit, texture = any_unit(rng), pick(rng, materials.textures)
    if rng.random() < 0.08:
        canvas = any_surface(rng, SCENE_SIDE, SCENE_SIDE, [])
        add_fat_lettering(rng, canvas, unit)
        canvas = turned(rng, canvas, SCENE_SIDE, SCENE_SIDE, 1)
    elif rng.random() < 0.7:
        canvas = turned(rng, texture, SCENE_SIDE, SCENE_SIDE, log_uniform(rng, 0.5, 2.2))
        if rng.random() < 0.5:  # The same few photographs would soon be known by heart.
            canvas = _reinvented(rng, canvas, pick(rng, materials.textures))
    else:
        canvas = _table(rng, materials, unit)
        add_clutter(rng, canvas, unit, 6, materials.things)
    return Scene(_photographed_anywhere(rng, canvas, unit * 0.5, 1), [])


class CardScenes:
    def __init__(self, rng: Generator, materials: Materials, decks: list[list[PrintedCard]]):
        self._rng, self._materials, self._printed = rng, materials, decks
        self._invented: deque[list[PrintedCard]] = deque(maxlen=100)

    def _invent_deck(self) -> None:
        rng, deck = self._rng, Deck(self._rng, self._materials)
        cards = [deck.print(JOKER if rng.random() < 0.14 else pick(rng, _FACES)) for _ in range(7)]
        self._invented.append(cards + [card_back(rng, deck.width)] * (rng.random() < 0.4))

    def _hand(self, unit: float) -> list[Placed]:
        rng = self._rng
        deck = pick(rng, self._printed if rng.random() < 0.15 else self._invented)
        index = min(mark.spot.size for card in deck for mark in card.marks)
        cards = [pick(rng, deck) for _ in range(pick(rng, (1, 1, 2, 3, 5, 8)))]
        step = index / CARD_HEIGHT * pick(rng, (0.45, 0.55, 0.7, 1, 1, 2, 4))
        hand = fan(cards, rng.uniform(40, SCENE_SIDE - 40, 2), rng.uniform(0, math.tau),
                   unit / index, step, pick(rng, (0, rng.uniform(0, 0.25))))  # fmt: skip
        slip = pick(rng, (0.04, 0.1, 0.3))
        return [
            Placed(p.card, p.at + rng.normal(0, slip * unit, 2), p.angle + rng.normal(0, slip / 3),
                   p.zoom)
            for p in hand
        ]  # fmt: skip

    def __call__(self) -> Scene:
        rng = self._rng
        self._invent_deck()
        unit = any_unit(rng)
        canvas = _table(rng, self._materials, unit)
        hands = int(rng.uniform(110, 260) / unit)
        cards = [card for _ in range(hands) for card in self._hand(unit * rng.uniform(0.9, 1.2))]
        view = np.eye(3)
        view[:2, :2] = squash(rng, pick(rng, (0.95, 0.75, 0.42)))
        view[:2, 2] = _MIDDLE - view[:2, :2] @ _MIDDLE
        marks = draw_cards(rng, canvas, cards, view)
        return shot(rng, canvas, marks, unit * 0.7)


class DiceScenes:
    def __init__(self, rng: Generator, materials: Materials):
        self._rng, self._materials = rng, materials

    def _viewpoint(self, stretched: bool) -> Viewpoint:
        rng = self._rng
        height, looks_down = rng.uniform(1800, 3500), rng.random() < 0.65
        if looks_down:
            # Most of a mat is far from its middle. A side seen from there and then stretched is
            # as square as a top, and would teach that a die which touches another is not one.
            steepest = 0.35 if stretched else 0.7
            slope, bearing = steepest * rng.random() ** 0.7, rng.uniform(0, math.tau)
        else:
            # A slanted photo is upright, so top faces lean towards the top of the picture.
            slope, bearing = rng.uniform(0.3, 0.96), rng.normal(math.pi / 2, 0.2)
        nadir = _MIDDLE + rotation(bearing) @ (height * math.tan(slope), 0)
        return Viewpoint(nadir, height, looks_down)

    def _stretch(self) -> Array:
        """Some photos have been forced into a square, from 4:3 or 16:9."""
        if self._rng.random() < 0.3:
            ratio = pick(self._rng, (4 / 3, 16 / 9, 16 / 9))
            return np.diag(pick(self._rng, ((1, ratio), (1, ratio), (ratio, 1))))
        return np.linalg.inv(squash(self._rng, 0.6))

    def _perhaps_cocked(self, throw: Throw, view: Viewpoint) -> Throw:
        if self._rng.random() > 0.12:
            return throw
        cocked = replace(throw, cocked=self._rng.uniform(0.3, 0.75))
        # Past this, another face looks more like the top than the top does.
        return cocked if view.pose(cocked)[2, 2] > 0.76 else throw

    def __call__(self) -> Scene:
        rng = self._rng
        unit, stretched = any_unit(rng) * 1.1, rng.random() < 0.2
        canvas, view = _table(rng, self._materials, unit), self._viewpoint(stretched)
        places = scatter(rng, int(rng.integers(8, 20)), unit, _MIDDLE * 0.08, _MIDDLE * 1.92,
                         pick(rng, (0.1, 0.5, 0.8)))  # fmt: skip
        invent = pick(rng, _DIE_STYLES)
        styles = [invent(rng) for _ in range(pick(rng, (1, 3, 12)))]
        # Rows close up as the camera slants, so that near dice hide the sides of far ones.
        slant = 0 if view.looks_down else math.atan2(view.nadir[1] - _MIDDLE[1], view.height)
        rows = np.array([1, math.cos(slant)])
        throws = [
            Throw(UNKNOWN_FACE if rng.random() < 0.04 else pick(rng, DIE_FACES), pick(rng, styles),
                  _MIDDLE + (at - _MIDDLE) * rows, unit * rng.uniform(0.92, 1), yaw)
            for at, yaw in places
        ]  # fmt: skip
        if view.looks_down:
            throws = [self._perhaps_cocked(throw, view) for throw in throws]
        marks = draw_dice(rng, canvas, throws, view)
        if stretched:
            stretch = self._stretch()
            matrix = np.column_stack([stretch, _MIDDLE - stretch @ _MIDDLE])
            canvas = cv2.warpAffine(canvas, matrix, (SCENE_SIDE, SCENE_SIDE))
            marks = moved_dice(marks, matrix)
        return shot(rng, canvas, framed(marks), unit, pick(rng, (1, 0.8, 0.55, 0.3)))


def moved_dice(marks: list[Mark], matrix: Array) -> list[Mark]:
    """Dice marks after a 2x3 affine map. They stay upright whatever the map does."""
    zoom = math.sqrt(abs(np.linalg.det(matrix[:, :2])))
    places = [(matrix @ (mark.spot.x, mark.spot.y, 1)).tolist() for mark in marks]
    return [
        replace(mark, spot=Spot(x, y, mark.spot.size * zoom))
        for (x, y), mark in zip(places, marks, strict=True)
    ]


def framed(marks: list[Mark]) -> list[Mark]:
    """Drop marks outside the scene, and leave unnamed those that its edge cuts."""
    kept = []
    for mark in marks:
        spot = mark.spot
        inside = min(spot.x, spot.y, SCENE_SIDE - spot.x, SCENE_SIDE - spot.y) / spot.size
        if inside > -0.3:
            kept.append(mark if inside > 0.45 else Mark(spot, None))
    return kept
