"""Renders small, hard training scenes: dice from above, dice from a seat, and lookalikes."""

import math
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from engine.pieces import DIE_FACES, UNKNOWN_FACE
from vision.geometry import Array, Spot
from vision.render.dice import Throw, Viewpoint, draw_dice, line_up, scatter, side_faces
from vision.render.die_styles import (
    DieStyle,
    any_die_style,
    clear_die_style,
    faded_die_style,
    hard_die_style,
    marbled_die_style,
)
from vision.render.lookalikes import AddLookalikes
from vision.render.paint import pick, rotation
from vision.render.scene import Mark, Materials, Scene
from vision.render.surfaces import any_surface, foreshortened
from vision.training.augment import (
    SCENE_SIDE,
    any_slant,
    any_unit,
    marks_in_frame,
    moved_dice,
    photographed_scene,
)
from vision.training.rendered_scenes import table_top

_DIE_STYLES = (
    *[any_die_style, hard_die_style] * 4,
    *[clear_die_style] * 3,
    *[marbled_die_style] * 2,
    faded_die_style,
)
_CENTRE = np.full(2, SCENE_SIDE / 2)
_HARSHNESSES = (1, 0.8, 0.55, 0.3)
_PHONE_HARSHNESSES = (0.85, 0.55, 0.4, 0.25)
# Two touching dice with square corners look much like a domino, so they get scenes of their own.
_SQUARE_DICE_SHARE = 0.15
_GLOSSY_TABLE_SHARE = 0.15
_FAR_EDGE_SHARE = 0.25
# Seen from low down, a die's near side looks just like a top face that leans down the picture. So
# no top face may lean far that way. These are the tangent for a camera, and the sine for a die.
_MOST_DOWNWARD_SLOPE = 0.42
_MOST_DOWNWARD_LEAN = 0.48


def _tidy_places(rng: Generator, unit: float, reach: Array) -> list[tuple[Array, float]]:
    """The places of up to three hands, each pushed together, within `reach` of the centre."""
    places: list[tuple[Array, float]] = []
    for _ in range(3):
        hand = line_up(rng, int(rng.integers(2, 9)), unit, rng.uniform(-reach, reach) * 0.7)
        if all(math.dist(at, other) > 1.4 * unit for at, _ in hand for other, _ in places):
            places += hand
    return places


def _any_throws(rng: Generator, unit: float, slant: float, tidy_share: float = 0) -> list[Throw]:
    """Dice about `unit` pixels across, as a camera `slant` off the vertical sees them lie."""
    any_style = pick(rng, _DIE_STYLES)
    styles: list[DieStyle] = [any_style(rng) for _ in range(pick(rng, (1, 3, 12)))]
    huddle = pick(rng, (0.1, 0.5, 0.8))
    if rng.random() < _SQUARE_DICE_SHARE:
        square = replace(any_die_style(rng), sphere=rng.uniform(1.55, 1.72))
        styles = [replace(square, bevel=rng.uniform(0.02, 0.15))]
        huddle = 0.6
    # Rows close up as the camera slants, so that near dice hide the sides of far ones.
    foreshortening = np.array([1, math.cos(slant)])
    reach = _CENTRE * 0.92 / np.sqrt(foreshortening)
    places = scatter(rng, int(rng.integers(8, 20)), unit, -reach, reach, huddle)
    size_spread = 0.08
    if rng.random() < tidy_share:
        places = _tidy_places(rng, unit, reach)
        styles = styles[:1]
        size_spread = 0
    throws = []
    for on_table, yaw in places:
        face = UNKNOWN_FACE if rng.random() < 0.04 else pick(rng, DIE_FACES)
        at = _CENTRE + on_table * foreshortening
        side = unit * rng.uniform(1 - size_spread, 1)
        throws.append(Throw(face, pick(rng, styles), at, side, yaw))
    return throws


def _squared(rng: Generator, throw: Throw, roll: float) -> Throw:
    """The die, set about square to a camera that is turned by `roll`."""
    return replace(throw, yaw=roll + rng.integers(4) * math.pi / 2 + rng.normal(0, 0.12))


