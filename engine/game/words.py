"""What screens say about one game. Only the wording layer and the menus use this."""

from functools import singledispatch
from typing import Any, ClassVar, Generic, TypeVar

from engine.game import Game
from engine.pieces import MOST_PIECES
from engine.state import State

GameT = TypeVar("GameT", bound=Game[Any])


class GameWords(Generic[GameT]):
    """A game's own English. Its module subclasses this, and registers that with `words_for`."""

    # A line that tells it from the others on a menu, and a few for someone who has never played.
    blurb: ClassVar[str] = ""
    summary: ClassVar[str] = ""
    # What players are told before a special deal.
    special_deal: ClassVar[str] = ""

    def __init__(self, game: GameT) -> None:
        self.game = game

    def rungs(self) -> list[tuple[str, str]]:
        """The ladder for a newcomer, from low to high: a few words, and a line about each."""
        lowest = {claim.steps[0]: claim for claim in reversed(self.game.ladder(MOST_PIECES))}
        claims = sorted(lowest.values(), key=lambda claim: claim.order)
        return [(claim.steps[0], f"from {claim.sign}") for claim in claims]

    def briefing(self, state: State, seat: int, dealer: int) -> str:  # noqa: ARG002
        """What a seat is told while the pieces are being dealt."""
        return f"Seat {dealer} deals."

    def counter(self, state: State, seat: int) -> str:
        """The figure shown for a seat on every screen."""
        return str(state.counts[seat])

    def ask_aloud(self, claim: Any) -> tuple[str, dict[str, Any]] | None:  # noqa: ANN401, ARG002
        """In spoken play, what must be asked about the deal so far, and each answer's claim."""
        return None


@singledispatch
def words_for(game: Game[Any]) -> GameWords[Any]:
    """The words of this game, under its house rules."""
    return GameWords(game)
