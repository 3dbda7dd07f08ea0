"""Cuts the detector's training samples, and repeats the places where it went wrong."""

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
from vision.training.pool import ScenePool

_TILE_SIDE = 128
_CELLS = _TILE_SIDE // DETECTOR_STRIDE
_CELL_Y, _CELL_X = (np.indices((_CELLS, _CELLS), np.float32) + 0.5) * DETECTOR_STRIDE
# A target's channels: the detector's six maps, of which the heat is first, then which cells count.
HEAT = 0
SCORED = 6

_MISTAKES_KEPT = 1200
_MISTAKE_SHARE = 0.35
_DECOY_SHARE = 0.06
# A piece under the first logit was missed. Anything else over the second is worth showing to the
# classifier, and over the third is worth showing to the detector again.
_MISSED_LOGIT = -1.0
_FALSE_FIND_LOGIT = -2.8
_BAD_FALSE_FIND_LOGIT = -1.4


@dataclass(frozen=True)
class Tile:
    """One training sample for the detector: a small square of a scene, and the maps to draw for it.

    `origin` is its top left corner in the scene, and has the size of one of its pixels.
    """

    pixels: Array
    target: Array
    scene: Scene
    origin: Spot
    repeated: bool

    def in_scene(self, spot: Spot) -> Spot:
        """Where a spot of this tile lies in its scene."""
        return Spot(*self.origin.point(spot.x, spot.y), spot.size * self.origin.size, spot.angle)


def _target_maps(marks: list[Mark]) -> Array:
    maps = np.zeros((7, _CELLS, _CELLS), np.float32)
    maps[SCORED] = 1
    middle = _TILE_SIDE / 2
    for mark in marks:
        spot = mark.spot
        if max(abs(spot.x - middle), abs(spot.y - middle)) > middle + 6:
            continue
        dx = spot.x - _CELL_X
        dy = spot.y - _CELL_Y
        squared = dx * dx + dy * dy
        whole = min(spot.x, spot.y, _TILE_SIDE - spot.x, _TILE_SIDE - spot.y) > spot.size * 0.3
        if mark.face and whole and DETECTOR_SMALLEST <= spot.size <= DETECTOR_LARGEST:
            spread = 1.2 + spot.size * 0.09
            heat = np.exp(-(squared - squared.min()) / (2 * spread**2))
            cells = heat > np.maximum(maps[HEAT], 0.02)
            maps[HEAT, cells] = heat[cells]
            maps[1, cells] = dx[cells] / DETECTOR_STRIDE
            maps[2, cells] = dy[cells] / DETECTOR_STRIDE
            maps[3, cells] = math.log(spot.size / DETECTOR_SMALLEST)
            maps[4, cells] = math.cos(spot.angle)
            maps[5, cells] = math.sin(spot.angle)
        elif DETECTOR_SMALLEST * 0.6 < spot.size < DETECTOR_LARGEST * 1.4:
            # Illegible, cut by the edge or just out of range: neither answer would be wrong.
            maps[SCORED, squared < (spot.size * 0.5) ** 2] = 0
    return maps


def _cut_tile(scene: Scene, centre: Array, span: int, repeated: bool = False) -> Tile:
    """The tile that shows `span` pixels of a scene, as nearly round `centre` as will fit."""
    left, top = np.clip(centre - span / 2, 0, len(scene.picture) - span).astype(int).tolist()
    zoom = _TILE_SIDE / span
    marks = []
    for mark in scene.marks:
        spot = mark.spot
        moved = Spot((spot.x - left) * zoom, (spot.y - top) * zoom, spot.size * zoom, spot.angle)
        marks.append(Mark(moved, mark.face))
    pixels = resized(scene.picture[top : top + span, left : left + span], zoom)
    return Tile(pixels, _target_maps(marks), scene, Spot(left, top, 1 / zoom), repeated)


class TileSampler:
    """A source of tiles for the detector, which leans towards its past mistakes."""

    def __init__(self, rng: Generator, kind: Kind, pool: ScenePool) -> None:
        self._rng = rng
        self._kind = kind
        self._pool = pool
        self._mistakes: deque[tuple[Scene, Spot]] = deque(maxlen=_MISTAKES_KEPT)

    def _around(
        self, scene: Scene, spot: Spot, size: float, jitter: float, repeated: bool = False
    ) -> Tile:
        """A tile in which a spot is `size` pixels across, and up to `jitter` tiles off centre."""
        span = min(round(_TILE_SIDE * spot.size / size), len(scene.picture))
        centre = np.array([spot.x, spot.y]) + self._rng.uniform(-jitter, jitter, 2) * span
        return _cut_tile(scene, centre, span, repeated)

    def empty_tile(self) -> Tile:
        """A random tile from a scene with no pieces."""
        scene = pick(self._rng, self._pool.empty)
        span = int(log_uniform(self._rng, _TILE_SIDE, len(scene.picture)))
        return _cut_tile(scene, self._rng.uniform(0, len(scene.picture), 2), span)

    def any_tile(self) -> Tile:
        """A random tile: empty, or round an earlier mistake, a decoy or a piece."""
        rng = self._rng
        size = log_uniform(rng, DETECTOR_SMALLEST, DETECTOR_LARGEST)
        if self._pool.empty and rng.random() < 0.2:
            return self.empty_tile()
        if len(self._mistakes) > _MISTAKES_KEPT / 10 and rng.random() < _MISTAKE_SHARE:
            scene, spot = pick(rng, self._mistakes)
            return self._around(scene, spot, size, jitter=0.35, repeated=True)
        if self._pool.with_decoys and rng.random() < _DECOY_SHARE:
            scene, spot = self._pool.any_decoy()
            return self._around(scene, spot, size, jitter=0.35)
        if rng.random() < 0.1:  # Close-ups teach that one big pip is not a small piece.
            size = log_uniform(rng, 42, 130)
        scene, mark = self._pool.any_piece()
        return self._around(scene, mark.spot, size, jitter=pick(rng, (0.5, 0.5, 0.5, 1.2)))

    def remember_misses(self, tile: Tile, maps: Array) -> None:
        """Keep the pieces that the detector's `maps` missed, to show again.

        Only first showings count, or what cannot be learnt would come round for ever.
        """
        if tile.repeated:
            return
        for row, column in np.argwhere(tile.target[HEAT] == 1).tolist():
            nearby = maps[HEAT, max(0, row - 1) : row + 2, max(0, column - 1) : column + 2]
            if nearby.max() < _MISSED_LOGIT:
                spot = spot_at(tile.target[:SCORED], row, column, self._kind.turns)
                self._mistakes.append((tile.scene, tile.in_scene(spot)))

    def worst_false_find(self, tile: Tile, maps: Array) -> Spot | None:
        """Where in the scene the detector was most fooled, if it was. A bad case is shown again."""
        background = (tile.target[HEAT] < 0.1) & (tile.target[SCORED] > 0)
        logits = np.where(background, maps[HEAT], -np.inf)
        row, column = divmod(int(logits.argmax()), _CELLS)
        if logits[row, column] < _FALSE_FIND_LOGIT:
            return None
        spot = tile.in_scene(spot_at(maps, row, column, self._kind.turns))
        if logits[row, column] > _BAD_FALSE_FIND_LOGIT and not tile.repeated:
            self._mistakes.append((tile.scene, spot))
        return spot
