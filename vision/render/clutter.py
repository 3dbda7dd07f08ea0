"""Draws things that are not pieces: chips, glasses, cups, labels, keyboards, cables and hands."""

import math
import string
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from vision.geometry import Array
from vision.render.paint import (
    Colour,
    any_colour,
    blend,
    cast_shadow,
    filled,
    hsv,
    log_uniform,
    pick,
    rotation,
    size_of,
)
from vision.render.suits import drawn_suits

_SIDE = 160
_MID = _SIDE // 2
_CENTRE = _MID, _MID
# A square picture of one thing, and its mask.
_Sprite = tuple[Array, Array]


def _any_paint(rng: Generator) -> Colour:
    """A random colour, half of the time black or white."""
    return pick(rng, (any_colour(rng), any_colour(rng), (20.0, 20.0, 20.0), (232.0, 235.0, 235.0)))


def _blank(colour: Colour) -> _Sprite:
    return filled(_SIDE, _SIDE, colour), np.zeros((_SIDE, _SIDE), np.uint8)


def _write(rng: Generator, picture: Array, at: tuple[int, int], scale: float, count: int) -> None:
    """Write `count` random letters and digits."""
    text = "".join(pick(rng, string.ascii_letters + string.digits * 3) for _ in range(count))
    font = int(rng.integers(0, 5))
    weight = int(rng.integers(1, 4))
    cv2.putText(picture, text, at, font, scale, _any_paint(rng), weight, cv2.LINE_AA)


def _chip(rng: Generator) -> _Sprite:
    picture, mask = _blank(_any_paint(rng))
    cv2.circle(mask, _CENTRE, 76, (255,), -1, cv2.LINE_AA)
    ink = _any_paint(rng)
    spokes = pick(rng, (0, 4, 6, 8))
    suits = list(drawn_suits(rng).values()) if rng.random() < 0.4 else []
    for spoke in range(spokes):
        x, y = (_MID + rotation(spoke * math.tau / spokes) @ (60, 0)).astype(int).tolist()
        if suits:
            blend(picture, ink, cv2.resize(suits[spoke % 4], (22, 24)), x - 11, y - 12)
        else:
            cv2.ellipse(picture, _CENTRE, (70, 70), spoke * 360 / spokes, 0, 14, ink, 16)
    cv2.circle(picture, _CENTRE, int(rng.integers(25, 48)), ink, pick(rng, (-1, 2, 5)))
    _write(rng, picture, (52, 92), 1.2, int(rng.integers(0, 3)))
    return picture, mask


def _glass(rng: Generator) -> _Sprite:
    picture, mask = _blank(hsv(rng.uniform(0.05, 0.14), rng.random(), rng.uniform(0.2, 0.9)))
    cv2.circle(mask, _CENTRE, 74, (rng.uniform(60, 240),), -1, cv2.LINE_AA)
    for radius in (72, int(rng.integers(35, 66))):
        cv2.circle(picture, _CENTRE, radius, (235, 235, 235), 3, cv2.LINE_AA)
    for x, y in rng.integers(35, 125, (rng.integers(0, 9), 2)).tolist():
        cv2.circle(picture, (x, y), int(rng.integers(1, 6)), (255, 255, 255), -1, cv2.LINE_AA)
    return picture, mask


def _cup(rng: Generator) -> _Sprite:
    """A dice cup from above: a stitched rim round a dark hollow."""
    picture, mask = _blank(hsv(rng.uniform(0, 0.1), rng.random(), rng.uniform(0.1, 0.5)))
    cv2.circle(mask, _CENTRE, 76, (255,), -1, cv2.LINE_AA)
    hollow = _MID + int(rng.integers(-6, 7)), _MID + int(rng.integers(-6, 7))
    cv2.circle(picture, hollow, 58, hsv(rng.random(), 0.7, rng.uniform(0, 0.3)), -1, cv2.LINE_AA)
    for stitch in range(0, 360, 12):
        cv2.ellipse(picture, _CENTRE, (70, 70), stitch, 0, 6, (170, 200, 215), 2, cv2.LINE_AA)
    return picture, mask


def _label(rng: Generator) -> _Sprite:
    picture, mask = _blank(_any_paint(rng))
    mask[int(rng.integers(2, 60)) : -2, 2:-2] = 255
    scale = rng.uniform(0.4, 1.5)
    for y in range(30, _SIDE, int(34 * scale)):
        _write(rng, picture, (int(rng.integers(4, 40)), y), scale, int(rng.integers(1, 12)))
    return picture, mask


