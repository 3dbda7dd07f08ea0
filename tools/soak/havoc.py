"""Random presses and random faults, at a table of three wired seats."""

from collections import Counter

import numpy as np

from engine import Piece, Reading
from engine.pieces import FACES
from hardware.buttons import STUCK_SECONDS, Key
from hardware.sim.panel import SimulatedPanel
from hardware.wiring import BusWiring, Wiring, standard_seats

WIRING = Wiring(standard_seats(3), BusWiring(reset_pin=0))
BARE_MAT, COVERED = (np.full((72, 128, 3), level, np.uint8) for level in (70, 0))


def any_reading(rng, wanted):
    def any_piece():
        return Piece(
            dict(zip(rng.sample([*FACES[wanted.kind], "?"], 2), (0.7, 0.3), strict=True)),
            rng.choice((1, 0.6)),
        ) if rng.random() < 0.3 else Piece.known(rng.choice(FACES[wanted.kind]))  # fmt: skip

    count = wanted.count + rng.choice((0, 0, 0, -1, 1))
    return Reading(tuple(any_piece() for _ in range(count)), wanted.count, (any_piece(),))


class Havoc:
    def __init__(self, table, rng):
        self._table, self._rng, self.faults = table, rng, Counter()
        table.camera.scene = BARE_MAT

    def _seat(self):
        return self._rng.choice(list(self._table.seats.values()))

    def _key(self):
        return self._rng.choice([*Key, Key.OK])

    def strike(self):
        rng, table = self._rng, self._table
        if rng.random() < 0.1:
            fault = rng.choice(self._FAULTS)
            self.faults[fault.__name__] += 1
            fault(self)
        elif rng.random() < 0.1:
            rng.choice(
                (self.mend_devices, self.mend_buttons_and_disk, self.mend_buttons_and_disk)
            )()
        elif rng.random() < 0.1:
            table.wait(rng.choice((0.5, 2, 4)))
        else:
            (self._seat().hold if rng.random() < 0.15 else self._seat().press)(self._key())
        task = table.camera_task
        if task and rng.random() < 0.5:
            table.reveal_reading(any_reading(rng, task.request))

    def unplugged_panel(self):
        self._table.bus.unplugging[self._rng.randrange(3)] = self._rng.randrange(600)

    def shorted_lead(self):
        self._table.bus.holding = {self._rng.randrange(3)}

    def wedged_bus(self):
        self._table.bus.wedged = True

    def stuck_button(self):
        self._table.pins.set_button(self._seat().number, self._key(), down=True)
        self._table.now += STUCK_SECONDS
        self._table.settle()

    def bouncing_button(self):
        seat, key = self._seat().number, self._key()
        for down in (True, False) * 3:
            self._table.now += self._rng.uniform(0.015, 0.06)
            self._table.pins.set_button(seat, key, down=down)
        self._table.settle()

    def two_presses(self):
        places = [(self._seat().number, self._key()) for _ in range(2)]
        self._table.now += 0.1
        for down in (True, False):
            for place in places:
                self._table.pins.set_button(*place, down=down)
        self._table.settle()

    def lost_camera(self):
        self._table.camera.scene = None

    def covered_camera(self):
        self._table.camera.scene = COVERED

    def unwritable_disk(self):
        self._table.set_disk(writable=False)

    _FAULTS = (
        unplugged_panel, shorted_lead, wedged_bus, stuck_button, bouncing_button, two_presses,
        lost_camera, covered_camera, unwritable_disk,
    )  # fmt: skip

    def mend_buttons_and_disk(self):
        table = self._table
        table.set_disk(writable=True)
        for seat in table.seats:
            for key in Key:
                table.pins.set_button(seat, key, down=False)
        table.wait(1.1)

    def mend_devices(self):
        bus, self._table.camera.scene = self._table.bus, BARE_MAT
        self._table.wired.panels.flush()
        bus.unplugging, bus.holding, bus.wedged = {}, set(), False
        for seat in WIRING.seats.values():
            if seat.channel not in bus.panels:
                bus.panels[seat.channel] = SimulatedPanel(seat.panel)
