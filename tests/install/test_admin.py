"""liars-table-admin: it stops the service, runs a command, and always starts the service again."""

import os
import signal
import sys

import pytest

from firmware.install import admin
from firmware.install.commands import run_command

DATA = "/var/lib/liars-table"


def administer(pi, tool, *arguments):
    """Run liars-table-admin, and return its exit status. `tool` stands in for doctor or setup."""

    def run(command, folder):
        if command[0] == "setpriv":
            return tool(command, folder)
        return pi.run(command, folder)

    return admin.main(arguments, run, pi.root)


@pytest.mark.parametrize(("name", "status"), [("doctor", 1), ("setup", 0)])
def test_the_command_runs_as_the_service_would_while_it_is_stopped(installed, name, status):
    seen = []

    def tool(command, folder):
        seen.append((" ".join(command), folder, installed.wanted))
        return status

    assert administer(installed, tool, name, "--json") == status
    command = (
        "setpriv --reuid liars-table --regid liars-table --init-groups --reset-env "
        f"/opt/liars-table/current/bin/liars-table {name} "
        f"--config /etc/liars-table/table.toml --data {DATA} --json"
    )
    assert seen == [(command, DATA, False)]
    assert installed.running == "first"


def test_a_table_with_a_fault_is_left_trying_without_a_complaint(installed, capsys):
    installed.wired = False
    assert administer(installed, lambda *_: 1, "doctor") == 1
    assert installed.wanted is True
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_the_service_is_started_again_through_repeated_signals(installed, number):
    def interrupt(*_):
        os.kill(os.getpid(), number)

    def interrupt_the_restart(command):
        if "start" in command:
            interrupt()
        return 0

    installed.trouble = interrupt_the_restart
    assert administer(installed, interrupt, "setup") == 130
    assert installed.running == "first"


def test_the_service_is_started_again_if_the_command_cannot_be(installed, capsys):
    status = administer(installed, lambda *_: run_command(["/no/setpriv"], "/"), "setup")
    assert status == 2
    assert installed.running == "first"
    assert capsys.readouterr().err == "liars-table-admin: /no/setpriv: no such file or directory\n"


def test_nothing_is_run_beside_a_service_that_will_not_stop(installed, capsys):
    installed.trouble = lambda command: "stop" in command
    assert administer(installed, lambda *_: pytest.fail("it ran"), "doctor") == 2
    assert "cannot stop" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("user", "arguments", "cause"),
    [
        (1000, ["doctor"], "with sudo"),
        (0, ["play"], "invalid choice"),
        (0, [], "required: command ("),
    ],
)
def test_a_refusal_leaves_the_service_alone(installed, capsys, monkeypatch, user, arguments, cause):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    installed.commands.clear()
    assert administer(installed, None, *arguments) == 2
    assert installed.commands == []
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(("name", "status"), [("SIGINT", 7), ("SIGHUP", 129), ("SIGTERM", 143)])
def test_a_real_child_is_waited_for_and_is_told_of_a_hang_up(name, status):
    # The child signals this process, and exits with 7 unless the signal is passed back to it.
    seconds_to_live = 0.1 if name == "SIGINT" else 20
    child = f"""
import os, signal, time
time.sleep(0.2)
os.kill(os.getppid(), signal.{name})
time.sleep({seconds_to_live})
exit(7)
"""
    assert run_command([sys.executable, "-I", "-c", child], "/") == status
