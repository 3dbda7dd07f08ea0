"""Game after game in one process, each through random presses and faults."""

import gc
import logging
import os
from contextlib import closing
from pathlib import Path
from random import Random

from firmware.panels.layout import draw
from tools.drivers.bar import Bar
from tools.soak.havoc import WIRING, Havoc
from tools.soak.regulars import move_on, play_to_a_winner

_STRIKES = 50


def resident_mb():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def _check_recovery(table, havoc):
    havoc.mend_devices()
    table.now += 61  # A seat that held the bus is left alone for a minute,
    for _ in range(10):  # and a panel that was replugged unnoticed waits for its turn.
        table.now += 2
        table.settle()
        table.wired.panels.flush()
    for number, seat in table.seats.items():
        assert seat.pixels.tobytes() == draw(table.wired.screens[number]).tobytes()


def play_games(folder, count, seed):
    """Yields the faults so far after each game that reaches a winner."""
    rng = Random(seed)
    logging.disable(logging.ERROR)
    try:
        with closing(Bar(WIRING, folder)) as table:
            havoc = Havoc(table, rng)
            for number in range(count):
                while not table.view.game or table.state.winner:
                    move_on(table, rng)
                for _ in range(_STRIKES):
                    havoc.strike()
                havoc.mend_buttons_and_disk()  # The screens and the camera stay as they are.
                play_to_a_winner(table, rng)
                assert table.journal.current().state == table.state
                if number % 5 == 4:
                    _check_recovery(table, havoc)
                yield havoc.faults
    finally:
        logging.disable(logging.NOTSET)
