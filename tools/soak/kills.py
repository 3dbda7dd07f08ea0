"""Kills a table at random moments, and checks that what it had shown is in its journal.

python -m tools.soak.kills FOLDER SEED is the table that is killed.
"""

import hashlib
import json
import logging
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from engine.events import from_record
from engine.folding import replay
from engine.state import State
from firmware.store.folder import DataFolder
from firmware.store.journal import Journal
from tools.drivers.bar import Bar
from tools.paths import ROOT
from tools.soak.faults import WIRING, FaultInjector
from tools.soak.players import make_a_move


def _digest(state: State) -> str:
    return hashlib.sha256(repr(replace(state, previous=None)).encode()).hexdigest()


def _play_until_killed(folder: Path, rng: Random) -> None:
    """Play for ever, and print each state that the table shows."""
    logging.disable(logging.ERROR)
    print("starting", flush=True)
    table = Bar(WIRING, folder)
    shown: set[tuple[int, int]] = set()

    def announce() -> None:  # Followers see each state before any panel or page does.
        game = table.view.game
        if game and (game.number, game.state.revision) not in shown:
            shown.add((game.number, game.state.revision))
            print(game.number, game.state.revision, _digest(game.state), flush=True)

    table.firmware.followers.append(announce)
    injector = FaultInjector(table, rng)
    table.camera.scene = None
    while True:
        make_a_move(table, rng)
        if rng.random() < 0.1:
            injector.two_presses()


def _states(journal: Journal, game: int) -> list[State]:
    """A saved game's state after each of its events."""
    events = journal.stored_game(game).events
    records = [from_record(name, json.loads(fields)) for *_, name, fields in events]
    return [replay(records[:count]) for count in range(1, len(records) + 1)]


def _copy(folder: Path, spare: str) -> Path:
    for path in folder.glob("journal.*"):
        shutil.copy(path, spare)
    return Path(spare)


def kill_tables(folder: Path, count: int, seed: int) -> Iterator[int]:
    """Yields how many shown events were found again, after each kill."""
    rng = Random(seed)
    for _ in range(count):
        command = [sys.executable, "-m", __name__, str(folder), str(rng.getrandbits(32))]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as table:
            assert table.stdout
            table.stdout.readline()
            time.sleep(rng.uniform(0, 0.7))
            table.kill()
            shown = [line.split() for line in table.stdout if line.endswith("\n")]
        assert table.returncode == -signal.SIGKILL, "the table had crashed"
        # A copy is checked, so that the next table meets the files just as the kill left them.
        with TemporaryDirectory() as spare, closing(DataFolder(_copy(folder, spare), 1)) as store:
            assert not store.damage
            numbers = {game for game, _, _ in shown}
            games = {game: _states(store.journal, int(game)) for game in numbers}
        for game, revision, digest in shown:
            assert _digest(games[game][int(revision) - 1]) == digest, "a shown event was lost"
        yield len(shown)


if __name__ == "__main__":
    _play_until_killed(Path(sys.argv[1]), Random(sys.argv[2]))
