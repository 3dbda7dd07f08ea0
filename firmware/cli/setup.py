"""liars-table setup: find the seats, the mat and the optics, with the builder's help."""

import queue
import sys
import threading
from argparse import Namespace
from contextlib import ExitStack, closing, suppress
from dataclasses import replace

from firmware.app.devices import Rig, find_rig
from firmware.cli.output import complain
from firmware.setup.guide import END_OF_INPUT, Guide, Listen
from firmware.setup.mat import MatFinder
from firmware.setup.seats import find_seats
from firmware.store.calibration import Calibration, load_calibration, save_calibration
from firmware.store.disk import data_folder
from firmware.store.folder import claimed
from hardware.buttons import Buttons, Edge
from hardware.camera.choice import CameraChoice
from hardware.config import load_wiring
from hardware.errors import HardwareError
from hardware.panels import Panels


def _listener(rig: Rig, opened: ExitStack) -> Listen:
    inbox: queue.SimpleQueue[Edge | str] = queue.SimpleQueue()

    def read_terminal() -> None:
        # Unbuffered, or this thread would hold standard input's lock as the program ends.
        with suppress(OSError, ValueError), open(sys.stdin.fileno(), "rb", 0, closefd=False) as raw:
            for line in raw:
                inbox.put(line.decode(errors="replace"))
        inbox.put(END_OF_INPUT)

    def listen(seconds: float) -> Edge | str | None:
        with suppress(queue.Empty):
            return inbox.get(timeout=seconds)
        return None

    if rig.devices.pins:
        opened.enter_context(closing(Buttons(rig.wiring.seats, rig.devices.pins, inbox.put)))
    threading.Thread(target=read_terminal, name="terminal", daemon=True).start()
    return listen


def _guided(guide: Guide, rig: Rig, earlier: Calibration) -> Calibration:
    """The calibration that the builder's answers give. What is skipped stays as it was."""
    found = earlier
    if guide.panels:
        panels = find_seats(guide, rig.wiring)
        absent = tuple(s.channel for s in rig.wiring.seats.values() if s.channel not in panels)
        # Sides go by seat number, which may now mean another seat.
        sides = earlier.mat.sides if list(panels) == list(earlier.panels) else {}
        found = Calibration(panels, absent, replace(earlier.mat, sides=sides), earlier.optics)
    mat_finder = MatFinder(guide, rig.devices.camera)
    try:
        if mat_and_optics := mat_finder.find_mat():
            mat, optics = mat_and_optics
            found = replace(found, mat=replace(mat, sides=found.mat.sides), optics=optics)
            held = {"Focus": optics.focus is not None, "White balance": optics.gains is not None}
            for name, locked in held.items():
                print(f"{name} {'is locked' if locked else 'could not be found and locked'}.")
        return replace(found, mat=mat_finder.with_sides(found.mat))
    except HardwareError as error:
        complain(f"{error}; run setup again when it is mended")
        return found


def run(options: Namespace) -> int:
    wiring = load_wiring(options.config) if options.config else None
    folder = data_folder(options.data)
    with claimed(folder), ExitStack() as opened:
        earlier, _ = load_calibration(folder)
        rig = find_rig(wiring, Calibration(optics=earlier.optics), CameraChoice(), opened)
        if rig is None:
            raise HardwareError("no seats and no camera to set up", "doctor says what is missing")
        devices = rig.devices
        panels = None
        if devices.bus:
            panels = opened.enter_context(
                closing(Panels(rig.wiring, devices.bus, pins=devices.pins))
            )
        save_calibration(folder, _guided(Guide(panels, _listener(rig, opened)), rig, earlier))
    print(f"Set-up is saved in {folder}.")
    return 0
