"""Ray-traces one die, as a cube whose corners a sphere has cut off.

In a die's own axes the cube runs from -1 to 1, and the top face is at z = 1.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator

from engine.pieces import UNKNOWN_FACE
from vision.geometry import Array
from vision.render.die_styles import DieStyle
from vision.render.paint import log_uniform, noise, pick, rotation
from vision.render.pips import CORNERS, pips_at
from vision.render.refraction import seen_through
from vision.render.suits import drawn_suits

_TOP_AXIS = 2
_DIRT_COLOUR = np.array([70, 90, 110])


@dataclass(frozen=True)
class Lamp:
    """The light on a scene: a unit vector towards it, and the share that comes from all round.

    `up` points at the ceiling, from which most of that share comes.
    """

    direction: Array
    ambient: float
    up: Array = field(default_factory=lambda: np.array([0, 0, 1], np.float32))

    def turned(self, pose: Array) -> "Lamp":
        """The same lamp, in the axes that a 3x3 rotation leads to."""
        return Lamp(pose @ self.direction, self.ambient, pose @ self.up)


def orientation(yaw: float, tilt: float, lean: float) -> Array:
    """The 3x3 rotation that turns a die by `yaw`, then tips it by `tilt` towards angle `lean`."""
    turn = np.eye(3)
    turn[:2, :2] = rotation(yaw)
    tip = cv2.Rodrigues(np.array([-math.sin(lean), math.cos(lean), 0]) * tilt)[0]
    return np.asarray(tip @ turn, np.float32)


def _logo(rng: Generator) -> Array:
    """The mask of a maker's logo or a numeral, such as some dice have in place of pips."""
    mask = np.zeros((64, 64), np.uint8)
    design = rng.random()
    if design < 0.3:
        character = pick(rng, "AJKQ2345679&%$#RW")
        cv2.putText(mask, character, (13, 50), cv2.FONT_HERSHEY_DUPLEX, 1.7, (255,), 4)
    elif design < 0.45:
        mask[10:54, 12:52] = cv2.resize(drawn_suits(rng)[pick(rng, "CHS")], (40, 44))
    else:
        blots = noise(rng, 64, 64, rng.uniform(5, 11))
        blots += blots[:, ::-1]
        cv2.circle(mask, (32, 32), int(rng.integers(18, 28)), (255,), -1)
        mask[blots < np.median(blots[16:48, 16:48]) - 0.3] = 0
    return cv2.GaussianBlur(mask, (3, 3), 0).astype(np.float32) / 255


def _serial_number(rng: Generator) -> Array:
    """The mask of the small print that casinos stamp between the pips."""
    mask = np.zeros((64, 64), np.uint8)
    number = str(rng.integers(100, 3000))
    cv2.putText(mask, number, (12, 37), cv2.FONT_HERSHEY_SIMPLEX, rng.uniform(0.35, 0.52), (255,))
    return np.asarray(mask.T * np.float32(rng.uniform(0.5, 1) / 255))


def _mask_at(mask: Array, points: Array) -> Array:
    """The values, at some points of a face, of a 64x64 mask that covers it."""
    column, row = np.clip((points * 32 + 32).astype(int), 0, 63).T
    return np.asarray(mask[row, column])


def _lamp_reflection(rng: Generator, style: DieStyle, points: Array) -> Array:
    """How bright a lamp's reflection is at some points of a face.

    Plastic sinks as it cools, so the reflection often lies just where a pip would.
    """
    anywhere = rng.uniform(-0.7, 0.7, 2)
    corner = np.multiply(pick(rng, CORNERS), style.spread)
    centre = pick(rng, (np.zeros(2), np.zeros(2), corner, anywhere)) + rng.normal(0, 0.07, 2)
    radii = style.pip * log_uniform(rng, 0.45, 1.9) * np.exp(rng.normal(0, 0.25, 2))
    offsets = (points - centre) @ rotation(rng.uniform(0, math.pi)) / radii
    squared = (offsets**2).sum(1)
    core = np.exp(-(np.minimum(squared, 9) ** rng.uniform(0.8, 2))) * rng.uniform(0.3, 1.2)
    halo = np.exp(-squared / 7) * rng.uniform(0.03, 0.3)
    return np.asarray(np.minimum(core + halo, 1))


def _squared_lengths(vectors: Array) -> Array:
    return np.asarray(np.einsum("ij,ij->i", vectors, vectors))


