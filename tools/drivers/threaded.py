"""A client of the referee for a table that runs in real time on another thread."""

import queue
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import TypeVar

from engine.events import Ruled
from engine.refusals import Refusal
from firmware.app.table import Table
from firmware.referee.actors import Buttons, Role
from firmware.referee.commands import Command, StartGame, TakeSeat
from firmware.referee.news import News
from firmware.referee.views import GameView

T = TypeVar("T")

_PATIENCE_SECONDS = 60


class ThreadedClient:
    """Commands and views that are passed to the table's thread, and waited for.

    Make it before the table starts to run.
    """

    def __init__(self, table: Table) -> None:
        self._loop = table.loop
        self._referee = table.referee
        self._verdicts: queue.SimpleQueue[Ruled] = queue.SimpleQueue()
        table.referee.subscribe(self._hear)

    def call(self, job: Callable[[], T]) -> T:
        """Have the table's thread do a job, and return its result."""
        result: Future[T] = Future()
        self._loop.post(lambda: result.set_result(job()))
        return result.result(_PATIENCE_SECONDS)

    @property
    def game(self) -> GameView:
        game = self.call(lambda: self._referee.view(Role.ONLOOKER)).game
        assert game, "no game is on"
        return game

    def submit(self, box: int, command: Command) -> None:
        """Send a command from a box of buttons. It must not be refused."""

        def send() -> Refusal | None:
            actor = Buttons(box)
            return self._referee.submit(actor, command, self._referee.view(actor).revision)

        refusal = self.call(send)
        assert refusal is None, f"{command} was refused: {refusal}"

    def start_liars_poker(self, boxes: Iterable[int]) -> None:
        """Seat a player at each box, and start a game that seat 1 opens."""
        for box in boxes:
            self.submit(box, TakeSeat(box))
        self.submit(1, StartGame("liars-poker", {}, opener=1))

    def wait_for_verdict(self) -> Ruled:
        """Return the next verdict. Waiting does not wake the table, so it can be timed."""
        return self._verdicts.get(timeout=_PATIENCE_SECONDS)

    def _hear(self, news: News) -> None:
        if isinstance(news, Ruled):
            self._verdicts.put(news)