def _stretched(rng: Generator, canvas: Array, marks: list[Mark]) -> tuple[Array, list[Mark]]:
    """The canvas and its marks resized out of shape, as a photo is from 16:9 into a square."""
    if rng.random() < 0.4:
        ratio = pick(rng, (4 / 3, 16 / 9, 16 / 9))
        stretch = np.diag(pick(rng, ((1, ratio), (1, ratio), (ratio, 1))))
    else:
        stretch = np.linalg.inv(any_slant(rng, 0.6))
    matrix = np.column_stack([stretch, _CENTRE - stretch @ _CENTRE])
    return cv2.warpAffine(canvas, matrix, (SCENE_SIDE, SCENE_SIDE)), moved_dice(marks, matrix)


class DiceScenes:
    """A source of rendered scenes of dice from above or at a mild slant. Each call gives one.

    In `tidy_share` of them the dice have been pushed together, into rows or blocks. In
    `squared_share` of those from above, they have been set square to the picture.
    """

    def __init__(
        self,
        rng: Generator,
        materials: Materials,
        overhead_share: float = 0.7,
        tidy_share: float = 0,
        squared_share: float = 0,
    ):
        self._rng = rng
        self._tidy_share = tidy_share
        self._squared_share = squared_share
        self._overhead_share = overhead_share
        self._materials = materials

    def _overhead_view(self, stretched: bool) -> Viewpoint:
        """A camera that looks straight down, from `tilt` off the vertical towards `bearing`."""
        rng = self._rng
        height = rng.uniform(1800, 3500)
        # Most of a mat is far from its middle. A side seen from there and then stretched is as
        # square as a top, and would teach that a die which touches another is not one.
        most_tilt = 0.35 if stretched else 0.7
        tilt = most_tilt * rng.random() ** 0.7
        bearing = rng.uniform(0, math.tau)
        if -math.sin(bearing) * math.tan(tilt) > _MOST_DOWNWARD_SLOPE:
            bearing = -bearing
        return Viewpoint(_CENTRE + rotation(bearing) @ (height * math.tan(tilt), 0), height)

    def _perhaps_cocked(self, throw: Throw, view: Viewpoint) -> Throw:
        if self._rng.random() > 0.12:
            return throw
        cocked = replace(throw, cocked=self._rng.uniform(0.3, 0.75))
        _, downward_lean, towards_camera = view.pose(cocked)[:, 2]
        # Past these, another face looks more like the top than the top does.
        if towards_camera > 0.76 and downward_lean < _MOST_DOWNWARD_LEAN:
            return cocked
        return throw

    def __call__(self) -> Scene:
        rng = self._rng
        unit = any_unit(rng) * 1.1
        stretched = rng.random() < 0.2
        canvas = table_top(rng, self._materials, unit)
        if rng.random() < self._overhead_share:
            view = self._overhead_view(stretched)
            if self._squared_share and rng.random() < self._squared_share:
                throws = [_squared(rng, throw, 0) for throw in _any_throws(rng, unit, 0)]
            else:
                throws = _any_throws(rng, unit, 0, self._tidy_share)
            throws = [self._perhaps_cocked(throw, view) for throw in throws]
        else:
            # A slanted photo is upright, so top faces lean towards the top of the picture.
            slant = rng.uniform(0.3, 0.9)
            roll = rng.normal(0, 0.2)
            view = Viewpoint.from_a_seat(_CENTRE, 2500, slant, roll)
            canvas = foreshortened(canvas, slant, roll)
            throws = _any_throws(rng, unit, slant, self._tidy_share)
        marks = draw_dice(rng, canvas, throws, view)
        if stretched:
            canvas, marks = _stretched(rng, canvas, marks)
        return photographed_scene(rng, canvas, marks_in_frame(marks), unit, pick(rng, _HARSHNESSES))


