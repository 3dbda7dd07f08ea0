"""Small pictures with transparency, and how they are laid on a frame."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from vision.geometry import Array

WIDTH = 2304
HEIGHT = 1296
PIXELS_PER_MM = WIDTH / 950

# What lets less than this through, out of 255, hides what is under it. No shadow does.
_SOLID = 110


class Rectangle(NamedTuple):
    """A rectangle of pixels."""

    left: int
    top: int
    right: int
    bottom: int

    def overlaps(self, other: "Rectangle") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def intersection(self, other: "Rectangle") -> "Rectangle":
        return Rectangle(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def union(self, other: "Rectangle") -> "Rectangle":
        return Rectangle(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def within(self, outer: "Rectangle") -> tuple[slice, slice]:
        """Its rows and columns in a picture that fills `outer`."""
        rows = slice(self.top - outer.top, self.bottom - outer.top)
        return rows, slice(self.left - outer.left, self.right - outer.left)


@dataclass(frozen=True, eq=False)
class Sprite:
    """A picture of one thing, with its shadow.

    `colour` is premultiplied by opacity, and `transparency` has three channels, so that drawing
    takes one multiplication and one addition. `anchor` is the pixel that is put on a place.

    A piece has `signs`: the points of each index or top face, as offsets from the anchor. `body`
    is other points that may give its face away.
    """

    colour: Array
    transparency: Array
    anchor: tuple[int, int]
    signs: tuple[Array, ...] = ()
    body: tuple[Array, ...] = ()

    @cached_property
    def blurred(self) -> "Sprite":
        """The same thing in quick motion."""
        colour = cv2.blur(self.colour, (11, 7))
        transparency = cv2.blur(self.transparency, (11, 7))
        return Sprite(colour, transparency, self.anchor, self.signs, self.body)


def cut_out(
    picture: Array,
    mask: Array,
    anchor: tuple[int, int],
    shadow: int,
    signs: tuple[Array, ...] = (),
    body: tuple[Array, ...] = (),
) -> Sprite:
    """A sprite of the masked part of a picture, with a shadow `shadow` pixels wide."""
    margin = 2 * shadow + 2
    left, top, width, height = cv2.boundingRect(mask)
    inside = np.s_[top : top + height, left : left + width]
    borders = (margin, margin, margin, margin)
    picture = cv2.copyMakeBorder(picture[inside], *borders, cv2.BORDER_REPLICATE)
    mask = cv2.copyMakeBorder(mask[inside], *borders, cv2.BORDER_CONSTANT)
    shade = cv2.blur(np.roll(mask, (shadow, shadow // 2), (0, 1)), (2 * shadow + 1,) * 2)
    unshaded = cv2.bitwise_not(cv2.convertScaleAbs(shade, alpha=0.35))
    transparency = cv2.multiply(unshaded, cv2.bitwise_not(mask), scale=1 / 255)
    colour = cv2.multiply(picture, cv2.cvtColor(mask, cv2.COLOR_GRAY2BGR), scale=1 / 255)
    anchor = anchor[0] - left + margin, anchor[1] - top + margin
    return Sprite(colour, cv2.cvtColor(transparency, cv2.COLOR_GRAY2BGR), anchor, signs, body)


class Placement(NamedTuple):
    """A sprite where it is in one frame."""

    sprite: Sprite
    box: Rectangle
    moving: bool

    @property
    def pixel(self) -> Array:
        """The pixel of the frame on which its anchor lies."""
        return np.asarray(np.add(self.box[:2], self.sprite.anchor))

    @property
    def at(self) -> Array:
        """The place of its anchor."""
        return self.pixel / PIXELS_PER_MM

    def draw(self, canvas: Array, canvas_box: Rectangle, clip: Rectangle) -> None:
        """Draw the part that lies inside `clip`, which it must overlap."""
        part = self.box.intersection(clip)
        target = canvas[part.within(canvas_box)]
        source = part.within(self.box)
        cv2.multiply(target, self.sprite.transparency[source], target, scale=1 / 255)
        cv2.add(target, self.sprite.colour[source], target)

    def hides(self, x: int, y: int) -> bool:
        """Whether it hides this pixel of the frame."""
        box = self.box
        if not (box.left <= x < box.right and box.top <= y < box.bottom):
            return False
        return bool(self.sprite.transparency[y - box.top, x - box.left, 0] < _SOLID)


def place(sprite: Sprite, at: Array, moving: bool = False) -> Placement:
    """The placement that puts a sprite's anchor on a place."""
    x, y = at.tolist()
    left = round(x * PIXELS_PER_MM) - sprite.anchor[0]
    top = round(y * PIXELS_PER_MM) - sprite.anchor[1]
    height, width = sprite.colour.shape[:2]
    return Placement(sprite, Rectangle(left, top, left + width, top + height), moving)
