"""What the guided set-up found, kept in the data folder and laid over the configuration."""

import json
import logging
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from firmware.store.disk import set_aside
from firmware.store.journal import UNREADABLE, DamagedError, JournalError, explained
from firmware.table.mat import OPPOSITE, Mat
from hardware.wiring import PANEL_DRIVERS, Optics, Wiring

FILE_NAME = "calibration.json"
_FORMAT = 1
_LEAST_AREA = 0.05
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Calibration:
    """`panels` gives each seat's mux channel its driver, clockwise. `absent` channels had none."""

    panels: Mapping[int, str] = field(default_factory=dict)
    absent: tuple[int, ...] = ()
    mat: Mat = field(default_factory=Mat)
    optics: Optics = field(default_factory=Optics)

    def applied(self, wiring: Wiring) -> Wiring:
        """Seats that were configured after set-up come last."""
        wired = {seat.channel: seat for seat in wiring.seats.values()}
        seats = [replace(wired[n], panel=panel) for n, panel in self.panels.items() if n in wired]
        seats += [seat for n, seat in wired.items() if n not in (*self.panels, *self.absent)]
        camera = replace(wiring.camera, optics=self.optics)
        return replace(wiring, seats=dict(enumerate(seats, 1)), camera=camera)


def _parsed(saved: dict[str, Any]) -> Calibration:
    left, top, right, bottom = map(float, saved["area"])
    focus, gains = saved["focus"], saved["gains"]
    panels = {int(seat["channel"]): seat["panel"] for seat in saved["seats"]}
    sizes = {kind: float(size) for kind, size in saved["sizes"].items()}
    sides = {int(seat): side for seat, side in saved["sides"].items()}
    if not (
        all(
            low >= 0 and low + _LEAST_AREA <= high <= 1
            for low, high in ((left, right), (top, bottom))
        )
        and all(0.001 < size < 1 for size in sizes.values())
        and set(panels.values()) <= set(PANEL_DRIVERS)
        and set(sides.values()) <= set(OPPOSITE)
    ):
        raise ValueError
    optics = Optics(
        None if focus is None else float(focus),
        None if gains is None else (float(gains[0]), float(gains[1])),
    )
    mat = Mat((left, top, right, bottom), sizes, sides)
    return Calibration(panels, tuple(map(int, saved["absent"])), mat, optics)


def read_calibration(folder: Path) -> Calibration | None:
    path = folder / FILE_NAME
    with explained(path):
        try:
            saved = json.loads(path.read_bytes())
            if saved["format"] > _FORMAT:
                raise JournalError(f"{path}: written by a newer Liar's Table; upgrade to open it")
            return _parsed(saved)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except UNREADABLE as error:
            raise DamagedError(f"{path}: damaged") from error


def load_calibration(folder: Path) -> tuple[Calibration, bool]:
    """A table can play without one, so a damaged one is set aside. Says whether that happened."""
    try:
        return read_calibration(folder) or Calibration(), False
    except DamagedError as error:
        with explained(folder):
            _log.warning("%s; it is kept in %s", error, set_aside(folder, [FILE_NAME]))
        return Calibration(), True


def save_calibration(folder: Path, calibration: Calibration) -> None:
    """A power cut leaves the old one or the new, whole."""
    seats = [{"channel": n, "panel": panel} for n, panel in calibration.panels.items()]
    saved = {"format": _FORMAT, "seats": seats, "absent": calibration.absent}
    saved |= asdict(calibration.mat) | asdict(calibration.optics)
    partial = folder / f"{FILE_NAME}.partial"
    with explained(folder / FILE_NAME):
        with partial.open("w", encoding="utf-8") as file:
            file.write(json.dumps(saved, indent=2) + "\n")
            file.flush()
            os.fsync(file.fileno())
        partial.replace(folder / FILE_NAME)
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
