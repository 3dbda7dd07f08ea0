"""Game after game in one process, each through random presses and faults."""

import gc
import logging
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random

from firmware.panels.layout import draw
from tools.drivers.bar import Bar
from tools.soak.faults import WIRING, FaultInjector
from tools.soak.players import make_a_move, play_to_a_winner

_RANDOM_STEPS_A_GAME = 50


def resident_mb() -> float:
    """How much memory this process holds."""
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def _check_recovery(table: Bar, injector: FaultInjector) -> None:
    """Mend every device, and check that each panel comes to show its screen."""
    injector.mend_devices()
    table.now += 61  # A seat that held the bus is left alone for a minute,
    for _ in range(10):  # and a panel that was replugged unnoticed waits for its turn.
        table.now += 2
        table.settle()
        table.wired.panels.flush()
    for number, seat in table.seats.items():
        assert seat.pixels.tobytes() == draw(table.wired.screens[number]).tobytes()


def play_games(folder: Path, count: int, seed: int) -> Iterator[Counter[str]]:
    """Yields the faults so far after each game that reaches a winner."""
    rng = Random(seed)
    logging.disable(logging.ERROR)
    try:
        with closing(Bar(WIRING, folder)) as table:
            injector = FaultInjector(table, rng)
            for number in range(count):
                while not table.view.game or table.state.winner:
                    make_a_move(table, rng)
                for _ in range(_RANDOM_STEPS_A_GAME):
                    injector.step()
                injector.mend_buttons_and_disk()  # The screens and the camera stay as they are.
                play_to_a_winner(table, rng)
                saved = table.journal.current()
                assert saved
                assert saved.state == table.state
                if number % 5 == 4:
                    _check_recovery(table, injector)
                yield injector.faults
    finally:
        logging.disable(logging.NOTSET)
