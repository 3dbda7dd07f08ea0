"""Step one: find corner indices or top faces, over a pyramid of scales."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from vision.geometry import Array, Pyramid, Spot, unhidden
from vision.kinds import DETECTOR_SMALLEST, DETECTOR_STRIDE, Kind
from vision.nets import Net

MOST_FINDS = 400
# A detector is quickest when pieces span the first of these in pixels, and keenest at the second.
QUICK_SIZE, KEEN_SIZE = 16, 25
_FAINTEST_LOGIT = -2.2
_PATCH, _NEAR = 80, 0.6
# The detector works in cells of 8 pixels, and sees 35 pixels to each side.
_CELL, _MARGIN, _BAND_PIXELS = 8, 40, 1280 * 1280


@dataclass(frozen=True)
class Find:
    spot: Spot
    logit: float


def spot_at(maps: Array, row: int, column: int, turns: bool) -> Spot:
    """Decode what a detector's six maps say at one cell."""
    _, right, down, log_size, cos, sin = maps[:, row, column].tolist()
    return Spot(
        (column + 0.5 + right) * DETECTOR_STRIDE,
        (row + 0.5 + down) * DETECTOR_STRIDE,
        DETECTOR_SMALLEST * math.exp(min(max(log_size, -0.5), 1.5)),
        math.atan2(sin, cos) if turns else 0.0,
    )


def same_place(a: Spot, b: Spot, reach: float) -> bool:
    """Whether two spots of like size are within `reach` sizes of each other."""
    return a.distance(b) < reach * max(a.size, b.size) and 0.6 < a.size / b.size < 1.67


def _maps(net: Net, level: Array) -> Array:
    """The detector's six maps. A large level is taken in overlapping bands, to bound the memory."""
    rows = max(1, _BAND_PIXELS // level.shape[1] // _CELL) * _CELL
    bands = []
    for top in range(0, len(level), rows):
        start = max(0, top - _MARGIN)
        band = cv2.cvtColor(level[start : top + rows + _MARGIN], cv2.COLOR_BGR2BGRA)
        first = (top - start) // DETECTOR_STRIDE
        bands.append(net(band[None])[0][0, :, first : first + rows // DETECTOR_STRIDE])
    return np.concatenate(bands, 1)


def _peaks(maps: Array, kind: Kind) -> Iterator[Find]:
    peaks = (maps[0] > _FAINTEST_LOGIT) & (maps[0] == cv2.dilate(maps[0], np.ones((3, 3))))
    for row, column in np.argwhere(peaks).tolist():
        yield Find(spot_at(maps, row, column, kind.turns), float(maps[0, row, column]))


def distinct(finds: list[Find], reach: float = 0.22) -> list[Find]:
    """Likeliest first, and without those within `reach` sizes of a likelier."""
    finds = sorted(finds, key=lambda found: -found.logit)[: MOST_FINDS * 2]
    kept = unhidden([found.spot for found in finds], partial(same_place, reach=reach))
    return [finds[index] for index in kept[:MOST_FINDS]]


def find(net: Net, kind: Kind, picture: Pyramid, scales: Iterable[float]) -> list[Find]:
    """Everything that might be a piece, likeliest first."""
    finds = []
    for level in map(picture.at, scales):
        down, across = np.divide(picture.shape[:2], level.shape[:2]).tolist()
        for found in _peaks(_maps(net, level), kind):
            at = found.spot
            spot = Spot(at.x * across, at.y * down, at.size * across, at.angle)
            finds.append(Find(spot, found.logit))
    return distinct(finds)


def find_near(net: Net, kind: Kind, picture: Pyramid, places: list[Spot]) -> list[Find]:
    """What shows close to each place, and of about its size, where the detector is keenest."""
    finds, middle = [], Spot(_PATCH / 2, _PATCH / 2, KEEN_SIZE)
    for place in places:
        patch = picture.cut_out(place, (_PATCH, _PATCH), KEEN_SIZE)
        for found in _peaks(_maps(net, patch), kind):
            if same_place(middle, found.spot, _NEAR):
                finds.append(Find(place.moved(*middle.offset_of(found.spot)), found.logit))
    return distinct(finds)
