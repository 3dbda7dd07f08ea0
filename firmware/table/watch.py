"""Keeps an eye on the seats, the disk and the time, and tells the table what is wrong."""

import math

from engine.words import listed
from firmware.seats.stations import Stations
from firmware.store.disk import LOW_BYTES, free_bytes
from firmware.store.folder import DataFolder
from firmware.table.evening import Evening
from hardware.buttons import Key
from hardware.panels import PanelFaults

_SEATS_SECONDS, _STORE_SECONDS = 1.0, 30.0


def panel_trouble(faults: PanelFaults) -> str:
    jamming = listed(map(str, faults.jamming)) if faults.jamming else ""
    if faults.stuck:
        unplug = f"Unplug seat {jamming}, or switch" if jamming else "Switch"
        return f"The screens are stuck. {unplug} off and on."
    if jamming:
        return f"Seat {jamming}: the lead is shorted. Change it."
    if faults.silent:
        return f"Seat {listed(map(str, faults.silent))}: no screen. Check the lead."
    return ""


def _button_trouble(stuck: list[tuple[int, Key]]) -> str:
    return " ".join(
        f"Seat {seat}: {key.label} is stuck{', so use left' * (key is Key.OK)}."
        for seat, key in stuck
    )


class Watch:
    def __init__(self, evening: Evening, stations: Stations | None, store: DataFolder) -> None:
        self._evening, self._stations, self._store = evening, stations, store
        self._seats_at = self._store_at = -math.inf
        self._was_overdue = False
        if store.damage:
            evening.report("journal", "The journal was damaged. Check the score.")

    def tick(self, now: float) -> None:
        evening, stations, store = self._evening, self._stations, self._store
        if evening.overdue and not self._was_overdue:
            evening.beep(2)
        self._was_overdue = evening.overdue
        if stations and now - self._seats_at >= _SEATS_SECONDS:
            self._seats_at = now
            evening.report("panels", panel_trouble(stations.panels.faults))
            evening.report("buttons", _button_trouble(stations.find_stuck()))
        if store.path and now - self._store_at >= _STORE_SECONDS:
            self._store_at = now
            low = free_bytes(store.path) < LOW_BYTES
            evening.report("disk", "The disk is nearly full." * low)
            wrong = store.journal.clock_is_behind()
            evening.report("clock", "The clock is wrong, so history's times will be." * wrong)
