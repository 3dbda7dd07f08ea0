"""liars-table doctor: check the table, and name the cure for each fault."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from itertools import chain
from pathlib import Path

from firmware.app.devices import usual_wiring
from firmware.cli.output import one_line
from firmware.doctor.checks import findings
from firmware.doctor.devices import check_seats
from firmware.doctor.finding import Finding
from firmware.store.calibration import Calibration, read_calibration
from firmware.store.disk import data_folder
from firmware.store.errors import JournalError
from firmware.store.folder import InUseError, claimed_if_there
from hardware.camera.choice import Source
from hardware.camera.process import CameraProcess
from hardware.config import load_wiring
from hardware.wiring import CameraWiring, Wiring

_NO_SEATS = Finding("Seats", "not checked: this is not a Raspberry Pi, and none is configured")
_NO_CAMERA = Finding("Camera", "not checked: name a webcam or a stream with --camera")


def _findings(wiring: Wiring, camera: CameraWiring | None, folder: Path) -> Iterator[Finding]:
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
        still = None
        if camera:
            still = opened.enter_context(closing(CameraProcess(camera))).still
        yield from findings(wiring, folder, check_seats(wiring), still)


def run(options: Namespace) -> int:
    wiring = load_wiring(options.config) if options.config else usual_wiring()
    expects_hardware = bool(options.config or wiring.seats)
    folder = data_folder(options.data)
    faults = 0
    with suppress(JournalError):  # The calibration has a check of its own.
        wiring = (read_calibration(folder) or Calibration()).applied(wiring)
    camera = options.camera.applied(wiring.camera)
    skipped = []
    if not expects_hardware:
        skipped.append(_NO_SEATS)
        if options.camera.source is Source.AUTO:
            skipped.append(_NO_CAMERA)
            camera = None
    for finding in chain(skipped, _findings(wiring, camera, folder)):
        if finding.cure:
            faults += 1
        mark = "FAULT" if finding.cure else "ok"
        print(f"{mark:5}  {finding.part:8}  {one_line(str(finding))}", flush=True)
    print(f"Faults found: {faults}." if faults else "All is well.")
    return int(faults > 0)
