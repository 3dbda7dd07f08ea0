"""Draws dominoes and poker chips: things with pips or spots that must not be read as dice."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.geometry import Array, Spot, resized
from vision.render.dice import scatter
from vision.render.paint import (
    Colour,
    any_colour,
    blend,
    cast_shadow,
    filled,
    hsv,
    log_uniform,
    mixed_colour,
    noise,
    pick,
    rotation,
    rounded_rectangle,
    size_of,
    stamp,
)
from vision.render.pips import PIP_PLACES
from vision.render.suits import drawn_suits

# Sizes in the pixels of the sprites, before they are scaled onto the table.
_DOMINO_WIDTH = 80
_CHIP_RADIUS = 100
_PRINTED_DIE_SIDE = 27
_ORNAMENTS = ("dice", "dice", "suits", "dots", "none")

_RING_OF_EIGHT = [*PIP_PLACES[6], (0, -1), (0, 1)]
_FOUR_ROWS = (-1.15, -0.38, 0.38, 1.15)
_TWO_COLUMNS = [(x, y) for x in (-1, 1) for y in _FOUR_ROWS]
_FOUR_BY_FOUR = [(x, y) for x in _FOUR_ROWS for y in _FOUR_ROWS]
_DOMINO_PIPS: dict[int, Sequence[tuple[float, float]]] = {
    0: [],
    **PIP_PLACES,
    7: [*PIP_PLACES[6], (0, 0)],
    8: _RING_OF_EIGHT,
    9: [*_RING_OF_EIGHT, (0, 0)],
    10: [*_TWO_COLUMNS, (0, -1.15), (0, 1.15)],
    11: [*_TWO_COLUMNS, (0, -1.15), (0, 0), (0, 1.15)],
    12: [*_TWO_COLUMNS, *((0, y) for y in _FOUR_ROWS)],
    **{value: _FOUR_BY_FOUR[:5] + _FOUR_BY_FOUR[21 - value :] for value in (13, 14, 15)},
}
_BRASS: Colour = (70, 160, 200)

# Draws on a canvas, given a die's size and the camera's slant, and returns the decoys.
AddLookalikes = Callable[[Generator, Array, float, float], list[Spot]]


@dataclass(frozen=True)
class _Sprite:
    """A flat thing seen from above. `decoys` are the parts of it that could pass for a die."""

    picture: Array
    mask: Array
    thickness: float
    decoys: list[Spot]


def _disc(picture: Array, centre: Array, radius: float, colour: tuple[float, ...]) -> None:
    x, y = np.round(centre * 16).astype(int).tolist()
    cv2.circle(picture, (x, y), round(radius * 16), colour, -1, cv2.LINE_AA, shift=4)


def _white(rng: Generator) -> Colour:
    return hsv(rng.uniform(0.08, 0.17), rng.random() ** 2 * 0.4, rng.uniform(0.8, 1))


def _black(rng: Generator) -> Colour:
    return hsv(rng.random(), rng.random() * 0.4, rng.uniform(0.02, 0.22))


def _bright(rng: Generator) -> Colour:
    hue = pick(rng, (0.0, 0.36, 0.6, rng.random(), rng.random()))
    return hsv(hue, rng.uniform(0.6, 1), rng.uniform(0.35, 0.9))


def _weathered(rng: Generator, picture: Array) -> Array:
    """The picture with some grain, and a gloss that brightens it unevenly."""
    height, width = picture.shape[:2]
    grain = noise(rng, height, width, rng.uniform(2, 30), rng.uniform(0.2, 2)) * rng.uniform(0, 7)
    gloss = noise(rng, height, width, rng.uniform(40, 120)) * rng.uniform(0, 14)
    return np.asarray(np.clip(picture + (grain + gloss)[..., None], 0, 255), np.uint8)


class _DominoSet:
    """One random design of dominoes: its colours, pips, dividing line and centre pin."""

    def __init__(self, rng: Generator) -> None:
        self._rng = rng
        self._highest = pick(rng, (6, 6, 6, 6, 9, 12, 12, 15))
        colours = rng.random()
        if colours < 0.68:
            self._body = _white(rng)
            self._ink = _black(rng)
        elif colours < 0.86:
            self._body = _black(rng)
            self._ink = _white(rng)
        else:
            self._body = pick(rng, (_bright(rng), hsv(0.09, rng.uniform(0.3, 0.6), 0.8)))
            self._ink = pick(rng, (_white(rng), _black(rng)))
        self._pip_inks = [self._ink] * len(_DOMINO_PIPS)
        if rng.random() < (0.25 if self._highest == 6 else 0.85):
            self._pip_inks = [_bright(rng) for _ in _DOMINO_PIPS]
        self._spread = _DOMINO_WIDTH * rng.uniform(0.21, 0.31)
        self._pip_radius = self._spread * rng.uniform(0.24, 0.46 if self._highest < 10 else 0.36)
        self._pips_turned = rng.random() < (0.1 if self._highest == 6 else 0.5)
        self._line_inset = int(_DOMINO_WIDTH * rng.uniform(0.02, 0.18))
        self._line_weight = int(rng.integers(1, 6))
        line_depth = pick(rng, (1, 1, rng.uniform(0.2, 0.8)))
        self._line_ink = mixed_colour(self._body, self._ink, line_depth)
        self._pin_radius = pick(rng, (0, 0, rng.uniform(3, 6)))
        self._glint_radius = self._pip_radius * pick(rng, (0, rng.uniform(0.15, 0.4)))
        self._dimple = pick(rng, (0, rng.uniform(0.1, 0.5)))
        self._thickness = _DOMINO_WIDTH * rng.uniform(0.2, 0.55)
        corner_radius = int(rng.integers(2, 15))
        self._mask = rounded_rectangle(2 * _DOMINO_WIDTH, _DOMINO_WIDTH, corner_radius)
        to_edge = cv2.distanceTransform(np.pad(self._mask, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
        bevel = np.clip(1 - to_edge / rng.uniform(2, 8), 0, 1)
        self._shading = 1 - bevel[..., None] * rng.uniform(-0.1, 0.5)

    def _draw_pip(self, picture: Array, centre: Array, ink: Colour) -> None:
        radius = self._pip_radius
        _disc(picture, centre, radius, mixed_colour(ink, (0, 0, 0), self._dimple))
        _disc(picture, centre + radius / 5, radius * 0.72, ink)
        if self._glint_radius:
            _disc(picture, centre - radius / 3, self._glint_radius, (220,) * 3)

    def any_domino(self) -> _Sprite:
        rng = self._rng
        width = _DOMINO_WIDTH
        picture = filled(2 * width, width, self._body)
        halves = [Spot(width / 2, width / 2, width), Spot(width / 2, width * 1.5, width)]
        for half in halves:
            # The values that a die has too are the ones that matter most.
            value = int(rng.integers(pick(rng, (6, self._highest)) + 1))
            for place in _DOMINO_PIPS[value]:
                offset = np.multiply(place[::-1] if self._pips_turned else place, self._spread)
                self._draw_pip(picture, np.add(offset, (half.x, half.y)), self._pip_inks[value])
        ends = (self._line_inset, width), (width - self._line_inset, width)
        cv2.line(picture, *ends, self._line_ink, self._line_weight, cv2.LINE_AA)
        if self._pin_radius:
            _disc(picture, np.array([width / 2, width]), self._pin_radius, _BRASS)
        picture = _weathered(rng, picture * self._shading)
        return _Sprite(picture, self._mask, self._thickness, halves)


def _print_die(picture: Array, spot: Spot, value: int, ink: Colour, body: Colour) -> None:
    corners = [spot.point(x / 2, y / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    cv2.fillConvexPoly(picture, np.round(corners).astype(np.int32), ink, cv2.LINE_AA)
    for x, y in PIP_PLACES[value]:
        _disc(picture, np.array(spot.point(x * 0.27, y * 0.27)), spot.size * 0.1, body)


def _any_chip(rng: Generator, ornaments: Sequence[str]) -> _Sprite:
    """A chip with stripes on its rim, and dice, suit signs or dots between them."""
    radius = _CHIP_RADIUS
    centre = np.full(2, radius)
    middle = (radius, radius)
    body = pick(rng, (_bright(rng), _bright(rng), _black(rng), _white(rng)))
    ink = _bright(rng) if min(body) > 120 else _white(rng)
    picture = filled(2 * radius, 2 * radius, body)
    mask = np.zeros((2 * radius, 2 * radius), np.uint8)
    _disc(mask, centre, radius - 2, (255,))
    decoys = [Spot(radius, radius, radius * 1.7), Spot(radius, radius, radius * 1.2)]

    stripes = pick(rng, (3, 4, 6, 6, 6, 8))
    stripe_degrees = rng.uniform(10, 28)
    stripe_depth = int(rng.integers(16, 30))
    ornament = pick(rng, ornaments)
    suits = list(drawn_suits(rng).values()) if ornament == "suits" else []
    for stripe in range(stripes):
        degrees = stripe * 360 / stripes
        arc = degrees - stripe_degrees / 2, degrees + stripe_degrees / 2
        cv2.ellipse(picture, middle, (radius, radius), 0, *arc, ink, -1, cv2.LINE_AA)
    _disc(picture, centre, radius - stripe_depth, body)
    for stripe in range(stripes):
        angle = (stripe + 0.5) * math.tau / stripes
        at = centre + rotation(angle) @ (radius * 0.8, 0)
        x, y = at.tolist()
        if ornament == "dice":
            die = Spot(x, y, _PRINTED_DIE_SIDE * 0.85, angle)
            _print_die(picture, die, stripe % 6 + 1, ink, body)
            decoys.append(Spot(x, y, _PRINTED_DIE_SIDE))
        elif ornament == "suits":
            stamp(picture, suits[stripe % 4], ink, x, y, 20, 22)
        elif ornament == "dots":
            _disc(picture, at, 7, ink)

    ring = int(radius * rng.uniform(0.5, 0.66))
    dash_degrees = pick(rng, (15, 20, 30))
    for start in range(0, 360, 30):
        cv2.ellipse(picture, middle, (ring, ring), start, 0, dash_degrees, ink, 3, cv2.LINE_AA)
    if rng.random() < 0.5:
        _disc(picture, centre, ring * rng.uniform(0.7, 1), pick(rng, (ink, _white(rng))))
    if rng.random() < 0.5:
        value = pick(rng, ("1", "5", "10", "25", "50", "100", "500"))
        origin = (radius - 14 * len(value), radius + 14)
        colour = pick(rng, (_black(rng), any_colour(rng)))
        cv2.putText(picture, value, origin, 2, 1.4, colour, 3, cv2.LINE_AA)
    return _Sprite(_weathered(rng, picture), mask, radius * 0.17, decoys)


def _lay(
    rng: Generator, canvas: Array, sprite: _Sprite, at: Array, linear: Array, rise: Array
) -> list[Spot]:
    """Draw a sprite through a 2x2 map, and return where its decoys come to lie.

    `rise` is how far a point moves in the picture for each sprite pixel of height.
    """
    zoom = float(np.linalg.norm(linear, 2))
    shrink = min(1, zoom * 1.4)
    source = resized(np.dstack([sprite.picture, sprite.mask]), shrink)
    side = int(math.hypot(*sprite.mask.shape) * zoom) + 4
    shift = side / 2 - linear @ size_of(sprite.mask) / 2
    warped = cv2.warpAffine(source, np.column_stack([linear / shrink, shift]), (side, side))
    picture = cv2.convertScaleAbs(warped[..., :3], alpha=rng.uniform(0.9, 1))
    mask = warped[..., 3]

    corner = at - side / 2
    height = rise * sprite.thickness
    outline = cv2.findNonZero((mask > 128).astype(np.uint8))[:, 0] + corner
    softness = sprite.thickness * zoom * rng.uniform(0.1, 0.5)
    cast_shadow(canvas, outline + rng.normal(0, softness, 2), softness, rng.uniform(0.15, 0.55))
    edge = cv2.convertScaleAbs(picture, alpha=rng.uniform(0.5, 0.9))
    for share in np.linspace(0, 1, min(6, int(math.hypot(*height)) + 1), endpoint=False):
        left, top = np.round(corner + height * share).astype(int).tolist()
        blend(canvas, edge, mask, left, top)
    left, top = np.round(corner + height).astype(int).tolist()
    blend(canvas, picture, mask, left, top)

    decoys = []
    for decoy in sprite.decoys:
        x, y = (linear @ (decoy.x, decoy.y) + shift + (left, top)).tolist()
        decoys.append(Spot(x, y, decoy.size * zoom))
    return decoys


def _view_from(rng: Generator, slant: float) -> tuple[Array, Array]:
    """The 2x2 map of the table from a slant, and the picture direction in which things rise."""
    off_axis = rng.normal(0, 0.15, 2)
    return np.diag([1, math.cos(slant)]), off_axis - (0, math.sin(slant))


def _any_row(rng: Generator) -> Iterator[tuple[Array, float]]:
    """The places, in widths, and the turns of dominoes laid side by side or in a chain."""
    gap = pick(rng, (1.01, 1.04, 1.2))
    side_by_side = rng.random() < 0.45
    reached = 0.0
    for _ in range(pick(rng, (1, 1, 2, 3, 5))):
        crosswise = side_by_side or rng.random() < 0.2  # So a double lies in a chain.
        length = gap if crosswise else 1 + gap
        yield np.array([rng.normal(0, 0.05), reached + length / 2]), crosswise * math.pi / 2
        reached += length


def add_dominoes(
    rng: Generator, canvas: Array, unit: float, slant: float, rows: int = 6
) -> list[Spot]:
    """Lay dominoes about `unit` pixels wide, loose or in rows. Returns where their halves are.

    `slant` is the camera's angle from straight down, in radians.
    """
    dominoes = _DominoSet(rng)
    view, rise = _view_from(rng, slant)
    width = unit * rng.uniform(0.9, 1.3)
    zoom = width / _DOMINO_WIDTH
    size = np.array(size_of(canvas))
    places: list[tuple[Array, float]] = []
    for start, yaw in scatter(rng, rows, width * 2.4, size * 0.1, size * 0.9, huddle=0):
        row = [
            (start + view @ rotation(yaw) @ step * width, yaw + turn + rng.normal(0, 0.03))
            for step, turn in _any_row(rng)
        ]
        places += [
            (at, angle)
            for at, angle in row
            if all(math.dist(at, other) > width * 1.7 * view[1, 1] for other, _ in places)
        ]
    decoys = []
    for at, yaw in sorted(places, key=lambda place: place[0][1]):
        linear = view @ rotation(yaw) * zoom
        decoys += _lay(rng, canvas, dominoes.any_domino(), at, linear, rise * zoom)
    return decoys


def add_chips(rng: Generator, canvas: Array, unit: float, slant: float) -> list[Spot]:
    """Lay poker chips, singly or stacked. Returns the parts that could pass for a die.

    `unit` is the size of a die in pixels, and `slant` is as for `add_dominoes`.
    """
    chips = [_any_chip(rng, _ORNAMENTS) for _ in range(2)]
    view, rise = _view_from(rng, slant)
    diameter = unit * pick(rng, (log_uniform(rng, 0.8, 2.5), log_uniform(rng, 3, 9)))
    decoys = _lay_chips(rng, canvas, chips, diameter, view, rise)
    return [decoy for decoy in decoys if 0.4 < decoy.size / unit < 3]


def add_dice_chips(rng: Generator, canvas: Array, unit: float, slant: float) -> list[Spot]:
    """Lay chips whose rims bear dice of about `unit` pixels. Returns where those are printed."""
    chips = [_any_chip(rng, ["dice"]) for _ in range(2)]
    diameter = unit * rng.uniform(0.7, 1) * 2 * _CHIP_RADIUS / _PRINTED_DIE_SIDE
    decoys = _lay_chips(rng, canvas, chips, diameter, *_view_from(rng, slant))
    return [decoy for decoy in decoys if decoy.size < 2 * unit]


def _lay_chips(
    rng: Generator, canvas: Array, chips: list[_Sprite], diameter: float, view: Array, rise: Array
) -> list[Spot]:
    zoom = diameter / (2 * _CHIP_RADIUS)
    size = np.array(size_of(canvas))
    places = scatter(rng, int(rng.integers(3, 9)), diameter * 0.9, size * 0.1, size * 0.9, 0.5)
    decoys = []
    for at, _ in sorted(places, key=lambda place: place[0][1]):
        chip = pick(rng, chips)
        for level in range(pick(rng, (1, 1, 2, 4))):
            linear = view @ rotation(rng.uniform(0, math.tau)) * zoom
            lifted = at + rise * zoom * chip.thickness * level + rng.normal(0, diameter * 0.02, 2)
            on_top = _lay(rng, canvas, chip, lifted, linear, rise * zoom)
        decoys += on_top
    return decoys
