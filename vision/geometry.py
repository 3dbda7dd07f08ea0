"""Positions in a picture, and the scaling and cropping of pictures."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

# Pictures are uint8 in OpenCV's blue, green, red order. OpenCV's stubs keep no dtype, so nor do we.
Array = NDArray[Any]


@dataclass(frozen=True, slots=True)
class Spot:
    """The centre, size and angle of a card's corner index or a die's top face, in pixels.

    `size` is an index's height or a face's side. `angle` is in radians, clockwise from upright.
    Dice keep an angle of zero: in a slanted photo, which way is up tells the top from the sides.
    """

    x: float
    y: float
    size: float
    angle: float = 0.0

    def distance(self, other: "Spot") -> float:
        """The distance between the two centres, in pixels."""
        return math.hypot(self.x - other.x, self.y - other.y)

    def point(self, right: float, down: float) -> tuple[float, float]:
        """The picture point at an offset measured in sizes along this spot's own axes."""
        cos = math.cos(self.angle) * self.size
        sin = math.sin(self.angle) * self.size
        return self.x + right * cos - down * sin, self.y + right * sin + down * cos

    def offset_of(self, other: "Spot") -> tuple[float, float]:
        """How many sizes right and down the other spot lies. This is the inverse of `point`."""
        cos = math.cos(self.angle) / self.size
        sin = math.sin(self.angle) / self.size
        dx = other.x - self.x
        dy = other.y - self.y
        return dx * cos + dy * sin, dy * cos - dx * sin

    def moved(self, right: float, down: float, log_zoom: float = 0, turn: float = 0) -> "Spot":
        """This spot moved to `point(right, down)`, and then resized and turned."""
        x, y = self.point(right, down)
        return Spot(x, y, self.size * math.exp(log_zoom), self.angle + turn)

    def scaled(self, x_ratio: float, y_ratio: float) -> "Spot":
        """This spot in a resized copy of its picture. The ratios may differ only by rounding."""
        return Spot(self.x * x_ratio, self.y * y_ratio, self.size * x_ratio, self.angle)

    def mapped(self, matrix: Array) -> "Spot":
        """This spot after a 3x3 projective map."""
        ends = np.array([[self.point(0, -0.5), self.point(0, 0.5)]])
        top, bottom = cv2.perspectiveTransform(ends, matrix)[0]
        x, y = (top + bottom) / 2
        dx, dy = bottom - top
        return Spot(float(x), float(y), math.hypot(dx, dy), math.atan2(-dx, dy))


def wrapped(angle: float) -> float:
    """The same angle, between -pi and pi."""
    return (angle + math.pi) % math.tau - math.pi


def same_place(a: Spot, b: Spot, within: float) -> bool:
    """Whether two spots are of like size, and `within` so many sizes of each other."""
    return a.distance(b) < within * max(a.size, b.size) and 0.6 < a.size / b.size < 1.67


def suppress_overlaps(
    spots: list[Spot], overlaps: Callable[[Spot, Spot], bool], only_by_first: int | None = None
) -> list[int]:
    """Non-maximum suppression: the positions in the list of the spots to keep.

    A spot is dropped if `overlaps(earlier, spot)` holds for an earlier one that is kept. Only
    spots within one size of each other are compared. With `only_by_first`, only that many spots
    at the start of the list can cause another to be dropped.
    """
    if not spots or only_by_first == 0:
        return list(range(len(spots)))
    x, y, size = np.array([(spot.x, spot.y, spot.size) for spot in spots], np.float32).T
    dx = x[:, None] - x[:only_by_first]
    dy = y[:, None] - y[:only_by_first]
    near = dx**2 + dy**2 < np.maximum(size[:, None], size[:only_by_first]) ** 2
    dropped: set[int] = set()
    pairs = np.argwhere(near)
    for later, earlier in pairs[pairs[:, 0] > pairs[:, 1]].tolist():
        if earlier in dropped or later in dropped:
            continue
        if overlaps(spots[earlier], spots[later]):
            dropped.add(later)
    return [i for i in range(len(spots)) if i not in dropped]


def resized(picture: Array, scale: float) -> Array:
    """The picture at another scale, without aliasing."""
    height = max(1, round(picture.shape[0] * scale))
    width = max(1, round(picture.shape[1] * scale))
    # OpenCV halves several times faster than it averages by any other ratio.
    while picture.shape[1] >= 2 * width and picture.shape[0] >= 2 * height:
        half = (picture.shape[1] // 2, picture.shape[0] // 2)
        picture = cv2.resize(picture, half, interpolation=cv2.INTER_LINEAR)
    if picture.shape[:2] == (height, width):
        return picture
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_LINEAR)


def cut_out(
    picture: Array, spot: Spot, shape: tuple[int, int], spot_pixels: float, stretch: float = 1
) -> Array:
    """An upright crop of `shape` (height, width) in which the spot is `spot_pixels` tall.

    What it shows is made `stretch` times as wide.
    """
    step = spot.size / spot_pixels
    oversampling = _oversampling(step)
    height = shape[0] * oversampling
    width = shape[1] * oversampling
    cos = math.cos(spot.angle) * step / oversampling
    sin = math.sin(spot.angle) * step / oversampling
    across_x = cos / stretch
    across_y = sin / stretch
    mid_x = (width - 1) / 2
    mid_y = (height - 1) / 2
    to_picture = np.array(
        [
            [across_x, -sin, spot.x - 0.5 - across_x * mid_x + sin * mid_y],
            [across_y, cos, spot.y - 0.5 - across_y * mid_x - cos * mid_y],
        ]
    )
    crop = cv2.warpAffine(
        picture,
        to_picture,
        (width, height),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return crop if oversampling == 1 else resized(crop, 1 / oversampling)


def _oversampling(step: float) -> int:
    """How many samples to take each way for a crop pixel that spans `step` picture pixels.

    Sampling finely and then averaging keeps thin print that one coarse sample would miss.
    """
    if step < 1.6:
        return 1
    if step < 3:
        return 2
    return 4


class Pyramid:
    """An image pyramid: a picture and its halvings, each made once and only if it is wanted."""

    def __init__(self, picture: Array) -> None:
        self.shape = picture.shape
        self._levels = [picture]

    def at(self, scale: float) -> Array:
        """The picture at that scale."""
        halvings = max(0, math.floor(-math.log2(scale)))
        level = self._halved(halvings)
        remaining_scale = scale * 2**halvings
        return level if remaining_scale == 1 else resized(level, remaining_scale)

    def cut_out(
        self, spot: Spot, shape: tuple[int, int], spot_pixels: float, stretch: float = 1
    ) -> Array:
        """A crop as the function `cut_out` makes, from the smallest level that has the detail."""
        halvings = max(0, math.floor(math.log2(spot.size / spot_pixels / 0.8)))
        level = self._halved(halvings)
        spot_in_level = spot.scaled(level.shape[1] / self.shape[1], level.shape[0] / self.shape[0])
        return cut_out(level, spot_in_level, shape, spot_pixels, stretch)

    def _halved(self, times: int) -> Array:
        while len(self._levels) <= times:
            self._levels.append(resized(self._levels[-1], 0.5))
        return self._levels[times]
