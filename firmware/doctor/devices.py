"""The doctor's checks of the screens, the buttons, the buzzer and the camera."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing

from gpiozero import Factory

from firmware.doctor.finding import Finding
from hardware.bus import open_bus
from hardware.buttons import Buttons, Key, button_pin
from hardware.buzzer import Buzzer
from hardware.errors import HardwareError
from hardware.panels import PanelFaults, Panels
from hardware.pins import is_raspberry_pi, open_pins
from hardware.wiring import Wiring
from vision.geometry import Array
from vision.quality import blur, is_dark, is_glaring

# On rendered reveals, readings stop being sure a little past this.
_MAX_BLUR = 1.0
GPIO_IS_OPEN = Finding("GPIO", "the header's chip is open")


def screens(wiring: Wiring, faults: PanelFaults) -> Iterator[Finding]:
    """Yield a finding for the mux and, unless the bus is stuck, one for each seat's screen."""
    if faults.stuck:
        cure = "unplug the seats one by one, then switch off and on"
        yield Finding("Mux", "something holds the I2C bus", cure)
        return
    yield Finding("Mux", f"it answers at {wiring.bus.mux_address:#04x}")
    for number, seat in wiring.seats.items():
        part = f"Screen {number}"
        where = f"channel {seat.channel}"
        if number in faults.jamming:
            yield Finding(part, f"{where} holds the bus", "change its lead, or look for a short")
        elif number in faults.silent:
            cure = "check its lead, 3V3, SDA and SCL; if it is not built, run setup"
            yield Finding(part, f"nothing answers on {where}", cure)
        else:
            yield Finding(part, f"it answers on {where}")


def buttons(wiring: Wiring, stuck: list[tuple[int, Key]]) -> Iterator[Finding]:
    """Yield a fault for each stuck button, or one finding that none is stuck."""
    for seat, key in stuck:
        pin = button_pin(wiring.seats[seat], key)
        words = f"seat {seat}'s {key.label} is down"
        yield Finding("Buttons", words, f"free it, or find the short from GPIO {pin} to ground")
    if not stuck:
        yield Finding("Buttons", "none is stuck")


def check_seats(wiring: Wiring) -> Iterator[Finding]:
    """Open the pins and the I2C bus, and check what is on them. No table may be running."""
    with ExitStack() as opened:
        pins = None
        if wiring.needs_pins:
            try:
                pins = opened.enter_context(closing(open_pins()))
            except HardwareError as error:
                yield Finding.of("GPIO", error)
            else:
                yield GPIO_IS_OPEN
                yield from _check_buzzer_and_buttons(wiring, pins)
        # With no sign of a Pi's header, the bus of that number is some other device's.
        if wiring.seats and (pins or is_raspberry_pi()):
            yield from _check_screens(wiring, pins)


def _check_buzzer_and_buttons(wiring: Wiring, pins: Factory) -> Iterator[Finding]:
    try:
        Buzzer(wiring.buzzer_pin, pins).close()  # Opening it shows that its pin is free.
        with closing(Buttons(wiring.seats, pins, report=lambda _: None)) as opened:
            if wiring.seats:
                yield from buttons(wiring, opened.stuck())
    except HardwareError as error:
        yield Finding.of("Buttons", error)


def _check_screens(wiring: Wiring, pins: Factory | None) -> Iterator[Finding]:
    try:
        with (
            closing(open_bus(wiring.bus)) as bus,
            closing(Panels(wiring, bus, pins=pins)) as panels,
        ):
            yield from screens(wiring, panels.faults)
    except HardwareError as error:
        yield Finding.of("Mux", error)


def camera(still: Callable[[], Array]) -> Iterator[Finding]:
    """Take one picture with `still`, and check its light and its focus."""
    try:
        picture = still()
    except HardwareError as error:
        yield Finding.of("Camera", error)
        return
    height, width = picture.shape[:2]
    yield Finding("Camera", f"it gives {width}x{height}")
    if is_dark(picture):
        yield Finding("Light", "the picture is dark", "uncover the lens, or add a lamp")
        return
    yield _check_glare(picture)
    yield _check_focus(picture)


def _check_glare(picture: Array) -> Finding:
    if is_glaring(picture):
        cure = "use a matt mat, and light it from the side"
        return Finding("Light", "glare fills much of it", cure)
    return Finding("Light", "neither dark nor glaring")


def _check_focus(picture: Array) -> Finding:
    amount = blur(picture)
    if amount is None:
        return Finding("Focus", "not checked: lay a few cards or dice on the mat")
    if amount > _MAX_BLUR:
        cure = "wipe the lens and run setup, or turn a manual lens"
        return Finding("Focus", "the picture is blurred", cure)
    return Finding("Focus", "sharp")
