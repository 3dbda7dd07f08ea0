"""Draws virtual hands on a mat, and shows them to the table as its camera."""

import math
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property

import numpy as np

from engine.doubt import WrongCount
from firmware.table.evening import Evening
from hardware.camera.interface import Frame, grey_preview
from hardware.wiring import Optics
from vision.render.die_styles import DieStyle
from vision.render.scene import Scene
from vision.render.table import RenderedTable

# Two thirds of the real camera's width: it reads the same, and renders in half the time.
PICTURE_WIDTH = 3072
_SPREADS_MM = (21, 32)
_HAND_MM, _NARROWEST_MM = 100, 520
_GREEN_FELT_SEED = 11
_IVORY = DieStyle(body=(222, 236, 242), ink=(24, 24, 24))


def laid_out(
    mat: RenderedTable, kind: str, hands: Sequence[Sequence[str]], *, spread: bool
) -> Scene:
    """As players first throw them down, or after being asked to `spread` them."""
    if kind == "cards":
        return mat.cards(hands, _SPREADS_MM[spread])
    return mat.dice(hands, huddle=0 if spread else 0.3)


class Stage:
    """A camera over a drawn mat. The reader gets its pixels and nothing else."""

    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, "stage")
        self._scene: Future[Scene] | None = None
        self._staged: object = None

    @cached_property
    def _mat(self) -> RenderedTable:
        mat = RenderedTable(np.random.default_rng(_GREEN_FELT_SEED), PICTURE_WIDTH, harshness=0.2)
        mat.die_style = _IVORY
        return mat

    def follow(self, evening: Evening) -> None:
        """Lay the hands out when a challenge stands, and spread them if the table asks."""
        referee, reveal = evening.referee, evening.reveal
        if not (referee and reveal and reveal.watching):
            return
        spread = isinstance(reveal.question, WrongCount)
        if (reveal.wanted, spread) != self._staged:
            self._staged, kind = (reveal.wanted, spread), referee.game.kind
            seats = referee.game.judged_seats(referee.state)
            hands = [evening.hands.of(referee, seat) or [] for seat in seats]
            self._scene = self._worker.submit(self._draw, kind, hands, spread)

    def _draw(self, kind: str, hands: list[list[str]], spread: bool) -> Scene:
        """As close as leaves every hand room, so that people can read the picture too."""
        across = len(hands) if len(hands) <= 2 else math.ceil(len(hands) / 2)
        hand_mm = _HAND_MM + _SPREADS_MM[spread] * max(map(len, hands))
        self._mat.span_mm = max(_NARROWEST_MM, across * hand_mm)
        return laid_out(self._mat, kind, hands, spread=spread)

    def wake(self) -> None:
        """A drawing has no exposure to settle."""

    def tune(self) -> Optics:
        return Optics()

    def still(self) -> Frame:
        scene = self._scene or self._worker.submit(lambda: self._mat.dice([[]]))
        return scene.result().picture

    def preview(self) -> Frame:
        return grey_preview(self.still())

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
