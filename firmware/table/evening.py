"""What is going on at the table: who has joined, the game, its reveal, and passing notices."""

import logging
from collections.abc import Callable, Hashable, Iterable, Mapping
from random import Random
from typing import Any

from engine import match
from engine.errors import InputError
from engine.events import Called, Claimed, Closed, Event, Ruled, Started, Undone, Voided
from engine.game import Game
from engine.match import Move, Refusal, Rule
from engine.state import Phase
from firmware.store.journal import Journal, JournalError
from firmware.table.lookout import Sight
from firmware.table.referee import Referee
from firmware.table.reveal import Reveal
from hardware.wiring import SeatWiring

_NOTICE_SECONDS = 2.0
_log = logging.getLogger(__name__)


class Evening:
    def __init__(
        self,
        seats: Mapping[int, SeatWiring],
        journal: Journal,
        rng: Random,
        clock: Callable[[], float],
        beep: Callable[[int], None],
    ) -> None:
        self._seats, self._journal, self._rng, self._beep = seats, journal, rng, beep
        self.clock, self.last_event_at = clock, clock()
        self.referee = Referee.resume(journal)
        self.joined = set(self.referee.state.seats) & set(seats) if self.referee else set()
        self.reveal: Reveal | None = None
        self._notices: dict[int, tuple[str, float]] = {}
        if self.referee and (unwired := set(self.referee.state.seats) - set(seats)):
            raise InputError(
                f"the saved game has a player in seat {min(unwired)}, which the configuration "
                "leaves out: restore that seat, or use another --data folder"
            )
        self.follow_state()

    def moment(self, seat: int) -> Hashable:
        """Changes whenever this seat's buttons come to mean something else."""
        if self.referee is None:
            return seat in self.joined
        asking = self.reveal.asking if self.reveal else 0
        return self.referee.number, self.referee.state.revision, asking

    def notice(self, seat: int) -> str:
        text, until = self._notices.get(seat, ("", 0))
        return text if self.clock() < until else ""

    def tell(self, seats: Iterable[int], text: str) -> None:
        self._notices.update(dict.fromkeys(seats, (text, self.clock() + _NOTICE_SECONDS)))

    def start(self, seat: int, game: Game[Any], opener: int | None) -> None:
        try:
            self._begin(match.start(game, sorted(self.joined), self._rng, opener))
        except InputError as error:
            self.tell([seat], str(error))

    def rematch(self) -> None:
        if self.referee:
            self._begin(match.rematch(self.referee.game, self.referee.state, self._rng))

    def _begin(self, start: Started) -> None:
        try:
            self.referee, self.reveal = Referee.begin(self._journal, start), None
        except JournalError as error:
            self._report_unsaved(error)

    def act(self, seat: int | None, move: Move) -> bool:
        """Make a move, or tell the seat why not."""
        if self.referee is None:
            return False
        try:
            outcome = self.referee.submit(seat, move)
        except JournalError as error:
            self._report_unsaved(error)
            return False
        if isinstance(outcome, Refusal):
            self.tell([seat] if seat else [], outcome.reason)
            return False
        self._announce(outcome)
        if isinstance(outcome, Closed):
            self.referee = None
        if not isinstance(move, Rule):
            self.follow_state()
        return True

    def see(self, sight: Sight) -> None:
        if self.reveal:
            self.rule(self.reveal.see(sight, self.clock()))

    def rule(self, rule: Rule | None) -> None:
        """Record the reveal's verdict, if it has reached one."""
        if rule and self.reveal and not self.act(self.reveal.by, rule):
            self.reveal.save_failed()

    def follow_state(self) -> None:
        """Begin the reveal that the game now calls for, dropping any unfinished correction."""
        self.reveal = None
        if self.referee and self.referee.state.phase in (Phase.REVEALING, Phase.RULED):
            game, state = self.referee.game, self.referee.state
            side = self._seats[state.challenge[0].seat].side if game.hand_size else None
            self.reveal = Reveal(game, state, side, self.clock())

    def _announce(self, event: Event) -> None:
        self.last_event_at = self.clock()
        self._notices.clear()
        match event:
            case Claimed():
                self._beep(1)
            case Called(reveals=True):
                self._beep(3)
            case Ruled():
                self._beep(2)
            case Undone(seat):
                self.tell(self._seats, f"Seat {seat} took a step back")
            case Voided(seat):
                self.tell(self._seats, f"Seat {seat} voided the deal")

    def _report_unsaved(self, error: JournalError) -> None:
        _log.error("%s", error)
        self.tell(self._seats, "Cannot save: check the disk")
