"""Films actors on a mat. Only what has changed since the last frame is drawn again."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.geometry import Array
from vision.render.reveals import props
from vision.render.reveals.sprites import HEIGHT, WIDTH, Placement, Rectangle

FRAMES_A_SECOND = 10
NOISE_LEVELS = (1.0, 2.0, 3.5)

_MARGIN = props.MAT_MARGIN
_MAT = Rectangle(-_MARGIN, -_MARGIN, WIDTH + _MARGIN, HEIGHT + _MARGIN)
# Noise is added a strip at a time, from a bank that is small enough to stay in the cache.
_STRIP = 48
_NOISE_SLACK = 64


@dataclass(frozen=True)
class Camera:
    """A camera over one of the mats.

    `noise` is a standard deviation, in grey levels. `drift` is the share by which the exposure
    swings, and `shake` the most pixels by which the picture moves.
    """

    seed: int
    mat: int
    noise: float
    drift: float = 0.0
    shake: int = 0

    def film(self, moments: Iterable[Sequence[Placement]]) -> Iterator[tuple[float, Array]]:
        """The time and a new picture for each list of placements, which go from the bottom up."""
        rng = np.random.default_rng(self.seed)
        phases = rng.uniform(0, math.tau, 3)
        periods = rng.uniform((3, 0.5, 0.5), (8, 2, 2))
        mat = props.mat(self.mat)
        canvas = mat.copy()
        drawn: set[Placement] = set()
        for number, placements in enumerate(moments):
            for area in _merged(item.box for item in drawn.symmetric_difference(placements)):
                canvas[area.within(_MAT)] = mat[area.within(_MAT)]
                for placement in placements:
                    if placement.box.overlaps(area):
                        placement.draw(canvas, _MAT, area)
            drawn = set(placements)

            time = number / FRAMES_A_SECOND
            swings = np.sin(phases + math.tau * time / periods)
            left, top = np.round(_MARGIN + swings[1:] * self.shake).astype(int).tolist()
            view = canvas[top : top + HEIGHT, left : left + WIDTH]
            gain = 1 + self.drift * (float(swings[0]) - 0.5)
            yield time, self._exposed(rng, view, gain)

    def _exposed(self, rng: np.random.Generator, view: Array, gain: float) -> Array:
        frame = np.empty((HEIGHT, WIDTH, 3), np.uint8)
        bank = _noise_bank(self.noise)
        for top in range(0, HEIGHT, _STRIP):
            x, y = rng.integers(_NOISE_SLACK, size=2).tolist()
            grain = bank[y : y + _STRIP, x : x + WIDTH]
            rows = slice(top, top + _STRIP)
            if gain == 1:
                cv2.add(view[rows], grain, frame[rows])
            else:
                cv2.addWeighted(view[rows], gain, grain, 1, 0, frame[rows])
        return frame


@cache
def _noise_bank(deviation: float) -> Array:
    """Noise that is never below zero, so that it can be added as bytes. It lifts black a little."""
    rng = np.random.default_rng(0)
    size = _STRIP + _NOISE_SLACK, WIDTH + _NOISE_SLACK
    grain = 0.9 * rng.standard_normal((*size, 1)) + 0.45 * rng.standard_normal((*size, 3))
    return np.asarray(np.clip(np.round((grain + 2.5) * deviation), 0, 255), np.uint8)


def _merged(boxes: Iterable[Rectangle]) -> list[Rectangle]:
    """Rectangles on the mat that cover the boxes. Most boxes that overlap share one."""
    areas: list[Rectangle] = []
    for box in sorted(boxes):
        if not box.overlaps(_MAT):
            continue
        area = box.intersection(_MAT)
        for other in [other for other in areas if other.overlaps(area)]:
            areas.remove(other)
            area = area.union(other)
        areas.append(area)
    return areas
