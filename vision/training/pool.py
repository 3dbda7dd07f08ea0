"""Keeps the latest training scenes, so that many samples can be cut from each."""

from collections import deque

from numpy.random import Generator

from vision.geometry import Spot
from vision.render.paint import pick
from vision.render.scene import Mark, Scene

_SCENES_KEPT = 600
_EMPTY_SCENES_KEPT = 6
_DECOY_SCENES_KEPT = 100


class ScenePool:
    """A fixed number of recent scenes. Those with no pieces, or with decoys, are listed apart."""

    def __init__(self, rng: Generator) -> None:
        self._rng = rng
        self._with_pieces: deque[Scene] = deque(maxlen=_SCENES_KEPT)
        self.empty: deque[Scene] = deque(maxlen=_EMPTY_SCENES_KEPT)
        self.with_decoys: deque[Scene] = deque(maxlen=_DECOY_SCENES_KEPT)

    def add(self, scene: Scene) -> None:
        """Keep a scene in place of the oldest, unless nothing can be learnt from it."""
        if scene.decoys:
            self.with_decoys.append(scene)
        if any(mark.face for mark in scene.marks):
            self._with_pieces.append(scene)
        elif not scene.marks:
            self.empty.append(scene)

    def any_piece(self) -> tuple[Scene, Mark]:
        """A random scene, and one of its named marks."""
        scene = pick(self._rng, self._with_pieces)
        return scene, pick(self._rng, [mark for mark in scene.marks if mark.face])

    def any_decoy(self) -> tuple[Scene, Spot]:
        """A random scene that has decoys, and one of them."""
        scene = pick(self._rng, self.with_decoys)
        return scene, pick(self._rng, scene.decoys)
