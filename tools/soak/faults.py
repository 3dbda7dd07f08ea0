"""Random presses and random faults, at a table of three wired seats."""

from collections import Counter
from random import Random

import numpy as np

from engine import Piece, Reading
from engine.pieces import FACES
from firmware.reveal.readings import ReadRequest
from hardware.buttons import STUCK_SECONDS, Key
from hardware.sim.panel import SimulatedPanel
from hardware.wiring import BusWiring, Wiring, standard_seats
from tools.drivers.bar import Bar, Player

WIRING = Wiring(standard_seats(3), BusWiring(reset_pin=0))
BARE_MAT = np.full((72, 128, 3), 70, np.uint8)
COVERED = np.zeros_like(BARE_MAT)


def _random_piece(rng: Random, kind: str) -> Piece:
    if rng.random() >= 0.3:
        return Piece.known(rng.choice(FACES[kind]))
    likelier, other = rng.sample([*FACES[kind], "?"], 2)
    return Piece({likelier: 0.7, other: 0.3}, rng.choice((1, 0.6)))


def random_reading(rng: Random, request: ReadRequest) -> Reading:
    """A made-up reading, which often has doubtful pieces, or one too many or too few."""
    count = request.count + rng.choice((0, 0, 0, -1, 1))
    pieces = tuple(_random_piece(rng, request.kind) for _ in range(count))
    glimpse = _random_piece(rng, request.kind)
    return Reading(pieces, request.count, (glimpse,))


class FaultInjector:
    """A source of random presses and faults for one table. `faults` counts those by name."""

    def __init__(self, table: Bar, rng: Random) -> None:
        self._table = table
        self._rng = rng
        self.faults: Counter[str] = Counter()
        table.camera.scene = BARE_MAT

    def _seat(self) -> Player:
        return self._rng.choice(list(self._table.seats.values()))

    def _key(self) -> Key:
        return self._rng.choice([*Key, Key.OK])

    def step(self) -> None:
        """Cause a fault, mend some, wait or press a button, and perhaps answer the camera."""
        rng = self._rng
        table = self._table
        if rng.random() < 0.1:
            fault = rng.choice(self._FAULTS)
            self.faults[fault.__name__] += 1
            fault(self)
        elif rng.random() < 0.1:
            mend = rng.choice(
                (self.mend_devices, self.mend_buttons_and_disk, self.mend_buttons_and_disk)
            )
            mend()
        elif rng.random() < 0.1:
            table.wait(rng.choice((0.5, 2, 4)))
        elif rng.random() < 0.15:
            self._seat().hold(self._key())
        else:
            self._seat().press(self._key())
        task = table.camera_task
        if task and rng.random() < 0.5:
            table.reveal_reading(random_reading(rng, task.request))

    def unplugged_panel(self) -> None:
        self._table.bus.unplugging[self._rng.randrange(3)] = self._rng.randrange(600)

    def shorted_lead(self) -> None:
        self._table.bus.holding = {self._rng.randrange(3)}

    def wedged_bus(self) -> None:
        self._table.bus.wedged = True

    def stuck_button(self) -> None:
        self._table.pins.set_button(self._seat().number, self._key(), down=True)
        self._table.now += STUCK_SECONDS
        self._table.settle()

    def bouncing_button(self) -> None:
        seat = self._seat().number
        key = self._key()
        for down in (True, False) * 3:
            self._table.now += self._rng.uniform(0.015, 0.06)
            self._table.pins.set_button(seat, key, down=down)
        self._table.settle()

    def two_presses(self) -> None:
        places = [(self._seat().number, self._key()) for _ in range(2)]
        self._table.now += 0.1
        for down in (True, False):
            for place in places:
                self._table.pins.set_button(*place, down=down)
        self._table.settle()

    def lost_camera(self) -> None:
        self._table.camera.scene = None

    def covered_camera(self) -> None:
        self._table.camera.scene = COVERED

    def unwritable_disk(self) -> None:
        self._table.set_disk(writable=False)

    _FAULTS = (
        unplugged_panel,
        shorted_lead,
        wedged_bus,
        stuck_button,
        bouncing_button,
        two_presses,
        lost_camera,
        covered_camera,
        unwritable_disk,
    )

    def mend_buttons_and_disk(self) -> None:
        table = self._table
        table.set_disk(writable=True)
        for seat in table.seats:
            for key in Key:
                table.pins.set_button(seat, key, down=False)
        table.wait(1.1)

    def mend_devices(self) -> None:
        bus = self._table.bus
        self._table.camera.scene = BARE_MAT
        self._table.wired.panels.flush()
        bus.unplugging = {}
        bus.holding = set()
        bus.wedged = False
        for seat in WIRING.seats.values():
            if seat.channel not in bus.panels:
                bus.panels[seat.channel] = SimulatedPanel(seat.panel)
