"""The real table on simulated devices, with a clock that moves only when told to."""

from pathlib import Path
from random import Random

from PIL import Image

from engine.game import Call, Claim
from engine.options import Option
from engine.pieces import face_sign
from firmware.seats.console import HOLD_SECONDS
from firmware.seats.menu import Menu
from firmware.seats.reveal_menus import face_steps
from firmware.seats.spoken_menus import steps_aloud
from firmware.store.folder import DataFolder
from firmware.table.loop import Devices, Table
from firmware.table.mat import Mat
from firmware.table.referee import Referee
from firmware.wording.play import call_label
from hardware.buttons import CHATTER_SECONDS, Key
from hardware.sim.bus import SimulatedBus
from hardware.sim.camera import SimulatedCamera
from hardware.sim.pins import SimulatedPins
from hardware.wiring import Wiring

_STEP_SECONDS = 0.25
_LONGEST_REVEAL_SECONDS = 30


class SimulatedTable:
    def __init__(
        self, wiring: Wiring, rng: Random, data: Path | None = None, mat: Mat | None = None
    ) -> None:
        self.wiring, self.now = wiring, 0.0
        self._store = DataFolder(data, wiring.web.pictures_mb)
        self.journal = self._store.journal
        self.bus = SimulatedBus(wiring)
        self.pins = SimulatedPins(wiring, self.bus.reset_mux)
        self.camera = SimulatedCamera()
        devices = Devices(self.pins.factory, self.bus, self.camera)
        try:
            self.firmware = Table(wiring, devices, self._store, rng, lambda: self.now, mat=mat)
        except BaseException:
            self._store.close()
            raise
        assert self.firmware.stations
        self.evening, self.stations = self.firmware.evening, self.firmware.stations
        self.seats = {number: SimulatedSeat(self, number) for number in wiring.seats}
        self.settle()

    @property
    def referee(self) -> Referee:
        if self.evening.referee is None:
            raise LookupError("no game is on")
        return self.evening.referee

    def settle(self) -> None:
        """Let the loop and the camera's thread finish whatever is due."""
        self.firmware.step()
        if self.evening.reveal:
            self.firmware.lookout.flush()
            self.firmware.step()

    def wait(self, seconds: float) -> None:
        end = self.now + seconds
        while self.now < end:
            self.now = min(end, self.now + _STEP_SECONDS)
            self.settle()

    def wait_for_the_camera(self) -> None:
        """Until there is a verdict, or a question."""
        reveal, deadline = self.evening.reveal, self.now + _LONGEST_REVEAL_SECONDS
        while reveal and reveal.watching and not reveal.asking:
            if self.now > deadline:
                raise TimeoutError("the reveal neither ruled nor asked")
            self.wait(_STEP_SECONDS)

    def close(self) -> None:
        self.firmware.close()
        self._store.close()


class SimulatedSeat:
    """A player's fingers and eyes. Everything that it does goes through the pins."""

    def __init__(self, table: SimulatedTable, number: int) -> None:
        self._table, self.number, self._console = table, number, table.stations.consoles[number]

    @property
    def pixels(self) -> Image.Image:
        self._table.stations.panels.flush()
        return self._table.bus.seen_from(self.number)

    @property
    def menu(self) -> Menu | None:
        return self._console.menu

    @property
    def labels(self) -> list[str]:
        return [item.label for item in self.menu.items] if self.menu else []

    def press(self, key: Key, seconds: float = 0) -> None:
        self._table.now += 1.25 * CHATTER_SECONDS
        self._table.pins.set_button(self.number, key, down=True)
        self._table.wait(seconds)
        self._table.pins.set_button(self.number, key, down=False)
        self._table.settle()

    def hold(self, key: Key) -> None:
        self.press(key, HOLD_SECONDS + 0.05)

    def point_at(self, label: str) -> None:
        """Turn the menu the short way round to an item."""
        while (menu := self.menu) and label in self.labels:
            rightwards = (self.labels.index(label) - menu.cursor) % len(menu.items)
            # A notice can come at any press, and would swallow the OK. Any press clears it.
            if not rightwards and not self._table.evening.notice(self._console.seat):
                return
            self.press(Key.RIGHT if rightwards <= len(menu.items) / 2 else Key.LEFT)
        raise LookupError(f"seat {self.number} is not offered {label!r}, only {self.labels}")

    def choose(self, *labels: str) -> None:
        for label in labels:
            self.point_at(label)
            self.press(Key.OK)

    def claim(self, claim: Claim) -> None:
        before = self._table.referee.stamp
        game = self._table.referee.game
        steps = steps_aloud(game, claim) if game.spoken else claim.steps
        if not set(steps) & set(self.labels):
            raise LookupError(f"seat {self.number} is not offered {claim}, only {self.labels}")
        for step in steps:
            if self._table.referee.stamp == before and step in self.labels:
                self.choose(step)

    def announce(self, call: Call, claimant: int, claim: Claim) -> None:
        """Key in a call made aloud."""
        if call.exact:
            self.press(Key.OK)
            self.choose(call_label(call.name))
        else:
            self.hold(Key.OK)
        if f"Seat {claimant}" in self.labels:
            self.choose(f"Seat {claimant}")
        self.claim(claim)

    def name_face(self, face: str | None) -> None:
        self.choose(*(face_steps(face) if face else ["Not there"]))

    def correct(self, wrong: str | None, right: str | None) -> None:
        """Rename a piece, add one (nothing `wrong`) or take one away (nothing `right`)."""
        self.hold(Key.RIGHT)
        self.choose("Correct a piece", face_sign(wrong) if wrong else "Add one")
        self.name_face(right)

    def set_rule(self, option: Option, value: str) -> None:
        while option.words(value) not in self.labels:
            self.choose(next(text for text in self.labels if text.startswith(f"{option.label}:")))
