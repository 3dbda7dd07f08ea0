"""Flips single bits in a saved journal, and counts what the table makes of each.

    python -m tools.bit_flips [--flips N | --first BYTES] [--seed S] [--data DIR] [--log]

Each flip is made in a fresh copy, which then goes through `history`, `doctor`'s check, start-up
and a write. Any outcome but the first three of `Outcome` is a fault, and gives exit status 1.
"""

import argparse
import io
import json
import logging
import shutil
import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import closing, redirect_stdout
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from firmware.cli import history as history_command
from firmware.cli.main import main as command
from firmware.doctor import data as doctor
from firmware.store.damage import Damage
from firmware.store.disk import RESERVE
from firmware.store.errors import DamagedError
from firmware.store.folder import DataFolder
from firmware.store.journal import Journal
from firmware.store.journal_file import FILE_NAME, LOG_NAME
from firmware.store.schema import Row


class Outcome(Enum):
    """What came of one flip."""

    HARMLESS = "the same games and notes, with nothing reported"
    MENDED = "reported, and every game and note restored"
    NAMED = "reported, with the hurt games or notes named and the rest kept"
    SILENT = "FAULT: something changed that was not named"
    DISAGREED = "FAULT: history, doctor and start-up disagreed"
    CRASHED = "FAULT: an exception, or a table that cannot start or save"


ACCEPTABLE = (Outcome.HARMLESS, Outcome.MENDED, Outcome.NAMED)


@dataclass(frozen=True)
class _Stored:
    games: dict[int, list[Row]]
    notes: dict[str, dict[str, Any]]

    @classmethod
    def read(cls, journal: Journal) -> "_Stored":
        numbers = range(1, journal.last_number() + 1)
        games = {number: list(journal.stored_game(number).events) for number in numbers}
        return cls(games, {key: journal.note(key) for key in journal.note_keys()})


def _history(folder: Path) -> tuple[dict[int, str], bool]:
    """Return the lines that `history --json` prints, by game, and whether it reported damage."""
    printed = io.StringIO()
    reported = False
    try:
        with redirect_stdout(printed):
            history_command.run(argparse.Namespace(data=folder, json=True))
    except DamagedError:
        reported = True
    return {json.loads(line)["number"]: line for line in printed.getvalue().splitlines()}, reported


def _is_accounted_for(before: _Stored, after: _Stored, damage: Damage) -> bool:
    """Return whether `damage` names all that is missing, and nothing else has changed."""
    if after.games.keys() != before.games.keys():
        return False
    for number, events in before.games.items():
        kept = after.games[number]
        is_named = number in (*damage.lost_games, *damage.cut_games)
        if kept != (events[: len(kept)] if is_named else events):
            return False
    notes = {key: note for key, note in before.notes.items() if key not in damage.lost_notes}
    return after.notes == notes


class Trial:
    """A sound data folder's journal, and what it holds, to try flips on."""

    def __init__(self, folder: Path) -> None:
        paths = [folder / FILE_NAME, folder / LOG_NAME]
        self.files = {path.name: path.read_bytes() for path in paths if path.exists()}
        with TemporaryDirectory() as name:
            copy = self._copied(Path(name))
            self._history, _ = _history(copy)
            with closing(DataFolder(copy, 1)) as opened:
                self._stored = _Stored.read(opened.journal)

    def flip(self, bit: int, name: str = FILE_NAME) -> Outcome:
        """Flip one bit in a copy of the journal or of its log, and return what came of it."""
        with TemporaryDirectory() as scratch:
            copy = self._copied(Path(scratch))
            flipped = bytearray(self.files[name])
            flipped[bit // 8] ^= 1 << bit % 8
            (copy / name).write_bytes(flipped)
            try:
                return self._classify(copy)
            except Exception:  # Whatever is raised is the result.
                return Outcome.CRASHED

    def _copied(self, folder: Path) -> Path:
        for name, content in self.files.items():
            (folder / name).write_bytes(content)
        (folder / RESERVE).touch()  # Or each start would take 8 MB.
        return folder

    def _classify(self, folder: Path) -> Outcome:
        printed, history_reported = _history(folder)
        doctor_reported = bool(next(doctor.journal(folder)).cure)
        with closing(DataFolder(folder, 1)) as opened:
            stored = _Stored.read(opened.journal)
            opened.journal.commit([], {"written after the flip": {}})
            opened.journal.inspect()
        damage = opened.damage or Damage()
        hurt = (*damage.lost_games, *damage.cut_games)
        sound = {number: line for number, line in self._history.items() if number not in hurt}
        if printed != sound or not _is_accounted_for(self._stored, stored, damage):
            return Outcome.SILENT
        if not history_reported == doctor_reported == bool(opened.damage):
            return Outcome.DISAGREED
        if opened.damage is None:
            return Outcome.HARMLESS
        return Outcome.MENDED if stored == self._stored else Outcome.NAMED


def write_sample(folder: Path) -> None:
    """Write three games of `demo` and two notes, and leave the log as a power cut would."""
    with TemporaryDirectory() as running:
        for game in ("liars-poker", "liar-dice", "perudo"):
            with redirect_stdout(io.StringIO()):
                command(["demo", game, "--players", "2", "--seed", "1", "--data", running])
        with closing(Journal(Path(running))) as journal:
            journal.commit([], {"house rules": {"liars-poker": {"start": "2"}}})
            journal.commit([], {"presets": {"liars-poker": {"Quick": {"start": "1"}}}})
            for name in (FILE_NAME, LOG_NAME):
                shutil.copy(Path(running, name), folder)


def _bits(trial: Trial, name: str, options: argparse.Namespace) -> Iterable[int]:
    size = len(trial.files[name]) * 8
    if options.first:
        return range(min(size, options.first * 8))
    return Random(options.seed).sample(range(size), min(size, options.flips))


def main() -> int:
    parser = argparse.ArgumentParser(description="Flip single bits in a saved journal.")
    parser.add_argument("--flips", type=int, default=2000, help="how many bits, at random")
    parser.add_argument("--first", type=int, metavar="BYTES", help="or every bit of these bytes")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--data", type=Path, help="copy this folder's journal, not the sample")
    parser.add_argument("--log", action="store_true", help="flip the log that a power cut leaves")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    with TemporaryDirectory() as sample:
        if options.data is None:
            write_sample(Path(sample))
        if options.data is None and not options.log:
            Path(sample, LOG_NAME).unlink()  # Its pages would hide flips in the file's.
        trial = Trial(options.data or Path(sample))
    name = LOG_NAME if options.log else FILE_NAME
    if not trial.files.get(name):
        parser.error(f"there is no {name} to flip")
    counts: Counter[Outcome] = Counter()
    for bit in _bits(trial, name, options):
        outcome = trial.flip(bit, name)
        counts[outcome] += 1
        if outcome not in ACCEPTABLE:
            print(f"bit {bit}: {outcome.value}", file=sys.stderr)
    print(f"{counts.total():,} flips in {name}, of {len(trial.files[name]):,} bytes")
    for outcome in Outcome:
        print(f"{counts[outcome]:7,}  {outcome.value}")
    return int(any(outcome not in ACCEPTABLE for outcome in counts))


if __name__ == "__main__":
    sys.exit(main())
