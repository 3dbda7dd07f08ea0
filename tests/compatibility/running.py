"""`liars-table play` in a process of its own, and phones that talk to it over loopback."""

import json
import re
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
from websockets.sync.client import connect

import firmware
from tests.compatibility.recordings import differences

_PATIENCE_SECONDS = 60
# Run from here, the child imports the same code as the tests, whatever is installed.
_ROOT = Path(firmware.__file__).parents[1]


@dataclass(frozen=True)
class Table:
    """A running table: the port and the host's PIN that it printed, and a client for its pages."""

    port: int
    pin: str
    http: httpx.Client


@contextmanager
def playing(*flags):
    """Run `play` with these flags, and then stop it as a service manager would."""
    command = [sys.executable, "-m", "firmware", "play", *map(str, flags)]
    with subprocess.Popen(command, cwd=_ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            port, pin = _read_greeting(process)
            url = f"http://127.0.0.1:{port}"
            with httpx.Client(base_url=url, trust_env=False, timeout=_PATIENCE_SECONDS) as http:
                yield Table(port, pin, http)
            process.terminate()
            assert process.wait(_PATIENCE_SECONDS) == 0
        finally:
            process.kill()


def _read_greeting(process):
    timeout = threading.Timer(_PATIENCE_SECONDS, process.kill)
    timeout.start()
    try:
        greeting = ""
        for line in process.stdout:
            greeting += line
            address = re.search(r"http://[^:/\s]+:(\d+)", greeting)
            pin = re.search(r"PIN\D*(\d+)", greeting)
            if address and pin:
                return int(address[1]), pin[1]
    finally:
        timeout.cancel()
    raise AssertionError(f"play gave no address and PIN, only {greeting!r}")


class Phone:
    """A browser with a seat's cookie. `view` is the last thing that /live sent it."""

    def __init__(self, table, cookie):
        self._table = table
        self._headers = {"Cookie": cookie}
        self._opened = ExitStack()
        address = f"ws://127.0.0.1:{table.port}/live"
        opening = connect(address, additional_headers=self._headers, proxy=None, max_queue=None)
        self._socket = self._opened.enter_context(opening)
        self.view = json.loads(self._socket.recv(_PATIENCE_SECONDS))

    def wait_until(self, faults):
        """Follow the feed until `faults`, which lists what is wrong with a view, lists nothing."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while faults(self.view):
            try:
                self.view = json.loads(self._socket.recv(deadline - time.monotonic()))
            except TimeoutError:
                raise AssertionError(faults(self.view)) from None

    def wait_to_see(self, recorded):
        self.wait_until(lambda view: differences(recorded, view))

    def tap(self, label):
        self.wait_until(lambda view: _lacking([label], view))
        ticket = self.view["you"]["ticket"]
        choice = {"ticket": ticket, "item": labels_in(self.view).index(label)}
        response = self._table.http.post("/api/tap", json=choice, headers=self._headers)
        assert response.status_code == 200, response.text
        self.wait_until(lambda view: _unanswered(ticket, view))

    def wait_to_be_offered(self, labels):
        self.wait_until(lambda view: _lacking(labels, view))

    def close(self):
        self._opened.close()


def labels_in(view):
    return [item["label"] for item in view["you"]["items"]]


def _lacking(labels, view):
    offered = labels_in(view)
    return [f"{label!r} is not among {offered}" for label in labels if label not in offered]


def _unanswered(ticket, view):
    if view["you"]["ticket"] == ticket:
        return ["the tap changed nothing"]
    return []
