"""Finds out what hardware this table has: wired seats, only a camera, or none."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace

from firmware.app.table import Devices, Table
from firmware.reveal.mat import Mat
from firmware.store.calibration import Calibration
from firmware.web.bridge import VirtualPanels
from hardware.bus import Mux, open_bus
from hardware.camera.process import CameraProcess
from hardware.errors import HardwareError
from hardware.pins import open_pins
from hardware.wiring import Wiring


@dataclass(frozen=True)
class Rig:
    """The devices that a table runs on, and how they are wired."""

    wiring: Wiring
    devices: Devices
    # Tells whoever started the table what it is doing without.
    remark: str = ""
    mat: Mat = field(default_factory=Mat)
    camera_failed: bool = False
    # For a virtual rig: makes it follow a table, and gives the panels to show in browsers.
    attach: Callable[[Table], VirtualPanels] | None = None

    @property
    def virtual(self) -> bool:
        return self.attach is not None


def find_rig(configured: Wiring | None, calibration: Calibration, opened: ExitStack) -> Rig | None:
    """The rig that a configuration file demands or, without one, whatever is found, if anything."""
    wiring = calibration.applied(configured or Wiring())
    pins = None
    bus = None
    seat_faults = []
    camera_fault = ""
    camera = opened.enter_context(closing(CameraProcess(wiring.camera)))
    # Try them all, so that one message names everything that is missing.
    try:
        if wiring.needs_pins:
            pins = opened.enter_context(closing(open_pins()))
    except HardwareError as error:
        seat_faults.append(str(error))
    try:
        if wiring.seats:
            found = opened.enter_context(closing(open_bus(wiring.bus)))
            Mux(found, wiring.bus, pins).close()
            bus = found
    except HardwareError as error:
        seat_faults.append(str(error))
    try:
        camera.preview()  # Only to learn that it answers: the frame is not looked at.
    except HardwareError as error:
        camera_fault = str(error)

    if not seat_faults:
        rig = Rig(wiring, Devices(pins, bus, camera), mat=calibration.mat)
        if not camera_fault:
            return rig
        remark = f"{camera_fault}; until it is back, players enter the verdicts"
        return replace(rig, remark=remark, camera_failed=True)
    if configured or bus:
        raise HardwareError(f"cannot play: {'; '.join(filter(None, [*seat_faults, camera_fault]))}")
    if camera_fault:
        return None
    remark = f"{'; '.join(seat_faults)}; so every seat plays by phone"
    return Rig(replace(wiring, seats={}), Devices(None, None, camera), remark, calibration.mat)
