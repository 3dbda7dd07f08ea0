"""Puts a rig, a data folder and the web together into a running table."""

import socket
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from random import Random

from firmware.doctor.menu import service_item
from firmware.seats.menu import poster
from firmware.service.devices import Rig
from firmware.sim.stage import Stage
from firmware.store.folder import DataFolder
from firmware.store.journal import DamagedError, Journal, has_journal
from firmware.table.lookout import CAMERA_FAILED
from firmware.table.loop import Table
from firmware.table.referee import Referee
from firmware.web.server import WebServer
from firmware.web.site import Site
from hardware.sim.bus import SimulatedBus


def holds_a_real_game(folder: Path) -> bool:
    """Whether a game with real pieces is unfinished there. A virtual one would bury it."""
    if not has_journal(folder):
        return False
    with suppress(DamagedError), closing(Journal(folder, read_only=True)) as journal:
        referee = Referee.resume(journal, virtual=False)
        return referee is not None and not referee.state.winner
    return False


def assemble(
    rig: Rig,
    folder: Path,
    listener: socket.socket,
    opened: ExitStack,
    rng: Random,
    clock: Callable[[], float] = time.monotonic,
) -> tuple[Table, Site]:
    """The site is served at once, and answers when this thread goes on to run the table."""
    wiring, camera, bus = rig.wiring, rig.devices.camera, rig.devices.bus
    store = opened.enter_context(closing(DataFolder(folder, wiring.web.pictures_mb)))
    table = Table(wiring, rig.devices, store, rng, clock, virtual=rig.virtual, mat=rig.mat)
    opened.callback(table.close)
    if rig.camera_failed:
        table.evening.report("camera", CAMERA_FAILED)
    glass = None
    if isinstance(camera, Stage) and isinstance(bus, SimulatedBus):
        table.followers.append(partial(camera.follow, table.evening))
        glass = bus.seen_from
    server = WebServer(listener, table, folder, store.pictures, wiring.web.pin, glass)
    opened.callback(server.close)
    site = server.site
    if table.stations and glass is None:  # Any visitor can read a virtual panel.
        extras = table.stations.extras
        extras.append(poster("Host PIN", lambda: f"The host's PIN is {site.hosts.pin}"))
        if site.address.lan:
            extras.append(poster("Phones", lambda: f"Open {site.address.host}"))
        extras.append(service_item(table, wiring, folder))
    return table, site
