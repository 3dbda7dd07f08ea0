"""Things that move over the mat, and where each is at any time."""

import math
from bisect import bisect_right, insort
from dataclasses import dataclass
from enum import IntEnum, auto

from vision.geometry import Array
from vision.render.reveals.sprites import Placement, Sprite, place

# In millimetres a second. A piece that moves faster is blurred.
_BLURRING_SPEED = 120


class Layer(IntEnum):
    """What lies over what, from the bottom up."""

    PIECES = auto()
    CUPS = auto()
    ARMS = auto()
    SHADOWS = auto()


@dataclass(frozen=True)
class _Leg:
    """A straight move, and the rest after it. With no sprite, nothing shows."""

    start: float
    end: float
    origin: Array
    target: Array
    sprite: Sprite | None


def _start_of(leg: _Leg) -> float:
    return leg.start


class Actor:
    """One thing that appears, moves and vanishes. Each step goes on from the latest so far."""

    def __init__(self, layer: Layer) -> None:
        self.layer = layer
        self._legs: list[_Leg] = []

    @property
    def at(self) -> Array:
        """Where its steps so far leave it."""
        return self._legs[-1].target

    def appear(self, time: float, at: Array, sprite: Sprite | None) -> None:
        insort(self._legs, _Leg(time, time, at, at, sprite), key=_start_of)

    def move(self, start: float, end: float, target: Array, sprite: Sprite | None = None) -> None:
        """Go to a place, with a new look if a `sprite` is given."""
        last = self._legs[-1]
        self._legs.append(_Leg(start, end, last.target, target, sprite or last.sprite))

    def vanish(self, time: float) -> None:
        self.appear(time, self.at, None)

    def placement(self, time: float) -> Placement | None:
        """Where it is at that time, or None if it does not show."""
        begun = bisect_right(self._legs, time, key=_start_of)
        if not begun:
            return None
        leg = self._legs[begun - 1]
        sprite = leg.sprite
        if sprite is None:
            return None
        if time >= leg.end:
            return place(sprite, leg.target)

        # It starts quickly and slows down, as a thing does that is slid or thrown.
        duration = leg.end - leg.start
        left = (leg.end - time) / duration
        speed = 2 * left * math.dist(leg.origin, leg.target) / duration
        if self.layer is Layer.PIECES and speed > _BLURRING_SPEED:
            sprite = sprite.blurred
        return place(sprite, leg.target + (leg.origin - leg.target) * left**2, moving=True)
