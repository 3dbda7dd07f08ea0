"""A SQLite record of every event of every game, and the table's few notes."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import groupby
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.events import Event, from_record, to_record
from engine.folding import replay
from engine.games import load_game
from engine.state import Phase, State

FILE_NAME = "journal.sqlite3"
_FORMAT = 3
# Run on an earlier format, this adds what that lacks and touches nothing else.
_SCHEMA = f"""
BEGIN;
CREATE TABLE IF NOT EXISTS events (
    game INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    at TEXT NOT NULL,
    name TEXT NOT NULL,
    fields TEXT NOT NULL,
    PRIMARY KEY (game, revision)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = {_FORMAT};
COMMIT;
"""
_SELECT = "SELECT game, at, name, fields FROM events {} ORDER BY game, revision"
_GAMES_INSPECTED, _LOGGED_PAGES = 100, 12
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# No release is older than this, and no clock that is merely corrected steps back further.
_EARLIEST, _CLOCK_SLACK = datetime(2026, 1, 1, tzinfo=UTC), timedelta(minutes=10)

# What reading nonsense raises.
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, AssertionError, RecursionError)
# An event's time, name and fields.
Row = tuple[str, str, str]


class JournalError(Exception):
    """The journal cannot be read or written. The message names the file and the cause."""


class DamagedError(JournalError):
    """Trying again will not help."""


@dataclass(frozen=True)
class Entry:
    """An event, with the number of its game and its place in that game, counted from 1."""

    game: int
    revision: int
    event: Event


@dataclass(frozen=True)
class SavedGame:
    """`number` gives the order. `started` is by the wall clock, which is wrong on a Pi offline."""

    number: int
    started: str
    state: State


def has_journal(folder: Path) -> bool:
    try:
        (folder / FILE_NAME).stat()
    except FileNotFoundError:
        return False
    except OSError as error:
        raise _unusable(folder, error) from error
    return True


def is_emptied(folder: Path) -> bool:
    """SQLite would start afresh here, and delete the log that may hold all that is left."""
    main, log = (folder / f"{FILE_NAME}{part}" for part in ("", "-wal"))
    return log.exists() and log.stat().st_size > 0 and not (main.exists() and main.stat().st_size)


def can_resume(state: State) -> bool:
    """Replay consults no rule, so it passes a game or a claim that no table could show."""
    if state.phase is Phase.CLOSED:
        return True
    try:
        game = load_game(state.start.game, state.start.rules)
        for step in (state, *state.steps_back()):
            if step.standing:
                game.parse(step.standing.claim)
    except InputError:
        return False
    return True


def _unusable(path: Path | str, error: OSError) -> JournalError:
    is_file = isinstance(error, FileExistsError | NotADirectoryError)
    return JournalError(f"{path}: {'not a folder' if is_file else str(error.strerror).lower()}")


@contextmanager
def explained(path: Path | str, *, opening: bool = False) -> Iterator[None]:
    """While `opening`, a schema that does not fit our plainest queries is damage too."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise DamagedError(f"{path}: damaged") from error
    except OSError as error:
        raise _unusable(error.filename or path, error) from error
    except sqlite3.Error as error:
        # Text that is not UTF-8 is Python's own complaint, and has no code.
        code = getattr(error, "sqlite_errorcode", None)
        damage = (*_DAMAGE, sqlite3.SQLITE_ERROR) if opening else _DAMAGE
        damaged = code & 0xFF in damage if code else isinstance(error, sqlite3.OperationalError)
        raise (DamagedError if damaged else JournalError)(f"{path}: {error}") from error


class Journal:
    """`make_room` is called when a write fails, which is then tried once more."""

    def __init__(self, folder: Path | None) -> None:
        """Open or create the journal in a folder. With None, nothing outlives the program."""
        self._path = folder / FILE_NAME if folder else ":memory:"
        self.make_room: Callable[[], object] = lambda: None
        with explained(self._path, opening=True):
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
                if is_emptied(folder):
                    raise DamagedError(f"{self._path}: empty, though its log is not")
            self._database = sqlite3.connect(self._path, isolation_level=None)
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    def _prepare(self) -> None:
        (found,) = self._database.execute("PRAGMA user_version").fetchone()
        if found > _FORMAT:
            raise JournalError(f"{self._path}: written by a newer Liar's Table; upgrade to open it")
        # NORMAL could lose a commit in a power cut, after the screens had shown it.
        self._database.execute("PRAGMA synchronous = FULL")
        # SQLite takes a damaged log for one cut short, and drops the rest of it without a word.
        self._database.execute(f"PRAGMA wal_autocheckpoint = {_LOGGED_PAGES}")
        if found < _FORMAT:
            self._database.execute("PRAGMA journal_mode = WAL")
            self._database.executescript(_SCHEMA)

    def _write(self, statement: str, *values: object) -> list[Any]:
        with explained(self._path):
            try:
                return self._database.execute(statement, values).fetchall()
            except sqlite3.OperationalError:
                self.make_room()
                return self._database.execute(statement, values).fetchall()

    def append(self, game: int | None, revision: int, event: Event) -> int:
        """Commit one event, to a new game if `game` is None, and give the game's number."""
        name, fields = to_record(event)
        now = datetime.now(UTC).isoformat(timespec="seconds")
        ((number,),) = self._write(
            "INSERT INTO events VALUES "
            "(coalesce(?, (SELECT max(game) + 1 FROM events), 1), ?, ?, ?, ?) RETURNING game",
            *(game, revision, now, name, json.dumps(fields)),
        )
        return int(number)

    def commit(self, entries: Sequence[Entry], notes: Mapping[str, Mapping[str, Any]]) -> None:
        """Store these events and notes together: all of them, or none and a JournalError."""
        with explained(self._path):
            try:
                self._commit(entries, notes)
            except sqlite3.OperationalError:
                self.make_room()
                self._commit(entries, notes)

    def _commit(self, entries: Sequence[Entry], notes: Mapping[str, Mapping[str, Any]]) -> None:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        with self._database:
            self._database.execute("BEGIN")
            for entry in entries:
                name, fields = to_record(entry.event)
                row = (entry.game, entry.revision, now, name, json.dumps(fields))
                self._database.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?)", row)
            for key, value in notes.items():
                self._database.execute("REPLACE INTO notes VALUES (?, ?)", (key, json.dumps(value)))

    def restore(self, games: Iterable[list[Row]]) -> None:
        """Fill an empty journal, in one commit."""
        rows = (
            (number, revision, *row)
            for number, game in enumerate(games, 1)
            for revision, row in enumerate(game, 1)
        )
        with explained(self._path), self._database:
            self._database.execute("BEGIN")
            self._database.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?)", rows)

    def inspect(self) -> None:
        """Raise DamagedError unless every page, every note and the newest games can be read."""
        with explained(self._path, opening=True):
            self._database.execute("SELECT game, revision, at, name, fields FROM events LIMIT 0")
            (found,) = self._database.execute("PRAGMA quick_check(1)").fetchone()
            if found != "ok":
                raise DamagedError(f"{self._path}: some of its pages are damaged")
            for key, _ in self._database.execute("SELECT key, value FROM notes").fetchall():
                self.note(key)
        self.between(self.last_number() - _GAMES_INSPECTED + 1, self.last_number())
        if (current := self.current()) and not can_resume(current.state):
            raise DamagedError(f"{self._path}: game {current.number} is damaged")

    def clock_is_behind(self) -> bool:
        """A Pi with no network wakes at the wrong time. No game depends on it; history does."""
        newest, query = _EARLIEST, "SELECT at FROM events ORDER BY game DESC, revision DESC LIMIT 1"
        with suppress(sqlite3.Error, *UNREADABLE):
            newest = max(
                newest, datetime.fromisoformat(self._database.execute(query).fetchone()[0])
            )
        return datetime.now(UTC) < newest - _CLOCK_SLACK

    def games(self) -> Iterator[SavedGame]:
        """Every game, oldest first."""
        return self._replayed("")

    def latest(self) -> SavedGame | None:
        return next(self._replayed("WHERE game = (SELECT max(game) FROM events)"), None)

    def current(self) -> SavedGame | None:
        """The latest, or if that is a rematch that was withdrawn, the game that it followed."""
        saved = self.latest()
        while saved and saved.state.withdrawn:
            earlier = min(saved.state.start.follows or 0, saved.number - 1)
            saved = next(iter(self.between(earlier, earlier)), None)
        return saved

    def last_revision(self, game: int) -> int:
        with explained(self._path):
            query = "SELECT max(revision) FROM events WHERE game = ?"
            return self._database.execute(query, (game,)).fetchone()[0] or 0

    def between(self, first: int, last: int) -> list[SavedGame]:
        """The games with these numbers and those in between. They count from 1, without gaps."""
        return list(self._replayed("WHERE game BETWEEN ? AND ?", first, last))

    def last_number(self) -> int:
        with explained(self._path):
            return self._database.execute("SELECT max(game) FROM events").fetchone()[0] or 0

    def note(self, key: str) -> dict[str, Any]:
        with explained(self._path):
            row = self._database.execute("SELECT value FROM notes WHERE key = ?", (key,)).fetchone()
        try:
            return dict(json.loads(row[0])) if row else {}
        except UNREADABLE as error:
            raise DamagedError(f"{self._path}: a note is damaged") from error

    def keep_note(self, key: str, value: Mapping[str, Any]) -> None:
        self._write("REPLACE INTO notes VALUES (?, ?)", key, json.dumps(value))

    def _replayed(self, where: str, *values: int) -> Iterator[SavedGame]:
        with explained(self._path):
            found = self._database.execute(_SELECT.format(where), values)
            for number, group in groupby(found, key=lambda row: row[0]):
                rows = list(group)
                try:
                    state = replay(from_record(name, json.loads(text)) for *_, name, text in rows)
                except UNREADABLE as error:
                    raise DamagedError(f"{self._path}: game {number} is damaged") from error
                yield SavedGame(number, rows[0][1], state)

    def close(self) -> None:
        self._database.close()
