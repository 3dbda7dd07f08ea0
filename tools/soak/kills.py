"""Kills a table at random moments, and checks that what it had shown is in its journal.

python -m tools.soak.kills FOLDER SEED is the table that is killed.
"""

import hashlib
import json
import logging
import shutil
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from engine.events import from_record
from engine.folding import replay
from firmware.store.folder import DataFolder
from tools.drivers.bar import Bar
from tools.paths import ROOT
from tools.soak.havoc import WIRING, Havoc
from tools.soak.regulars import move_on


def _digest(state):
    return hashlib.sha256(repr(replace(state, previous=None)).encode()).hexdigest()


def _play_until_killed(folder, rng):
    logging.disable(logging.ERROR)
    print("starting", flush=True)
    table, shown = Bar(WIRING, folder), set()

    def announce():  # Followers see each state before any panel or page does.
        game = table.view.game
        if game and (game.number, game.state.revision) not in shown:
            shown.add((game.number, game.state.revision))
            print(game.number, game.state.revision, _digest(game.state), flush=True)

    table.firmware.followers.append(announce)
    havoc = Havoc(table, rng)
    table.camera.scene = None
    while True:
        move_on(table, rng)
        if rng.random() < 0.1:
            havoc.two_presses()


def _states(journal, game):
    events = journal._database.execute("SELECT name, fields FROM events WHERE game = ?", (game,))
    records = [from_record(name, json.loads(fields)) for name, fields in events]
    return [replay(records[:count]) for count in range(1, len(records) + 1)]


def _copy(folder, spare):
    for path in folder.glob("journal.*"):
        shutil.copy(path, spare)
    return Path(spare)


def kill_tables(folder, count, seed):
    """Yields how many shown events were found again, after each kill."""
    rng = Random(seed)
    for _ in range(count):
        command = [sys.executable, "-m", __spec__.name, folder, str(rng.getrandbits(32))]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as table:
            table.stdout.readline()
            time.sleep(rng.uniform(0, 0.7))
            table.kill()
            shown = [line.split() for line in table.stdout if line.endswith("\n")]
        assert table.returncode == -9, "the table had crashed"
        # A copy is checked, so that the next table meets the files just as the kill left them.
        with TemporaryDirectory() as spare, closing(DataFolder(_copy(folder, spare), 1)) as store:
            assert not store.damage
            games = {game: _states(store.journal, int(game)) for game in {s[0] for s in shown}}
        for game, revision, digest in shown:
            assert _digest(games[game][int(revision) - 1]) == digest, "a shown event was lost"
        yield len(shown)


if __name__ == "__main__":
    _play_until_killed(Path(sys.argv[1]), Random(sys.argv[2]))
