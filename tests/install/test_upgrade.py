import os
import signal

import pytest

from firmware.store.folder import DataFolder
from firmware.store.journal import inspect_journal
from firmware.store.journal_file import FILE_NAME
from firmware.store.schema import FORMAT
from tests.install.pi import UNIT, Pi
from tests.support.samples import restore_sample
from tools.drivers.journals import flip_in

DATA = "/var/lib/liars-table"
RELEASES = "/opt/liars-table/releases"


def test_an_upgrade_changes_only_the_program(installed, capsys):
    before = {folder: installed.files(folder, stamped=True) for folder in ("/var", "/boot", "/usr")}
    settings = installed.files("/etc")
    installed.pull("second")
    assert installed.install() == 0
    assert installed.running == "second"
    assert {folder: installed.files(folder, stamped=True) for folder in before} == before
    assert installed.files("/etc") == settings
    assert not [word for command in installed.commands for word in command if DATA in word]
    assert len(list(installed.path(RELEASES).iterdir())) == 1
    assert "reboot" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("version", "cause"),
    [
        ("offline", "is the Pi online"),
        ("unloadable", "does not load"),
        ("crashing", "old one is back"),
    ],
)
def test_a_bad_version_leaves_the_working_one_running(installed, capsys, version, cause):
    installed.write(UNIT, installed.read(UNIT).replace("WatchdogSec=20", "WatchdogSec=25"))
    before = installed.files()
    installed.pull(version)
    installed.online = version != "offline"
    assert installed.install() == 2
    assert installed.running == "first"
    assert installed.files() == before
    assert cause in capsys.readouterr().err
    if version == "crashing":
        assert "WatchdogSec=25" in installed.loaded_unit
    else:
        assert not [command for command in installed.commands if command[0] == "systemctl"]


def with_an_old_journal(pi, folder):
    """Every version but the first opens this folder as it starts, and so migrates its journal."""
    (folder / FILE_NAME).unlink(missing_ok=True)
    restore_sample(folder, 3)

    def on_start(version):
        if version != "first":
            DataFolder(folder, 1).close()

    pi.on_start = on_start


@pytest.mark.parametrize("place", [DATA, f"{DATA}/virtual"])
@pytest.mark.parametrize("damaged", [False, True])
def test_a_version_that_migrates_and_then_fails_gives_the_old_journal_back(
    installed, place, damaged
):
    folder = installed.path(place)
    with_an_old_journal(installed, folder)
    if damaged:
        flip_in(folder, b"Started")
    original = (folder / FILE_NAME).read_bytes()
    installed.pull("crashing")
    for attempt in (1, 2):
        assert installed.install() == 2
        assert installed.running == "first"
        assert (folder / FILE_NAME).read_bytes() == original
        assert (folder / f"failed-upgrade-{attempt}.sqlite3").stat().st_size


def test_the_journal_that_goes_back_is_the_tables_own_file_with_its_log(installed):
    copy = f"{DATA}/before-upgrade-1/{FILE_NAME}"

    def migrate_and_leave_a_log(version):
        if version == "crashing":
            installed.write(copy, "old")
            installed.write(f"{copy}-wal", "old log")
            installed.owners[installed.path(copy).stat().st_ino] = ("liars-table", "liars-table")
            installed.write(f"{DATA}/{FILE_NAME}-wal", "new log")

    installed.on_start = migrate_and_leave_a_log
    installed.pull("crashing")
    assert installed.install() == 2
    assert installed.owner(f"{DATA}/{FILE_NAME}") == ("liars-table", "liars-table")
    assert {path.name: path.read_text() for path in installed.path(DATA).iterdir()} == {
        FILE_NAME: "old",
        f"{FILE_NAME}-wal": "old log",
        "failed-upgrade-1.sqlite3": "a night's games",
        "failed-upgrade-1.sqlite3-wal": "new log",
    }


def test_the_copy_from_an_upgrade_that_worked_is_never_put_back(installed):
    folder = installed.path(DATA)
    with_an_old_journal(installed, folder)
    installed.pull("second")
    assert installed.install() == 0
    installed.pull("crashing")
    assert installed.install() == 2
    assert installed.running == "second"
    assert inspect_journal(folder) == FORMAT
    assert inspect_journal(folder / "before-upgrade-1") == 3


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGHUP])
def test_an_upgrade_cut_off_at_any_command_leaves_the_working_version(tmp_path, number):
    pi = Pi(tmp_path)
    pi.install()
    pi.pull("second")
    pi.install()
    steps = len(pi.commands)
    before = pi.files()
    pi.pull("third")
    for step in range(1, steps + 1):
        # The signal keeps coming, as from someone who leans on Ctrl-C.
        pi.trouble = lambda _, step=step: len(pi.commands) >= step and os.kill(os.getpid(), number)
        assert pi.install() == 130
        assert pi.running == "second"
        assert pi.files() == before


def test_an_upgrade_under_nohup_outlives_its_terminal(installed):
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    installed.trouble = lambda _: os.kill(os.getpid(), signal.SIGHUP)
    installed.pull("second")
    assert installed.install() == 0
    assert installed.running == "second"


def test_a_table_that_is_waiting_for_its_hardware_can_still_be_upgraded(installed):
    installed.wired = False
    installed.reboot()
    installed.pull("second")
    assert installed.install() == 0
    assert installed.wanted is True
    installed.wired = True
    installed.reboot()
    assert installed.running == "second"


def test_an_upgrade_of_the_system_gets_a_new_environment(installed):
    installed.release = "trixie"
    installed.save_packages()
    assert installed.install() == 0
    assert installed.read("/opt/liars-table/current/constraints.txt") == "numpy==2.2.4\n"


def test_a_damaged_environment_is_replaced_but_only_by_a_sound_one(installed):
    program = "/opt/liars-table/current/bin/liars-table"
    for _ in range(2):
        installed.write(program, "unloadable")
        installed.online = False
        assert installed.install() == 2
        assert installed.read(program) == "unloadable"
        installed.online = True
        assert installed.install() == 0
        assert installed.read(program) == "first"
        repaired = installed.files(stamped=True)
        assert installed.install() == 0
        assert installed.files(stamped=True) == repaired


def test_a_damaged_clone_is_named(installed, capsys):
    (installed.clone / "pyproject.toml").write_text("<<<<<<< HEAD")
    assert installed.install() == 2
    assert installed.running == "first"
    assert "pyproject.toml is missing or damaged" in capsys.readouterr().err
