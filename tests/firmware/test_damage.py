"""A full disk, a damaged journal and a wrong clock."""

import errno
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from random import Random

import numpy as np
import pytest

from engine.moves import MakeClaim, Undo
from firmware.store import disk, journal, pictures, salvage
from firmware.store.folder import DataFolder
from firmware.store.journal import FILE_NAME, Journal, JournalError
from firmware.table import watch
from firmware.table.roster import Control, Player
from tests.support.journals import write_games

PAGE = 4096


def events(path):
    with closing(sqlite3.connect(path)) as database:
        rows = database.execute("SELECT game, at, name, fields FROM events").fetchall()
    return [[row[1:] for row in rows if row[0] == game] for game in sorted({r[0] for r in rows})]


@pytest.fixture
def night(open_bar, tmp_path):
    """Twelve games, and a thirteenth in which Ann has claimed three fours."""
    write_games(tmp_path / "data", 12)
    table = open_bar(data=tmp_path / "data")
    table.evening.house_rules.set("liars-poker", {"start": "2"})
    table.start("liars-poker")
    table.ann.claims("three fours")
    open_bar()
    return tmp_path / "data"


def ruin(folder, where, rubbish=bytes(PAGE)):
    data = bytearray((folder / FILE_NAME).read_bytes())
    start = where if isinstance(where, int) else data.rindex(where) // PAGE * PAGE
    data[start : start + len(rubbish)] = rubbish
    (folder / FILE_NAME).write_bytes(data)
    return bytes(data)


def test_one_bad_page_costs_only_the_games_on_it_and_play_resumes(open_bar, night):
    damaged = ruin(night, 9 * PAGE)
    table = open_bar(data=night)
    assert "journal was damaged" in table.bo.screen
    assert (night / "damaged-1" / FILE_NAME).read_bytes() == damaged
    assert table.journal.last_number() >= 12
    assert table.evening.house_rules.of("liars-poker")["start"] == "2"
    table.bo.claims("three fives")
    table = open_bar(data=night)
    assert (table.state.standing.claim, table.evening.troubles.words) == ("three fives", [])


def test_a_game_resumes_from_before_an_event_that_makes_no_sense(open_bar, night):
    with closing(sqlite3.connect(night / FILE_NAME)) as database, database:
        database.execute("UPDATE events SET fields = '{\"se' WHERE game = 13 AND revision = 3")
    table = open_bar(data=night)
    assert (table.referee.number, table.state.revision) == (13, 2)


@pytest.mark.parametrize("seed", range(12))
def test_after_any_damage_the_table_opens_and_invents_nothing(night, seed):
    rng, sound, size = Random(seed), events(night / FILE_NAME), (night / FILE_NAME).stat().st_size
    if seed % 3:
        page = seed // 3 if seed % 3 == 1 else rng.randrange(size // PAGE)
        damaged = ruin(night, page * PAGE, rng.randbytes(PAGE))
    else:
        damaged = (night / FILE_NAME).read_bytes()[: rng.randrange(100, size)]
        (night / FILE_NAME).write_bytes(damaged)
    with closing(DataFolder(night, 1)) as store:
        assert store.damage
        store.journal.inspect()
    assert (night / "damaged-1" / FILE_NAME).read_bytes() == damaged
    assert all(
        any(game == whole[: len(game)] for whole in sound) for game in events(night / FILE_NAME)
    )


@pytest.mark.parametrize(
    ("sound", "flipped"),
    [(b"three fours", b"three fnurs"), (b"liars-poker", b"liars-pnker"), (b"fields", b"fieldr"),
     (b"CREATE TABLE", b"CREATE \xd4ABLE"), (b'"control"', b'"contrnl"')],
)  # fmt: skip
def test_a_flipped_bit_that_sqlite_accepts_does_not_keep_the_table_down(
    open_bar, night, sound, flipped
):
    open_bar(data=night).evening.roster.seat(5, Player(Control.BOT))
    open_bar()
    (night / FILE_NAME).write_bytes((night / FILE_NAME).read_bytes().replace(sound, flipped))
    table = open_bar(data=night)
    assert (night / "damaged-1").exists() or 5 not in table.evening.roster


@pytest.fixture
def switched_off(open_bar, tmp_path):
    """The files as a power cut leaves them, 62 events into a game."""
    table = open_bar(data=tmp_path / "running")
    table.start("liars-poker")
    for _ in range(30):
        table.evening.act(1, MakeClaim("a king"))
        table.evening.act(1, Undo())
    return shutil.copytree(tmp_path / "running", tmp_path / "data")


