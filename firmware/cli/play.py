"""liars-table play: run the table and its web pages until it is stopped."""

import logging
import signal
import sys
from argparse import Namespace
from contextlib import ExitStack, suppress
from pathlib import Path
from random import SystemRandom

from firmware.app.devices import find_rig
from firmware.app.loop import SWITCH_SECONDS
from firmware.app.serving import holds_a_real_game, serve_table
from firmware.app.table import Table
from firmware.app.watchdog import Watchdog
from firmware.cli.output import complain
from firmware.referee.actors import Role
from firmware.referee.commands import ReportFault
from firmware.referee.faults import Part, SimpleFault
from firmware.sim.virtual_table import virtual_rig
from firmware.store.calibration import load_calibration
from firmware.store.disk import data_folder
from firmware.store.folder import claimed_if_there
from firmware.web.address import listen
from firmware.web.site import Site
from hardware.config import load_wiring
from hardware.wiring import WebSettings, Wiring


def _greet(table: Table, site: Site, folder: Path) -> None:
    if site.virtual:
        print("No configuration file and no hardware found, so this is a virtual table.")
    elif table.referee.view(Role.ONLOOKER).game:
        print("The saved game goes on.")
    elif table.seats:
        print("Press OK to join.")
    print(f"Open {site.address.url}{'' if site.address.lan else ' (add --lan for phones)'}")
    print(f"Host PIN: {site.hosts.pin}")
    print(f"Games are saved in {folder}. Ctrl-C stops the table.", flush=True)


def _open_table(wiring: Wiring | None, options: Namespace, opened: ExitStack) -> Table:
    web = wiring.web if wiring else WebSettings()
    folder = data_folder(options.data)
    port = web.port if options.port is None else options.port
    listener = opened.enter_context(listen(port, lan=options.lan or web.lan))
    with claimed_if_there(folder):
        calibration, lost = load_calibration(folder)
        rig = find_rig(wiring, calibration, opened) or virtual_rig(opened)
    if rig.virtual and holds_a_real_game(folder):
        complain(f"a game with real pieces is unfinished in {folder}; it waits for its hardware")
        folder /= "virtual"
    table, site = serve_table(rig, folder, listener, opened, SystemRandom())
    if rig.remark:
        complain(rig.remark)
    if lost:
        table.referee.submit(
            Role.TABLE, ReportFault(Part.CALIBRATION, SimpleFault.CALIBRATION_LOST)
        )
    table.followers.append(Watchdog().beat)
    _greet(table, site, folder)
    return table


def run(options: Namespace) -> int:
    wiring = load_wiring(options.config) if options.config else None
    logging.basicConfig(format="liars-table: %(message)s")
    with ExitStack() as settings, suppress(KeyboardInterrupt):
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        settings.callback(signal.signal, signal.SIGTERM, before)
        settings.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(SWITCH_SECONDS)
        while True:  # Opening a damaged journal afresh is what mends it.
            with ExitStack() as opened:
                table = _open_table(wiring, options, opened)
                table.run()
            if not table.journal_is_damaged:
                break
    return 0
