"""Tells systemd that the table is ready, and that its loop still turns."""

import contextlib
import math
import os
import socket
import sys
import time
from collections.abc import Callable

_BEAT_SECONDS = 1.0


class Watchdog:
    """A heartbeat in the protocol of sd_notify(3). It does nothing unless systemd started us."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        self._clock = clock
        self._beaten_at = -math.inf

    def beat(self) -> None:
        """Send a beat, if one is due. Only the main loop may call this."""
        if sys.platform != "linux":
            return
        if self._address and self._clock() - self._beaten_at >= _BEAT_SECONDS:
            self._beaten_at = self._clock()
            link = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
            with link, contextlib.suppress(OSError):
                link.sendto(b"READY=1\nWATCHDOG=1", socket.MSG_DONTWAIT, self._address)
