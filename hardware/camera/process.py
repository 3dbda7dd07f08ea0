"""A camera whose driver runs in a child process, which can be killed if the driver hangs."""

import contextlib
import socket
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, cast

from hardware.camera.interface import Frame
from hardware.camera.link import receive, send
from hardware.errors import HardwareError
from hardware.wiring import CameraWiring, Optics

_TIMEOUT_SECONDS = 5.0
# Importing picamera2 and listing a sensor's modes are slow, and so is a sweep of the lens.
_SLOW_TIMEOUT_FACTOR = 5
_EXIT_SECONDS = 1.0
_IMPORT_ROOT = Path(__file__).parents[2]


class _Child(NamedTuple):
    process: subprocess.Popen[bytes]
    link: socket.socket


class CameraProcess:
    """A `Camera` that passes each call to a driver in a child process.

    `patience` is how many seconds to wait for an answer. After any failure, the next call starts a
    fresh process. Only one thread at a time may use it.
    """

    def __init__(self, wiring: CameraWiring, patience: float = _TIMEOUT_SECONDS) -> None:
        self._wiring = wiring
        self._timeout = patience
        self._child: _Child | None = None

    def _start(self) -> socket.socket:
        link, childs_end = socket.socketpair()
        with childs_end:
            process = subprocess.Popen(
                [sys.executable, "-m", "hardware.camera"],
                stdin=childs_end.fileno(),
                stdout=subprocess.DEVNULL,
                cwd=_IMPORT_ROOT,
                start_new_session=True,  # This spares it the Ctrl-C that stops the table.
            )
        self._child = _Child(process, link)
        send(link, self._wiring)
        return link

    def _call(self, method: str) -> object:
        """Return the result of one of the driver's methods, or raise HardwareError."""
        timeout = self._timeout
        if self._child is None or method == "tune":
            timeout *= _SLOW_TIMEOUT_FACTOR
        try:
            link = self._child.link if self._child else self._start()
            link.settimeout(timeout)
            send(link, method)
            answer = receive(link)
        except OSError:  # It hung, or it crashed.
            answer = HardwareError("the camera does not answer", cure="check its ribbon or lead")
        if isinstance(answer, HardwareError):
            self.close()  # libcamera lists the cameras only once in a process's life.
            raise answer
        return answer

    def wake(self) -> None:
        self._call("wake")

    def preview(self) -> Frame:
        return cast(Frame, self._call("preview"))

    def still(self) -> Frame:
        return cast(Frame, self._call("still"))

    def tune(self) -> Optics:
        optics = cast(Optics, self._call("tune"))
        self._wiring = replace(self._wiring, optics=optics)  # For the next child, if this fails.
        return optics

    def close(self) -> None:
        if self._child is None:
            return
        process, link = self._child
        self._child = None
        link.close()  # This tells the child to exit.
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_EXIT_SECONDS)
        process.kill()
        with contextlib.suppress(subprocess.TimeoutExpired):  # A driver can outlast a kill.
            process.wait(_EXIT_SECONDS)
