"""Cuts the classifier's samples, and shows it again the ones that it found hard."""

import math
from collections import deque
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from vision.geometry import Array, Spot, cut_out, wrapped
from vision.kinds import Kind
from vision.render.paint import pick
from vision.render.scene import Mark, Scene
from vision.training.pool import Pool

_CLUTTER_KEPT, _HARD_KEPT = 20_000, 1500
_PIECE_SHARE, _HARD_SHARE = 0.63, 0.45
_EASY_CHANCE, _EASY_LOGIT = 0.97, 3.0
# In sizes: a spot this near a piece is on it, and one this near should be led to it.
_ON_IT, _WITHIN_REACH = 0.38, 0.72
_STILL_LEGIBLE = 0.3
_UNKNOWN = math.nan


@dataclass(frozen=True)
class Crop:
    """`wanted` is the face's number, then the classifier's placing, each NaN where it is not known.

    `source` is where a piece came from, on its first showing only.
    """

    pixels: Array
    wanted: tuple[float, ...]
    source: tuple[Scene, Mark] | None = None
    clutter: bool = False
    repeated: bool = False


class Crops:
    def __init__(self, rng: Generator, kind: Kind, pool: Pool) -> None:
        self._rng, self._kind, self._pool = rng, kind, pool
        self._hard_pieces: deque[tuple[Scene, Mark]] = deque(maxlen=_HARD_KEPT)
        # Kept apart, because there are far more finds beside a piece than in clutter.
        self._clutter: deque[Crop] = deque(maxlen=_CLUTTER_KEPT)
        self._near_misses: deque[Crop] = deque(maxlen=_HARD_KEPT)
        self._hard_decoys: deque[Crop] = deque(maxlen=_HARD_KEPT)

    def batch(self, count: int) -> list[Crop]:
        pieces = [self._piece() for _ in range(int(count * _PIECE_SHARE))]
        decoys = [self._decoy() for _ in range(count - len(pieces))]
        return [replace(crop, pixels=self._varied(crop.pixels)) for crop in pieces + decoys]

    def remember_false_find(self, scene: Scene, spot: Spot) -> None:
        """What fools the detector is what the classifier most needs to learn to refuse."""
        if decoy := self._astray(scene, spot):
            near = any(spot.distance(mark.spot) < mark.spot.size for mark in scene.marks)
            (self._near_misses if near else self._clutter).append(replace(decoy, clutter=not near))

    def remember_if_hard(self, crop: Crop, chances: Array, logit: float) -> None:
        face, piece = crop.wanted[:2]
        if crop.source and (chances[int(face)] < _EASY_CHANCE or logit < _EASY_LOGIT):
            self._hard_pieces.append(crop.source)
        elif piece == 0 and logit > -2.5 and not crop.repeated:
            self._hard_decoys.append(replace(crop, repeated=True))

    def _cut(self, scene: Scene, spot: Spot) -> Array:
        return cut_out(scene.picture, spot, self._kind.crop_shape, self._kind.crop_size)

    def _piece(self) -> Crop:
        rng = self._rng
        repeated = len(self._hard_pieces) > _HARD_KEPT / 10 and rng.random() < _HARD_SHARE
        scene, mark = pick(rng, self._hard_pieces) if repeated else self._pool.any_mark()
        error = np.clip(rng.normal(0, 1, 4), -2.4, 2.4) * pick(rng, (0.4, 0.4, 1))
        right, down, zoom, turn = error * (0.075, 0.085, 0.14, 0.17 * self._kind.turns)
        spot = mark.spot.moved(right, down, zoom, turn)
        if self._kind.turns:
            pose = -turn, _UNKNOWN if mark.on_right is None else mark.on_right
        else:
            pose = mark.lean or (_UNKNOWN, _UNKNOWN)
        face = self._kind.faces.index(mark.face or "")
        wanted = face, 1, *spot.offset_of(mark.spot), -zoom, *pose
        return Crop(self._cut(scene, spot), wanted, None if repeated else (scene, mark))

    def _astray(self, scene: Scene, spot: Spot) -> Crop | None:
        """A crop that is not centred on a piece. One that is near a piece points the way to it."""
        alike = [mark for mark in scene.marks if 0.55 < spot.size / mark.spot.size < 1.8]
        mark = min(alike, key=lambda mark: spot.distance(mark.spot), default=None)
        away = spot.distance(mark.spot) / mark.spot.size if mark else math.inf
        if mark and mark.face and away < _WITHIN_REACH:
            turn = wrapped(mark.spot.angle - spot.angle)
            if abs(turn) < 0.6:
                zoom = math.log(mark.spot.size / spot.size)
                way = *spot.offset_of(mark.spot), zoom, turn if self._kind.turns else _UNKNOWN
                piece = _UNKNOWN if away < _ON_IT else 0
                # An index this far off could be its neighbour in a fan. A die could not.
                legible = not self._kind.turns and max(away, abs(zoom)) < _STILL_LEGIBLE
                face = self._kind.faces.index(mark.face) if legible else _UNKNOWN
                return Crop(self._cut(scene, spot), (face, piece, *way, _UNKNOWN))
            if abs(turn) > 0.9:
                away = math.inf
        if away < _ON_IT:
            return None
        return Crop(self._cut(scene, spot), (_UNKNOWN, 0, *[_UNKNOWN] * 5))

    def _decoy(self) -> Crop:
        rng = self._rng
        for kept, share in (
            (self._hard_decoys, 0.2),
            (self._clutter, 0.55),
            (self._near_misses, 0.45),
        ):
            if len(kept) > 300 and rng.random() < share:
                return self._turned(pick(rng, kept))
        while True:
            scene, mark = self._pool.any_mark()
            turn, spread = 0.0, pick(rng, (0.3, 0.3, 0.5, 2))
            if self._kind.turns and rng.random() < 0.5:
                turn = pick(rng, (rng.uniform(0.9, math.tau - 0.9), rng.normal(math.pi, 0.15)))
                spread = pick(rng, (0.08, 0.08, 0.5))
            right, down = rng.normal(0, spread, 2)
            zoom = rng.normal(0, 0.12) if spread < 0.5 else rng.normal(-0.2, 0.45)
            if decoy := self._astray(scene, mark.spot.moved(right, down, zoom, turn)):
                return decoy

    def _turned(self, decoy: Crop) -> Crop:
        """Clutter is clutter any way up, so one crop need not be learnt by heart."""
        if not decoy.clutter:
            return decoy
        down, across = self._rng.choice((1, -1), 2)
        return replace(decoy, pixels=decoy.pixels[::down, ::across].copy())

    def _varied(self, crop: Array) -> Array:
        rng = self._rng
        if rng.random() < 0.07:
            crop = cv2.GaussianBlur(crop, (0, 0), rng.uniform(0.5, 1))
        if rng.random() < 0.03:
            return cv2.cvtColor(cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        return crop
