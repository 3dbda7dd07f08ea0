"""The whole service's idle CPU and peak memory: `play`, its web pages, and its camera's process.

The pins and the bus are simulated. picamera2 is a stand-in that holds as much memory in buffers
as the real one, but neither libcamera's own memory nor its CPU is counted.
"""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from firmware.table import starting
from firmware.table.roster import Control, Player

from engine import load_game
from engine.moves import MakeCall, MakeClaim, Undo
from engine.state import Phase
from firmware.app import devices
from firmware.app.table import Table
from firmware.cli.main import main
from hardware.sim.bus import SimulatedBus
from hardware.sim.pins import SimulatedPins
from hardware.wiring import Wiring

_REVEALS, _SETTLING_SECONDS, _IDLE_SECONDS = 6, 25, 60


def _family(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return [pid, *(child for task in tasks for child in (task / "children").read_text().split())]


def _cpu_seconds(pid):
    ticks = [Path(f"/proc/{p}/stat").read_text().split()[13:15] for p in _family(pid)]
    return np.array(ticks, int).sum() / os.sysconf("SC_CLK_TCK")


def _peak_mb(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def _reveal_again_and_again(table):
    evening = table.evening

    def start():
        for seat in range(1, 9):
            evening.roster.seat(seat, Player(Control.BUTTONS))
        starting.start(evening, 1, load_game("liars-poker"), 1)
        evening.proceed()
        evening.act(evening.referee.state.turn, MakeClaim("a king"))

    table.post(start)
    for _ in range(_REVEALS):
        table.post(lambda: evening.act(evening.referee.state.turn, MakeCall("challenge")))
        time.sleep(1)
        while evening.referee.state.phase is not Phase.RULED:
            time.sleep(0.1)
        faces = evening.referee.state.rulings[-1].faces
        table.post(lambda: evening.act(1, Undo()))
    print("read", *sorted(faces), flush=True)


def _serve(folder):
    devices.open_pins = lambda: SimulatedPins(Wiring()).factory
    devices.open_bus = lambda _: SimulatedBus(Wiring(), time.sleep)
    run = Table.run

    def run_with_players(table):
        threading.Thread(target=_reveal_again_and_again, args=(table,), daemon=True).start()
        run(table)

    Table.run = run_with_players
    main(["play", "--port", "0", "--data", folder])


def report():
    from tools.accuracy.pictures import full_reveal
    from tools.drivers.fakes import picamera2

    picture, faces = full_reveal("cards", 0, harshness=0.3, players=8, clutter=4)
    with TemporaryDirectory() as folder:
        np.save(f"{folder}/scene.npy", picture)
        fakes = {"PYTHONPATH": str(Path(picamera2.__file__).parent), "FAKE_CAMERA": f"{folder}/f"}
        command = [sys.executable, "-m", __spec__.name, folder]
        with subprocess.Popen(command, env=os.environ | fakes, stdout=-1, text=True) as table:
            try:
                read = next(line for line in table.stdout if line.startswith("read")).split()[1:]
                assert read == sorted(faces), "the cards were misread"
                time.sleep(_SETTLING_SECONDS)
                before = _cpu_seconds(table.pid)
                time.sleep(_IDLE_SECONDS)
                share = (_cpu_seconds(table.pid) - before) / _IDLE_SECONDS
                peaks = [_peak_mb(pid) for pid in _family(table.pid)]
            finally:
                table.terminate()
    yield f"an idle table of eight seats: {share:.1%} of a core"
    yield f"peak memory: {sum(peaks):.0f} MB, of which the camera's process has {peaks[1]:.0f}"


if __name__ == "__main__":
    _serve(sys.argv[1])
