"""From a debounced edge to the last byte on a 100 kHz bus, with eight seats, in real time."""

import sys
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
from firmware.table import starting
from firmware.table.loop import SWITCH_SECONDS, Devices, Table
from firmware.table.reveal import COUNTDOWN_SECONDS
from firmware.table.roster import Control, Player

from engine import load_game
from engine.moves import Undo, Void
from engine.state import Phase
from firmware.panels.layout import draw
from firmware.store.folder import DataFolder
from hardware.buttons import Key
from hardware.sim.bus import SimulatedBus
from hardware.sim.camera import SimulatedCamera
from hardware.sim.pins import SimulatedPins
from hardware.wiring import Wiring, standard_seats
from tools.accuracy.pictures import full_reveal
from vision import Reader

_DEALS, _CLAIMS_A_DEAL, _REVEALS = 8, 8, 20
_FRAME_SECONDS = 1 / 14


class Module3(SimulatedCamera):
    """A capture waits for a frame that began after it was asked for, at 14 a second."""

    moving = False

    def still(self):
        time.sleep(_FRAME_SECONDS - time.monotonic() % _FRAME_SECONDS)
        moving = self.moving
        time.sleep(_FRAME_SECONDS)
        picture = super().still()
        return np.flip(picture, self.captures % 2) if moving else picture


class Timed:
    """A running table whose bus takes as long as a real one. It notes each panel's last change."""

    def __init__(self, opened, driver):
        wiring = Wiring({n: replace(s, panel=driver) for n, s in standard_seats().items()})
        self.bus, self.pins = SimulatedBus(wiring, time.sleep), SimulatedPins(wiring)
        self.camera, self.changed_at, self._ready = Module3(), {}, threading.Event()
        for seat in wiring.seats:
            self._watch(seat, self.bus.panels[seat - 1])
        folder = Path(opened.enter_context(TemporaryDirectory()))
        self._stopped = False
        (thread := threading.Thread(target=self._run, args=(wiring, folder))).start()
        opened.callback(thread.join)
        opened.callback(setattr, self, "_stopped", True)
        self._ready.wait()

    def _watch(self, seat, panel):
        write = panel.write

        def noting(data):
            before = panel._memory.tobytes()
            write(data)
            if panel._memory.tobytes() != before:
                self.changed_at[seat] = time.perf_counter()

        panel.write = noting

    def _run(self, wiring, folder):
        devices = Devices(self.pins.factory, self.bus, self.camera)
        store = DataFolder(folder, 50)
        with closing(store), closing(Table(wiring, devices, store, Random(0))) as table:
            self.table, self.evening = table, table.evening
            for seat in wiring.seats:
                self.evening.roster.seat(seat, Player(Control.BUTTONS))
            starting.start(self.evening, 1, load_game("liars-poker"), 1)
            self._ready.set()
            while not self._stopped:
                table.step(0.05)

    @property
    def state(self):
        return self.evening.referee.state

    def do(self, errand=lambda: None):
        """Then wait until the panels have caught up."""
        for job in (errand, lambda: None):  # By the second, the first has been drawn.
            done = threading.Event()
            self.table.loop.post(lambda job=job, done=done: (job(), done.set()))
            done.wait()
            time.sleep(0.03)
        while not self.table.wired.panels.idle:
            time.sleep(0.02)

    def press(self, seat, key):
        """Milliseconds from the release, which is what acts, until each panel last changed."""
        self.pins.set_button(seat, key, down=True)
        time.sleep(0.03)
        self.changed_at, began = {}, time.perf_counter()
        self.pins.set_button(seat, key, down=False)
        self.do()
        stations = self.table.stations
        for number in self.changed_at:
            assert self.bus.seen_from(number).tobytes() == draw(stations.screens[number]).tobytes()
        return {number: (at - began) * 1000 for number, at in self.changed_at.items()}


@contextmanager
def _reading_all_the_while(picture):
    def read():
        while not over.is_set():
            reader.read(picture)

    reader, over = Reader("cards"), threading.Event()
    (thread := threading.Thread(target=read)).start()
    yield
    over.set()
    thread.join()


def _play(timed, rng, deals):
    steps, next_player, everyone = [], [], []
    for _ in range(deals):
        timed.do(timed.evening.proceed)
        for _ in range(_CLAIMS_A_DEAL):
            seat, before = timed.state.turn, timed.state
            if len(before.moves) and not timed.evening.referee.game.claims(before, seat)[50:]:
                break
            while timed.state is before:
                key = rng.choice((Key.RIGHT, Key.OK, Key.OK))
                item = timed.table.stations.consoles[seat].menu.current
                took = timed.press(seat, Key.RIGHT if item.urgent else key)
                steps += [took[seat]] if timed.state is before and took else []
            next_player.append(took[timed.state.turn])
            everyone.append(max(took.values()))
        timed.do(lambda: timed.evening.act(1, Void()))
        timed.do(lambda: timed.evening.tell(range(9), ""))
    return steps, next_player, everyone


def _still_to_verdict(timed, picture, rng):
    """The 24 cards keep moving until a random moment after the countdown."""
    seat = timed.state.turn
    timed.table.stations.consoles[seat].menu.cursor = 0
    timed.camera.scene, timed.camera.moving = picture, True
    timed.press(seat, Key.OK)
    time.sleep(COUNTDOWN_SECONDS + rng.uniform(0.5, 1))
    timed.changed_at, began = {}, time.perf_counter()
    timed.camera.moving = False
    while timed.state.phase is not Phase.RULED:
        time.sleep(0.02)
    timed.do()
    took = (min(timed.changed_at.values()) - began) * 1000
    faces = timed.state.rulings[-1].faces
    timed.do(lambda: timed.evening.act(1, Undo()))
    timed.do(lambda: timed.evening.tell(range(9), ""))
    return took, faces


def _line(what, times):
    median, most = np.percentile(times, (50, 95))
    return f"{what}: median {median:.0f}, 95th percentile {most:.0f} ms, of {len(times)}"


def report():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_SECONDS)
    picture, faces = full_reveal("cards", 0, harshness=0.3, players=8, clutter=4)
    rng = Random(0)
    for driver in ("sh1106", "ssd1306"):
        with ExitStack() as opened:
            timed = Timed(opened, driver)
            steps, next_player, everyone = _play(timed, rng, _DEALS)
            yield _line(f"{driver}, a menu step", steps)
            yield _line(f"{driver}, a claim on the next player's screen", next_player)
            yield _line(f"{driver}, a claim on all eight", everyone)
            with _reading_all_the_while(picture):
                steps, *_ = _play(timed, rng, _DEALS // 2)
            yield _line(f"{driver}, a menu step while a picture is read", steps)
    with ExitStack() as opened:
        timed = Timed(opened, "ssd1306")
        timed.do(timed.evening.proceed)
        while not timed.state.standing:
            timed.press(timed.state.turn, Key.OK)
        reveals = [_still_to_verdict(timed, picture, rng) for _ in range(_REVEALS)]
        assert all(sorted(read) == sorted(faces) for _, read in reveals), "the cards were misread"
        yield _line("a still table to the verdict on the first screen", [ms for ms, _ in reveals])
    sys.setswitchinterval(usual)
