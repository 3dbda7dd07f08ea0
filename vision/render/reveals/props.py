"""Draws the mats, cards, dice, cups and arms of a reveal. Each comes in a few cached designs."""

import math
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator, default_rng

from engine.pieces import DECK, DIE_FACES
from vision.geometry import Array, resized
from vision.render.cards import Placed
from vision.render.clutter import add_clutter
from vision.render.deck import CARD_HEIGHT, Deck, PrintedCard
from vision.render.dice import Throw, Viewpoint
from vision.render.die import Lamp, draw_die
from vision.render.die_styles import DieStyle, any_die_style
from vision.render.paint import filled, hsv, noise, rotation, rounded_rectangle, size_of
from vision.render.reveals.sprites import HEIGHT, PIXELS_PER_MM, WIDTH, Sprite, cut_out
from vision.render.scene import Materials
from vision.render.surfaces import felt, wood

MATS = 9
DECKS = 16
DICE_SETS = 32
CUPS = 6
SKINS = 3
ARM_DIRECTIONS = 16
TUMBLES = 12

CARD_HEIGHT_MM = 88
DIE_SIDE_MM = 16
CUP_RADIUS_MM = 48
# From the middle of the palm.
FINGERTIPS_MM = 105
ELBOW_MM = 390
# A mat is this many pixels larger than a frame on every side, so that the camera can shake.
MAT_MARGIN = 4

# The distance between two colours, in levels.
_LEAST_PIP_CONTRAST = 110
_VIEW = Viewpoint(np.array([WIDTH, HEIGHT]) / 2, 700 * PIXELS_PER_MM)
# It is low, so that nowhere on the mat does its glare white out a top face.
_LAMP = Lamp(np.array([-0.1, -0.93, 0.354], np.float32), ambient=0.85)
_INDEX_POINTS = [(x, y) for x in (-0.16, 0.16) for y in (-0.4, 0, 0.4)]
_CARD_POINTS = np.array([(x, y) for x in (-12, 12) for y in (-25, 0, 25)]) * PIXELS_PER_MM
_DIE_POINTS = np.array([(x, y) for x in (-0.3, 0, 0.3) for y in (-0.3, 0, 0.3)])
# The knuckle and the tip of each finger, in millimetres from the palm, with the fingers along x.
_FINGERS = (
    ((30, -28), (90, -40)),
    ((35, -9), (98, -13)),
    ((35, 10), (92, 15)),
    ((28, 28), (72, 42)),
    ((-15, -30), (25, -66)),
)
_SKIN_COLOURS = (hsv(0.05, 0.35, 0.88), hsv(0.06, 0.5, 0.68), hsv(0.05, 0.55, 0.36))


@cache
def mat(design: int) -> Array:
    """An unevenly lit picture of felt or wood, bare or with clutter. Do not draw on it."""
    rng = default_rng([1, design])
    draw_surface = wood if design % 3 == 2 else felt
    surface = draw_surface(rng, HEIGHT + 2 * MAT_MARGIN, WIDTH + 2 * MAT_MARGIN)
    if design % 2:
        add_clutter(rng, surface, 1.5 * DIE_SIDE_MM * PIXELS_PER_MM, count=6)
    patches = np.clip(128 + 10 * noise(rng, 24, 40, 14), 0, 255).astype(np.uint8)
    light = cv2.resize(cv2.cvtColor(patches, cv2.COLOR_GRAY2BGR), size_of(surface))
    return cv2.multiply(surface, light, scale=1 / 128)


def _softened(picture: Array) -> Array:
    """The picture through a lens."""
    return cv2.GaussianBlur(picture, (3, 3), 0.55)


def card(design: int, face: str, angle: float) -> Sprite:
    """A card, turned clockwise by an angle."""
    printed = _printed_deck(design)[face]
    zoom = CARD_HEIGHT_MM * PIXELS_PER_MM / CARD_HEIGHT
    middle = math.ceil(math.hypot(*size_of(printed.picture)) * zoom / 2) + 1
    matrix = Placed(printed, np.array([middle, middle]), angle, zoom).matrix()
    size = 2 * middle, 2 * middle
    picture = cv2.warpAffine(printed.picture, matrix[:2], size, borderMode=cv2.BORDER_REPLICATE)
    outline = rounded_rectangle(CARD_HEIGHT, printed.picture.shape[1], radius=11)
    mask = cv2.warpAffine(outline, matrix[:2], size)
    signs = []
    for mark in printed.marks:
        spot = mark.spot.mapped(matrix)
        signs.append(np.array([spot.point(*point) for point in _INDEX_POINTS]) - middle)
    body = (_CARD_POINTS @ rotation(angle).T,)
    return cut_out(_softened(picture), mask, (middle, middle), 2, tuple(signs), body)


@cache
def _printed_deck(design: int) -> dict[str, PrintedCard]:
    deck = Deck(default_rng([2, design]), Materials())
    return {face: deck.print(face) for face in DECK}


@cache
def _die_style(design: int) -> DieStyle:
    """A random style, but not one with pips so like the body that a person could not count them."""
    rng = default_rng([3, design])
    while True:
        style = any_die_style(rng)
        if math.dist(style.body, style.ink) >= _LEAST_PIP_CONTRAST:
            return style


