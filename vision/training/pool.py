"""The fixed number of recent scenes that training samples are cut from."""

from collections import deque

from numpy.random import Generator

from vision.render.paint import pick
from vision.render.scene import Mark, Scene

_SCENES_KEPT, _EMPTY_SCENES_KEPT = 600, 6


class Pool:
    def __init__(self, rng: Generator) -> None:
        self._rng = rng
        self._scenes: deque[Scene] = deque(maxlen=_SCENES_KEPT)
        self.empty: deque[Scene] = deque(maxlen=_EMPTY_SCENES_KEPT)

    def add(self, scene: Scene) -> None:
        if any(mark.face for mark in scene.marks):
            self._scenes.append(scene)
        elif not scene.marks:
            self.empty.append(scene)

    def any_mark(self) -> tuple[Scene, Mark]:
        scene = pick(self._rng, self._scenes)
        return scene, pick(self._rng, [mark for mark in scene.marks if mark.face])
