"""One game in progress: decide, commit, and only then apply."""

from dataclasses import dataclass
from typing import Any

from engine.events import Event, SeatFreed, SeatTaken, Started
from engine.folding import apply, begin
from engine.game import Claim, Game
from engine.games import load_game
from engine.match import decide
from engine.moves import Move
from engine.refusals import Refusal
from engine.state import Phase, State
from firmware.store.journal import Journal, SavedGame


@dataclass
class Referee:
    journal: Journal
    number: int
    game: Game[Any]
    state: State

    @classmethod
    def begin(cls, journal: Journal, start: Started) -> "Referee":
        game = load_game(start.game, start.rules)
        return cls(journal, journal.append(None, 1, start), game, begin(start))

    @classmethod
    def _of(cls, journal: Journal, saved: SavedGame | None, virtual: bool) -> "Referee | None":
        if saved is None or saved.state.start.virtual != virtual:
            return None
        start = saved.state.start
        return cls(journal, saved.number, load_game(start.game, start.rules), saved.state)

    @classmethod
    def latest(cls, journal: Journal, *, virtual: bool) -> "Referee | None":
        """The game that a table of this kind last had on its screens, even if it is closed."""
        return cls._of(journal, journal.current(), virtual)

    @classmethod
    def resume(cls, journal: Journal, *, virtual: bool) -> "Referee | None":
        saved = journal.current()
        return (
            None
            if saved and saved.state.phase is Phase.CLOSED
            else cls._of(journal, saved, virtual)
        )

    @property
    def stamp(self) -> str:
        """Names this instant of this game, so that a page can say which one it answers."""
        return f"{self.number}.{self.state.revision}"

    @property
    def standing_claim(self) -> Claim | None:
        """Once it is challenged, as it is to be judged."""
        if self.state.phase in (Phase.REVEALING, Phase.RULED):
            return self.game.at_issue(self.state)  # type: ignore[no-any-return]
        standing = self.state.standing
        return self.game.parse(standing.claim) if standing else None

    def submit(self, seat: int | None, move: Move | SeatFreed | SeatTaken) -> Event | Refusal:
        outcome = (
            move
            if isinstance(move, SeatFreed | SeatTaken)
            else decide(self.game, self.state, seat, move)
        )
        if not isinstance(outcome, Refusal):
            self.journal.append(self.number, self.state.revision + 1, outcome)
            self.state = apply(self.state, outcome)
        return outcome
