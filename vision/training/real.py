"""Training scenes cut from real photographs whose pieces have been located."""

import json
import math
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.geometry import Spot, resized
from vision.kinds import Kind
from vision.labelled import labelled_photos
from vision.photos import load_photo
from vision.render.paint import any_colour, pick, rotation
from vision.render.scene import Mark, Scene
from vision.training.rendered import SCENE_SIDE, any_unit, framed, moved_dice, shot, squash

_KEPT_UNIT = 52


def located_file(kind: Kind) -> Path:
    return Path(__file__).with_name(f"located-{kind.name}.jsonl")


class RealScenes:
    def __init__(self, rng: Generator, kind: Kind, photos: Path) -> None:
        self._rng, self._kind = rng, kind
        lines = map(json.loads, located_file(kind).read_text(encoding="utf-8").splitlines())
        located = {line["photo"]: line["marks"] for line in lines}
        sources = defaultdict(list)
        for photo in labelled_photos(photos, kind.name, "train"):
            if rows := located.get(photo.name):
                zoom = min(1, _KEPT_UNIT / float(np.median([row[2] for row in rows if row[4]])))
                marks = [
                    Mark(Spot(x * zoom, y * zoom, size * zoom, angle), face)
                    for x, y, size, angle, face in rows
                ]
                sources[photo.source].append(Scene(resized(load_photo(photo.path), zoom), marks))
        # A big source counts for more than a small one, but not in proportion.
        self._sources = [
            scenes for scenes in sources.values() for _ in range(round(len(scenes) ** 0.4))
        ]

    def __call__(self) -> Scene:
        rng = self._rng
        photo = pick(rng, pick(rng, self._sources))
        centre = pick(rng, [mark.spot for mark in photo.marks if mark.face])
        unit = max(any_unit(rng), centre.size * 0.55)
        turn = rng.uniform(0, math.tau) if self._kind.turns else rng.normal(0, 0.5)
        linear = squash(rng, pick(rng, (1, 0.7))) @ rotation(turn) * unit / centre.size
        if not self._kind.turns and rng.random() < 0.5:
            linear[0] *= -1
        shift = rng.uniform(0.12, 0.88, 2) * SCENE_SIDE - linear @ (centre.x, centre.y)
        matrix = np.column_stack([linear, shift])
        size = SCENE_SIDE, SCENE_SIDE
        picture = cv2.warpAffine(photo.picture, matrix, size, borderValue=any_colour(rng))
        if self._kind.turns:
            full = np.vstack([matrix, (0, 0, 1)])
            marks = [Mark(mark.spot.mapped(full), mark.face) for mark in photo.marks]
        else:
            marks = moved_dice(photo.marks, matrix)
            picture = np.ascontiguousarray(picture[..., rng.permutation(3)])
        return shot(rng, picture, framed(marks), unit, rng.uniform(0, 0.8))
