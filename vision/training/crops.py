"""Cuts the classifier's training samples, and repeats the ones that it found hard.

A crop shows a piece, or is a decoy: anything that the classifier must refuse or move away from.
"""

import math
from collections import deque
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from vision.geometry import Array, Spot, cut_out, wrapped
from vision.kinds import Kind
from vision.render.paint import pick
from vision.render.scene import Mark, Scene
from vision.training.pool import ScenePool

_CLUTTER_KEPT = 20_000
_HARD_KEPT = 1500
_PIECE_SHARE = 0.63
_HARD_PIECE_SHARE = 0.45
_LISTED_DECOY_SHARE = 0.18
# A piece is easy if its face and its presence both reach these. A decoy is easy under the last.
_EASY_CHANCE = 0.97
_EASY_PIECE_LOGIT = 3.0
_EASY_DECOY_LOGIT = -2.5
# Distances from a piece, in its sizes. Within the first, a die's face can still be named. Within
# the second, a crop is neither the piece nor clear of it. Within the third, it should point to it.
_LEGIBLE_DISTANCE = 0.3
_ON_PIECE_DISTANCE = 0.38
_NEAR_PIECE_DISTANCE = 0.72
_NOT_SCORED = math.nan


class Target(NamedTuple):
    """What the classifier should answer for one crop. A value that is NaN is not scored.

    `right`, `down` and `log_zoom` lead from the crop to the piece. The last two are a card's
    turn and whether it is a right corner, or a die's lean in x and y.
    """

    face: float = _NOT_SCORED
    is_piece: float = _NOT_SCORED
    right: float = _NOT_SCORED
    down: float = _NOT_SCORED
    log_zoom: float = _NOT_SCORED
    turn_or_lean_x: float = _NOT_SCORED
    on_right_or_lean_y: float = _NOT_SCORED


@dataclass(frozen=True)
class Crop:
    """One training sample for the classifier.

    `source` is where a piece came from, on its first showing only. `clutter` marks a decoy that is
    far from every piece, and `repeated` one that is being shown again because it was hard.
    """

    pixels: Array
    target: Target
    source: tuple[Scene, Mark] | None = None
    clutter: bool = False
    repeated: bool = False


