"""Makes a sound journal from whatever can still be read in a damaged one."""

import contextlib
import json
import shutil
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from engine.events import from_record
from engine.folding import replay
from firmware.store.disk import set_aside
from firmware.store.journal import FILE_NAME, UNREADABLE, Journal, Row, can_resume, is_emptied

_WORKSHOP = "salvaged"
_SHORTEST_GAME_BYTES = 64


def _sound_rows(damaged: sqlite3.Connection, game: int) -> list[Row]:
    """A game's events, up to the first that is missing or makes no sense."""
    rows: list[Row] = []
    query = "SELECT revision, at, name, fields FROM events WHERE game = ? ORDER BY revision"
    with contextlib.suppress(sqlite3.Error, *UNREADABLE):
        for revision, at, name, fields in damaged.execute(query, (game,)):
            if revision != len(rows) + 1:
                break
            rows.append((at, name, fields))
    while rows:
        with contextlib.suppress(*UNREADABLE):
            if can_resume(replay(from_record(name, json.loads(text)) for _, name, text in rows)):
                break
        rows.pop()
    return rows


def _sound_games(damaged: sqlite3.Connection, size: int) -> Iterator[list[Row]]:
    last = size // _SHORTEST_GAME_BYTES
    with contextlib.suppress(sqlite3.Error, *UNREADABLE):
        last = min(last, damaged.execute("SELECT max(game) FROM events").fetchone()[0])
    # Each is looked up alone, so that one bad page costs only the games on it.
    numbers: dict[int, int] = {}
    for game in range(1, last + 1):
        if rows := _sound_rows(damaged, game):
            numbers[game] = len(numbers) + 1  # Lost games leave no gaps, so later ones move down.
            at, name, fields = rows[0]
            if follows := (start := json.loads(fields)).get("follows"):
                rows[0] = at, name, json.dumps(start | {"follows": numbers.get(follows)})
            yield rows


def _copy_what_is_sound(path: Path, fresh: Journal) -> None:
    size = sum(part.stat().st_size for part in path.parent.glob(f"{FILE_NAME}*"))
    with contextlib.closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as damaged:
        with contextlib.suppress(sqlite3.Error, *UNREADABLE):
            damaged.execute("PRAGMA writable_schema = ON")  # It then tolerates a file cut short.
        fresh.restore(_sound_games(damaged, size))
        with contextlib.suppress(sqlite3.Error, *UNREADABLE):
            for key, value in damaged.execute("SELECT key, value FROM notes"):
                with contextlib.suppress(*UNREADABLE):
                    fresh.keep_note(key, dict(json.loads(value)))


def salvage(folder: Path) -> Path:
    """Replace the folder's journal, and give the place where the damaged one now lies."""
    shutil.rmtree(folder / _WORKSHOP, ignore_errors=True)
    with contextlib.closing(Journal(folder / _WORKSHOP)) as fresh:
        if not is_emptied(folder):
            _copy_what_is_sound((folder / FILE_NAME).absolute(), fresh)
    aside = set_aside(folder, (FILE_NAME + part for part in ("-wal", "-shm", "")))
    finish_salvage(folder)
    return aside


def finish_salvage(folder: Path) -> None:
    """The last step, which a power cut may have left undone."""
    if (folder / _WORKSHOP / FILE_NAME).exists() and not (folder / FILE_NAME).exists():
        (folder / _WORKSHOP / FILE_NAME).rename(folder / FILE_NAME)
        shutil.rmtree(folder / _WORKSHOP)