def _intersect(style: DieStyle, origins: Array, ray: Array) -> tuple[Array, Array]:
    """How far along parallel rays they enter and leave the die. One that misses leaves first."""
    ray = np.where(np.abs(ray) < 1e-4, 1e-4, ray)
    # Each pair of opposite faces bounds a slab, and the cube is where the three slabs overlap.
    slab_middles = -origins.T.copy() / ray[:, None]
    slab_halves = 1 / np.abs(ray)[:, None]
    sphere_half = np.sqrt(np.maximum(style.sphere**2 - _squared_lengths(origins), 0))
    enter = np.maximum((slab_middles - slab_halves).max(0), -sphere_half)
    leave = np.minimum((slab_middles + slab_halves).min(0), sphere_half)
    return enter, leave


def _normals(style: DieStyle, points: Array) -> Array:
    """The directions in which the surface faces, not of unit length."""
    of_cube = np.sign(points) * np.maximum(np.abs(points) - (1 - style.bevel), 0) / style.bevel
    on_sphere = np.clip((np.sqrt(_squared_lengths(points)) - style.sphere) * 14 + 1, 0, 1)
    return np.asarray(of_cube + on_sphere[:, None] * (points - of_cube), of_cube.dtype)


def _values_in_view(rng: Generator, face: str) -> tuple[int, int, int]:
    """The values on the x, y and z faces: two sides that could go with the top, and the top."""
    top = pick(rng, (1, 6)) if face == UNKNOWN_FACE else int(face)
    sides = [value for value in range(1, 7) if value not in (top, 7 - top)]
    first = pick(rng, sides)
    second = pick(rng, [value for value in sides if value not in (first, 7 - first)])
    return first, second, top


def _lit(rng: Generator, style: DieStyle, albedo: Array, normals: Array, lamp: Lamp) -> Array:
    """The colours of the surface under a lamp, by Blinn-Phong shading in the view's axes."""
    normals /= np.sqrt(_squared_lengths(normals))[:, None] + 1e-6
    diffuse = np.maximum(normals @ lamp.direction, 0) / max(lamp.direction @ lamp.up, 0.6)
    halfway = lamp.direction + np.array([0, 0, 1], np.float32)
    facing = np.maximum(normals @ (halfway / np.linalg.norm(halfway)), 0.3)
    specular = facing ** rng.uniform(25, 70) * (style.gloss * 210)
    shade = lamp.ambient * (0.65 + 0.35 * (normals @ lamp.up)) + (1 - lamp.ambient) * diffuse
    colour = albedo * shade[:, None]
    return np.asarray(colour + specular[:, None] * (1 - colour / 300))


