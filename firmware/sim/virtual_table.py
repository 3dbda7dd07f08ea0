"""The devices of a table with no hardware: a camera over a drawn mat, and panels for browsers."""

import math
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import cached_property

import numpy as np

from engine.doubt import WrongCount
from engine.refusals import Refusal
from firmware.app.devices import Rig
from firmware.app.table import Devices, Table
from firmware.panels.buttons import HOLD_SECONDS
from firmware.panels.layout import Screen
from firmware.panels.wired_seats import WiredSeats
from firmware.referee.actors import Role
from firmware.referee.views import View
from firmware.web.bridge import PanelPixels
from hardware.buttons import Key
from hardware.camera.interface import Frame, grey_preview
from hardware.sim.bus import SimulatedBus
from hardware.sim.pins import SimulatedPins
from hardware.wiring import Optics, Wiring
from vision.render.die_styles import DieStyle
from vision.render.scene import Scene
from vision.render.table import RenderedTable

# Two thirds of the real camera's width: it reads the same, and renders in half the time.
PICTURE_WIDTH = 3072
_FANNED_MM = 21
_SPREAD_MM = 32
_HAND_MM = 100
_NARROWEST_MM = 520
_GREEN_FELT_SEED = 11
_IVORY = DieStyle(body=(222, 236, 242), ink=(24, 24, 24))

Hands = Sequence[Sequence[str]]


def virtual_rig(opened: ExitStack) -> Rig:
    """Eight simulated seats, under a camera that sees the virtual hands."""
    wiring = Wiring()
    camera = opened.enter_context(closing(VirtualCamera()))
    bus = SimulatedBus(wiring)

    def attach(table: Table) -> BrowserPanels:
        assert table.seats is not None
        table.followers.append(lambda: camera.follow(table.referee.view(Role.TABLE)))
        # Browsers are sent a frame only once it is whole.
        table.seats.panels.when_idle = table.loop.wake
        return BrowserPanels(table.seats, bus)

    return Rig(wiring, Devices(SimulatedPins(wiring).factory, bus, camera), attach=attach)


def laid_out(mat: RenderedTable, kind: str, hands: Hands, *, spread: bool) -> Scene:
    """Hands as players first throw them down, or after being asked to `spread` them."""
    if kind == "cards":
        return mat.cards(hands, _SPREAD_MM if spread else _FANNED_MM)
    return mat.dice(hands, huddle=0 if spread else 0.3)


class BrowserPanels:
    """The simulated seats, as the web uses them."""

    hold_seconds = HOLD_SECONDS

    def __init__(self, seats: WiredSeats, bus: SimulatedBus) -> None:
        self._seats = seats
        self._bus = bus

    def press(self, box: int, key: Key, revision: str, *, held: bool) -> Refusal | None:
        self._seats.note_press(box)
        return self._seats.controllers[box].press(key, revision, held=held)

    def pixels(self, box: int) -> PanelPixels | None:
        if not self._seats.panels.idle:
            return None
        screen = self._seats.screens.get(box, Screen())
        words = ". ".join(filter(None, (screen.tag, screen.big, screen.text, screen.choice)))
        return PanelPixels(self._bus.seen_from(box), words)


class VirtualCamera:
    """A camera over a drawn mat. The reader gets its pixels and nothing else."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "virtual camera")
        self._scene: Future[Scene] | None = None
        self._drawn_for: object = None

    @cached_property
    def _mat(self) -> RenderedTable:
        mat = RenderedTable(np.random.default_rng(_GREEN_FELT_SEED), PICTURE_WIDTH, harshness=0.2)
        mat.die_style = _IVORY
        return mat

    def follow(self, view: View) -> None:
        """Lay the hands out when a challenge stands, and spread them if the table asks."""
        devices = view.devices
        if not (view.game and devices and devices.camera_task and devices.hands_shown):
            return
        request = devices.camera_task.request
        hint = view.game.reveal.hint if view.game.reveal else view.game.question
        spread = isinstance(hint, WrongCount)
        if (request, spread) != self._drawn_for:
            self._drawn_for = (request, spread)
            self._scene = self._thread.submit(self._draw, request.kind, devices.hands_shown, spread)

    def _draw(self, kind: str, hands: Hands, spread: bool) -> Scene:
        # As close as leaves every hand room, so that people can read the picture too.
        across = len(hands) if len(hands) <= 2 else math.ceil(len(hands) / 2)
        gap_mm = _SPREAD_MM if spread else _FANNED_MM
        hand_mm = _HAND_MM + gap_mm * max(map(len, hands))
        self._mat.span_mm = max(_NARROWEST_MM, across * hand_mm)
        return laid_out(self._mat, kind, hands, spread=spread)

    def wake(self) -> None:
        """Do nothing: a drawing has no exposure to settle."""

    def tune(self) -> Optics:
        return Optics()

    def still(self) -> Frame:
        scene = self._scene or self._thread.submit(lambda: self._mat.dice([[]]))
        return scene.result().picture

    def preview(self) -> Frame:
        return grey_preview(self.still())

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
