"""liars-table doctor: check the table, and name the cure for each fault."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from firmware.cli.output import one_line
from firmware.doctor.checks import findings
from firmware.doctor.devices import check_seats
from firmware.doctor.finding import Finding
from firmware.store.calibration import Calibration, read_calibration
from firmware.store.disk import data_folder
from firmware.store.folder import InUseError, claimed_if_there
from firmware.store.journal import JournalError
from hardware.camera.process import CameraProcess
from hardware.config import load_wiring
from hardware.wiring import Wiring


def _findings(wiring: Wiring, folder: Path) -> Iterator[Finding]:
    with ExitStack() as opened:
        try:
            opened.enter_context(claimed_if_there(folder))
        except InUseError:
            cure = "stop it first, or choose Service on its buttons"
            running = Finding("Devices", "not checked: a running table has them", cure)
            yield from findings(wiring, folder, [running], None)
            return
        except JournalError:
            pass  # The disk has a check of its own.
        camera = opened.enter_context(closing(CameraProcess(wiring.camera)))
        yield from findings(wiring, folder, check_seats(wiring), camera.still)


def run(options: Namespace) -> int:
    wiring = load_wiring(options.config) if options.config else Wiring()
    folder = data_folder(options.data)
    faults = 0
    with suppress(JournalError):  # The calibration has a check of its own.
        wiring = (read_calibration(folder) or Calibration()).applied(wiring)
    for finding in _findings(wiring, folder):
        if finding.cure:
            faults += 1
        mark = "FAULT" if finding.cure else "ok"
        print(f"{mark:5}  {finding.part:8}  {one_line(str(finding))}", flush=True)
    print(f"Faults found: {faults}." if faults else "All is well.")
    return int(faults > 0)