def _keyboard(rng: Generator) -> _Sprite:
    picture, mask = _blank(_any_paint(rng))
    mask[2:-2, 2:-2] = 255
    key_colour = _any_paint(rng)
    pitch = int(rng.integers(34, 80))
    for y in range(4, _SIDE, pitch):
        for x in range(4 - y % 23, _SIDE, pitch):
            cv2.rectangle(picture, (x, y), (x + pitch - 7, y + pitch - 7), key_colour, -1)
            _write(rng, picture, (x + pitch // 6, y + pitch // 2), pitch / 90, 1)
    return picture, mask


def _socket(rng: Generator) -> _Sprite:
    """A plug, socket or switch: a block with slots and holes that lie in no die's pattern."""
    picture, mask = _blank(_any_paint(rng))
    inset = int(rng.integers(30, 55))
    mask[inset:-inset, 2:-2] = 255
    ink = _any_paint(rng)
    for x, y in rng.integers(15, 135, (rng.integers(2, 12), 2)).tolist():
        width, height = rng.integers(5, 24, 2).tolist()
        if rng.random() < 0.7:
            cv2.rectangle(picture, (x, y), (x + width, y + height), ink, pick(rng, (-1, -1, 2)))
        else:
            cv2.circle(picture, (x, y), width // 2, ink, pick(rng, (-1, 2)), cv2.LINE_AA)
    return picture, mask


def _hand(rng: Generator) -> _Sprite:
    skin = hsv(rng.uniform(0.03, 0.08), rng.uniform(0.25, 0.6), rng.uniform(0.35, 0.95))
    picture, mask = _blank(skin)
    cv2.ellipse(mask, (_MID, 118), (34, 40), 0, 0, 360, (255,), -1, cv2.LINE_AA)
    for finger in range(-2, 3):
        tip = int(_MID + finger * rng.uniform(22, 32)), 16 + 12 * finger**2
        cv2.line(mask, (_MID + finger * 12, 105), tip, (255,), 15, cv2.LINE_AA)
        cv2.circle(picture, tip, 5, (190, 190, 225), -1, cv2.LINE_AA)
    return picture, mask


def _from_photograph(cut_out: Array) -> _Sprite:
    square = cv2.resize(cut_out, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    return square[..., :3], square[..., 3]


def _lay_cable(rng: Generator, canvas: Array, unit: float) -> None:
    """Draw a cable along a random cubic Bezier curve."""
    start, first, second, end = rng.uniform(-0.2, 1.2, (4, 2)) * size_of(canvas)
    t = np.linspace(0, 1, 40)[:, None]
    path = (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * first + t * second) + t**3 * end
    points = path.astype(np.int32)
    width = max(1, int(unit * rng.uniform(0.03, 0.35)))
    cv2.polylines(canvas, [points], False, _any_paint(rng), width, cv2.LINE_AA)


def _scatter_crumbs(rng: Generator, canvas: Array, unit: float) -> None:
    ink = _any_paint(rng)
    places = rng.random((rng.integers(1, 14), 2)) * size_of(canvas)
    for x, y in places.astype(int).tolist():
        radius = int(unit * log_uniform(rng, 0.03, 0.3)) + 1
        cv2.circle(canvas, (x, y), radius, ink, -1, cv2.LINE_AA)


def add_bold_text(rng: Generator, canvas: Array, unit: float) -> None:
    """Cover the canvas in bold text, like a beer mat's. The hollow of a B or 8 looks like a pip."""
    ink = _any_paint(rng)
    font = int(rng.integers(0, 5))
    y = 0
    while y < len(canvas):
        scale = unit / 22 * log_uniform(rng, 0.8, 2)
        y += int(scale * rng.uniform(26, 44))
        text = "".join(pick(rng, string.ascii_letters + "BOPRabdegpq04689  ") for _ in range(20))
        weight = max(1, round(scale * rng.uniform(2, 7)))
        cv2.putText(canvas, text, (0, y), font, scale, ink, weight, cv2.LINE_AA)


def _lay_sprite(rng: Generator, canvas: Array, sprite: _Sprite, size: float) -> None:
    """Draw a sprite `size` pixels across, with its shadow, at a random place and angle."""
    zoom = size / _SIDE
    side = int(_SIDE * zoom * 1.42) + 2
    matrix: Array = cv2.getRotationMatrix2D(_CENTRE, rng.uniform(0, 360), zoom)
    matrix[:, 2] += side / 2 - _MID
    picture, mask = (cv2.warpAffine(layer, matrix, (side, side)) for layer in sprite)
    left, top = (rng.random(2) * size_of(canvas) - side / 2).astype(int).tolist()
    outline = np.argwhere(mask[::4, ::4] > 128)[:, ::-1] * 4
    if len(outline):
        cast_shadow(canvas, outline + np.array([left + 4, top + 4]), 5, rng.uniform(0, 0.3))
    blend(canvas, picture, mask, left, top)


def add_clutter(
    rng: Generator, canvas: Array, unit: float, count: int, things: Sequence[Array] = ()
) -> None:
    """Draw `count` random things, some of them from the cut-out photographs in `things`.

    `unit` is the size of a die or an index, in pixels.
    """
    for _ in range(count):
        if rng.random() < 0.3:
            add = pick(rng, (_lay_cable, _scatter_crumbs))
            add(rng, canvas, unit)
        elif things and rng.random() < 0.45:
            sprite = _from_photograph(pick(rng, things))
            _lay_sprite(rng, canvas, sprite, unit * log_uniform(rng, 0.9, 7))
        else:
            draw = pick(rng, (_chip, _chip, _glass, _cup, _label, _keyboard, _socket, _hand))
            sprite = draw(rng)
            _lay_sprite(rng, canvas, sprite, unit * log_uniform(rng, 1.5, 7))
