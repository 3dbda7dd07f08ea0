"""Puts a rig, a data folder and the web together into a table that is ready to run."""

import socket
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

from firmware.app.devices import Rig
from firmware.app.table import Table
from firmware.doctor.menu import Checkup, service_item
from firmware.menus.menu import BACK, Context, Item, Menu, Page, Text
from firmware.referee.actors import Role
from firmware.referee.commands import ReportFault
from firmware.referee.faults import CameraFault, Part
from firmware.reveal.readings import Obstacle
from firmware.store.folder import DataFolder
from firmware.store.history import History
from firmware.store.journal import DamagedError, Journal, has_journal
from firmware.store.summaries import Ending, summary_of
from firmware.web.address import Address
from firmware.web.bridge import RefereeBridge
from firmware.web.broadcaster import Broadcaster
from firmware.web.photos import PhotoReader
from firmware.web.server import WebServer
from firmware.web.site import Site
from firmware.web.visitors import Hosts


@dataclass(frozen=True)
class _PhoneAddress(Page):
    """Says where phones join. The address is looked up when asked for, as it can change."""

    address: Address

    def menu(self, context: Context) -> Menu:
        return Menu([BACK], f"Open {self.address.host}")


def holds_a_real_game(folder: Path) -> bool:
    """Whether a game with real pieces is unfinished there. A virtual one would bury it."""
    if not has_journal(folder):
        return False
    with suppress(DamagedError), closing(Journal(folder, read_only=True)) as journal:
        saved = journal.current()
        if saved and not saved.state.start.virtual:
            return summary_of(saved).ending is Ending.NOT_FINISHED
    return False


def serve_table(
    rig: Rig,
    path: Path,
    listener: socket.socket,
    opened: ExitStack,
    rng: Random,
    clock: Callable[[], float] = time.monotonic,
) -> tuple[Table, Site]:
    """Open a table and serve its site, which answers once this thread goes on to run the table."""
    wiring = rig.wiring
    folder = opened.enter_context(closing(DataFolder(path, wiring.web.pictures_mb)))
    table = Table(wiring, rig.devices, folder, rng, clock, virtual=rig.virtual, mat=rig.mat)
    opened.callback(table.close)
    if rig.camera_failed:
        fault = CameraFault(Obstacle.CAMERA_FAILED)
        table.referee.submit(Role.TABLE, ReportFault(Part.CAMERA, fault))

    broadcaster = Broadcaster()
    panels = rig.attach(table) if rig.attach else None
    bridge = RefereeBridge(table.referee, table.history, table.loop.post, broadcaster, panels)
    table.followers.append(bridge.publish)
    site = Site(
        address=Address.of(listener),
        virtual=rig.virtual,
        bridge=bridge,
        broadcaster=broadcaster,
        hosts=Hosts(wiring.web.pin),
        photos=PhotoReader(),
        history=History(path),
        pictures=folder.pictures,
        take_picture=table.camera.snapshot,
    )
    opened.callback(WebServer(listener, site).close)

    if table.seats and not rig.virtual:  # Any visitor can read a virtual panel.
        table.menu_extras.append(Item("Host PIN", Text(f"The host's PIN is {site.hosts.pin}")))
        if site.address.lan:
            table.menu_extras.append(Item("Phones", _PhoneAddress(site.address)))
        table.menu_extras.append(service_item(Checkup(wiring, path, table.seats, table.camera)))
    return table, site
