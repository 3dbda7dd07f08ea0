"""The one thread that owns the game. Devices only put messages on its queue."""

import queue
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from random import Random

from gpiozero import Factory

from firmware.seats.console import Console
from firmware.seats.layout import Screen, draw
from firmware.seats.views import screen_for
from firmware.store.journal import Journal
from firmware.table.evening import Evening
from firmware.table.lookout import Lookout, Sight
from hardware.bus import Bus
from hardware.buttons import Buttons, Edge
from hardware.buzzer import Buzzer
from hardware.camera import Camera
from hardware.panels import Panels
from hardware.wiring import Wiring

_TICK_SECONDS = 0.05


@dataclass(frozen=True)
class Devices:
    """The lowest layer: all that differs between the Pi and a simulation."""

    pins: Factory
    bus: Bus
    camera: Camera


class Table:
    def __init__(
        self,
        wiring: Wiring,
        devices: Devices,
        journal: Journal,
        rng: Random,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._inbox: queue.SimpleQueue[tuple[Edge, float] | Sight] = queue.SimpleQueue()
        with ExitStack() as opened:
            buzzer = opened.enter_context(closing(Buzzer(wiring.buzzer_pin, devices.pins)))
            self.evening = Evening(wiring.seats, journal, rng, clock, buzzer.beep)
            self.panels = opened.enter_context(closing(Panels(wiring, devices.bus, clock)))
            self.lookout = opened.enter_context(closing(Lookout(devices.camera, self._inbox.put)))
            # Stamped on arrival: a slow disk must not turn a tap into a hold.
            self._buttons = Buttons(
                wiring.seats, devices.pins, lambda e: self._inbox.put((e, clock()))
            )
            opened.callback(self._buttons.close)
            self._opened = opened.pop_all()
        self.consoles = {seat: Console(seat, self.evening) for seat in wiring.seats}
        self.screens: dict[int, Screen] = {}

    def run(self) -> None:
        while True:
            self.step(_TICK_SECONDS)

    def step(self, patience: float = 0) -> None:
        """Handle what has arrived, waiting up to `patience` seconds for it, and redraw."""
        acting = None
        for message in self._arrivals(patience):
            if isinstance(message, Sight):
                self.evening.see(message)
            else:
                acting = message[0].seat
                self.consoles[acting].feel(*message)
        now = self.evening.clock()
        if self._inbox.empty():
            for console in self.consoles.values():
                console.tick(now, self._buttons.is_down)
        if self.evening.reveal:
            self.evening.reveal.tick(self.lookout, now)
        self._redraw(acting)

    def _arrivals(self, patience: float) -> list[tuple[Edge, float] | Sight]:
        try:
            first = self._inbox.get(timeout=patience)
        except queue.Empty:
            return []
        return [first, *(self._inbox.get() for _ in range(self._inbox.qsize()))]

    def _redraw(self, acting: int | None) -> None:
        for seat, console in self.consoles.items():
            screen = screen_for(self.evening, console)
            if screen != self.screens.get(seat):
                self.screens[seat] = screen
                self.panels.show(seat, draw(screen), first=seat == acting or bool(screen.choice))
        self.panels.maintain()

    def close(self) -> None:
        self._opened.close()
