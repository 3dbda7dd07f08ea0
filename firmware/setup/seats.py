"""The first step of set-up: which sockets have seats, their order, and each panel's driver."""

import time
from collections.abc import Callable
from itertools import cycle

from PIL import Image, ImageDraw

from firmware.panels.layout import Screen, draw
from firmware.setup.guide import Guide
from hardware.buttons import Edge, Key
from hardware.errors import HardwareError
from hardware.oled import HEIGHT, WIDTH
from hardware.panels import Panels
from hardware.wiring import PANEL_DRIVERS, Wiring

# The two controllers answer alike, so only a person can say which driver is right. Each driver's
# test picture names a different button, so a press means the same however late it comes.
_KEY_FOR_DRIVER = dict(zip(PANEL_DRIVERS, (Key.LEFT, Key.RIGHT), strict=True))
_DRIVER_FOR_KEY = {key: driver for driver, key in _KEY_FOR_DRIVER.items()}
_SECONDS_PER_DRIVER = 4.0
_POLL_SECONDS = 0.25
_INSTRUCTIONS = (
    "Start at the seat that you want as seat 1, and go clockwise. Each screen alternates between\n"
    "two drivers. When one is clear and has a whole frame, press the button that it names.\n"
    "After the last seat, press OK or Enter."
)


def find_seats(
    guide: Guide, wiring: Wiring, clock: Callable[[], float] = time.monotonic
) -> dict[int, str]:
    """Return each seat's panel driver by its mux channel, in clockwise order.

    The builder goes round the table, pressing a button at each seat. This fills in `guide.seats`.
    """
    panels = guide.panels
    assert panels
    sockets = _answering_sockets(panels, wiring)
    print(f"Screens that answer: {len(sockets)}.\n{_INSTRUCTIONS}", flush=True)

    chosen: dict[int, str] = {}  # Each socket's driver, in the order of the presses.
    drivers = cycle(PANEL_DRIVERS)
    next_driver_at = clock()
    last_warned_count = 0
    while True:
        if clock() >= next_driver_at:
            undecided = [socket for socket in sockets if socket not in chosen]
            _offer_driver(panels, undecided, next(drivers))
            next_driver_at = clock() + _SECONDS_PER_DRIVER
        match guide.wait_for_input(_POLL_SECONDS):
            case Edge(socket, key) if socket in sockets and key is not Key.OK:
                driver = _DRIVER_FOR_KEY[key]
                chosen[socket] = driver
                seat = guide.seats.setdefault(socket, len(chosen))
                picture = _test_picture(f"Seat {seat}", "After the last seat,\npress OK.")
                _show_with_driver(panels, socket, driver, picture)
                print(f"Seat {seat}: {driver}, channel {wiring.seats[socket].channel}")
            case Edge() | str() if chosen:
                # OK or Enter ends the step, but must be repeated if it would leave screens out.
                left_out = len(sockets) - len(chosen)
                if left_out in (0, last_warned_count):
                    break
                _warn_of_screens_left(panels, guide.seats, left_out)
                last_warned_count = left_out
    return {wiring.seats[socket].channel: driver for socket, driver in chosen.items()}


def _answering_sockets(panels: Panels, wiring: Wiring) -> list[int]:
    """Return the sockets whose panels answer, or raise HardwareError if none does."""
    faults = panels.faults
    faulty = {*faults.silent, *faults.jamming}
    sockets = [socket for socket in wiring.seats if socket not in faulty]
    if faults.stuck or not sockets:
        raise HardwareError("no screen answers (run doctor); nothing was saved")
    return sockets


def _offer_driver(panels: Panels, sockets: list[int], driver: str) -> None:
    """Show each socket the test picture that names the button for choosing this driver."""
    key = _KEY_FOR_DRIVER[driver]
    picture = _test_picture(f"Press {key.label}", "if the frame is whole.\nGo clockwise.")
    for socket in sockets:
        _show_with_driver(panels, socket, driver, picture)


def _warn_of_screens_left(panels: Panels, seats: dict[int, int], left_out: int) -> None:
    warning = f"Screens left: {left_out}.\nOK leaves them out."
    print(warning, flush=True)
    for socket, seat in seats.items():
        panels.show(socket, _test_picture(f"Seat {seat}", warning))


def _test_picture(heading: str, text: str) -> Image.Image:
    """Return a screen with a frame round its edge.

    The wrong driver may only shift a picture by two columns, which shows as a cut in the frame.
    """
    picture = draw(Screen(big=heading, text=text))
    ImageDraw.Draw(picture).rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=255)
    return picture


def _show_with_driver(panels: Panels, socket: int, driver: str, picture: Image.Image) -> None:
    # Blanked first, or a wrong driver would leave the last picture legible. The new one is then
    # sent as scattered changes, which only the right driver puts in their places.
    panels.show(socket, Image.new("1", (WIDTH, HEIGHT)))
    panels.use_driver(socket, driver)
    panels.flush()
    panels.show(socket, picture)
