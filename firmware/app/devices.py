"""Finds out what hardware this table has: wired seats, a camera, both or neither."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace

from gpiozero import Factory

from firmware.app.table import Devices, Table
from firmware.reveal.mat import Mat
from firmware.reveal.readings import CameraKind
from firmware.store.calibration import Calibration
from firmware.web.bridge import VirtualPanels
from hardware.bus import Bus, Mux, open_bus
from hardware.camera.absent import NoCamera
from hardware.camera.choice import CameraChoice, Source
from hardware.camera.interface import Camera
from hardware.camera.process import CameraProcess
from hardware.errors import HardwareError
from hardware.pins import is_raspberry_pi, open_pins
from hardware.wiring import CameraWiring, Wiring

_KINDS = {Source.PHONE: CameraKind.PHOTOS, Source.NONE: CameraKind.NONE}


@dataclass(frozen=True)
class Rig:
    """The devices that a table runs on, and how they are wired."""

    wiring: Wiring
    devices: Devices
    # These tell whoever started the table what it is doing without.
    remarks: tuple[str, ...] = ()
    mat: Mat = field(default_factory=Mat)
    camera_failed: bool = False
    # For a virtual rig: makes it follow a table, and gives the panels to show in browsers.
    attach: Callable[[Table], VirtualPanels] | None = None

    @property
    def virtual(self) -> bool:
        return self.attach is not None

    @property
    def camera(self) -> CameraChoice:
        """The camera that it turned out to have. It is never AUTO."""
        if self.virtual:
            return CameraChoice(Source.VIRTUAL)
        for source, kind in _KINDS.items():
            if kind is self.devices.camera_kind:
                return CameraChoice(source)
        return CameraChoice.of(self.wiring.camera)


@dataclass
class _Seats:
    """What could be opened of the wired seats, and the faults of the rest."""

    pins: Factory | None = None
    bus: Bus | None = None
    faults: list[str] = field(default_factory=list)


def find_rig(
    configured: Wiring | None,
    calibration: Calibration,
    choice: CameraChoice,
    opened: ExitStack,
    *,
    test_camera: bool = True,
) -> Rig | None:
    """The chosen camera, with the seats that a configuration file demands or that a Pi has.

    None means a virtual table: that was chosen, or nothing was asked for and nothing was found.
    """
    if choice.source is Source.VIRTUAL:
        return None
    wiring = calibration.applied(configured or usual_wiring())
    mat = calibration.mat
    chosen = choice.applied(wiring.camera)
    if chosen is not wiring.camera:
        # The mat and its sides were measured in another camera's picture.
        mat = Mat()
        sideless = {number: replace(seat, side=None) for number, seat in wiring.seats.items()}
        wiring = replace(wiring, seats=sideless, camera=chosen or wiring.camera)

    seats = _open_seats(wiring, opened)
    camera: Camera = NoCamera()
    camera_fault = ""
    if chosen:
        camera = opened.enter_context(closing(CameraProcess(chosen)))
        camera_fault = _fault_of(camera) if test_camera else ""

    if seats.faults and (configured or seats.bus):
        faults = filter(None, [*seats.faults, camera_fault])
        raise HardwareError(f"cannot play: {'; '.join(faults)}")
    if camera_fault and choice.source is Source.AUTO and not configured and not seats.bus:
        return None

    remarks = []
    if seats.faults:
        remarks.append(f"{'; '.join(seats.faults)}; so every seat plays by phone")
        wiring = replace(wiring, seats={})
        seats = _Seats()
    if camera_fault:
        remarks.append(f"{camera_fault}; until it is back, players enter the verdicts")
    devices = Devices(seats.pins, seats.bus, camera, _KINDS.get(choice.source, CameraKind.LIVE))
    return Rig(wiring, devices, tuple(remarks), mat, camera_failed=bool(camera_fault))


def usual_wiring() -> Wiring:
    """What to look for with no configuration file: the standard seats, but only on a Pi."""
    return Wiring() if is_raspberry_pi() else Wiring(seats={})


def check_camera(wiring: CameraWiring) -> None:
    """Open a camera and close it again, or raise HardwareError."""
    with closing(CameraProcess(wiring)) as camera:
        camera.preview()  # Only to learn that it answers: the frame is not looked at.


def _fault_of(camera: Camera) -> str:
    try:
        camera.preview()  # Only to learn that it answers: the frame is not looked at.
    except HardwareError as error:
        return str(error)
    return ""


def _open_seats(wiring: Wiring, opened: ExitStack) -> _Seats:
    """Try both the pins and the bus, so that one message can name everything that is missing."""
    seats = _Seats()
    try:
        if wiring.needs_pins:
            seats.pins = opened.enter_context(closing(open_pins()))
    except HardwareError as error:
        seats.faults.append(str(error))
    try:
        # With no sign of a Pi's header, the bus of that number is some other device's.
        if wiring.seats and (seats.pins or is_raspberry_pi()):
            bus = opened.enter_context(closing(open_bus(wiring.bus)))
            Mux(bus, wiring.bus, seats.pins).close()
            seats.bus = bus
    except HardwareError as error:
        seats.faults.append(str(error))
    return seats
