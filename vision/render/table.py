"""Draws whole reveals as the standard rig sees them: a 95 cm mat from 70 cm above."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.geometry import Array
from vision.render.cards import draw_cards, fan
from vision.render.clutter import add_clutter
from vision.render.deck import CARD_HEIGHT, Deck, PrintedCard
from vision.render.dice import Throw, Viewpoint, draw_dice, line_up, scatter
from vision.render.die_styles import any_die_style
from vision.render.lookalikes import AddLookalikes
from vision.render.optics import photographed
from vision.render.paint import pick
from vision.render.scene import Materials, Scene
from vision.render.surfaces import felt, foreshortened, random_crop, wood

RIG_WIDTH = 4608
_MAT_WIDTH_MM = 950
_CAMERA_HEIGHT_MM = 700
_PHONE_DISTANCE_MM = 400
_CARD_HEIGHT_MM = 88
_DIE_SIDE_MM = 16


class RenderedTable:
    """A table with a random mat, deck and set of dice, on which hands are laid and photographed.

        table = RenderedTable(np.random.default_rng(1))
        picture = table.cards([["KS", "KH"], ["9D", "4C"]]).picture

    `width` is the picture's, in pixels. `harshness` runs from 0, a studio, to 1, the worst of bars.
    `clutter` is how many other things lie on the mat. The attribute `span_mm` is the width of mat
    in view: set it lower to draw the pieces larger. Replace `print_card` to deal another deck.
    """

    def __init__(
        self,
        rng: Generator,
        width: int = RIG_WIDTH,
        harshness: float = 0.3,
        clutter: int = 0,
        materials: Materials | None = None,
    ) -> None:
        # Each part has its own generator, so a seed gives the same deck and dice on any mat.
        deck_rng, dice_rng, self._rng = rng.spawn(3)
        materials = materials or Materials()
        height = width * 9 // 16
        self._harshness = harshness
        self._size = np.array([width, height])
        self.span_mm: float = _MAT_WIDTH_MM
        if materials.textures and rng.random() < 0.5:
            texture = pick(rng, materials.textures)
            self._mat = random_crop(rng, texture, height, width, self._pixels_per_mm * 0.6)
        else:
            draw_surface = pick(rng, (felt, felt, wood))
            self._mat = draw_surface(rng, height, width)
        add_clutter(rng, self._mat, self._die_side * 1.5, clutter)
        self.deck = Deck(deck_rng, materials)
        self.print_card: Callable[[str], PrintedCard] = self.deck.print
        self.die_style = any_die_style(dice_rng)

    @property
    def _pixels_per_mm(self) -> float:
        return float(self._size[0] / self.span_mm)

    @property
    def _die_side(self) -> float:
        return _DIE_SIDE_MM * self._pixels_per_mm

    def _patches(self, players: int) -> tuple[list[Array], Array]:
        """The centre of each player's patch of mat, and the size of a patch."""
        rows = 1 if players <= 2 else 2
        columns = math.ceil(players / rows)
        size = self._size / (columns, rows)
        centres = [size * (n % columns + 0.5, n // columns + 0.5) for n in range(players)]
        return centres, size

    def _photograph(self, canvas: Array) -> Array:
        return photographed(self._rng, canvas, self._die_side, self._harshness)

    def cards(self, hands: Sequence[Sequence[str]], gap_mm: float = 21) -> Scene:
        """A photo of each hand in a fan, its cards `gap_mm` apart where there is room."""
        rng = self._rng
        centres, patch_size = self._patches(len(hands))
        room_mm = patch_size[0] / self._pixels_per_mm - _CARD_HEIGHT_MM * 1.2
        placed = []
        for hand, centre in zip(hands, centres, strict=True):
            gap = min(gap_mm, room_mm / max(1, len(hand) - 1))
            on_far_side = centre[1] < self._size[1] * 0.4
            angle = (math.pi if on_far_side else 0) + rng.normal(0, 0.2)
            placed += fan(
                [self.print_card(face) for face in hand],
                centre + rng.normal(0, 6 * self._pixels_per_mm, 2),
                angle,
                zoom=_CARD_HEIGHT_MM * self._pixels_per_mm / CARD_HEIGHT,
                step=gap / _CARD_HEIGHT_MM,
                curve=rng.uniform(0.02, 0.1),
            )
        canvas = self._mat.copy()
        marks = draw_cards(rng, canvas, placed)
        return Scene(self._photograph(canvas), marks)

    def dice(self, hands: Sequence[Sequence[str]], huddle: float = 0.3, cocked: float = 0) -> Scene:
        """A photo of each player's dice in a loose group.

        `huddle` is the chance that a die touches another. The first is tilted by `cocked` radians.
        """
        rng = self._rng
        side = self._die_side
        centres, _ = self._patches(len(hands))
        throws = []
        for hand, centre in zip(hands, centres, strict=True):
            places = scatter(rng, len(hand), side, centre - 4 * side, centre + 4 * side, huddle)
            for face, (at, yaw) in zip(hand, places, strict=True):
                throws.append(Throw(face, self.die_style, at, side, yaw))
        if throws:
            throws[0] = replace(throws[0], cocked=cocked)
        return self._photo_from_above(throws, self._mat.copy())

    def dice_pushed_together(self, faces: Sequence[str]) -> Scene:
        """A photo from above of one hand, in a row or a block, much as dominoes lie."""
        rng = self._rng
        side = self._die_side
        places = line_up(rng, len(faces), side, self._size * rng.uniform(0.35, 0.65, 2))
        throws = [
            Throw(face, self.die_style, at, side, yaw)
            for face, (at, yaw) in zip(faces, places, strict=True)
        ]
        return self._photo_from_above(throws, self._mat.copy())

    def dice_beside(self, add: AddLookalikes, faces: Sequence[str]) -> Scene:
        """A photo from above of dice round the dominoes or chips that `add` lays.

        Those are the scene's decoys. A die for which there is no room is left out.
        """
        rng = self._rng
        side = self._die_side
        canvas = self._mat.copy()
        decoys = add(rng, canvas, side * rng.uniform(0.9, 1.4), 0)
        places = scatter(rng, len(faces), side, self._size * 0.1, self._size * 0.9, huddle=0.3)
        throws = [
            Throw(face, self.die_style, at, side, yaw)
            for face, (at, yaw) in zip(faces, places, strict=True)
            if all(math.dist(at, (spot.x, spot.y)) > 0.7 * (side + spot.size) for spot in decoys)
        ]
        return replace(self._photo_from_above(throws, canvas), decoys=decoys)

    def _photo_from_above(self, throws: list[Throw], canvas: Array) -> Scene:
        view = Viewpoint(self._size / 2, _CAMERA_HEIGHT_MM * self._pixels_per_mm)
        marks = draw_dice(self._rng, canvas, throws, view)
        return Scene(self._photograph(canvas), marks)

    def dice_from_a_seat(self, faces: Sequence[str], degrees: float, huddle: float = 0.3) -> Scene:
        """A phone's photo of one group of dice, from so many degrees above the table."""
        rng = self._rng
        side = self._die_side
        slant = math.radians(90 - degrees)
        centre = self._size / 2
        reach = np.full(2, side * 1.3 * math.sqrt(len(faces)))
        places = scatter(rng, len(faces), side, -reach, reach, huddle)
        distance = _PHONE_DISTANCE_MM * self._pixels_per_mm
        throws = []
        for face, ((right, nearer), yaw) in zip(faces, places, strict=True):
            zoom = distance / (distance - nearer * math.sin(slant))
            at = centre + np.array([right, nearer * math.cos(slant)]) * zoom
            throws.append(Throw(face, self.die_style, at, side * zoom, yaw))
        roll = rng.normal(0, 0.05)
        view = Viewpoint.from_a_seat(centre, distance, slant, roll)
        canvas = foreshortened(self._mat, slant, roll)
        marks = draw_dice(rng, canvas, throws, view)
        return Scene(self._photograph(canvas), marks)

    def lookalikes(self, add: AddLookalikes) -> Scene:
        """A photo of the dominoes or chips that `add` lays, from above or at a slant."""
        canvas = self._mat.copy()
        add(self._rng, canvas, self._die_side * 1.4, pick(self._rng, (0, 0.3, 0.7)))
        return Scene(self._photograph(canvas), [])
