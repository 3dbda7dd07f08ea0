"""A whole table served on loopback, and visitors who talk to it as its pages do."""

import json
import threading
import time
from contextlib import ExitStack, closing, suppress
from random import Random

import httpx
from websockets.sync.client import connect

from engine import Reading
from firmware.app.devices import Rig
from firmware.app.serving import serve_table
from firmware.app.table import Devices
from firmware.referee.actors import Role
from firmware.referee.commands import ReportReading
from firmware.reveal.readings import ReadResult
from firmware.sim.virtual_table import virtual_rig
from firmware.web.address import listen
from firmware.web.visitors import key_of
from hardware.sim.bus import SimulatedBus
from hardware.sim.camera import SimulatedCamera
from hardware.sim.pins import SimulatedPins

PATIENCE = 30


def until(condition, what="it"):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return result


class Served:
    """Virtual, unless given a wiring. The table's clock runs `pace` times as fast as ours."""

    def __init__(self, folder, wiring=None, pace=8, port=0, lan_pages=False):
        self.folder, self._wiring, self._pace, self._port = folder, wiring, pace, port
        self._stop, self._ready, self._visitors = threading.Event(), threading.Event(), ExitStack()
        self._skipped = 0
        self._thread = threading.Thread(target=self._run)
        self._thread.start()
        until(self._ready.is_set, "the table to start")
        if lan_pages:  # The pages as --lan draws them, still listening on loopback alone.
            object.__setattr__(self.site.address, "lan", True)
        self.port = self.site.address.port
        self.url = f"http://127.0.0.1:{self.port}"

    def _rig(self, opened):
        if self._wiring is None:
            return virtual_rig(opened)
        self.pins, self.bus = SimulatedPins(self._wiring), SimulatedBus(self._wiring)
        self.camera = SimulatedCamera()
        return Rig(self._wiring, Devices(self.pins.factory, self.bus, self.camera))

    def _run(self):
        with ExitStack() as opened:
            listener = opened.enter_context(listen(self._port, lan=False))
            self.table, self.site = serve_table(
                self._rig(opened),
                self.folder,
                listener,
                opened,
                Random(0),
                lambda: time.monotonic() * self._pace + self._skipped,
            )
            self._ready.set()
            while not self._stop.is_set():
                self.table.step(0.05)

    @property
    def view(self):
        return self.table.referee.view(Role.ONLOOKER)

    @property
    def game(self):
        return self.view.game

    @property
    def state(self):
        return self.game.state

    def published(self, key):
        """What the holder of a key is being sent, once all that was asked so far is done."""
        for _ in range(2):  # The second errand runs only after the first one's step has ended.
            done = threading.Event()
            self.table.loop.post(done.set)
            assert done.wait(PATIENCE), "the table has stopped"
        return json.loads(self.site.broadcaster._snapshot.message(key))

    def visitor(self):
        return self._visitors.enter_context(closing(Visitor(self)))

    def host(self):
        host = self.visitor()
        host.sends("/api/host/unlock", pin=self.site.hosts.pin)
        return host

    def seat(self, *names):
        return [self.visitor().joins(seat, name) for seat, name in enumerate(names, 1)]

    def start(self, title, players, cards=None):
        """Start a game and deal. Gives the players in turn order, the opener first."""
        first = players[0].taps(title)
        while cards and f"Cards: {cards}" not in first.labels:
            first.taps(next(label for label in first.labels if label.startswith("Cards")))
        first.taps("Start")
        if not self.site.virtual:
            next(p for p in players if p.you["seat"] == first.board["acting"]).taps("Dealt")
        for player in players:
            player.waits_for(phase="claiming")
        return sorted(players, key=lambda p: (p.you["seat"] - first.board["acting"]) % 8)

    def is_shown(self, *pieces):
        """Hand the reveal a reading that no picture could be trusted to give every time."""
        referee = self.table.referee

        def show():
            request = referee.view(Role.TABLE).devices.camera_task.request
            self._skipped += self.game.reveal.countdown
            referee.tick()
            reading = Reading(pieces, len(pieces))
            result = ReadResult(request, reading=reading, picture=self.camera.scene)
            referee.submit(Role.TABLE, ReportReading(result))

        self.table.loop.post(show)

    def close(self):
        self._visitors.close()
        self._stop.set()
        self._thread.join()


class Visitor:
    """`heard` holds everything that the live feed has sent this visitor."""

    def __init__(self, served):
        self._served, self._opened, self._socket = served, ExitStack(), None
        self.http = httpx.Client(base_url=served.url, trust_env=False, timeout=PATIENCE)
        self.heard, self._key = [], ""

    def open_socket(self, **options):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        address = f"ws://127.0.0.1:{self._served.port}/live"
        opening = connect(address, additional_headers={"Cookie": cookies}, proxy=None, **options)
        return self._opened.enter_context(opening)

    def reconnects(self):
        if self._socket:
            self._latest()
        self._opened.close()
        self._socket, self._key = self.open_socket(max_queue=None), key_of(self.http)
        self.heard.append(json.loads(self._socket.recv(PATIENCE)))
        return self

    def _latest(self):
        """Feeds arrive in any order, so one visitor's news says nothing of another's."""
        if self._socket is None:
            self.reconnects()
        until(self._has_caught_up, "the feed to catch up")
        return self.heard[-1]

    def _has_caught_up(self):
        published = self._served.published(self._key)
        with suppress(TimeoutError):
            while True:
                self.heard.append(json.loads(self._socket.recv(0)))
        return self.heard[-1] == published

    board = property(lambda self: self._latest()["board"])
    you = property(lambda self: self._latest()["you"])
    labels = property(lambda self: [item["label"] for item in self.you["items"]])

    def waits_for(self, **wanted):
        until(lambda: wanted.items() <= self.board.items(), wanted)
        return self.board

    def notices(self, view):
        """All that "board" or "you" has shown: a notice soon lapses."""
        self._latest()
        return [heard[view]["notice"] for heard in self.heard if heard[view]]

    def post(self, path, **fields):
        return self.http.post(path, json=fields)

    def sends(self, path, **fields):
        response = self.post(path, **fields)
        assert response.status_code == 200, response.text
        return response.json()

    def joins(self, seat, name=""):
        self.sends("/api/join", seat=seat, name=name)
        self.reconnects()
        until(lambda: self.you, "a seat")
        return self

    def _tap(self, label):
        until(lambda: label in (*self.labels, "back", "more"), f"{label!r} among {self.labels}")
        you = self.you
        labels = [item["label"] for item in you["items"]]
        choice = {"item": labels.index(label)} if label in labels else {"go": label}
        self.sends("/api/tap", ticket=you["ticket"], **choice)

    def taps(self, *labels):
        for label in labels:
            self._tap(label)
        return self

    def moves_as_host(self, move):
        stamp = self.board["stamp"]
        self.sends("/api/host/move", move=move, stamp=stamp)
        until(lambda: self.board["stamp"] != stamp, f"the {move}")

    def close(self):
        self._opened.close()
        self.http.close()
