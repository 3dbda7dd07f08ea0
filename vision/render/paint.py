"""Small tools that the renderers share: random choices, colours, noise and compositing."""

import colorsys
import math
from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np
from numpy.random import Generator

from vision.geometry import Array

Colour = tuple[float, float, float]
T = TypeVar("T")


def pick(rng: Generator, options: Sequence[T]) -> T:
    """One of the options, at random. List an option twice to make it twice as likely."""
    return options[int(rng.integers(len(options)))]


def log_uniform(rng: Generator, low: float, high: float) -> float:
    """A random number between two bounds, with every doubling as likely as any other."""
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def hsv(hue: float, saturation: float, value: float) -> Colour:
    """The colour with this hue, saturation and value, each from 0 to 1."""
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return blue * 255, green * 255, red * 255


def any_colour(rng: Generator) -> Colour:
    """A random colour, a little more often dull than vivid."""
    return hsv(rng.random(), rng.random() ** 1.3, rng.uniform(0.05, 1))


def mixed_colour(first: Colour, second: Colour, share: float) -> Colour:
    """The colour that lies `share` of the way from the first to the second."""
    blue, green, red = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return blue, green, red


def filled(height: int, width: int, colour: Colour) -> Array:
    """A picture of one colour."""
    picture = np.empty((height, width, 3), np.uint8)
    return cv2.rectangle(picture, (0, 0), (width, height), colour, -1)


def size_of(picture: Array) -> tuple[int, int]:
    """A picture's width and height, in that order."""
    return picture.shape[1], picture.shape[0]


def noise(rng: Generator, height: int, width: int, grain: float, stretch: float = 1) -> Array:
    """Smooth noise with a standard deviation of about 1.

    Its features are `grain` pixels tall, and `stretch` times as wide.
    """
    rows = int(height / grain) + 2
    columns = int(width / (grain * stretch)) + 2
    coarse = rng.standard_normal((rows, columns), dtype=np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def rotation(angle: float) -> Array:
    """The 2x2 matrix that turns a picture point clockwise by an angle."""
    cos = math.cos(angle)
    sin = math.sin(angle)
    return np.array([[cos, -sin], [sin, cos]])


def blend(canvas: Array, paint: Array | Colour, mask: Array, left: int, top: int) -> None:
    """Lay a picture or a colour on the canvas through a uint8 mask, clipped at the edges."""
    x0 = max(left, 0)
    y0 = max(top, 0)
    x1 = min(left + mask.shape[1], canvas.shape[1])
    y1 = min(top + mask.shape[0], canvas.shape[0])
    if x1 <= x0 or y1 <= y0:
        return
    inside = np.s_[y0 - top : y1 - top, x0 - left : x1 - left]
    layer = filled(y1 - y0, x1 - x0, paint) if isinstance(paint, tuple) else paint[inside]
    weight = mask[inside].astype(np.float32) / 255
    canvas[y0:y1, x0:x1] = cv2.blendLinear(layer, canvas[y0:y1, x0:x1], weight, 1 - weight)


def stamp(
    canvas: Array, mask: Array, ink: Colour, x: float, y: float, width: float, height: float
) -> None:
    """Print a mask in one ink, stretched to a width and height, with its centre at (x, y)."""
    size = max(2, round(width)), max(2, round(height))
    stretched = cv2.resize(mask, size, interpolation=cv2.INTER_AREA)
    blend(canvas, ink, stretched, round(x - width / 2), round(y - height / 2))


def cast_shadow(
    canvas: Array, outline: Array, softness: float, darkness: float, squash: float = 1
) -> None:
    """Darken the convex hull of some points, with an edge blurred over `softness` pixels.

    Up and down the picture, the blur is `squash` times that.
    """
    margin = int(softness) + 1
    hull = cv2.convexHull(outline.astype(np.int32))
    left, top, width, height = cv2.boundingRect(hull)
    mask = np.zeros((height + 2 * margin, width + 2 * margin), np.uint8)
    cv2.fillConvexPoly(mask, hull - np.array([left - margin, top - margin]), (255 * darkness,))
    blurred = cv2.blur(mask, (2 * margin - 1, 2 * int(softness * squash) + 1))
    blend(canvas, (0.0, 0.0, 0.0), blurred, left - margin, top - margin)


def rounded_rectangle(height: int, width: int, radius: int) -> Array:
    """The mask of a rectangle with rounded corners."""
    mask = np.zeros((height, width), np.uint8)
    top_left = radius, radius
    bottom_right = width - radius - 1, height - radius - 1
    cv2.rectangle(mask, top_left, bottom_right, (255,), -1)
    return cv2.rectangle(mask, top_left, bottom_right, (255,), 2 * radius - 1, cv2.LINE_AA)


def trimmed(mask: Array) -> Array:
    """A mask without its blank margins."""
    left, top, width, height = cv2.boundingRect((mask > 60).astype(np.uint8))
    return mask[top : top + height, left : left + width]
