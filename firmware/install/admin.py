"""The liars-table-admin command: runs doctor or setup while the service is stopped.

The service holds the pins, the camera and the data folder, which those two commands need.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from firmware.install.commands import Runner, run_command
from firmware.install.errors import InstallError, Parser, exit_status
from firmware.install.layout import CONFIG, CURRENT, DATA, SERVICE, USER
from firmware.install.machine import Machine
from firmware.install.signals import undisturbed

_NAME = "liars-table-admin"
# Unlike su, setpriv becomes the command, so the terminal and signals reach it directly.
_AS_THE_SERVICE = ("setpriv", "--reuid", USER, "--regid", USER, "--init-groups", "--reset-env")


def main(
    arguments: Sequence[str] | None = None, runner: Runner = run_command, root: Path = Path("/")
) -> int:
    """Run the command, and return its exit status."""
    return exit_status(_NAME, lambda: _run(arguments, runner, root))


def _run(arguments: Sequence[str] | None, runner: Runner, root: Path) -> int:
    options = _parse_options(arguments)
    if os.geteuid() != 0:
        raise InstallError(f"run this with sudo: sudo {_NAME} {options.command}")
    machine = Machine(root, runner)
    if not machine.exists(DATA):
        raise InstallError(f"{DATA} is missing: run sudo ./install.sh again")
    with machine.claimed():
        return _run_with_service_stopped(runner, options.command, options.flags)


def _parse_options(arguments: Sequence[str] | None) -> argparse.Namespace:
    purpose = "Stops the table, runs one of its commands as its user, and starts it again."
    parser = Parser(prog=_NAME, description=purpose, allow_abbrev=False)
    parser.add_argument("command", choices=("doctor", "setup"))
    flags = parser.add_argument("flags", nargs=argparse.REMAINDER, help="for the command")
    flags.required = False
    return parser.parse_args(arguments)


def _run_with_service_stopped(runner: Runner, command: str, flags: Sequence[str]) -> int:
    program = (f"{CURRENT}/bin/liars-table", command, "--config", CONFIG, "--data", DATA, *flags)
    try:
        if runner(("systemctl", "stop", SERVICE), "/") != 0:
            raise InstallError(f"cannot stop {SERVICE}, so {command} was not run")
        return runner((*_AS_THE_SERVICE, *program), DATA)
    finally:
        # Without waiting: a table with a fault never says that it is ready.
        with undisturbed():
            if runner(("systemctl", "start", "--no-block", SERVICE), "/") != 0:
                print(f"{_NAME}: cannot start {SERVICE} again", file=sys.stderr)


if __name__ == "__main__":
    sys.exit(main())
