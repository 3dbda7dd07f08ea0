"""Cuts training batches from a fixed number of recent scenes."""

import math
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.geometry import Array, Spot, cut_out, resized
from vision.kinds import FINDER_LARGEST, FINDER_SMALLEST, FINDER_STRIDE, Kind
from vision.render.paint import log_uniform, pick
from vision.render.scene import Mark, Scene

TILE = 128
_CELLS = TILE // FINDER_STRIDE
_CENTRES = (np.indices((_CELLS, _CELLS), np.float32)[::-1] + 0.5) * FINDER_STRIDE
_SCENES_KEPT = 3000
_EMPTY_SCENES_KEPT = 6
_DECOYS_KEPT = 20_000
_HARD_DECOYS_KEPT = 3000


@dataclass(frozen=True)
class Tile:
    """A finder sample. `wanted` holds the six maps, then which cells to score at all."""

    pixels: Array
    wanted: Array
    scene: Scene
    origin: Spot

    def in_scene(self, spot: Spot) -> Spot:
        return Spot(*self.origin.point(spot.x, spot.y), spot.size * self.origin.size, spot.angle)


def _finder_maps(marks: list[Mark]) -> Array:
    maps = np.zeros((7, _CELLS, _CELLS), np.float32)
    maps[6] = 1
    for mark in marks:
        spot = mark.spot
        if max(abs(spot.x - TILE / 2), abs(spot.y - TILE / 2)) > TILE / 2 + 6:
            continue
        dx, dy = spot.x - _CENTRES[0], spot.y - _CENTRES[1]
        squares = dx * dx + dy * dy
        whole = min(spot.x, spot.y, TILE - spot.x, TILE - spot.y) > spot.size * 0.3
        if mark.face and whole and FINDER_SMALLEST <= spot.size <= FINDER_LARGEST:
            heat = np.exp(-(squares - squares.min()) / (2 * (1.2 + spot.size * 0.09) ** 2))
            own = heat > np.maximum(maps[0], 0.02)
            maps[0, own] = heat[own]
            maps[1, own], maps[2, own] = dx[own] / FINDER_STRIDE, dy[own] / FINDER_STRIDE
            log_size = math.log(spot.size / FINDER_SMALLEST)
            maps[3:6, own] = [[log_size], [math.cos(spot.angle)], [math.sin(spot.angle)]]
        elif FINDER_SMALLEST * 0.6 < spot.size < FINDER_LARGEST * 1.4:
            maps[6, squares < (spot.size * 0.5) ** 2] = 0
    return maps


def _tile(scene: Scene, middle: Array, span: int) -> Tile:
    left, top = np.clip(middle - span / 2, 0, len(scene.picture) - span).astype(int).tolist()
    zoom = TILE / span
    marks = [
        Mark(Spot((s.x - left) * zoom, (s.y - top) * zoom, s.size * zoom, s.angle), face)
        for s, face in ((mark.spot, mark.face) for mark in scene.marks)
    ]
    pixels = resized(scene.picture[top : top + span, left : left + span], zoom)
    return Tile(pixels, _finder_maps(marks), scene, Spot(left, top, 1 / zoom))