def die(rng: Generator, design: int, face: str, at: Array, yaw: float, tilt: float = 0) -> Sprite:
    """A die as the camera sees it at one place on the mat."""
    side = DIE_SIDE_MM * PIXELS_PER_MM
    throw = Throw(face, _die_style(design), at * PIXELS_PER_MM, side, yaw, tilt)
    pose = _VIEW.pose(throw)
    stretch = _VIEW.stretch(throw)
    picture, mask = draw_die(rng, throw.style, face, side, pose, stretch, _LAMP, _grey_table)
    top_face = stretch @ pose[:2, 2] * side / 2 + _DIE_POINTS @ rotation(yaw).T * side
    middle = len(mask) // 2
    return cut_out(_softened(picture), mask, (middle, middle), 4, (top_face,))


def _grey_table(offsets: Array) -> Array:
    return np.full((len(offsets), 3), 90, np.uint8)


@cache
def tumbling_die(design: int, number: int) -> Sprite:
    """A die in mid-roll. It shows a face, but not one that counts."""
    rng = default_rng([4, design, number])
    middle = _VIEW.nadir / PIXELS_PER_MM
    face = DIE_FACES[number % len(DIE_FACES)]
    sprite = die(rng, design, face, middle, rng.uniform(0, math.tau), rng.uniform(0.05, 0.7))
    return replace(sprite, signs=())


def faint(sprite: Sprite, contrast: float) -> Sprite:
    """The same piece with only a share of its contrast, as under a smear on the lens."""
    colour = cv2.convertScaleAbs(_softened(sprite.colour), alpha=contrast)
    transparency = cv2.convertScaleAbs(sprite.transparency, None, contrast, 255 * (1 - contrast))
    return replace(sprite, colour=colour, transparency=transparency)


@cache
def cup(design: int) -> Sprite:
    """A dice cup, upside down."""
    rng = default_rng([5, design])
    radius = round(CUP_RADIUS_MM * PIXELS_PER_MM)
    centre = radius + 2, radius + 2
    side = 2 * radius + 5
    hue = rng.uniform(-0.4, 0.12)
    saturation = rng.uniform(0.2, 0.8)
    value = rng.uniform(0.15, 0.6)
    picture = filled(side, side, hsv(hue, saturation, value * 0.7))
    for share, brightness in ((0.93, 0.85), (0.76, 0.55), (0.72, 1.1)):
        colour = hsv(hue, saturation, value * brightness)
        cv2.circle(picture, centre, round(radius * share), colour, -1, cv2.LINE_AA)
    if design % 2:
        axes = (round(radius * 0.64),) * 2
        for stitch in range(0, 360, 12):
            cv2.ellipse(picture, centre, axes, stitch, 0, 6, (150, 180, 195), 2, cv2.LINE_AA)
    mask = np.zeros((side, side), np.uint8)
    cv2.circle(mask, centre, radius, (255,), -1, cv2.LINE_AA)
    return cut_out(_softened(picture), mask, centre, 9)


@cache
def arm(skin: int, direction: int) -> Sprite:
    """A hand and forearm, anchored at the palm. It points one of `ARM_DIRECTIONS` ways."""
    turn = rotation(direction * math.tau / ARM_DIRECTIONS)
    middle = ELBOW_MM + 50
    # It is drawn at a pixel a millimetre, and enlarged.
    picture = filled(2 * middle, 2 * middle, _SKIN_COLOURS[skin])
    mask = np.zeros(picture.shape[:2], np.uint8)

    def line(on: Array, ends: Array, colour: tuple[float, ...], width: int) -> None:
        start, end = np.round(ends @ turn.T + middle).astype(int).tolist()
        cv2.line(on, start, end, colour, width, cv2.LINE_AA)

    line(mask, np.array([(-8, 0), (6, 0)]), (255,), 82)
    line(mask, np.array([(-ELBOW_MM, 0), (-20, 0)]), (255,), 58)
    for finger in np.array(_FINGERS):
        line(mask, finger, (255,), 17)
        line(picture, np.array([finger[1] * 0.97, finger[1]]), (175, 180, 220), 9)
    sleeve = np.array([(-ELBOW_MM, 0), (-170, 0)])
    line(mask, sleeve, (255,), 78)
    line(picture, sleeve, hsv(0.6 + 0.2 * skin, 0.5 * (skin % 2), 0.85 - 0.3 * skin), 82)

    roundness = cv2.convertScaleAbs(cv2.blur(mask, (15, 15)), alpha=0.55, beta=115)
    picture = cv2.multiply(picture, cv2.cvtColor(roundness, cv2.COLOR_GRAY2BGR), scale=1 / 255)
    return _enlarged(cut_out(picture, mask, (middle, middle), 8), PIXELS_PER_MM)


@cache
def shadow() -> Sprite:
    """The soft shadow of someone's head."""
    light = filled(70, 70, (255, 255, 255))
    cv2.ellipse(light, (35, 35), (25, 20), 30, 0, 360, (150, 150, 150), -1)
    light = cv2.GaussianBlur(light, (0, 0), 3.5)
    return _enlarged(Sprite(np.zeros_like(light), light, (35, 35)), 10)


def _enlarged(sprite: Sprite, zoom: float) -> Sprite:
    anchor = round(sprite.anchor[0] * zoom), round(sprite.anchor[1] * zoom)
    return Sprite(resized(sprite.colour, zoom), resized(sprite.transparency, zoom), anchor)
