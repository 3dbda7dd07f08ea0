"""Renders small, hard training scenes: of cards, and of tables with no pieces."""

import math
from collections import deque
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from engine.pieces import DECK, JOKER
from vision.geometry import Array
from vision.render.cards import Placed, draw_cards, fan
from vision.render.clutter import add_bold_text, add_clutter
from vision.render.deck import CARD_HEIGHT, Deck, PrintedCard, card_back
from vision.render.paint import log_uniform, pick
from vision.render.scene import Materials, Scene
from vision.render.surfaces import any_surface, random_crop
from vision.training.augment import (
    SCENE_SIDE,
    any_slant,
    any_unit,
    photographed_scene,
    with_faults,
)

# Spades and clubs come twice, because they are mistaken for each other more than any other signs.
_CARD_FACES = (*DECK, *(face for face in DECK if face[1] in "SC"))
_CENTRE = np.full(2, SCENE_SIDE / 2)


def table_top(rng: Generator, materials: Materials, unit: float) -> Array:
    """One or two random surfaces, with some clutter."""
    canvas = any_surface(rng, SCENE_SIDE, SCENE_SIDE, materials.textures)
    if rng.random() < 0.2:
        edge = int(rng.integers(60, SCENE_SIDE - 60))
        canvas[edge:] = any_surface(rng, SCENE_SIDE - edge, SCENE_SIDE, materials.textures)
    add_clutter(rng, canvas, unit, pick(rng, (0, 0, 2, 4, 8)), materials.things)
    return canvas


def _mixed_with(rng: Generator, picture: Array, texture: Array) -> Array:
    """The picture with a texture showing through it, in other colours and another contrast."""
    second = random_crop(rng, texture, SCENE_SIDE, SCENE_SIDE, 1)
    share = rng.uniform(-0.5, 0.5)
    mixed = cv2.addWeighted(picture, 1, second, share, -share * second.mean())
    contrast = pick(rng, (-1, 1, 1)) * log_uniform(rng, 0.7, 2.5)
    brightness = rng.uniform(30, 190)
    levels = np.clip((np.arange(256) - mixed.mean()) * contrast + brightness, 0, 255)
    adjusted = cv2.LUT(mixed, levels.astype(np.uint8))
    return np.ascontiguousarray(adjusted[..., rng.permutation(3)])


def empty_table(rng: Generator, materials: Materials) -> Scene:
    """A scene with no pieces. Most are photographs, which hold the most that could pass for one."""
    unit = any_unit(rng)
    texture = pick(rng, materials.textures)
    if rng.random() < 0.08:
        canvas = any_surface(rng, SCENE_SIDE, SCENE_SIDE, [])
        add_bold_text(rng, canvas, unit)
        canvas = random_crop(rng, canvas, SCENE_SIDE, SCENE_SIDE, 1)
    elif rng.random() < 0.7:
        canvas = random_crop(rng, texture, SCENE_SIDE, SCENE_SIDE, log_uniform(rng, 0.5, 2.2))
        if rng.random() < 0.5:  # The same few photographs would soon be known by heart.
            canvas = _mixed_with(rng, canvas, pick(rng, materials.textures))
    else:
        canvas = table_top(rng, materials, unit)
        add_clutter(rng, canvas, unit, 6, materials.things)
    return Scene(with_faults(rng, canvas, unit * 0.5, harshness=1), [])


class CardScenes:
    """A source of rendered scenes of cards. Each call returns a new one.

    Most hands come from random decks, and the rest from `decks`, which are other people's artwork.
    """

    def __init__(self, rng: Generator, materials: Materials, decks: list[list[PrintedCard]]):
        self._rng = rng
        self._materials = materials
        self._artwork_decks = decks
        # Printing is slow, so each scene adds a few cards of one deck and reuses earlier ones.
        self._random_decks: deque[list[PrintedCard]] = deque(maxlen=100)

    def _add_random_deck(self) -> None:
        rng = self._rng
        deck = Deck(rng, self._materials)
        cards = []
        for _ in range(7):
            face = JOKER if rng.random() < 0.14 else pick(rng, _CARD_FACES)
            cards.append(deck.print(face))
        back = card_back(rng, deck.width)
        if rng.random() < 0.4:
            cards.append(back)
        self._random_decks.append(cards)

    def _hand(self, unit: float) -> list[Placed]:
        """An untidy fan, whose indices are `unit` pixels tall."""
        rng = self._rng
        deck = pick(rng, self._artwork_decks if rng.random() < 0.15 else self._random_decks)
        index_size = min(mark.spot.size for card in deck for mark in card.marks)
        count = pick(rng, (1, 1, 2, 3, 5, 8))
        cards = [pick(rng, deck) for _ in range(count)]
        step = index_size / CARD_HEIGHT * pick(rng, (0.45, 0.55, 0.7, 1, 1, 2, 4))
        tidy = fan(
            cards,
            at=rng.uniform(40, SCENE_SIDE - 40, 2),
            angle=rng.uniform(0, math.tau),
            zoom=unit / index_size,
            step=step,
            curve=pick(rng, (0, rng.uniform(0, 0.25))),
        )
        slip = pick(rng, (0.04, 0.1, 0.3))
        untidy = []
        for placed in tidy:
            at = placed.at + rng.normal(0, slip * unit, 2)
            angle = placed.angle + rng.normal(0, slip / 3)
            untidy.append(replace(placed, at=at, angle=angle))
        return untidy

    def __call__(self) -> Scene:
        rng = self._rng
        self._add_random_deck()
        unit = any_unit(rng)
        canvas = table_top(rng, self._materials, unit)
        hands = int(rng.uniform(110, 260) / unit)
        cards = []
        for _ in range(hands):
            cards += self._hand(unit * rng.uniform(0.9, 1.2))
        view = np.eye(3)
        view[:2, :2] = any_slant(rng, pick(rng, (0.95, 0.75, 0.42)))
        view[:2, 2] = _CENTRE - view[:2, :2] @ _CENTRE
        marks = draw_cards(rng, canvas, cards, view)
        return photographed_scene(rng, canvas, marks, unit * 0.7)
