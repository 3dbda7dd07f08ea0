"""liars-table play: run the real table until it is stopped."""

import logging
import signal
from argparse import Namespace
from contextlib import ExitStack, closing, suppress
from random import SystemRandom

from engine.words import listed
from firmware.cli.output import complain
from firmware.store.folder import data_folder
from firmware.store.journal import Journal
from firmware.table.loop import Devices, Table
from hardware.bus import open_bus
from hardware.camera import camera_for
from hardware.config import load_wiring
from hardware.errors import HardwareError
from hardware.pins import open_pins
from hardware.wiring import Wiring

_INSTEAD = "Without a table, try 'liars-table demo liars-poker', or 'liars-table judge' on a photo"


def _open_devices(wiring: Wiring, opened: ExitStack) -> Devices:
    """Try them all, so that one message names everything that is missing."""
    missing, pins, bus = [], None, None
    camera = opened.enter_context(closing(camera_for(wiring.camera)))
    try:
        pins = opened.enter_context(closing(open_pins()))
    except HardwareError as error:
        missing.append(str(error))
    try:
        bus = opened.enter_context(closing(open_bus(wiring.bus)))
    except HardwareError as error:
        missing.append(str(error))
    try:
        camera.preview()  # Only to learn that it answers: the frame is not looked at.
    except HardwareError as error:
        missing.append(str(error))
    if pins is None or bus is None:
        raise HardwareError(f"cannot play: {'; '.join(missing)}. {_INSTEAD}")
    if missing:
        complain(f"{missing[0]}; until it is back, enter verdicts on the buttons")
    return Devices(pins, bus, camera)


def run(options: Namespace) -> int:
    wiring = load_wiring(options.config) if options.config else Wiring()
    folder = data_folder(options.data)
    logging.basicConfig(format="liars-table: %(message)s")
    with ExitStack() as opened, suppress(KeyboardInterrupt):
        devices = _open_devices(wiring, opened)
        journal = opened.enter_context(closing(Journal(folder)))
        table = opened.enter_context(closing(Table(wiring, devices, journal, SystemRandom())))
        if silent := table.panels.silent:
            complain(f"no screen answers at seat {listed(map(str, silent))}; carrying on")
        if options.port is not None or options.lan:
            complain("--port and --lan have no effect: this table serves no web pages")
        doing = "The saved game goes on" if table.evening.referee else "Press OK at a seat to join"
        print(f"{doing}. Games are saved in {folder}. Ctrl-C stops the table.", flush=True)
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        opened.callback(signal.signal, signal.SIGTERM, before)
        table.run()
    return 0
