"""Whole reveals as the standard rig sees them: a 95 cm mat from 70 cm above."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.geometry import Array
from vision.render.cards import draw_cards, fan
from vision.render.clutter import add_clutter
from vision.render.deck import CARD_HEIGHT, Deck
from vision.render.dice import Throw, Viewpoint, draw_dice, scatter
from vision.render.die_styles import any_die_style
from vision.render.optics import photographed
from vision.render.paint import pick
from vision.render.scene import Materials, Scene
from vision.render.surfaces import felt, turned, wood

RIG_WIDTH = 4608
_MAT_MM, _CAMERA_MM, _CARD_MM, _DIE_MM = 950, 700, 88, 16


class RenderedTable:
    """One bar's mat, deck and dice. `harshness` runs from 0, a studio, to 1, the worst of bars.

    `span_mm` is the width of mat in view. Less of it draws the pieces larger.
    """

    def __init__(
        self,
        rng: Generator,
        width: int = RIG_WIDTH,
        harshness: float = 0.3,
        clutter: int = 0,
        materials: Materials | None = None,
    ) -> None:
        # Each part draws on its own, so a seed gives the same deck and dice on any mat.
        deck_rng, dice_rng, self._rng = rng.spawn(3)
        self._harshness = harshness
        self._size = np.array([width, width * 9 // 16])
        self.span_mm: float = _MAT_MM
        if materials and materials.textures and rng.random() < 0.5:
            texture = pick(rng, materials.textures)
            self._mat = turned(rng, texture, width * 9 // 16, width, self._mm * 0.6)
        else:
            self._mat = pick(rng, (felt, felt, wood))(rng, width * 9 // 16, width)
        add_clutter(rng, self._mat, _DIE_MM * self._mm * 1.5, clutter)
        self._deck, self.die_style = (
            Deck(deck_rng, materials or Materials()),
            any_die_style(dice_rng),
        )

    @property
    def _mm(self) -> float:
        return float(self._size[0] / self.span_mm)

    def _places(self, count: int) -> tuple[list[Array], Array]:
        """The middles of one patch of mat for each player, and the size of a patch."""
        rows = 1 if count <= 2 else 2
        columns = math.ceil(count / rows)
        patch = self._size / (columns, rows)
        return [patch * (n % columns + 0.5, n // columns + 0.5) for n in range(count)], patch

    def _photograph(self, canvas: Array) -> Array:
        return photographed(self._rng, canvas, _DIE_MM * self._mm, self._harshness)

    def cards(self, hands: Sequence[Sequence[str]], gap_mm: float = 21) -> Scene:
        """Each hand in a fan, its cards `gap_mm` apart where there is room."""
        rng, canvas, placed = self._rng, self._mat.copy(), []
        places, patch = self._places(len(hands))
        for hand, at in zip(hands, places, strict=True):
            gap = min(gap_mm, (patch[0] / self._mm - _CARD_MM * 1.2) / max(1, len(hand) - 1))
            facing = math.pi * (at[1] < self._size[1] * 0.4) + rng.normal(0, 0.2)
            placed += fan(
                [self._deck.print(face) for face in hand],
                at + rng.normal(0, 6 * self._mm, 2),
                facing,
                zoom=_CARD_MM * self._mm / CARD_HEIGHT,
                step=gap / _CARD_MM,
                curve=rng.uniform(0.02, 0.1),
            )
        marks = draw_cards(rng, canvas, placed)
        return Scene(self._photograph(canvas), marks)

    def dice(self, hands: Sequence[Sequence[str]], huddle: float = 0.3, cocked: float = 0) -> Scene:
        """Each player's dice in a loose group. `huddle` is the chance that a die touches one.

        The first die is tilted by the angle `cocked`.
        """
        rng, canvas, side = self._rng, self._mat.copy(), _DIE_MM * self._mm
        throws = []
        for hand, middle in zip(hands, self._places(len(hands))[0], strict=True):
            places = scatter(rng, len(hand), side, middle - 4 * side, middle + 4 * side, huddle)
            throws += [
                Throw(face, self.die_style, at, side, yaw)
                for face, (at, yaw) in zip(hand, places, strict=True)
            ]
        throws[:1] = [replace(throw, cocked=cocked) for throw in throws[:1]]
        marks = draw_dice(rng, canvas, throws, Viewpoint(self._size / 2, _CAMERA_MM * self._mm))
        return Scene(self._photograph(canvas), marks)
