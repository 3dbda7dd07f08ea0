"""A referee with no devices, threads or pages, and clients who send it commands directly."""

from random import Random

from engine import Piece, Reading, moves
from engine.state import Phase
from firmware.referee import commands
from firmware.referee.actors import SEATS, Buttons, Phone, Role
from firmware.referee.referee import Referee
from firmware.reveal.readings import CameraKind, ReadResult
from firmware.store.folder import DataFolder
from firmware.wording.notices import notice_in_words

ANN = Phone("ann")
BO = Phone("bo")
CY = Buttons(3)
HOST = Role.HOST


class Room:
    def __init__(self, *, virtual=False, seed=0, camera=CameraKind.LIVE):
        self.camera = camera
        self.virtual = virtual
        self.now = 0.0
        self.folder = DataFolder(None, 1)
        self._rng = Random(seed)
        self.restart()

    def restart(self):
        self.referee = Referee(
            self.folder,
            self._rng,
            lambda: self.now,
            wired=SEATS,
            virtual=self.virtual,
            camera=self.camera,
        )

    def close(self):
        self.folder.close()

    def set_disk(self, *, writable):
        self.folder.journal._database.execute(f"PRAGMA query_only = {int(not writable)}")

    @property
    def view(self):
        return self.referee.view(Role.ONLOOKER)

    @property
    def state(self):
        return self.view.game.state

    @property
    def notice(self):
        return notice_in_words(self.view.notice, self.now)

    @property
    def vacant(self):
        return [seat.number for seat in self.view.seats.values() if seat.vacant]

    def hand(self, actor):
        return self.referee.view(actor).you.hand

    def attempt(self, actor, command):
        return self.referee.submit(actor, command, self.view.revision)

    def do(self, actor, *several):
        for command in several:
            assert self.attempt(actor, command) is None, command

    def start(self, game, players=3, **rules):
        """Seat Ann and Bo by phone and Cy at buttons, and deal. Ann opens."""
        self.do(ANN, commands.TakeSeat(1, "Ann"))
        self.do(BO, commands.TakeSeat(2, "Bo"))
        if players > 2:
            self.do(CY, commands.TakeSeat(3))
        self.do(ANN, commands.StartGame(game, rules, opener=1))
        if not self.view.game.rules.spoken:
            self.deal()

    def actor_in(self, seat):
        return {1: ANN, 2: BO}.get(seat, Buttons(seat))

    def deal(self):
        while self.state.phase is not Phase.CLAIMING:
            self.do(self.actor_in(self.view.game.acting), moves.Proceed())

    def challenge(self, claim):
        """The player whose turn it is claims, and the next calls them a liar."""
        self.do(self.actor_in(self.state.turn), moves.MakeClaim(claim))
        self.do(self.actor_in(self.state.turn), moves.MakeCall("challenge"))

    def wait(self, seconds):
        self.now += seconds
        self.referee.tick()

    def show(self, faces):
        """Have the camera read these pieces clearly."""
        self.wait(self.view.game.reveal.countdown)
        request = self.referee.view(Role.TABLE).devices.camera_task.request
        reading = Reading(tuple(map(Piece.known, faces)), request.count)
        self.do(Role.TABLE, commands.ReportReading(ReadResult(request, reading=reading)))
