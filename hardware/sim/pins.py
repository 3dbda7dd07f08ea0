"""Header pins that a program can press."""

from gpiozero.pins.mock import MockFactory

from hardware.buttons import Key
from hardware.wiring import Wiring

_PI_5 = "c04170"


class SimulatedPins:
    def __init__(self, wiring: Wiring) -> None:
        self.factory, self._seats = MockFactory(revision=_PI_5), wiring.seats
        self.factory.reset()  # Every MockFactory shares one set of pins.

    def set_button(self, seat: int, key: Key, *, down: bool) -> None:
        pin = self.factory.pin(self._seats[seat].buttons[list(Key).index(key)])
        (pin.drive_low if down else pin.drive_high)()