class Batches:
    def __init__(self, rng: Generator, kind: Kind) -> None:
        self._rng, self._kind = rng, kind
        self._scenes: deque[Scene] = deque(maxlen=_SCENES_KEPT)
        self._empty: deque[Scene] = deque(maxlen=_EMPTY_SCENES_KEPT)
        self._decoys: deque[Array] = deque(maxlen=_DECOYS_KEPT)
        self._hard_decoys: deque[Array] = deque(maxlen=_HARD_DECOYS_KEPT)

    def add(self, scene: Scene) -> None:
        if any(mark.face for mark in scene.marks):
            self._scenes.append(scene)
        elif not scene.marks:
            self._empty.append(scene)

    def _any_mark(self) -> tuple[Scene, Mark]:
        scene = pick(self._rng, self._scenes)
        return scene, pick(self._rng, [mark for mark in scene.marks if mark.face])

    def tile(self) -> Tile:
        rng = self._rng
        if self._empty and rng.random() < 0.18:
            scene = pick(rng, self._empty)
            span = int(log_uniform(rng, TILE, len(scene.picture)))
            return _tile(scene, rng.uniform(0, len(scene.picture), 2), span)
        scene, mark = self._any_mark()
        # Close-ups teach that one big pip is not a small piece.
        close_up = rng.random() < 0.1
        size = log_uniform(rng, *((42, 130) if close_up else (FINDER_SMALLEST, FINDER_LARGEST)))
        span = min(round(TILE * mark.spot.size / size), len(scene.picture))
        middle = np.array([mark.spot.x, mark.spot.y]) + rng.uniform(-0.5, 0.5, 2) * span
        if rng.random() < 0.2:
            middle = rng.uniform(0, len(scene.picture), 2)
        return _tile(scene, middle, span)

    def _is_empty(self, scene: Scene, spot: Spot) -> bool:
        return not any(
            spot.distance(mark.spot) < mark.spot.size * 0.42
            and 0.55 < spot.size / mark.spot.size < 1.8
            for mark in scene.marks
        )

    def _crop(self, scene: Scene, spot: Spot) -> Array:
        return cut_out(scene.picture, spot, self._kind.crop_shape, self._kind.crop_size)

    def remember_false_find(self, tile: Tile, spot: Spot) -> None:
        """What fools the finder is what the namer most needs to learn to refuse."""
        if self._is_empty(tile.scene, spot := tile.in_scene(spot)):
            self._decoys.append(self._crop(tile.scene, spot))

    def remember_false_name(self, crop: Array) -> None:
        self._hard_decoys.append(crop.copy())

    def _decoy(self) -> Array:
        rng = self._rng
        if len(self._hard_decoys) > 500 and rng.random() < 0.2:
            return pick(rng, self._hard_decoys)
        if len(self._decoys) > 500 and rng.random() < 0.75:
            return pick(rng, self._decoys)
        while True:
            scene, mark = self._any_mark()
            turn = rng.uniform(0.9, math.tau - 0.9) if self._kind.turns else 0
            if turn and rng.random() < 0.4:
                right, down = rng.normal(0, 0.08, 2)
                turn = pick(rng, (turn, rng.normal(math.pi, 0.15)))
                return self._crop(scene, mark.spot.moved(right, down, rng.normal(0, 0.1), turn))
            right, down = rng.normal(0, pick(rng, (0.5, 0.5, 2)), 2)
            spot = mark.spot.moved(right, down, rng.normal(-0.2, 0.45), pick(rng, (0, turn)))
            if self._is_empty(scene, spot):
                return self._crop(scene, spot)

    def _piece(self) -> tuple[Array, list[float]]:
        rng = self._rng
        scene, mark = self._any_mark()
        error = np.clip(rng.normal(0, 1, 4), -2.4, 2.4) * pick(rng, (0.5, 1))
        right, down, zoom, turn = error * (0.075, 0.085, 0.14, 0.17 * self._kind.turns)
        spot = mark.spot.moved(right, down, zoom, turn)
        if self._kind.turns:
            pose = -turn, math.nan if mark.on_right is None else mark.on_right
        else:
            pose = mark.lean or (math.nan, math.nan)
        face = self._kind.faces.index(mark.face or "")
        return self._crop(scene, spot), [face, *spot.offset_of(mark.spot), -zoom, *pose]

    def _varied(self, crop: Array) -> Array:
        rng = self._rng
        if rng.random() < 0.1:
            crop = cv2.GaussianBlur(crop, (0, 0), rng.uniform(0.5, 1.1))
        if rng.random() < 0.03:
            return cv2.cvtColor(cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        return crop

    def crops(self, count: int) -> tuple[Array, Array]:
        """Crops, and for each its face (-1 for none) and placing (NaN where unknown)."""
        samples = [self._piece() for _ in range(count * 7 // 10)]
        samples += [(self._decoy(), [-1] + [math.nan] * 5) for _ in range(count - len(samples))]
        pixels = np.stack([self._varied(crop) for crop, _ in samples])
        return pixels, np.array([wanted for _, wanted in samples], np.float32)
