"""One die, ray-traced as a cube whose corners a sphere has cut off."""

import math
from collections.abc import Callable
from dataclasses import dataclass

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


@dataclass(frozen=True)
class Lamp:
    direction: Array
    ambient: float


def orientation(yaw: float, tilt: float, lean: float) -> Array:
    """Die axes to view axes. The top face leans by `tilt` towards picture direction `lean`."""
    spin = np.eye(3)
    spin[:2, :2] = rotation(yaw)
    tip = cv2.Rodrigues(np.array([-math.sin(lean), math.cos(lean), 0]) * tilt)[0]
    return np.asarray(tip @ spin, np.float32)


def _emblem(rng: Generator) -> Array:
    """A maker's logo or a numeral, such as some dice have in place of pips."""
    mask = np.zeros((64, 64), np.uint8)
    design = rng.random()
    if design < 0.3:
        cv2.putText(mask, pick(rng, "AJKQ2345679&%$#RW"), (13, 50), 2, 1.7, (255,), 4)
    elif design < 0.45:
        mask[10:54, 12:52] = cv2.resize(drawn_suits(rng)[pick(rng, "CHS")], (40, 44))
    else:
        blots = noise(rng, 64, 64, rng.uniform(5, 11))
        blots += blots[:, ::-1]
        cv2.circle(mask, (32, 32), int(rng.integers(18, 28)), (255,), -1)
        mask[blots < np.median(blots[16:48, 16:48]) - 0.3] = 0
    return cv2.GaussianBlur(mask, (3, 3), 0).astype(np.float32) / 255


def _serial_number(rng: Generator) -> Array:
    """The small print that casinos stamp between the pips."""
    mask = np.zeros((64, 64), np.uint8)
    cv2.putText(mask, str(rng.integers(100, 3000)), (12, 37), 0, rng.uniform(0.35, 0.52), (255,))
    return np.asarray(mask.T * np.float32(rng.uniform(0.5, 1) / 255))


def _printed_at(design: Array, points: Array) -> Array:
    column, row = np.clip((points * 32 + 32).astype(int), 0, 63).T
    return np.asarray(design[row, column])


def _gleam(rng: Generator, style: DieStyle, points: Array) -> Array:
    """A lamp's image in a face. Plastic sinks as it cools, so it is often just where a pip goes."""
    anywhere, corner = rng.uniform(-0.7, 0.7, 2), np.multiply(pick(rng, CORNERS), style.spread)
    middle = pick(rng, (np.zeros(2), np.zeros(2), corner, anywhere)) + rng.normal(0, 0.07, 2)
    radii = style.pip * log_uniform(rng, 0.45, 1.9) * np.exp(rng.normal(0, 0.25, 2))
    squares = (((points - middle) @ rotation(rng.uniform(0, math.pi)) / radii) ** 2).sum(1)
    core = np.exp(-(np.minimum(squares, 9) ** rng.uniform(0.8, 2))) * rng.uniform(0.3, 1.2)
    return np.asarray(np.minimum(core + np.exp(-squares / 7) * rng.uniform(0.03, 0.3), 1))


def _trace(style: DieStyle, origins: Array, ray: Array) -> tuple[Array, Array]:
    """Where along parallel rays they enter and leave the die."""
    ray = np.where(np.abs(ray) < 1e-4, 1e-4, ray)
    middles, halves = -origins.T.copy() / ray[:, None], 1 / np.abs(ray)[:, None]
    chord = np.sqrt(np.maximum(style.sphere**2 - np.einsum("ij,ij->i", origins, origins), 0))
    enter = np.maximum((middles - halves).max(0), -chord)
    return enter, np.minimum((middles + halves).min(0), chord)


def _normals(style: DieStyle, points: Array) -> Array:
    flat = np.sign(points) * np.maximum(np.abs(points) - (1 - style.bevel), 0) / style.bevel
    corner = np.clip((np.sqrt(np.einsum("ij,ij->i", points, points)) - style.sphere) * 14 + 1, 0, 1)
    return np.asarray(flat + corner[:, None] * (points - flat), flat.dtype)


def _values_in_view(rng: Generator, face: str) -> tuple[int, int, int]:
    """Two sides that could go with a top face, and then the top."""
    top = pick(rng, (1, 6)) if face == UNKNOWN_FACE else int(face)
    others = [value for value in range(1, 7) if value not in (top, 7 - top)]
    front = pick(rng, others)
    return front, pick(rng, [v for v in others if v not in (front, 7 - front)]), top


