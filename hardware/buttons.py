"""Three buttons a seat, reported as they go down and come up."""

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
    LEFT = "left"
    RIGHT = "right"
    OK = "ok"

    @property
    def label(self) -> str:
        return "OK" if self is Key.OK else self.value


@dataclass(frozen=True)
class Edge:
    seat: int
    key: Key
    down: bool


class _Button:
    """gpiozero's Button adds a thread that polls, and after a lost release hides the next press."""

    def __init__(
        self, pin: int, pins: Factory, report: Callable[[bool], None], clock: Callable[[], float]
    ) -> None:
        self._report, self._clock = report, clock
        self.input = InputDevice(pin, pull_up=True, pin_factory=pins)
        # One that is down already will report no press, and is taken to be stuck.
        self._down_since = self._released_at = -math.inf
        self._chattering = False
        self.input.pin.bounce = _BOUNCE_SECONDS
        self.input.pin.edges = "both"
        self.input.pin.when_changed = self._changed

    def _changed(self, _ticks: float, level: int) -> None:
        now, down = self._clock(), not level
        if down:
            self._down_since, self._chattering = now, now - self._released_at < CHATTER_SECONDS
        else:
            self._down_since, self._released_at = math.inf, now
        if not self._chattering:
            self._report(down)

    def is_stuck(self) -> bool:
        """The level is raw, so it can be low for a press that is yet to be reported."""
        now = self._clock()
        self._down_since = min(self._down_since, now) if self.input.is_active else math.inf
        return now - self._down_since >= STUCK_SECONDS


class Buttons:
    """`report` must only queue: all buttons share one thread, which one exception ends for good."""

    def __init__(
        self,
        seats: Mapping[int, SeatWiring],
        pins: Factory,
        report: Callable[[Edge], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._report, self._clock = report, clock
        self._buttons: dict[tuple[int, Key], _Button] = {}
        for seat, wiring in seats.items():
            for key, pin in zip(Key, wiring.buttons, strict=True):
                try:
                    felt = partial(self._felt, seat, key)
                    self._buttons[seat, key] = _Button(pin, pins, felt, clock)
                except Exception as error:  # lgpio's errors share no base with gpiozero's.
                    self.close()
                    raise HardwareError(
                        f"seat {seat}'s {key.label} button cannot use GPIO {pin}: {error}",
                        cure=_FREE_THE_PINS,
                    ) from error
        if self.stuck():  # A lead's capacitor may still be charging through its new pull-up.
            time.sleep(_BOUNCE_SECONDS)

    def _felt(self, seat: int, key: Key, down: bool) -> None:
        self._report(Edge(seat, key, down))

    def is_down(self, seat: int, key: Key) -> bool:
        return bool(self._buttons[seat, key].input.is_active)

    def stuck(self) -> list[tuple[int, Key]]:
        """Ask every second or so."""
        return [place for place, button in self._buttons.items() if button.is_stuck()]

    def close(self) -> None:
        for button in self._buttons.values():
            if not button.input.closed:
                button.input.pin.when_changed = None
                button.input.close()