def test_a_damaged_log_costs_a_dozen_events_at_most(open_bar, switched_off):
    with (switched_off / f"{FILE_NAME}-wal").open("r+b") as log:
        log.seek(100)
        log.write(b"rubbish")
    assert open_bar(data=switched_off).state.revision >= 50


def test_the_log_of_an_emptied_journal_is_kept(switched_off):
    log = (switched_off / f"{FILE_NAME}-wal").read_bytes()
    (switched_off / FILE_NAME).write_bytes(b"")
    DataFolder(switched_off, 1).close()
    assert (switched_off / "damaged-1" / f"{FILE_NAME}-wal").read_bytes() == log


def test_with_the_reserve_spent_the_oldest_pictures_make_room(night, monkeypatch):
    (night / "reveals").mkdir()
    pictures = [night / f"reveals/{game:08}-00004-{'0' * 16}.jpg" for game in (1, 2, 3)]
    for picture in pictures:
        picture.touch()
    monkeypatch.setattr(
        disk, "free_bytes", lambda _: 600_000 * sum(not p.exists() for p in pictures)
    )
    DataFolder(night, 1).close()
    assert [picture.exists() for picture in pictures] == [False, False, True]


def test_each_damaged_journal_is_kept(night):
    kept = []
    for _ in range(2):
        kept.append(ruin(night, 0))
        DataFolder(night, 1).close()
    assert [(night / f"damaged-{n}" / FILE_NAME).read_bytes() for n in (1, 2)] == kept


def test_a_power_cut_in_mid_salvage_loses_nothing_more(open_bar, night, monkeypatch):
    ruin(night, 9 * PAGE)
    with monkeypatch.context() as patch:
        patch.setattr(salvage, "finish_salvage", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            DataFolder(night, 1)
    assert open_bar(data=night).state.standing.claim == "three fours"


def test_damage_that_shows_in_play_is_mended_without_a_restart(play, plug_in, night):
    plug_in("pins", "bus", "camera")
    troubles = []

    def claim_on_a_failing_card(table):
        troubles.append(table.evening.troubles.words)
        if len(troubles) == 1:
            table.evening.referee.journal._database.execute("PRAGMA shrink_memory")
            ruin(night, b"three fours")
            assert not table.evening.act(2, MakeClaim("three fives"))

    assert play(meanwhile=claim_on_a_failing_card).status == 0
    assert troubles == [[], ["The journal was damaged. Check the score."]]


def test_a_newer_journal_is_refused_and_not_set_aside(night):
    with closing(sqlite3.connect(night / FILE_NAME)) as database:
        database.execute("PRAGMA user_version = 99")
    before = {path.name: path.read_bytes() for path in night.iterdir()}
    with pytest.raises(JournalError, match="newer"):
        DataFolder(night, 1)
    assert {path.name: path.read_bytes() for path in night.iterdir()} == before


class FullDisk:
    """A connection that can write only once the reserve has gone."""

    def __init__(self, database, folder):
        self._database, self._reserve, self.close = database, folder / "reserve", database.close

    def execute(self, statement, *values):
        if not statement.startswith("SELECT") and self._reserve.exists():
            raise sqlite3.OperationalError(errno.ENOSPC, "database or disk is full")
        return self._database.execute(statement, *values)


def test_on_a_full_disk_the_reserve_keeps_the_game_going(open_bar, night, monkeypatch):
    table = open_bar(data=night)
    assert (night / "reserve").stat().st_blocks * 512 >= 8_000_000
    table.journal._database = FullDisk(table.journal._database, night)
    for module in (pictures, disk, watch):
        monkeypatch.setattr(module, "free_bytes", lambda _: 0)
    table.bo.claims("three fives")
    table.wait(31)
    assert "disk is nearly full" in table.ann.screen
    name = table._store.pictures.keep(13, 4, np.zeros((9, 9, 3), np.uint8))
    assert table._store.pictures.read(name)
    assert open_bar(data=night).state.standing.claim == "three fives"
    assert sorted(path.name for path in night.iterdir() if "journal" not in path.name) == []


@pytest.mark.parametrize("year", [1970, 2026])
def test_a_clock_that_has_gone_back_is_reported_and_changes_no_order(
    open_bar, night, monkeypatch, year
):
    class Wrong(datetime):
        @classmethod
        def now(cls, tz):
            return datetime(year, 1, 2, tzinfo=UTC)

    monkeypatch.setattr(journal, "datetime", Wrong)
    table = open_bar(data=night)
    assert "clock is wrong" in table.ann.screen
    table.bo.claims("three fives")
    assert open_bar(data=night).state.standing.claim == "three fives"
    with closing(Journal(night)) as saved:
        assert [game.number for game in saved.games()] == list(range(1, 14))
