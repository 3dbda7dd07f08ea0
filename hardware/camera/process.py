"""Keeps the camera in a child process, because a hung one cannot even be stopped in this one."""

import contextlib
import socket
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from typing import cast

from hardware.camera.interface import Frame
from hardware.camera.link import receive, send
from hardware.errors import HardwareError
from hardware.wiring import CameraWiring, Optics

_PATIENCE_SECONDS = 5.0
# Importing picamera2 and listing a sensor's modes are slow, and so is a sweep of the lens.
_SLOW_REQUEST = 5
_PARTING_SECONDS = 1.0
_PACKAGES = Path(__file__).parents[2]


class CameraProcess:
    """One thread at a time may use it. After any failure the next use starts a fresh process."""

    def __init__(self, wiring: CameraWiring, patience: float = _PATIENCE_SECONDS) -> None:
        self._wiring, self._patience = wiring, patience
        self._child: tuple[subprocess.Popen[bytes], socket.socket] | None = None

    def _start(self) -> socket.socket:
        link, far_end = socket.socketpair()
        command = [sys.executable, "-m", "hardware.camera"]
        with far_end:
            # In a session of its own, it is spared the Ctrl-C that stops the table.
            child = subprocess.Popen(command, stdin=far_end.fileno(), stdout=subprocess.DEVNULL,
                                     cwd=_PACKAGES, start_new_session=True)  # fmt: skip
        self._child = child, link
        send(link, self._wiring)
        return link

    def _ask(self, request: str) -> object:
        slow = self._child is None or request == "tune"
        try:
            link = self._child[1] if self._child else self._start()
            link.settimeout(self._patience * (_SLOW_REQUEST if slow else 1))
            send(link, request)
            answer = receive(link)
        except OSError:  # It hung, or it crashed.
            answer = HardwareError("the camera does not answer", cure="check its ribbon or lead")
        if isinstance(answer, HardwareError):
            self.close()  # libcamera lists the cameras once in a process's life.
            raise answer
        return answer

    def wake(self) -> None:
        self._ask("wake")

    def preview(self) -> Frame:
        return cast(Frame, self._ask("preview"))

    def still(self) -> Frame:
        return cast(Frame, self._ask("still"))

    def tune(self) -> Optics:
        self._wiring = replace(self._wiring, optics=cast(Optics, self._ask("tune")))
        return self._wiring.optics

    def close(self) -> None:
        if self._child:
            (child, link), self._child = self._child, None
            link.close()
            with contextlib.suppress(subprocess.TimeoutExpired):
                child.wait(_PARTING_SECONDS)
            child.kill()
            with contextlib.suppress(subprocess.TimeoutExpired):  # A driver can outlast a kill.
                child.wait(_PARTING_SECONDS)
