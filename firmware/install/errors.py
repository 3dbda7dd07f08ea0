"""The installer's errors, and how each becomes one line of output and an exit status."""

import signal
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from firmware.install.signals import handling

_FAILED = 2
_INTERRUPTED = 130


class InstallError(Exception):
    """A failure or a refusal. Its message is all that the user is told."""


class Parser(ArgumentParser):
    """An argument parser that raises InstallError instead of printing its usage and exiting."""

    def error(self, message: str) -> NoReturn:
        raise InstallError(f"{message} (see {self.prog} --help)")


def exit_status(program: str, work: Callable[[], int]) -> int:
    """Return the exit status of `work`. If it fails or is interrupted, print why in one line."""
    try:
        # A dropped SSH connection must unwind, as Ctrl-C does.
        with handling(signal.default_int_handler, signal.SIGTERM, signal.SIGHUP):
            return work()
    except InstallError as error:
        status = _FAILED
        cause = str(error)
    except OSError as error:
        status = _FAILED
        cause = (error.strerror or str(error)).lower()
        if error.filename:
            cause = f"{error.filename}: {cause}"
    except KeyboardInterrupt:
        status = _INTERRUPTED
        cause = "interrupted; it is safe to run again"
    with suppress(OSError):  # The terminal may have gone.
        print(f"{program}: {cause}", file=sys.stderr)
    return status
