"""Cards and dice that exist only in the table: everyone's at a virtual one, and a bot's dice."""

from random import Random

from engine.errors import InputError
from engine.events import Called
from engine.state import Phase, State
from firmware.store.journal import Journal
from firmware.store.notes import jot
from firmware.table.referee import Referee
from firmware.table.roster import Roster


def _deal_name(state: State) -> str:
    """The same for a deal that is undone and dealt again, and new after one that is voided."""
    deals = sum(step.phase is Phase.DEALING for step in state.steps_back())
    return f"{deals} {sorted(state.dealt_counts.items())}"


def _roll_names(state: State, seat: int) -> list[tuple[str, Called]]:
    rolls = [m for m in state.moves if isinstance(m, Called) and m.seat == seat and not m.reveals]
    return [(f"{_deal_name(state)} {seat} {nth}", roll) for nth, roll in enumerate(rolls)]


def _next_roll(state: State, seat: int) -> str:
    return f"{_deal_name(state)} {seat} {len(_roll_names(state, seat))}"


class VirtualHands:
    """Worked out from a secret and the moves so far, so undo and a restart change no hand."""

    def __init__(self, journal: Journal, roster: Roster, rng: Random, *, for_all: bool) -> None:
        self._journal, self._roster, self._rng, self._for_all = journal, roster, rng, for_all
        note = journal.note("hands")
        self._secret: int = note.get("secret", 0)
        self._shuffled_at: int = note.get("shuffled at", 0)
        self._kept: dict[str, list[int]] = note.get("kept", {})
        self._choosing: dict[str, list[int]] = {}

    def shuffle(self, referee: Referee) -> None:
        """From now on no deal, past or to come, holds what it did."""
        self._shuffled_at = referee.state.revision
        self._secret, self._kept, self._choosing = self._rng.getrandbits(128), {}, {}
        self._save()

    def are_in_use(self, referee: Referee) -> bool:
        return any(self.of(referee, seat) is not None for seat in referee.state.seats)

    def are_lost(self, referee: Referee) -> bool:
        """Whether the deal in play is from before the last shuffle, as it can be after an undo."""
        state = referee.state
        if state.phase not in (Phase.CLAIMING, Phase.REVEALING) or not self.are_in_use(referee):
            return False
        dealing = next(step for step in state.steps_back() if step.phase is Phase.DEALING)
        return dealing.revision < self._shuffled_at

    def of(self, referee: Referee, seat: int) -> list[str] | None:
        """None where the pieces are real. A bot cannot draw from a real deck, so plays blind."""
        game, state = referee.game, referee.state
        if not (self._for_all or (self._roster.is_bot(seat) and game.decks is None)):
            return None
        if state.phase is Phase.DEALING or seat not in state.seats:
            return []
        hand = game.deal(state.dealt_counts, Random(f"{self._secret} {_deal_name(state)}"))[seat]
        for name, _ in _roll_names(state, seat):
            rng = Random(f"{self._secret} {name}")
            hand = game.roll_again(hand, rng, self._kept.get(name))
        return hand

    def keeping(self, referee: Referee, seat: int) -> list[int] | None:
        """Which of a seat's pieces its next roll would leave alone, if it may roll now."""
        game, state, hand = referee.game, referee.state, self.of(referee, seat)
        calls = game.calls(state, seat) if state.phase is Phase.CLAIMING else ()
        if not hand or all(call.reveals for call in calls):
            return None
        return (self._choosing | self._kept).get(_next_roll(state, seat), game.worth_keeping(hand))

    def keep(self, referee: Referee, seat: int, places: list[int]) -> None:
        if (name := _next_roll(referee.state, seat)) in self._kept:
            raise InputError("You have seen this roll, so it stays as it was.")
        self._choosing[name] = places

    def roll(self, referee: Referee, seat: int, name: str) -> None:
        """Make a seat's choice final, if the call that it is about to make is a roll."""
        calls = referee.game.calls(referee.state, seat)
        rolling = any(call.name == name and not call.reveals for call in calls)
        if rolling and (places := self.keeping(referee, seat)) is not None:
            self._kept[_next_roll(referee.state, seat)] = places
            self._save()

    def _save(self) -> None:
        note = {"secret": self._secret, "shuffled at": self._shuffled_at, "kept": self._kept}
        jot(self._journal, "hands", note)
