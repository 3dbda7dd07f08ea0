"""Renders small, hard training scenes of dice, and of what could pass for them."""

import math
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from engine.pieces import DIE_FACES, UNKNOWN_FACE
from vision.geometry import Array, Spot
from vision.render.dice import Throw, Viewpoint, draw_dice, scatter
from vision.render.die_styles import (
    any_die_style,
    clear_die_style,
    faded_die_style,
    hard_die_style,
)
from vision.render.lookalikes import add_chips, add_dominoes
from vision.render.paint import pick, rotation
from vision.render.scene import Materials, Scene
from vision.training.augment import (
    SCENE_SIDE,
    any_slant,
    any_unit,
    marks_in_frame,
    moved_dice,
    photographed_scene,
)
from vision.training.rendered_scenes import table_top

_DIE_STYLES = (any_die_style, clear_die_style, hard_die_style) * 4 + (faded_die_style,)
_CENTRE = np.full(2, SCENE_SIDE / 2)
# The share of unstretched dice scenes that have dominoes or poker chips.
_LOOKALIKE_SHARE = 0.2
# Two touching dice with square corners look much like a domino, so they get scenes of their own.
_SQUARE_DICE_SHARE = 0.22
# From a camera slanted further than this, a die's near side looks about as large as its top.
_LOW_SLANT = 0.7
# Seen from low down, a die's near side looks just like a top face that leans down the picture. So
# no top face may lean far that way. These are the tangent for a camera, and the sine for a die.
_MOST_DOWNWARD_SLOPE = 0.42
_MOST_DOWNWARD_LEAN = 0.48


def _slant_of(view: Viewpoint) -> float:
    """The angle between straight down and the way that the camera points."""
    if view.looks_down:
        return 0
    return math.atan2(view.nadir[1] - _CENTRE[1], view.height)


def _near_side(throw: Throw, view: Viewpoint) -> Spot:
    """The side face of a die that is turned most towards the camera."""
    x_axis, y_axis, _ = view.pose(throw).T
    normal = max((x_axis, y_axis, -x_axis, -y_axis), key=lambda side: side[2])
    x, y = (throw.at + normal[:2] * throw.side / 2).tolist()
    return Spot(x, y, throw.side)


