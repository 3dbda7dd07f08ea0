"""Cuts the detector's samples: small tiles, and the maps that it should draw for them."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from vision.detector import spot_at
from vision.geometry import Array, Spot, resized
from vision.kinds import DETECTOR_LARGEST, DETECTOR_SMALLEST, DETECTOR_STRIDE, Kind
from vision.render.paint import log_uniform, pick
from vision.render.scene import Mark, Scene
from vision.training.pool import Pool

_TILE = 128
_CELLS = _TILE // DETECTOR_STRIDE
_CENTRES = (np.indices((_CELLS, _CELLS), np.float32)[::-1] + 0.5) * DETECTOR_STRIDE
_MISSES_KEPT, _MISS_SHARE = 1200, 0.35
_MISSED_LOGIT, _FALSE_LOGIT, _FOOLED_LOGIT = -1.0, -2.8, -1.4


@dataclass(frozen=True)
class Tile:
    """`wanted` holds the six maps, then which cells to score at all."""

    pixels: Array
    wanted: Array
    scene: Scene
    origin: Spot
    repeated: bool

    def in_scene(self, spot: Spot) -> Spot:
        return Spot(*self.origin.point(spot.x, spot.y), spot.size * self.origin.size, spot.angle)


def _detector_maps(marks: list[Mark]) -> Array:
    maps = np.zeros((7, _CELLS, _CELLS), np.float32)
    maps[6] = 1
    for mark in marks:
        spot = mark.spot
        if max(abs(spot.x - _TILE / 2), abs(spot.y - _TILE / 2)) > _TILE / 2 + 6:
            continue
        dx, dy = spot.x - _CENTRES[0], spot.y - _CENTRES[1]
        squares = dx * dx + dy * dy
        whole = min(spot.x, spot.y, _TILE - spot.x, _TILE - spot.y) > spot.size * 0.3
        if mark.face and whole and DETECTOR_SMALLEST <= spot.size <= DETECTOR_LARGEST:
            heat = np.exp(-(squares - squares.min()) / (2 * (1.2 + spot.size * 0.09) ** 2))
            own = heat > np.maximum(maps[0], 0.02)
            maps[0, own] = heat[own]
            maps[1, own], maps[2, own] = dx[own] / DETECTOR_STRIDE, dy[own] / DETECTOR_STRIDE
            log_size = math.log(spot.size / DETECTOR_SMALLEST)
            maps[3:6, own] = [[log_size], [math.cos(spot.angle)], [math.sin(spot.angle)]]
        elif DETECTOR_SMALLEST * 0.6 < spot.size < DETECTOR_LARGEST * 1.4:
            maps[6, squares < (spot.size * 0.5) ** 2] = 0
    return maps


def _tile(scene: Scene, middle: Array, span: int, repeated: bool = False) -> Tile:
    left, top = np.clip(middle - span / 2, 0, len(scene.picture) - span).astype(int).tolist()
    zoom = _TILE / span
    marks = [
        Mark(Spot((s.x - left) * zoom, (s.y - top) * zoom, s.size * zoom, s.angle), face)
        for s, face in ((mark.spot, mark.face) for mark in scene.marks)
    ]
    pixels = resized(scene.picture[top : top + span, left : left + span], zoom)
    return Tile(pixels, _detector_maps(marks), scene, Spot(left, top, 1 / zoom), repeated)


class Tiles:
    def __init__(self, rng: Generator, kind: Kind, pool: Pool) -> None:
        self._rng, self._kind, self._pool = rng, kind, pool
        self._misses: deque[tuple[Scene, Spot]] = deque(maxlen=_MISSES_KEPT)

    def _around(self, scene: Scene, spot: Spot, size: float, reach: float, repeated: bool) -> Tile:
        span = min(round(_TILE * spot.size / size), len(scene.picture))
        middle = np.array([spot.x, spot.y]) + self._rng.uniform(-reach, reach, 2) * span
        return _tile(scene, middle, span, repeated)

    def empty(self) -> Tile:
        scene = pick(self._rng, self._pool.empty)
        span = int(log_uniform(self._rng, _TILE, len(scene.picture)))
        return _tile(scene, self._rng.uniform(0, len(scene.picture), 2), span)

    def any(self) -> Tile:
        rng, size = self._rng, log_uniform(self._rng, DETECTOR_SMALLEST, DETECTOR_LARGEST)
        if self._pool.empty and rng.random() < 0.2:
            return self.empty()
        if len(self._misses) > _MISSES_KEPT / 10 and rng.random() < _MISS_SHARE:
            return self._around(*pick(rng, self._misses), size, 0.35, repeated=True)
        if rng.random() < 0.1:  # Close-ups teach that one big pip is not a small piece.
            size = log_uniform(rng, 42, 130)
        scene, mark = self._pool.any_mark()
        return self._around(scene, mark.spot, size, pick(rng, (0.5, 0.5, 0.5, 1.2)), False)

    def remember_misses(self, tile: Tile, maps: Array) -> None:
        """Only first showings count, or what cannot be learnt would come round for ever."""
        if tile.repeated:
            return
        for row, column in np.argwhere(tile.wanted[0] == 1).tolist():
            near = maps[0, max(0, row - 1) : row + 2, max(0, column - 1) : column + 2]
            if near.max() < _MISSED_LOGIT:
                spot = spot_at(tile.wanted[:6], row, column, self._kind.turns)
                self._misses.append((tile.scene, tile.in_scene(spot)))

    def false_find(self, tile: Tile, maps: Array) -> Spot | None:
        """Where in its scene the detector was most fooled, if it was. A bad case comes again."""
        heat = np.where((tile.wanted[0] < 0.1) & (tile.wanted[6] > 0), maps[0], -9)
        row, column = divmod(int(heat.argmax()), _CELLS)
        if heat[row, column] < _FALSE_LOGIT:
            return None
        spot = tile.in_scene(spot_at(maps, row, column, self._kind.turns))
        if heat[row, column] > _FOOLED_LOGIT and not tile.repeated:
            self._misses.append((tile.scene, spot))
        return spot
