"""Step one: find corner indices or top faces, over a pyramid of scales."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from vision.geometry import Array, Pyramid, Spot, unhidden
from vision.kinds import FINDER_SMALLEST, FINDER_STRIDE, Kind
from vision.nets import Net

MOST_FINDS = 400
_FAINTEST_LOGIT = -2.2


@dataclass(frozen=True)
class Find:
    spot: Spot
    logit: float


def spot_at(maps: Array, row: int, column: int, turns: bool) -> Spot:
    """Decode what a finder's six maps say at one cell."""
    _, right, down, log_size, cos, sin = maps[:, row, column].tolist()
    return Spot(
        (column + 0.5 + right) * FINDER_STRIDE,
        (row + 0.5 + down) * FINDER_STRIDE,
        FINDER_SMALLEST * math.exp(min(max(log_size, -0.5), 1.5)),
        math.atan2(sin, cos) if turns else 0.0,
    )


def same_place(a: Spot, b: Spot, reach: float) -> bool:
    """Whether two spots of like size are within `reach` sizes of each other."""
    return a.distance(b) < reach * max(a.size, b.size) and 0.6 < a.size / b.size < 1.67


def find(net: Net, kind: Kind, picture: Pyramid, scales: Iterable[float]) -> list[Find]:
    """Everything that might be a piece, likeliest first."""
    finds = []
    for level in map(picture.at, scales):
        maps = net(cv2.cvtColor(level, cv2.COLOR_BGR2BGRA)[None])[0][0]
        peaks = (maps[0] > _FAINTEST_LOGIT) & (maps[0] == cv2.dilate(maps[0], np.ones((3, 3))))
        down, across = np.divide(picture.shape[:2], level.shape[:2]).tolist()
        for row, column in np.argwhere(peaks).tolist():
            at = spot_at(maps, row, column, kind.turns)
            spot = Spot(at.x * across, at.y * down, at.size * across, at.angle)
            finds.append(Find(spot, float(maps[0, row, column])))
    finds = sorted(finds, key=lambda found: -found.logit)[: MOST_FINDS * 2]
    kept = unhidden([found.spot for found in finds], lambda a, b: same_place(a, b, 0.22))
    return [finds[index] for index in kept[:MOST_FINDS]]