class DiceScenes:
    """A source of rendered scenes of dice. Each call returns a new one."""

    def __init__(self, rng: Generator, materials: Materials):
        self._rng = rng
        self._materials = materials

    def _viewpoint(self, stretched: bool) -> Viewpoint:
        """A random camera. From the scene it is `tilt` off the vertical, towards `bearing`."""
        rng = self._rng
        height = rng.uniform(1800, 3500)
        looks_down = rng.random() < 0.65
        if looks_down:
            # Most of a mat is far from its middle. A side seen from there and then stretched is
            # as square as a top, and would teach that a die which touches another is not one.
            most_tilt = 0.35 if stretched else 0.7
            tilt = most_tilt * rng.random() ** 0.7
            bearing = rng.uniform(0, math.tau)
            if -math.sin(bearing) * math.tan(tilt) > _MOST_DOWNWARD_SLOPE:
                bearing = -bearing
        elif not stretched and rng.random() < 0.55:
            # A phone at a seat, 28 to 44 degrees above the table, and not always held level.
            tilt = rng.uniform(0.8, 1.08)
            bearing = rng.normal(math.pi / 2, pick(rng, (0.1, 0.1, 0.25)))
        else:
            # A slanted photo is upright, so top faces lean towards the top of the picture.
            tilt = rng.uniform(0.3, 0.96)
            bearing = rng.normal(math.pi / 2, 0.2)
        nadir = _CENTRE + rotation(bearing) @ (height * math.tan(tilt), 0)
        return Viewpoint(nadir, height, looks_down)

    def _any_stretch(self) -> Array:
        """The 2x3 map of a photo that was resized out of shape, as from 16:9 into a square."""
        rng = self._rng
        if rng.random() < 0.3:
            ratio = pick(rng, (4 / 3, 16 / 9, 16 / 9))
            stretch = np.diag(pick(rng, ((1, ratio), (1, ratio), (ratio, 1))))
        else:
            stretch = np.linalg.inv(any_slant(rng, 0.6))
        return np.column_stack([stretch, _CENTRE - stretch @ _CENTRE])

    def _perhaps_cocked(self, throw: Throw, view: Viewpoint) -> Throw:
        if self._rng.random() > 0.12:
            return throw
        cocked = replace(throw, cocked=self._rng.uniform(0.3, 0.75))
        _, downward_lean, towards_camera = view.pose(cocked)[:, 2]
        # Past these, another face looks more like the top than the top does.
        if towards_camera > 0.76 and downward_lean < _MOST_DOWNWARD_LEAN:
            return cocked
        return throw

    def _lay_out(
        self, canvas: Array, unit: float, view: Viewpoint, stretched: bool
    ) -> tuple[list[Throw], list[Spot]]:
        """Choose the dice, and perhaps draw dominoes or chips. Returns dice and decoys."""
        rng = self._rng
        count = int(rng.integers(8, 20))
        huddle = pick(rng, (0.1, 0.5, 0.8))
        places = scatter(rng, count, unit, _CENTRE * 0.08, _CENTRE * 1.92, huddle)
        any_style = pick(rng, _DIE_STYLES)
        styles = [any_style(rng) for _ in range(pick(rng, (1, 3, 12)))]
        decoys = []
        if not stretched and rng.random() < _LOOKALIKE_SHARE:
            add_lookalikes = pick(rng, (add_dominoes, add_dominoes, add_chips))
            decoys = add_lookalikes(rng, canvas, unit, _slant_of(view))
            places = places[: pick(rng, (0, 3, 6))]
        elif view.looks_down and rng.random() < _SQUARE_DICE_SHARE:
            square = replace(any_die_style(rng), sphere=rng.uniform(1.55, 1.72))
            styles = [replace(square, bevel=rng.uniform(0.02, 0.15))]
            places = scatter(rng, count, unit, _CENTRE * 0.08, _CENTRE * 1.92, huddle=0.6)
        # Rows close up as the camera slants, so that near dice hide the sides of far ones.
        foreshortening = np.array([1, math.cos(_slant_of(view))])
        throws = []
        for on_table, yaw in places:
            face = UNKNOWN_FACE if rng.random() < 0.04 else pick(rng, DIE_FACES)
            at = _CENTRE + (on_table - _CENTRE) * foreshortening
            throws.append(Throw(face, pick(rng, styles), at, unit * rng.uniform(0.92, 1), yaw))
        if view.looks_down:
            throws = [self._perhaps_cocked(throw, view) for throw in throws]
        return throws, decoys

    def __call__(self) -> Scene:
        rng = self._rng
        unit = any_unit(rng) * 1.1
        stretched = rng.random() < 0.2
        canvas = table_top(rng, self._materials, unit)
        view = self._viewpoint(stretched)
        throws, decoys = self._lay_out(canvas, unit, view, stretched)
        marks = draw_dice(rng, canvas, throws, view)
        # In the worst light a domino cannot be told from two dice, and dice are the likelier.
        harshness = pick(rng, (0.55, 0.3) if decoys else (1, 0.8, 0.55, 0.3))
        for mark in marks:  # A die may have been drawn over a decoy.
            decoys = [decoy for decoy in decoys if decoy.distance(mark.spot) > 1.2 * unit]
        if stretched:
            matrix = self._any_stretch()
            canvas = cv2.warpAffine(canvas, matrix, (SCENE_SIDE, SCENE_SIDE))
            marks = moved_dice(marks, matrix)
        elif _slant_of(view) > _LOW_SLANT:
            decoys += [_near_side(throw, view) for throw in throws]
        scene = photographed_scene(rng, canvas, marks_in_frame(marks), unit, harshness)
        in_frame = [spot for spot in decoys if 0 < spot.x < SCENE_SIDE and 0 < spot.y < SCENE_SIDE]
        return replace(scene, decoys=in_frame)
