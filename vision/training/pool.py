"""Keeps the latest training scenes, so that many samples can be cut from each."""

from collections import deque

from numpy.random import Generator

from vision.render.paint import pick
from vision.render.scene import Mark, Scene

_SCENES_KEPT = 600
_EMPTY_SCENES_KEPT = 6


class ScenePool:
    """A fixed number of recent scenes. Those with no pieces are kept apart, in `empty`."""

    def __init__(self, rng: Generator) -> None:
        self._rng = rng
        self._with_pieces: deque[Scene] = deque(maxlen=_SCENES_KEPT)
        self.empty: deque[Scene] = deque(maxlen=_EMPTY_SCENES_KEPT)

    def add(self, scene: Scene) -> None:
        """Keep a scene in place of the oldest. One whose pieces are all illegible is dropped."""
        if any(mark.face for mark in scene.marks):
            self._with_pieces.append(scene)
        elif not scene.marks:
            self.empty.append(scene)

    def any_piece(self) -> tuple[Scene, Mark]:
        """A random scene, and one of its named marks."""
        scene = pick(self._rng, self._with_pieces)
        return scene, pick(self._rng, [mark for mark in scene.marks if mark.face])