class CropSampler:
    """A source of batches for the classifier, which leans towards its past mistakes."""

    def __init__(self, rng: Generator, kind: Kind, pool: ScenePool) -> None:
        self._rng = rng
        self._kind = kind
        self._pool = pool
        self._hard_pieces: deque[tuple[Scene, Mark]] = deque(maxlen=_HARD_KEPT)
        self._hard_decoys: deque[Crop] = deque(maxlen=_HARD_KEPT)
        # The detector's false finds. Those beside a piece are so many that they are kept apart.
        self._clutter: deque[Crop] = deque(maxlen=_CLUTTER_KEPT)
        self._near_misses: deque[Crop] = deque(maxlen=_HARD_KEPT)

    def batch(self, count: int) -> list[Crop]:
        """Random crops: first the pieces, and then the decoys."""
        pieces = [self._piece() for _ in range(int(count * _PIECE_SHARE))]
        decoys = [self._decoy() for _ in range(count - len(pieces))]
        return [replace(crop, pixels=self._augmented(crop.pixels)) for crop in pieces + decoys]

    def remember_false_find(self, scene: Scene, spot: Spot) -> None:
        """Keep what fooled the detector, which is what the classifier most needs to refuse."""
        decoy = self._decoy_at(scene, spot)
        if decoy is None:
            return
        if any(spot.distance(mark.spot) < mark.spot.size for mark in scene.marks):
            self._near_misses.append(decoy)
        else:
            self._clutter.append(replace(decoy, clutter=True))

    def remember_if_hard(self, crop: Crop, chances: Array, logit: float) -> None:
        """Keep a crop to show again, if the classifier's answer to it was not plainly right."""
        if crop.source:
            if chances[int(crop.target.face)] < _EASY_CHANCE or logit < _EASY_PIECE_LOGIT:
                self._hard_pieces.append(crop.source)
        elif crop.target.is_piece == 0 and logit > _EASY_DECOY_LOGIT and not crop.repeated:
            self._hard_decoys.append(replace(crop, repeated=True))

    def _cut(self, scene: Scene, spot: Spot) -> Array:
        return cut_out(scene.picture, spot, self._kind.crop_shape, self._kind.crop_size)

    def _piece(self) -> Crop:
        """A piece, cut a little off centre, as the detector would find it."""
        rng = self._rng
        repeated = len(self._hard_pieces) > _HARD_KEPT / 10 and rng.random() < _HARD_PIECE_SHARE
        scene, mark = pick(rng, self._hard_pieces) if repeated else self._pool.any_piece()
        error = np.clip(rng.normal(0, 1, 4), -2.4, 2.4) * pick(rng, (0.4, 0.4, 1))
        turn_spread = 0.17 if self._kind.turns else 0
        right, down, log_zoom, turn = error * (0.075, 0.085, 0.14, turn_spread)
        spot = mark.spot.moved(right, down, log_zoom, turn)
        if self._kind.turns:
            on_right = _NOT_SCORED if mark.on_right is None else mark.on_right
            pose = -turn, on_right
        else:
            pose = mark.lean or (_NOT_SCORED, _NOT_SCORED)
        face = self._kind.faces.index(mark.face or "")
        target = Target(face, 1, *spot.offset_of(mark.spot), -log_zoom, *pose)
        return Crop(self._cut(scene, spot), target, source=None if repeated else (scene, mark))

    def _decoy_at(self, scene: Scene, spot: Spot) -> Crop | None:
        """The crop at a spot that is not centred on a piece, or None if it has no right answer."""
        like_sized = [mark for mark in scene.marks if 0.55 < spot.size / mark.spot.size < 1.8]
        if like_sized:
            mark = min(like_sized, key=lambda mark: spot.distance(mark.spot))
            distance = spot.distance(mark.spot) / mark.spot.size
            turn = wrapped(mark.spot.angle - spot.angle)
            if mark.face and distance < _NEAR_PIECE_DISTANCE and abs(turn) < 0.6:
                return Crop(self._cut(scene, spot), self._target_near(spot, mark, distance, turn))
            wrong_way_up = mark.face and abs(turn) > 0.9
            if distance < _ON_PIECE_DISTANCE and not wrong_way_up:
                return None
        return Crop(self._cut(scene, spot), Target(is_piece=0))

    def _target_near(self, spot: Spot, mark: Mark, distance: float, turn: float) -> Target:
        """The target for a crop beside a piece, which points the way to it."""
        right, down = spot.offset_of(mark.spot)
        log_zoom = math.log(mark.spot.size / spot.size)
        # An index this far off could be its neighbour in a fan. A die could not.
        legible = not self._kind.turns and max(distance, abs(log_zoom)) < _LEGIBLE_DISTANCE
        return Target(
            face=self._kind.faces.index(mark.face or "") if legible else _NOT_SCORED,
            is_piece=_NOT_SCORED if distance < _ON_PIECE_DISTANCE else 0,
            right=right,
            down=down,
            log_zoom=log_zoom,
            turn_or_lean_x=turn if self._kind.turns else _NOT_SCORED,
        )

    def _decoy(self) -> Crop:
        """A decoy that a scene lists, one that fooled a net before, or else a random one."""
        rng = self._rng
        if self._pool.with_decoys and rng.random() < _LISTED_DECOY_SHARE:
            scene, spot = self._pool.any_decoy()
            right, down, log_zoom = rng.normal(0, (0.07, 0.07, 0.13))
            decoy = self._decoy_at(scene, spot.moved(right, down, log_zoom))
            if decoy:
                return decoy
        remembered = (self._hard_decoys, 0.2), (self._clutter, 0.55), (self._near_misses, 0.45)
        for decoys, share in remembered:
            if len(decoys) > 300 and rng.random() < share:
                return self._flipped_if_clutter(pick(rng, decoys))
        while True:
            scene, mark = self._pool.any_piece()
            decoy = self._decoy_at(scene, self._displaced(mark.spot))
            if decoy:
                return decoy

    def _displaced(self, spot: Spot) -> Spot:
        """A spot moved well off its piece. A card's may be turned the wrong way up instead."""
        rng = self._rng
        turn = 0.0
        spread = pick(rng, (0.3, 0.3, 0.5, 2))
        if self._kind.turns and rng.random() < 0.5:
            turn = pick(rng, (rng.uniform(0.9, math.tau - 0.9), rng.normal(math.pi, 0.15)))
            spread = pick(rng, (0.08, 0.08, 0.5))
        right, down = rng.normal(0, spread, 2)
        log_zoom = rng.normal(0, 0.12) if spread < 0.5 else rng.normal(-0.2, 0.45)
        return spot.moved(right, down, log_zoom, turn)

    def _flipped_if_clutter(self, decoy: Crop) -> Crop:
        """Clutter is clutter any way up, and flipping it keeps it from being learnt by heart."""
        if not decoy.clutter:
            return decoy
        down, across = self._rng.choice((1, -1), 2)
        return replace(decoy, pixels=decoy.pixels[::down, ::across].copy())

    def _augmented(self, pixels: Array) -> Array:
        """The pixels, now and then blurred or made grey."""
        rng = self._rng
        if rng.random() < 0.07:
            pixels = cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.5, 1))
        if rng.random() < 0.03:
            pixels = cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        return pixels
