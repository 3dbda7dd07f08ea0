"""Watches the seats, the disk and the clock, and reports their faults to the referee."""

import math

from firmware.panels.wired_seats import WiredSeats
from firmware.referee.actors import Role
from firmware.referee.commands import ReportFault
from firmware.referee.faults import (
    Fault,
    JournalDamaged,
    PanelsFault,
    Part,
    SimpleFault,
    StuckButtons,
)
from firmware.referee.referee import Referee
from firmware.store.disk import LOW_BYTES, free_bytes
from firmware.store.folder import DataFolder
from hardware.panels import PanelFaults

_SEATS_SECONDS = 1.0
_STORAGE_SECONDS = 30.0


class HealthMonitor:
    """Checks the seats every second, and the storage twice a minute."""

    def __init__(self, referee: Referee, seats: WiredSeats | None, folder: DataFolder) -> None:
        self._referee = referee
        self._seats = seats
        self._folder = folder
        self._seats_checked_at = -math.inf
        self._storage_checked_at = -math.inf
        if folder.damage:
            self._report(Part.JOURNAL, JournalDamaged(folder.damage))

    def tick(self, now: float) -> None:
        if self._seats and now - self._seats_checked_at >= _SEATS_SECONDS:
            self._seats_checked_at = now
            panels = self._seats.panels.faults
            fault = PanelsFault(panels.silent, panels.jamming, panels.stuck)
            self._report(Part.PANELS, None if panels == PanelFaults() else fault)
            stuck = tuple((box, key.value) for box, key in self._seats.find_stuck())
            self._report(Part.BUTTONS, StuckButtons(stuck) if stuck else None)
        if self._folder.path and now - self._storage_checked_at >= _STORAGE_SECONDS:
            self._storage_checked_at = now
            low = free_bytes(self._folder.path) < LOW_BYTES
            self._report(Part.DISK, SimpleFault.DISK_NEARLY_FULL if low else None)
            behind = self._folder.journal.clock_is_behind()
            self._report(Part.CLOCK, SimpleFault.CLOCK_WRONG if behind else None)

    def _report(self, part: Part, fault: Fault | None) -> None:
        self._referee.submit(Role.TABLE, ReportFault(part, fault))
