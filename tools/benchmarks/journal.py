"""Times the journal as its past grows: opening, a commit, a salvage and a migration."""

import logging
import shutil
import sqlite3
import statistics
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware.store.folder import DataFolder
from firmware.store.journal import Entry, Journal
from firmware.store.journal_file import FILE_NAME
from tools.drivers.journals import finished_game, tamper, write_games

_GAME_COUNTS = (100, 1_000, 10_000)
_BACK_TO_FORMAT_3 = """
ALTER TABLE events DROP COLUMN checksum;
ALTER TABLE notes DROP COLUMN checksum;
DROP TABLE games;
DROP TABLE contents;
PRAGMA user_version = 3;
"""


def _seconds_to_open(folder: Path) -> float:
    """In processor time, which other programs disturb less."""
    start = time.process_time()
    DataFolder(folder, 1).close()
    return time.process_time() - start


def _median_commit_ms(folder: Path) -> float:
    times = []
    with closing(Journal(folder)) as journal:
        number = journal.last_number() + 1
        for revision, event in enumerate(finished_game(), 1):
            start = time.perf_counter()
            journal.commit([Entry(number, revision, event)], {})
            times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


def _time_journal(scratch: Path, games: int) -> Iterator[str]:
    folder = scratch / "data"
    for _ in range(games // 100):
        write_games(folder, 100)
    old = shutil.copytree(folder, scratch / "old")
    with closing(sqlite3.connect(old / FILE_NAME)) as database:
        database.executescript(_BACK_TO_FORMAT_3)
    yield f"a journal of {games:,} games"
    yield f"  open     {_seconds_to_open(folder):6.2f} s"
    yield f"  commit   {_median_commit_ms(folder):6.2f} ms"
    tamper(folder, "DELETE FROM events WHERE game = 1")
    yield f"  salvage  {_seconds_to_open(folder):6.2f} s"
    yield f"  migrate  {_seconds_to_open(old):6.2f} s"


def report() -> Iterator[str]:
    """The lines of the report."""
    logging.disable(logging.WARNING)
    try:
        for games in _GAME_COUNTS:
            with TemporaryDirectory() as scratch:
                yield from _time_journal(Path(scratch), games)
    finally:
        logging.disable(logging.NOTSET)
