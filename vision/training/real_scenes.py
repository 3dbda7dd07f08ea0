"""Cuts training scenes from the real photographs whose pieces `locate` has found."""

import json
import math
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.geometry import Array, Spot, resized
from vision.kinds import Kind
from vision.labelled import labelled_photos
from vision.photos import load_photo
from vision.render.paint import any_colour, pick, rotation
from vision.render.scene import Mark, Scene
from vision.training.augment import (
    SCENE_SIDE,
    any_slant,
    any_unit,
    marks_in_frame,
    moved_dice,
    photographed_scene,
)

# To save memory, a photo is shrunk until its pieces span no more than about this many pixels.
_LARGEST_PIECE = 52


def located_file(kind: Kind) -> Path:
    """The file that lists, for each training photo, its pieces' x, y, size, angle and face."""
    return Path(__file__).with_name(f"located-{kind.name}.jsonl")


def _located_marks(kind: Kind) -> dict[str, list[Mark]]:
    marks = {}
    for line in located_file(kind).read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        marks[record["photo"]] = [Mark(Spot(*place), face) for *place, face in record["marks"]]
    return marks


def _shrunk(picture: Array, marks: list[Mark]) -> Scene:
    usual_size = float(np.median([mark.spot.size for mark in marks if mark.face]))
    zoom = min(1, _LARGEST_PIECE / usual_size)
    moved = []
    for mark in marks:
        spot = mark.spot
        smaller = Spot(spot.x * zoom, spot.y * zoom, spot.size * zoom, spot.angle)
        moved.append(Mark(smaller, mark.face))
    return Scene(resized(picture, zoom), moved)


class RealScenes:
    """A source of scenes cut from the `train` photos. Each call returns a new one.

    `retouch` may draw on each scene before its faults are added, and gives its new marks.
    With `oblique` it takes only the slanted photos, or only the others.
    """

    def __init__(
        self,
        rng: Generator,
        kind: Kind,
        photos: Path,
        retouch: Callable[[Scene], list[Mark]] = lambda scene: scene.marks,
        oblique: bool | None = None,
    ) -> None:
        self._rng = rng
        self._retouch = retouch
        self._kind = kind
        located = _located_marks(kind)
        by_source = defaultdict(list)
        for photo in labelled_photos(photos, kind.name, "train"):
            if photo.name in located and oblique in (None, photo.oblique):
                by_source[photo.source].append(_shrunk(load_photo(photo.path), located[photo.name]))
        # A big source is listed more often than a small one, but not in proportion.
        self._sources: list[list[Scene]] = []
        for scenes in by_source.values():
            self._sources += [scenes] * round(len(scenes) ** 0.4)

    def _any_map(self, piece: Spot, unit: float) -> Array:
        """A random 2x3 map that brings a piece into the scene, `unit` pixels across."""
        rng = self._rng
        # Dice stay roughly upright, and unlike cards they may be mirrored.
        turn = rng.uniform(0, math.tau) if self._kind.turns else rng.normal(0, 0.5)
        # A flat card can be squashed as far as a phone at a seat does it, which a die cannot.
        least = pick(rng, (1, 0.6, 0.4) if self._kind.turns else (1, 0.7, 0.5))
        linear = any_slant(rng, least) @ rotation(turn) * unit / piece.size
        if not self._kind.turns and rng.random() < 0.5:
            linear[0] *= -1
        shift = rng.uniform(0.12, 0.88, 2) * SCENE_SIDE - linear @ (piece.x, piece.y)
        return np.column_stack([linear, shift])

    def __call__(self) -> Scene:
        rng = self._rng
        source = pick(rng, self._sources)
        photo = pick(rng, source)
        piece = pick(rng, [mark.spot for mark in photo.marks if mark.face])
        unit = max(any_unit(rng), piece.size * 0.55)
        matrix = self._any_map(piece, unit)
        size = SCENE_SIDE, SCENE_SIDE
        picture = cv2.warpAffine(photo.picture, matrix, size, borderValue=any_colour(rng))
        if self._kind.turns:
            projective = np.vstack([matrix, (0, 0, 1)])
            marks = [Mark(mark.spot.mapped(projective), mark.face) for mark in photo.marks]
        else:
            marks = moved_dice(photo.marks, matrix)
            # Dice come in any colour, so the channels may be shuffled.
            picture = np.ascontiguousarray(picture[..., rng.permutation(3)])
        marks = self._retouch(Scene(picture, marks_in_frame(marks)))
        harshness = rng.uniform(0, 0.8)
        return photographed_scene(rng, picture, marks, unit, harshness)


class ForeshortenedScenes(RealScenes):
    """A source of real scenes of dice that are kept upright and squashed, as from lower down."""

    def _any_map(self, piece: Spot, unit: float) -> Array:
        rng = self._rng
        squash = np.diag([pick(rng, (1, -1)), rng.uniform(0.52, 1)])
        squash /= math.sqrt(squash[1, 1])  # A spot's size goes by its area.
        linear = rotation(rng.normal(0, 0.18)) @ squash * unit / piece.size
        shift = rng.uniform(0.12, 0.88, 2) * SCENE_SIDE - linear @ (piece.x, piece.y)
        return np.column_stack([linear, shift])
