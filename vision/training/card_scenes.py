"""Renders small, hard training scenes of cards."""

import math
from collections import deque
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from engine.pieces import JOKER, SUITS
from vision.cards.alphabets import UNKNOWN
from vision.render.cards import Placed, draw_cards, fan
from vision.render.deck import CARD_HEIGHT, Deck, Index, PrintedCard, card_back
from vision.render.paint import pick
from vision.render.scene import Materials, Scene
from vision.training.augment import SCENE_SIDE, any_slant, any_unit, photographed_scene
from vision.training.letter_mix import LetterMix
from vision.training.rendered_scenes import table_top

# Spades and clubs come twice, because they are mistaken for each other more than any other signs.
_SUITS = SUITS + "SC"
_JOKER_SHARE = 0.17
_UNKNOWN_SUIT_SHARE = 0.03
_CENTRE = np.full(2, SCENE_SIDE / 2)


class CardScenes:
    """A source of rendered scenes of cards. Each call returns a new one.

    `artwork_share` of the hands come from `decks`, other people's artwork. The rest are invented.
    """

    # How many times larger than usual the indices are.
    zoom = 1.0

    def __init__(
        self,
        rng: Generator,
        materials: Materials,
        decks: list[list[PrintedCard]],
        mix: LetterMix,
        artwork_share: float = 0.15,
    ) -> None:
        self._artwork_share = artwork_share
        self._rng = rng
        self._materials = materials
        self._mix = mix
        self._artwork_decks = [
            [card for card in deck if (card.marks[0].face or "")[:-1] not in mix.left_out]
            for deck in decks
        ]
        # Printing is slow, so each scene adds a few cards of one deck and reuses earlier ones.
        self._random_decks: deque[list[PrintedCard]] = deque(maxlen=100)

    def _any_card(self, deck: Deck) -> PrintedCard:
        """A card with any letter. The classifier sees one index at a time, so alphabets may mix."""
        rng = self._rng
        if rng.random() < _JOKER_SHARE:
            return deck.print(JOKER)
        letter, mask = self._mix.any_letter(deck.letters)
        suit = pick(rng, _SUITS)
        index = Index(letter + suit, mask)
        emblems = self._materials.emblems
        if emblems and letter != UNKNOWN and rng.random() < _UNKNOWN_SUIT_SHARE:
            index = Index(letter + UNKNOWN, mask, pick(rng, emblems))
        return deck.print(self._mix.any_rank(letter) + suit, index)

    def _add_random_deck(self) -> None:
        rng = self._rng
        deck = Deck(rng, self._materials)
        cards = [self._any_card(deck) for _ in range(7)]
        back = card_back(rng, deck.width)
        if rng.random() < 0.4:
            cards.append(back)
        self._random_decks.append(cards)

    def _hand(self, unit: float) -> list[Placed]:
        """An untidy fan, whose indices are `unit` pixels tall."""
        rng = self._rng
        is_artwork = rng.random() < self._artwork_share
        deck = pick(rng, self._artwork_decks if is_artwork else self._random_decks)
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
        unit = any_unit(rng) * self.zoom
        canvas = table_top(rng, self._materials, unit)
        hands = int(rng.uniform(110, 260) * self.zoom / unit)
        cards = []
        for _ in range(hands):
            cards += self._hand(unit * rng.uniform(0.9, 1.2))
        view = np.eye(3)
        view[:2, :2] = any_slant(rng, pick(rng, (0.95, 0.75, 0.42)))
        view[:2, 2] = _CENTRE - view[:2, :2] @ _CENTRE
        marks = draw_cards(rng, canvas, cards, view)
        return photographed_scene(rng, canvas, marks, unit * 0.7)
