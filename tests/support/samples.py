"""The sample journals, one of each format that a release has written."""

import sqlite3
from contextlib import closing
from pathlib import Path

from firmware.store.journal_file import FILE_NAME

SAMPLES = Path(__file__).parents[1] / "firmware"


def restore_sample(folder, version):
    """Put the sample journal of a format in a folder, and return its events' rows."""
    folder.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.executescript((SAMPLES / f"journal-format-{version}.sql").read_text())
        return database.execute("SELECT game, revision, at, name, fields FROM events").fetchall()
