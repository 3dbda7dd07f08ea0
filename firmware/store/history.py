"""Past games as people ask about them: deal by deal, a page at a time, and as standings."""

from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from pathlib import Path

from engine.games import GAMES
from engine.state import Phase, State
from firmware.store.damage import Damage
from firmware.store.journal import DamagedError, Journal, SavedGame

_NIGHT_BREAK = timedelta(hours=6)
MOST_GAMES_A_NIGHT = 100
_GAMES_A_READ = 25


@dataclass(frozen=True)
class Showdown:
    claimant: str
    caller: str
    claim: str
    holds: bool
    chance: float


@dataclass(frozen=True)
class Summary:
    """`tallies` holds, by name, each player's games, wins, and challenges won and lost."""

    number: int
    started: datetime
    title: str
    virtual: bool
    names: dict[int, str]
    outcome: str
    deals: int
    tallies: dict[str, Counter[str]]
    showdowns: list[Showdown]


def names_in(state: State) -> dict[int, str]:
    return {seat: state.start.names.get(seat, f"Seat {seat}") for seat in state.seats}


def deals_in(state: State) -> list[list[State]]:
    """For each deal that counts, the table at each of its verdicts. The last one stands."""
    deals: list[list[State]] = []
    wanted, later = list(state.rulings), None
    step: State | None = state
    while step:
        if step.phase is not Phase.RULED:
            later = None
        elif later:
            later.insert(0, step)
        elif wanted and step.rulings[-1] is wanted[-1]:
            wanted.pop()
            deals.insert(0, later := [step])
        step = step.previous
    return deals


def summary_of(saved: SavedGame) -> Summary:
    state, names = saved.state, names_in(saved.state)
    tallies = {
        name: Counter(games=int(state.winner is not None), wins=int(seat == state.winner))
        for seat, name in names.items()
    }
    showdowns = []
    for *_, ruled in deals_in(state):
        ruling, (claimed, called) = ruled.rulings[-1], ruled.challenge
        for seat in (claimed.seat, called.seat):
            tallies[names[seat]]["lost" if seat in ruling.losers else "won"] += 1
        # A call that the claim is exact is judged on other words, and denies nothing.
        if ruling.chance is not None and ruling.claim == claimed.claim:
            players = names[claimed.seat], names[called.seat]
            showdowns.append(Showdown(*players, ruling.claim, ruling.holds, ruling.chance))
    unfinished = "Ended early" if state.phase is Phase.CLOSED else "Not finished"
    unfinished = "Rematch undone" if state.withdrawn else unfinished
    game = GAMES.get(state.start.game)
    return Summary(
        number=saved.number,
        started=datetime.fromisoformat(saved.started).astimezone(),
        title=game.title if game else state.start.game,
        virtual=state.start.virtual,
        names=names,
        outcome=f"{names[state.winner]} won" if state.winner else unfinished,
        deals=len(state.rulings),
        tallies=tallies,
        showdowns=showdowns,
    )


class History:
    """The past games in a journal, for pages and exports.

    A game that proves damaged is passed over, and its number is added to `damaged`.
    Given a folder, any thread may ask: each read opens the journal afresh, and changes nothing.
    """

    def __init__(self, source: Path | Journal) -> None:
        self._source = source
        self._summary_at = lru_cache(2 * MOST_GAMES_A_NIGHT)(self._summary)
        self.damaged: set[int] = set()

    def _opened(self) -> AbstractContextManager[Journal]:
        if isinstance(self._source, Journal):
            return nullcontext(self._source)
        return closing(Journal(self._source, read_only=True))

    @contextmanager
    def _passing_over_damage(self, number: int) -> Iterator[None]:
        try:
            yield
        except DamagedError:
            self.damaged.add(number)

    def last_number(self) -> int:
        """Return the number of the newest game, or 0."""
        with self._opened() as journal:
            return journal.last_number()

    def earlier_damage(self) -> Damage:
        """Return the games that were lost or cut by damage that has since been mended."""
        with self._opened() as journal, suppress(DamagedError):
            return journal.earlier_damage()
        return Damage(uncounted=True)

    def check_every_game(self) -> list[int]:
        """Return the numbers of all the damaged games."""
        with self._opened() as journal:
            self.damaged.update(journal.damaged_games())
        return sorted(self.damaged)

    def game(self, number: int) -> SavedGame | None:
        """Return one game, or None if there is no such game or it is damaged."""
        with self._opened() as journal:
            if 1 <= number <= journal.last_number():
                with self._passing_over_damage(number):
                    return journal.game(number)
        return None

    def games(self) -> Iterator[SavedGame]:
        """Yield every sound game, oldest first, with only a few in memory at once."""
        numbers = range(1, self.last_number() + 1)
        for start in range(0, len(numbers), _GAMES_A_READ):
            # The next batch may be asked for on another thread, so none is yielded while open.
            yield from self._read(numbers[start : start + _GAMES_A_READ])

    def _read(self, numbers: range) -> list[SavedGame]:
        games = []
        with self._opened() as journal:
            for number in numbers:
                with self._passing_over_damage(number):
                    games.append(journal.game(number))
        return [saved for saved in games if saved]

    def back_from(self, last: int, first: int = 1) -> Iterator[Summary]:
        """Yield a summary of each sound game from `last` down to `first`."""
        with self._opened() as journal:
            for number in range(last, max(first, 1) - 1, -1):
                summary = None
                with self._passing_over_damage(number):
                    summary = self._summary_at(number, journal.last_revision(number))
                if summary:
                    yield summary

    def _summary(self, number: int, _revision: int) -> Summary | None:
        """The revision is there for the cache: an undo can reopen a game that was over."""
        saved = self.game(number)
        return summary_of(saved) if saved else None

    def latest_night(self) -> list[Summary]:
        """Return the newest games, back to a long break or a change between real and virtual."""
        night: list[Summary] = []
        for game in self.back_from(self.last_number()):
            later = night[-1] if night else game
            if later.virtual != game.virtual or abs(later.started - game.started) > _NIGHT_BREAK:
                break
            night.append(game)
            if len(night) == MOST_GAMES_A_NIGHT:
                break
        return night