class LowDiceScenes:
    """A source of rendered scenes of dice as a phone at a seat sees them. Each call gives one.

    The camera is between `lowest` and `highest` degrees above the table. Side faces are decoys.
    `tidy_share` is as for `DiceScenes`.
    """

    def __init__(
        self,
        rng: Generator,
        materials: Materials,
        lowest: float = 21,
        highest: float = 58,
        tidy_share: float = 0,
    ):
        self._rng = rng
        self._tidy_share = tidy_share
        self._materials = materials
        self._elevations = lowest, highest

    def _table_top(self, unit: float, slant: float, roll: float) -> Array:
        """The table, perhaps with the room beyond its far edge."""
        rng = self._rng
        canvas = foreshortened(table_top(rng, self._materials, unit), slant, roll)
        if rng.random() < _FAR_EDGE_SHARE:
            edge = int(rng.uniform(0.1, 0.5) * SCENE_SIDE)
            canvas[:edge] = any_surface(rng, edge, SCENE_SIDE, self._materials.textures)
        return canvas

    def _add_reflections(self, canvas: Array, throws: list[Throw], view: Viewpoint) -> None:
        """A glossy table shows each die's sides again, faintly, just under its foot."""
        rng = self._rng
        sunk = [
            replace(throw, at=throw.at - view.pose(throw)[:2, 2] * throw.side) for throw in throws
        ]
        mirrored = canvas.copy()
        draw_dice(rng, mirrored, sunk, view)
        mirrored = cv2.GaussianBlur(mirrored, (0, 0), rng.uniform(0.3, 2.5))
        share = rng.uniform(0.12, 0.5)
        cv2.addWeighted(canvas, 1 - share, mirrored, share, 0, dst=canvas)

    def _posed(self, throws: list[Throw], roll: float) -> list[Throw]:
        """The dice, perhaps with a sheen, and perhaps set square to the camera as people do."""
        rng = self._rng
        sheen = pick(rng, (0, 0, 0, rng.uniform(0.1, 0.55)))
        squared = rng.random() < 0.25
        posed = []
        for throw in throws:
            shiny = replace(throw, style=replace(throw.style, sheen=sheen))
            posed.append(_squared(rng, shiny, roll) if squared else shiny)
        return posed

    def __call__(self) -> Scene:
        # The lower views are the harder, so there are more of them.
        lowest, highest = self._elevations
        return self.seen_from(
            self._rng.triangular(lowest, lowest + (highest - lowest) / 6, highest)
        )

    def seen_from(self, degrees: float, most_dice: int | None = None) -> Scene:
        """A scene from so many degrees above the table."""
        rng = self._rng
        unit = any_unit(rng) * 1.25
        slant = math.radians(90 - degrees)
        roll = rng.normal(0, pick(rng, (0.08, 0.08, 0.22)))
        canvas = self._table_top(unit, slant, roll)
        view = Viewpoint.from_a_seat(_CENTRE, rng.uniform(900, 3000), slant, roll)
        throws = self._posed(_any_throws(rng, unit, slant, self._tidy_share)[:most_dice], roll)
        if rng.random() < _GLOSSY_TABLE_SHARE:
            self._add_reflections(canvas, throws, view)
        marks = draw_dice(rng, canvas, throws, view)
        sides = [side for throw in throws for side in side_faces(throw, view)]
        if rng.random() < 0.1:
            canvas, marks = _stretched(rng, canvas, marks)
            sides = []
        # Blur is measured against the top face, which is foreshortened.
        top_height = unit * math.sqrt(math.cos(slant))
        harshness = pick(rng, _PHONE_HARSHNESSES)
        scene = photographed_scene(rng, canvas, marks_in_frame(marks), top_height, harshness)
        return replace(scene, decoys=_spots_in_frame(sides))


def lookalike_scene(rng: Generator, materials: Materials, add_lookalikes: AddLookalikes) -> Scene:
    """A scene of dominoes, chips or cards. Its decoys are the parts that could pass for dice."""
    unit = any_unit(rng) * 1.1
    slant = pick(rng, (0, 0, rng.uniform(0.2, 1.05)))
    canvas = foreshortened(table_top(rng, materials, unit), slant)
    decoys = add_lookalikes(rng, canvas, unit, slant)
    throws = []
    if rng.random() < 0.35:  # Or a die would be taken for whatever lies beside it.
        throws = [
            throw
            for throw in _any_throws(rng, unit * rng.uniform(0.7, 1), slant)[:5]
            if all(math.dist(throw.at, (decoy.x, decoy.y)) > 1.3 * unit for decoy in decoys)
        ]
    marks = draw_dice(rng, canvas, throws, Viewpoint.from_a_seat(_CENTRE, 2500, slant, roll=0))
    harshness = pick(rng, _PHONE_HARSHNESSES)
    scene = photographed_scene(rng, canvas, marks_in_frame(marks), unit, harshness)
    return replace(scene, decoys=_spots_in_frame(decoys))


def _spots_in_frame(spots: list[Spot]) -> list[Spot]:
    """The spots whose centres lie in the scene."""
    return [spot for spot in spots if 0 < spot.x < SCENE_SIDE and 0 < spot.y < SCENE_SIDE]
