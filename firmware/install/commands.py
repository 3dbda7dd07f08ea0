"""Running another program on this terminal, without ever leaving it running alone."""

import signal
import subprocess
from collections.abc import Callable, Sequence

from firmware.install.signals import handling

# Takes a command and its working directory, and returns its exit status.
Runner = Callable[[Sequence[str], str], int]

_SIGNAL_STATUS_BASE = 128


def run_command(command: Sequence[str], folder: str) -> int:
    """Run a command in a folder, wait for it, and return its exit status as a shell would."""
    with (
        subprocess.Popen(command, cwd=folder) as child,
        # The terminal sends these two to the child as well, which decides what they mean.
        handling(lambda *_: None, signal.SIGINT, signal.SIGQUIT),
        handling(lambda number, _: child.send_signal(number), signal.SIGTERM, signal.SIGHUP),
    ):
        status = child.wait()
    if status < 0:  # It was killed by the signal of that number.
        return _SIGNAL_STATUS_BASE + abs(status)
    return status
