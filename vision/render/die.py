"""One die, ray-traced as a cube whose corners a sphere has cut off."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from engine.pieces import UNKNOWN_FACE
from vision.geometry import Array
from vision.render.paint import Colour, hsv, log_uniform, noise, pick, rotation
from vision.render.suits import drawn_suits

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}
_RED: Colour = (35, 30, 200)


@dataclass(frozen=True)
class DieStyle:
    """Lengths are in half sides."""

    body: Colour
    ink: Colour
    sphere: float = 1.5
    bevel: float = 0.15
    pip: float = 0.19
    spread: float = 0.5
    six_squeeze: float = 1.0
    one_pip: float = 0.19
    two_pip: float = 0.19
    two_level: bool = False
    red_faces: tuple[int, ...] = ()
    dimple: float = 0.5
    gloss: float = 0.4
    marbling: float = 0.0
    translucency: float = 0.0
    dirt: float = 0.0
    serial: bool = False
    gleaming: float = 0.0  # The chance that a lamp shows in the top face as a spot.
    flaking: float = 0.0
    ringed: bool = False


@dataclass(frozen=True)
class Lamp:
    direction: Array
    ambient: float


def _colours(rng: Generator) -> tuple[Colour, Colour]:
    white = hsv(rng.uniform(0.08, 0.17), rng.random() ** 2 * 0.35, rng.uniform(0.8, 1))
    black = hsv(rng.random(), rng.random() * 0.4, rng.uniform(0.02, 0.25))
    bright = hsv(pick(rng, (0.0, 0.0, 0.6, rng.random(), rng.random())), rng.uniform(0.6, 1),
                 rng.uniform(0.3, 0.9))  # fmt: skip
    pale = hsv(rng.random(), rng.uniform(0.3, 1), rng.uniform(0.8, 1))
    gold = hsv(0.12, rng.uniform(0.4, 0.8), rng.uniform(0.75, 0.95))
    plain = [(white, black)] * 7 + [(bright, white)] * 4 + [(black, white)] * 2
    fancy = [(white, bright), (pale, black), (pale, black), (black, pale), (bright, gold)]
    fancy += [(black, _RED), (hsv(rng.uniform(0.3, 0.7), rng.random(), 0.45), _RED)]
    return pick(rng, plain + fancy)


def any_die_style(rng: Generator) -> DieStyle:
    body, ink = _colours(rng)
    pip, spread = rng.uniform(0.13, 0.27), rng.uniform(0.4, 0.6)
    one_pip = pip * (rng.uniform(1, 1.7) if rng.random() < 0.2 else 1)
    red_faces: tuple[int, ...] = ()
    coloured = min(body) < 140
    if not coloured and rng.random() < 0.25:
        ink = pick(rng, (ink, hsv(0.62, rng.uniform(0.6, 1), rng.uniform(0.3, 0.7))))
        one_pip, spread = rng.uniform(0.3, 0.5), rng.uniform(0.3, 0.48)
        red_faces = pick(rng, ((1, 4), (1, 4), (1,)))
    # On Asian dice the 2 is often a close pair of fat pips, side by side.
    pip, two_level = min(pip, spread * 0.52), rng.random() < (0.55 if red_faces else 0.02)
    two_pip = pip * (rng.uniform(1, 1.45) if two_level else 1)
    sphere = pick(rng, (rng.uniform(1.33, 1.5), rng.uniform(1.38, 1.72)))
    return DieStyle(
        body=body,
        ink=ink,
        sphere=sphere,
        bevel=rng.uniform(0.02, 0.28),
        pip=pip,
        spread=min(spread, (math.sqrt(sphere**2 - 1) - pip * 0.8) / 1.414),
        six_squeeze=pick(rng, (1, rng.uniform(0.7, 1))),
        one_pip=one_pip,
        two_pip=two_pip,
        two_level=two_level,
        red_faces=red_faces,
        dimple=max(0, rng.uniform(-0.2, 1)),
        gloss=rng.random() ** 1.5,
        marbling=rng.uniform(0.1, 0.45) if coloured and rng.random() < 0.25 else 0,
        translucency=rng.uniform(0.08, 0.3) if coloured and rng.random() < 0.35 else 0,
        serial=rng.random() < 0.08,
        dirt=rng.uniform(0.1, 0.6) if rng.random() < 0.2 else 0,
    )


def awkward_die_style(rng: Generator) -> DieStyle:
    """For training, where a plain white die soon has nothing left to teach."""
    style = any_die_style(rng)
    if min(style.body) > 140 and not style.red_faces:
        style = any_die_style(rng)
    clear = min(style.body) < 140 and rng.random() < 0.2
    return replace(
        style,
        gloss=max(style.gloss, rng.random()),
        translucency=rng.uniform(0.15, 0.4) if clear else style.translucency,
        marbling=style.marbling or pick(rng, (0, 0, 0, rng.uniform(0.03, 0.2))),
        gleaming=pick(rng, (0, 0.25, 0.6)),
        flaking=rng.uniform(0.3, 0.8) if rng.random() < 0.12 else 0,
        ringed=rng.random() < 0.03,
    )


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


def _pips_at(style: DieStyle, value: int, points: Array, pixel: float) -> tuple[Array, Array]:
    """How much ink covers each point of a face, and its offset in its pip, in radii."""
    layout = np.array(_PIPS[value], np.float32) * style.spread
    if value == 6:
        layout *= (style.six_squeeze, max(1.05, 2.05 * style.pip / style.spread))
    radius = {1: style.one_pip, 2: style.two_pip}.get(value, style.pip)
    if value == 2 and style.two_level:
        layout = np.array([(-1, 0), (1, 0)], np.float32) * max(style.spread * 0.75, radius * 1.08)
    squares = (points[:, :1] - layout[:, 0]) ** 2 + (points[:, 1:] - layout[:, 1]) ** 2
    offsets = points - layout[squares.argmin(1)]
    reach = np.hypot(*offsets.T)
    cover = np.clip((radius - reach) / pixel + 0.5, 0, 1)
    if style.ringed:
        cover *= np.clip((np.abs(reach / radius - 0.55) - 0.14) * radius / pixel + 0.5, 0, 1)
    return cover, offsets / radius


def _gleam(rng: Generator, style: DieStyle, points: Array) -> Array:
    """A lamp's image in a face. Plastic sinks as it cools, so it is often just where a pip goes."""
    anywhere, corner = rng.uniform(-0.7, 0.7, 2), np.multiply(pick(rng, _CORNERS), style.spread)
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
    rng: Generator, style: DieStyle, face: str, side: float, pose: Array, stretch: Array, lamp: Lamp
) -> tuple[Array, Array]:
    """A square picture of the die, centred, and its mask. `stretch` is a symmetric 2x2 map."""
    size, pixel = int(side * style.sphere * np.linalg.eigvalsh(stretch)[1]) + 3, 2 / side
    grid = (np.indices((size, size), np.float32)[::-1].reshape(2, -1).T - (size - 1) / 2) * pixel
    origins, ray = grid @ np.linalg.inv(stretch) @ pose[:2], -pose[2]
    enter, leave = _trace(style, origins, ray)
    hit = np.flatnonzero(leave > enter)
    points = origins[hit] + enter[hit, None] * ray
    reach = np.abs(points)
    normals = np.sign(points) * np.maximum(reach - (1 - style.bevel), 0) / style.bevel
    corner = np.clip((np.sqrt(np.einsum("ij,ij->i", points, points)) - style.sphere) * 14 + 1, 0, 1)
    normals += corner[:, None] * (points - normals)

    albedo = np.tile(np.array(style.body, np.float32), (len(hit), 1))
    if style.marbling or style.translucency:
        swirl = noise(rng, size, size, side / rng.uniform(2, 9), rng.uniform(1, 3)).ravel()[hit]
        albedo += (albedo + 35) * (swirl * (style.marbling + style.translucency / 2))[:, None]
    top = pick(rng, (1, 6)) if face == UNKNOWN_FACE else int(face)
    others = [value for value in range(1, 7) if value not in (top, 7 - top)]
    front = pick(rng, others)
    values = front, pick(rng, [v for v in others if v not in (front, 7 - front)]), top
    axes = reach.argmax(1)
    for axis, value in enumerate(values):
        on, plane = np.flatnonzero(axes == axis), [a for a in range(3) if a != axis]
        flat = points[on][:, plane]
        ink = np.array(_RED if value in style.red_faces else style.ink, np.float32)
        if style.translucency:
            behind = (flat + ray[plane] * 1.1) * 1.12
            ghost, _ = _pips_at(style, 7 - value, behind, pixel * 3)
            albedo[on] += (ghost * style.translucency)[:, None] * (ink - albedo[on])
        if axis == 2 and face == UNKNOWN_FACE:
            cover = _printed_at(_emblem(rng), flat)
        else:
            cover, offsets = _pips_at(style, value, flat, pixel)
            normals[on[:, None], plane] -= offsets * (cover * style.dimple)[:, None]
            if style.flaking:
                flakes = noise(rng, size, size, side / rng.uniform(3, 12)).ravel()[hit[on]]
                cover *= 1 - np.clip(flakes, 0, 1) * style.flaking
            if style.serial and value % 2 == 0:
                cover = np.maximum(cover, _printed_at(_serial_number(rng), flat))
        albedo[on] += cover[:, None] * (ink - albedo[on])
        if axis == 2 and style.gleaming and rng.random() < style.gleaming:
            albedo[on] += _gleam(rng, style, flat)[:, None] * (270 - albedo[on])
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
