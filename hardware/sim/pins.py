"""Simulated GPIO pins, whose buttons a program can press."""

from collections.abc import Callable

from gpiozero.pins.mock import MockFactory, MockPin

from hardware.buttons import Key, button_pin
from hardware.wiring import Wiring

_PI_5_REVISION = "c04170"
_STATES_KEPT = 8


class _Pin(MockPin):  # type: ignore[misc]
    """gpiozero's mock pin, with three changes.

    It stays low if it was `held` before it was opened, it calls `when_low` when it goes low, and
    its log of states does not grow for ever.
    """

    held = False
    when_low: Callable[[], object] | None = None

    def _set_pull(self, value: str) -> None:
        super()._set_pull(value)
        if self.held:
            self.drive_low()

    def _change_state(self, value: bool) -> bool:
        changed: bool = super()._change_state(value)
        del self.states[:-_STATES_KEPT]
        if changed and not value and self.when_low:
            self.when_low()
        return changed


class SimulatedPins:
    """A Pi's header with the seats' buttons on it. `factory` is its gpiozero pin factory.

    `reset_mux` is called when the mux's RESET pin goes low.
    """

    def __init__(self, wiring: Wiring, reset_mux: Callable[[], object] | None = None) -> None:
        self._seats = wiring.seats
        self.factory = MockFactory(_PI_5_REVISION, _Pin)
        self.factory.reset()  # Every MockFactory shares one set of pins.
        if wiring.bus.reset_pin is not None:
            self.factory.pin(wiring.bus.reset_pin).when_low = reset_mux

    def set_button(self, seat: int, key: Key, *, down: bool) -> None:
        """Press a button and hold it down, or release it."""
        pin = self.factory.pin(button_pin(self._seats[seat], key))
        pin.held = down
        if down:
            pin.drive_low()
        else:
            pin.drive_high()