def _lit(rng: Generator, style: DieStyle, albedo: Array, normals: Array, lamp: Lamp) -> Array:
    normals /= np.sqrt(np.einsum("ij,ij->i", normals, normals))[:, None] + 1e-6
    diffuse = np.maximum(normals @ lamp.direction, 0) / max(lamp.direction[2], 0.6)
    halfway = lamp.direction + np.array([0, 0, 1], np.float32)
    facing = np.maximum(normals @ (halfway / np.linalg.norm(halfway)), 0.3)
    shine = facing ** rng.uniform(25, 70) * (style.gloss * 210)
    shade = lamp.ambient * (0.65 + 0.35 * normals[:, 2]) + (1 - lamp.ambient) * diffuse
    colour = albedo * shade[:, None]
    return np.asarray(colour + shine[:, None] * (1 - colour / 300))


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
    """A square picture of the die, centred, and its mask. `stretch` is a symmetric 2x2 map.

    `table_at` gives the colours behind the die, at offsets in pixels from its centre.
    """
    size, pixel = int(side * style.sphere * np.linalg.eigvalsh(stretch)[1]) + 3, 2 / side
    grid = (np.indices((size, size), np.float32)[::-1].reshape(2, -1).T - (size - 1) / 2) * pixel
    origins, ray = grid @ np.linalg.inv(stretch) @ pose[:2], -pose[2]
    enter, leave = _trace(style, origins, ray)
    hit = np.flatnonzero(leave > enter)
    points = origins[hit] + enter[hit, None] * ray
    normals = _normals(style, points)

    albedo = np.tile(np.array(style.body, np.float32), (len(hit), 1))
    if style.marbling or style.translucency:
        swirl = noise(rng, size, size, side / rng.uniform(2, 9), rng.uniform(1, 3)).ravel()[hit]
        albedo += (albedo + 35) * (swirl * (style.marbling + style.translucency / 2))[:, None]
    values = _values_in_view(rng, face)
    if style.clarity:
        to_pixels = pose[:2].T @ stretch / pixel
        within = seen_through(
            rng, style, values, points, normals, ray, pixel, lambda at: table_at(at @ to_pixels)
        )
        albedo *= 1 - style.clarity + within * (style.clarity / 200)
    axes = np.abs(points).argmax(1)
    for axis, value in enumerate(values):
        on, plane = np.flatnonzero(axes == axis), [a for a in range(3) if a != axis]
        flat = points[on][:, plane]
        ink = np.array(style.ink_of(value), np.float32)
        if style.translucency:
            behind = (flat + ray[plane] * 1.1) * 1.12
            ghost, _ = pips_at(style, 7 - value, behind, pixel * 3)
            albedo[on] += (ghost * style.translucency)[:, None] * (ink - albedo[on])
        if axis == 2 and face == UNKNOWN_FACE:
            cover = _printed_at(_emblem(rng), flat)
        else:
            cover, offsets = pips_at(style, value, flat, pixel)
            normals[on[:, None], plane] -= offsets * (cover * style.dimple)[:, None]
            if style.flaking:
                flakes = noise(rng, size, size, side / rng.uniform(3, 12)).ravel()[hit[on]]
                cover *= 1 - np.clip(flakes, 0, 1) * style.flaking
            if style.serial and value % 2 == 0:
                cover = np.maximum(cover, _printed_at(_serial_number(rng), flat))
        albedo[on] += cover[:, None] * (ink - albedo[on])
        if axis == 2 and style.gleaming and rng.random() < style.gleaming:
            # Whited out altogether, a pale die's 3 would be a 2, and no 2 could be trusted.
            gleam = _gleam(rng, style, flat) * (1 - cover * min(style.body) / 400)
            albedo[on] += gleam[:, None] * (270 - albedo[on])
    if style.gloss > 0.4:
        # No moulded face is flat: a lamp's reflection wanders over it in streaks.
        waves = noise(rng, size, size, side / rng.uniform(1.5, 3.5)).ravel()[hit]
        streaks = np.exp(-(((waves - rng.uniform(0.6, 2)) / rng.uniform(0.06, 0.4)) ** 2))
        albedo += (streaks * rng.uniform(0, 0.8))[:, None] * (255 - albedo)
    if style.dirt:
        specks = np.clip(noise(rng, size, size, max(1.5, side / 16)).ravel()[hit] - 1.2, 0, 1)
        albedo += (specks * style.dirt * 1.5)[:, None] * (np.array([70, 90, 110]) - albedo)

    picture = np.zeros((size * size, 3), np.uint8)
    picture[hit] = np.clip(_lit(rng, style, albedo, normals @ pose.T, lamp), 0, 255)
    mask = np.clip((leave - enter) / pixel * 160, 0, 255).astype(np.uint8)
    return picture.reshape(size, size, 3), mask.reshape(size, size)
