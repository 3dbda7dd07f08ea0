"""The one thread that owns the game. Devices and web pages only put errands on its queue."""

import queue
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from gpiozero import Factory

from firmware.seats.stations import Stations
from firmware.store.folder import DataFolder
from firmware.table.bot_seats import BotSeats
from firmware.table.evening import Evening
from firmware.table.lookout import Lookout, Sight
from firmware.table.mat import Mat
from firmware.table.watch import Watch
from hardware.bus import Bus
from hardware.buttons import Edge
from hardware.buzzer import Buzzer
from hardware.camera.interface import Camera
from hardware.errors import HardwareError
from hardware.pins import edges_are_heard
from hardware.wiring import Wiring

_TICK_SECONDS, _IDLE_TICK_SECONDS = 0.05, 0.5
# Longer than any hold, notice or bot's pause.
_BUSY_SECONDS = 8.0
# For sys.setswitchinterval. At Python's usual 5 ms, each block on the bus waits for the reader.
SWITCH_SECONDS = 0.0003
Errand = Callable[[], object]


@dataclass(frozen=True)
class Devices:
    """The lowest layer: all that differs between the Pi and a simulation.

    A table that is played from phones alone needs neither pins nor a bus.
    """

    pins: Factory | None
    bus: Bus | None
    camera: Camera


class Table:
    """Each of `followers` is called after every step, before the panels are drawn."""

    def __init__(
        self,
        wiring: Wiring,
        devices: Devices,
        store: DataFolder,
        rng: Random,
        clock: Callable[[], float] = time.monotonic,
        *,
        virtual: bool = False,
        mat: Mat | None = None,
    ) -> None:
        mat = mat or Mat()
        configured = {number: seat.side for number, seat in wiring.seats.items() if seat.side}
        mat = replace(mat, sides=mat.sides or configured)
        self._inbox: queue.SimpleQueue[Errand] = queue.SimpleQueue()
        self.followers: list[Errand] = []
        self.stations: Stations | None = None
        with ExitStack() as opened:
            buzzer = opened.enter_context(closing(Buzzer(wiring.buzzer_pin, devices.pins)))
            self.evening = Evening(
                wiring.seats, mat, store, rng, clock, buzzer.beep, virtual=virtual
            )
            self.lookout = opened.enter_context(
                closing(Lookout(devices.camera, mat, self._sighted))
            )
            if wiring.seats and devices.pins and devices.bus:
                self.stations = Stations(
                    wiring, devices.pins, devices.bus, self.evening, self._felt
                )
                opened.callback(self.stations.close)
            self._opened = opened.pop_all()
        self._bots = BotSeats(self.evening, rng)
        self._watch = Watch(self.evening, self.stations, store)
        self._stirred_at = clock()

    def post(self, errand: Errand) -> None:
        """Have the game's thread do something. Any thread may call this."""
        self._inbox.put(errand)

    def _sighted(self, sight: Sight) -> None:
        self.post(partial(self.evening.see, sight))

    def _felt(self, edge: Edge) -> None:
        if self.stations:
            # Stamped on arrival: a slow disk must not turn a tap into a hold.
            self.post(partial(self.stations.feel, edge, self.evening.clock()))

    def run(self) -> None:
        """Until the journal proves damaged, or a thread that the seats depend on dies."""
        evening = self.evening
        while evening.damage is None:
            quiet = evening.clock() - max(self._stirred_at, evening.last_event_at)
            self.step(_TICK_SECONDS if quiet < _BUSY_SECONDS else _IDLE_TICK_SECONDS)
            if self.stations and not (self.stations.panels.alive and edges_are_heard()):
                raise HardwareError("the buttons or the screens have stopped (start again)")

    def step(self, patience: float = 0) -> None:
        """Handle what has arrived, waiting up to `patience` seconds for it, and redraw."""
        for errand in self._arrivals(patience):
            errand()
        evening, now = self.evening, self.evening.clock()
        if self.stations and self._inbox.empty():
            self.stations.notice_holds(now)
        if evening.reveal:
            evening.rule(evening.reveal.tick(self.lookout, now))
        self._bots.tick(now)
        self._watch.tick(now)
        for follower in self.followers:
            follower()
        if self.stations:
            self.stations.redraw()

    def _arrivals(self, patience: float) -> list[Errand]:
        try:
            first = self._inbox.get(timeout=patience)
        except queue.Empty:
            return []
        self._stirred_at = self.evening.clock()
        return [first, *(self._inbox.get() for _ in range(self._inbox.qsize()))]

    def close(self) -> None:
        self._opened.close()