class _Surface:
    """The part of a die that the camera sees, painted one layer at a time.

    Each array has a row for each pixel that the die covers. `albedo` is its colour before lighting.
    """

    def __init__(
        self, rng: Generator, style: DieStyle, side: float, pose: Array, stretch: Array
    ) -> None:
        self._rng = rng
        self._style = style
        self._side = side
        self._pose = pose
        self._stretch = stretch
        self._size = int(side * style.sphere * np.linalg.eigvalsh(stretch)[1]) + 3
        self._pixel = 2 / side
        self._ray = -pose[2]

        pixels = np.indices((self._size, self._size), np.float32)[::-1].reshape(2, -1).T
        centred = (pixels - (self._size - 1) / 2) * self._pixel
        origins = centred @ np.linalg.inv(stretch) @ pose[:2]
        enter, leave = _intersect(style, origins, self._ray)
        opacity = np.clip((leave - enter) / self._pixel * 160, 0, 255)
        self.mask = opacity.astype(np.uint8).reshape(self._size, self._size)
        self._covered = np.flatnonzero(leave > enter)
        self._points = origins[self._covered] + enter[self._covered, None] * self._ray
        self._face_axes = np.abs(self._points).argmax(1)
        self._normals = _normals(style, self._points)
        self._albedo = np.tile(np.array(style.body, np.float32), (len(self._covered), 1))

    def _noise(self, grain: float, stretch: float = 1) -> Array:
        return noise(self._rng, self._size, self._size, grain, stretch).ravel()[self._covered]

    def _tint(self, rows: Array | slice, colour: Array | float, strength: Array) -> None:
        self._albedo[rows] += strength[:, None] * (colour - self._albedo[rows])

    def add_marbling(self) -> None:
        swirl = self._noise(self._side / self._rng.uniform(2, 9), self._rng.uniform(1, 3))
        strength = self._style.marbling + self._style.translucency / 2
        self._albedo += (self._albedo + 35) * (swirl * strength)[:, None]

    def add_veins(self) -> None:
        rng = self._rng
        swirl = self._noise(self._side / rng.uniform(1.5, 5), rng.uniform(1, 3))
        veins = np.exp(-(((swirl - rng.uniform(0, 1.5)) / rng.uniform(0.15, 0.7)) ** 2))
        self._tint(np.s_[:], np.array(self._style.ink, np.float32), veins * self._style.veining)

    def add_refraction(self, values: tuple[int, ...], table_at: Callable[[Array], Array]) -> None:
        to_pixels = self._pose[:2].T @ self._stretch / self._pixel
        light = seen_through(
            self._rng,
            self._style,
            values,
            self._points,
            self._normals,
            self._ray,
            self._pixel,
            lambda points: table_at(points @ to_pixels),
        )
        self._albedo *= 1 - self._style.clarity + light * (self._style.clarity / 200)

    def add_face(self, axis: int, value: int, has_logo: bool) -> None:
        rng = self._rng
        style = self._style
        rows = np.flatnonzero(self._face_axes == axis)
        plane = [other for other in range(3) if other != axis]
        points = self._points[rows][:, plane]
        ink = np.array(style.ink_of(value), np.float32)
        if style.translucency:
            far_points = (points + self._ray[plane] * 1.1) * 1.12
            far_pips, _ = pips_at(style, 7 - value, far_points, self._pixel * 3)
            self._tint(rows, ink, far_pips * style.translucency)

        sign = next((sign for sign in style.signs if sign.value == value), None)
        if sign:
            cover = _mask_at(sign.mask, points)
            ink = np.array(sign.ink or ink, np.float32)
        elif has_logo:
            cover = _mask_at(_logo(rng), points)
        else:
            cover, offsets = pips_at(style, value, points, self._pixel)
            self._normals[rows[:, None], plane] -= offsets * (cover * style.dimple)[:, None]
            if style.flaking:
                flakes = self._noise(self._side / rng.uniform(3, 12))[rows]
                cover *= 1 - np.clip(flakes, 0, 1) * style.flaking
            if style.serial and value % 2 == 0:
                cover = np.maximum(cover, _mask_at(_serial_number(rng), points))
        self._tint(rows, ink, cover)

        if axis == _TOP_AXIS and style.sheen:
            unevenness = np.clip(1 + points @ rng.normal(0, 0.25, 2), 0, 1.3)
            self._tint(rows, 245, unevenness * style.sheen)
        if axis == _TOP_AXIS and style.gleaming and rng.random() < style.gleaming:
            # Whited out altogether, a pale die's 3 would be a 2, and no 2 could be trusted.
            sparing_pips = 1 - cover * min(style.body) / 400
            self._tint(rows, 270, _lamp_reflection(rng, style, points) * sparing_pips)

    def add_streaks(self) -> None:
        """No moulded face is flat: a lamp's reflection wanders over it in streaks."""
        rng = self._rng
        waves = self._noise(self._side / rng.uniform(1.5, 3.5))
        streaks = np.exp(-(((waves - rng.uniform(0.6, 2)) / rng.uniform(0.06, 0.4)) ** 2))
        self._tint(np.s_[:], 255, streaks * rng.uniform(0, 0.8))

    def add_dirt(self) -> None:
        specks = np.clip(self._noise(max(1.5, self._side / 16)) - 1.2, 0, 1)
        self._tint(np.s_[:], _DIRT_COLOUR, specks * self._style.dirt * 1.5)

    def picture(self, lamp: Lamp) -> Array:
        colours = _lit(self._rng, self._style, self._albedo, self._normals @ self._pose.T, lamp)
        picture = np.zeros((self._size * self._size, 3), np.uint8)
        picture[self._covered] = np.clip(colours, 0, 255)
        return picture.reshape(self._size, self._size, 3)


def draw_die(
    rng: Generator,
    style: DieStyle,
    face: str,
    side: float,
    pose: Array,
    stretch: Array,
    lamp: Lamp,
    table_at: Callable[[Array], Array],
) -> tuple[Array, Array]:
    """A square picture of one die, centred, and its mask.

    `pose` and `stretch` come from a `Viewpoint`. `table_at` gives the colours behind the die, at
    offsets in pixels from its centre. An unknown `face` is drawn as a logo.
    """
    surface = _Surface(rng, style, side, pose, stretch)
    if style.marbling or style.translucency:
        surface.add_marbling()
    if style.veining:
        surface.add_veins()
    values = _values_in_view(rng, face)
    if style.clarity:
        surface.add_refraction(values, table_at)
    for axis, value in enumerate(values):
        surface.add_face(axis, value, has_logo=axis == _TOP_AXIS and face == UNKNOWN_FACE)
    if style.gloss > 0.4:
        surface.add_streaks()
    if style.dirt:
        surface.add_dirt()
    return surface.picture(lamp), surface.mask
