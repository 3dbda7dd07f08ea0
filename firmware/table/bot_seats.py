"""Moves for the seats that bots have, at a pace that people can follow."""

from random import Random

from engine.bots import choose_move
from engine.events import Undone
from engine.game import Call
from engine.moves import MakeCall, MakeClaim
from engine.state import Phase
from firmware.table.evening import Evening
from firmware.table.prompts import announcements

_THINKING_SECONDS, _READING_SECONDS = 1.2, 5.0
# Long enough to undo the next step too, before a bot makes its move again.
_AFTER_UNDO_SECONDS = 6.0


class BotSeats:
    def __init__(self, evening: Evening, rng: Random) -> None:
        self._evening, self._rng = evening, rng
        self._tried_at = evening.clock()

    def tick(self, now: float) -> None:
        evening, referee = self._evening, self._evening.referee
        pause = _AFTER_UNDO_SECONDS if isinstance(evening.last_event, Undone) else _THINKING_SECONDS
        if referee is None or now < max(evening.last_event_at, self._tried_at) + pause:
            return
        state, seat = referee.state, referee.state.turn
        if state.paused or state.is_short_handed:
            return
        if state.phase is Phase.DEALING and evening.virtual:
            if announcements(referee) and now < evening.last_event_at + _READING_SECONDS:
                return
            self._tried_at = now
            evening.proceed()
        elif state.phase is Phase.CLAIMING and evening.roster.is_bot(seat):
            self._tried_at, own = now, evening.hands.of(referee, seat) or []
            move = choose_move(referee.game, state, seat, own, self._rng)
            evening.act(
                seat, MakeCall(move.name) if isinstance(move, Call) else MakeClaim(str(move))
            )
