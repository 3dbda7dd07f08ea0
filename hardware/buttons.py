"""Three buttons a seat, reported as they go down and come up."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum

from gpiozero import Button, Factory

from hardware.errors import HardwareError
from hardware.wiring import SeatWiring

# Under lgpio this is how long a level must hold to be reported, so every press is this late.
_BOUNCE_SECONDS = 0.015


class Key(Enum):
    LEFT = "left"
    RIGHT = "right"
    OK = "ok"


@dataclass(frozen=True)
class Edge:
    seat: int
    key: Key
    down: bool


class Buttons:
    """`report` must only queue: all buttons share one thread, which one exception ends for good."""

    def __init__(
        self, seats: Mapping[int, SeatWiring], pins: Factory, report: Callable[[Edge], None]
    ) -> None:
        self._report = report
        self._buttons: dict[tuple[int, Key], Button] = {}
        for seat, wiring in seats.items():
            for key, pin in zip(Key, wiring.buttons, strict=True):
                try:
                    self._buttons[seat, key] = self._open(seat, key, pin, pins)
                except Exception as error:  # lgpio's errors share no base with gpiozero's.
                    self.close()
                    raise HardwareError(
                        f"seat {seat}'s {key.value} button cannot use GPIO {pin}: {error} "
                        "(turn off SPI, 1-Wire and I2S, and any other program that uses the pins)"
                    ) from error

    def _open(self, seat: int, key: Key, pin: int, pins: Factory) -> Button:
        button = Button(pin, bounce_time=_BOUNCE_SECONDS, pin_factory=pins)
        button.when_pressed = lambda: self._report(Edge(seat, key, down=True))
        button.when_released = lambda: self._report(Edge(seat, key, down=False))
        return button

    def is_down(self, seat: int, key: Key) -> bool:
        return bool(self._buttons[seat, key].is_pressed)

    def close(self) -> None:
        for button in self._buttons.values():
            button.close()
