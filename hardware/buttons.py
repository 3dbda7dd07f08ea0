"""The seats' buttons, three to a seat: their presses and releases, and which are stuck."""

import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import partial

from gpiozero import Factory, InputDevice

from hardware.errors import HardwareError
from hardware.wiring import SeatWiring

# Under lgpio this is how long a level must hold to be reported, so every press is this late.
_BOUNCE_SECONDS = 0.015
# A worn switch chatters for longer than that, but no finger lifts and lands again this quickly.
CHATTER_SECONDS = 0.04
STUCK_SECONDS = 10.0
_FREE_THE_PINS = "turn off SPI, 1-Wire and I2S, and any other program that uses the pins"


class Key(Enum):
    """One of a seat's three buttons, in the order of `SeatWiring.buttons`."""

    LEFT = "left"
    RIGHT = "right"
    OK = "ok"

    @property
    def label(self) -> str:
        """The button's name as it is written in a sentence."""
        return "OK" if self is Key.OK else self.value


def button_pin(seat: SeatWiring, key: Key) -> int:
    """Return the GPIO number of one of a seat's buttons."""
    return seat.buttons[list(Key).index(key)]


@dataclass(frozen=True)
class Edge:
    """A press (`down`) or a release of one button."""

    seat: int
    key: Key
    down: bool


class _Button:
    """One button, which reports its presses and releases but not the chatter of a worn switch.

    gpiozero's Button is not used: it adds a thread that polls, and after a lost release it hides
    the next press.
    """

    def __init__(
        self, pin: int, pins: Factory, report: Callable[[bool], None], clock: Callable[[], float]
    ) -> None:
        self._report = report
        self._clock = clock
        self.input = InputDevice(pin, pull_up=True, pin_factory=pins)
        # A button that is already down will report no press, so it counts as stuck at once.
        self._down_since = -math.inf
        self._released_at = -math.inf
        self._chattering = False
        self.input.pin.bounce = _BOUNCE_SECONDS
        self.input.pin.edges = "both"
        self.input.pin.when_changed = self._on_change

    def _on_change(self, _ticks: float, level: int) -> None:
        now = self._clock()
        down = not level  # A press connects the pin to ground.
        if down:
            self._down_since = now
            self._chattering = now - self._released_at < CHATTER_SECONDS
        else:
            self._down_since = math.inf
            self._released_at = now
        if not self._chattering:
            self._report(down)

    def is_stuck(self) -> bool:
        """Whether the button has been down for STUCK_SECONDS, or since it was opened."""
        now = self._clock()
        if self.input.is_active:
            # The level is not debounced, so it can be low for a press that is yet to be reported.
            self._down_since = min(self._down_since, now)
        else:
            self._down_since = math.inf
        return now - self._down_since >= STUCK_SECONDS


class Buttons:
    """Every seat's buttons. Each press and each release is passed to `report` as an Edge.

    `report` should do no more than queue it: lgpio calls it for all buttons from one thread, which
    an exception would end for good.
    """

    def __init__(
        self,
        seats: Mapping[int, SeatWiring],
        pins: Factory,
        report: Callable[[Edge], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._report = report
        self._buttons: dict[tuple[int, Key], _Button] = {}
        for seat, wiring in seats.items():
            for key, pin in zip(Key, wiring.buttons, strict=True):
                report_edge = partial(self._report_edge, seat, key)
                try:
                    self._buttons[seat, key] = _Button(pin, pins, report_edge, clock)
                except Exception as error:  # lgpio's errors share no base with gpiozero's.
                    self.close()
                    cause = f"seat {seat}'s {key.label} button cannot use GPIO {pin}: {error}"
                    raise HardwareError(cause, cure=_FREE_THE_PINS) from error
        if self.stuck():  # A lead's capacitor may still be charging through its new pull-up.
            time.sleep(_BOUNCE_SECONDS)

    def _report_edge(self, seat: int, key: Key, down: bool) -> None:
        self._report(Edge(seat, key, down))

    def is_down(self, seat: int, key: Key) -> bool:
        """Whether the button is down now, without debouncing."""
        return bool(self._buttons[seat, key].input.is_active)

    def stuck(self) -> list[tuple[int, Key]]:
        """Return the seat and key of each stuck button. Call this about once a second."""
        return [(seat, key) for (seat, key), button in self._buttons.items() if button.is_stuck()]

    def close(self) -> None:
        for button in self._buttons.values():
            if not button.input.closed:
                button.input.pin.when_changed = None
                button.input.close()
