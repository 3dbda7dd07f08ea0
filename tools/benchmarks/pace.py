"""Button presses on the real menus, over positions from bots' games at tables of every size."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import accumulate
from random import Random
from statistics import median
from typing import Any

from engine.bots import choose_move
from engine.events import Event, Started
from engine.folding import apply, begin
from engine.game import Claim, Game
from engine.games import GAMES
from engine.state import Phase, State
from firmware.menus.claims import steps_aloud
from firmware.panels.buttons import ButtonController
from firmware.referee.actors import SEATS
from firmware.referee.referee import Referee
from firmware.store.folder import DataFolder
from firmware.store.history import History
from firmware.store.journal import Entry
from firmware.wording.play import call_label
from hardware.buttons import Key
from tools.drivers.play import play_out

_GAMES = 1000
_RAISES_A_GAME = 4
_CALLS_A_GAME = 2


class _CountingPlayer:
    """A player at one seat's buttons, who counts their presses."""

    def __init__(self, controller: ButtonController) -> None:
        self._controller = controller
        self.presses = 0

    @property
    def state(self) -> State:
        game = self._controller.view.game
        assert game
        return game.state

    def press(self, key: Key, *, held: bool = False) -> None:
        self.presses += 1
        assert self._controller.press(key, self._controller.view.revision, held=held) is None

    def follow(self, steps: Iterable[str]) -> None:
        """Turn the short way round to each step that is offered, and press OK."""
        for step in steps:
            menu = self._controller.menu
            labels = [item.label for item in menu.items] if menu else []
            if step not in labels:
                continue
            while labels[self._controller.stack.cursor] != step:
                turns = (labels.index(step) - self._controller.stack.cursor) % len(labels)
                self.press(Key.RIGHT if turns <= len(labels) / 2 else Key.LEFT)
            self.press(Key.OK)


@contextmanager
def _player_at(events: Sequence[Event], seat: int) -> Iterator[_CountingPlayer]:
    """A seat at a table that has resumed after these events."""
    with closing(DataFolder(None, 1)) as folder:
        folder.journal.commit([Entry(1, n, event) for n, event in enumerate(events, 1)], {})
        referee = Referee(folder, Random(0), lambda: 0, wired=SEATS)
        yield _CountingPlayer(ButtonController(referee, seat, History(folder.journal), ()))


def presses_to_raise(events: Sequence[Event], seat: int, claim: Claim) -> int:
    """How many presses a seat takes to make a claim, after these events."""
    with _player_at(events, seat) as player:
        player.follow(claim.steps)
        assert player.state.standing
        assert player.state.standing.claim == str(claim)
        return player.presses


def presses_for_a_spoken_deal(game: Game[Any], events: Sequence[Event], challenged: State) -> int:
    """How many presses there are from opening a call to the OK that clears its verdict."""
    claimed, called = challenged.challenge
    dealing = next(step for step in challenged.steps_back() if step.phase is Phase.DEALING)
    start, *rest = events[: dealing.revision]
    assert isinstance(start, Started)
    spoken = replace(start, rules={**start.rules, "play": "spoken"})
    claim = next(claim for claim in game.ladder_for(dealing) if str(claim) == claimed.claim)
    with _player_at([spoken, *rest], called.seat) as player:
        player.press(Key.OK, held=not called.exact)
        player.follow([call_label(called.call), f"Seat {claimed.seat}", *steps_aloud(game, claim)])
        assert [move.seat for move in player.state.challenge] == [claimed.seat, called.seat]
        assert player.state.standing
        assert player.state.standing.claim == claimed.claim
        return player.presses + 1


def median_presses(game: Game[Any], games: int, rng: Random) -> tuple[float, float, float]:
    """The medians for a raise among the next ten, for any raise, and for a spoken deal."""
    near = []
    anywhere = []
    spoken = []
    for _ in range(games):
        players = dict.fromkeys(range(1, rng.choice(game.players) + 1), choose_move)
        play = play_out(game, players, rng)
        events = play.events
        states = list(accumulate(events[1:], apply, initial=begin(play.state.start)))
        turns = [state for state in states if state.phase is Phase.CLAIMING and state.standing]
        for state in rng.choices(turns, k=_RAISES_A_GAME):
            claims = sorted(game.claims(state, state.turn), key=lambda claim: claim.order)
            if claims:
                so_far = events[: state.revision]
                near.append(presses_to_raise(so_far, state.turn, rng.choice(claims[:10])))
                anywhere.append(presses_to_raise(so_far, state.turn, rng.choice(claims)))
        calls = [state for state in states if state.phase is Phase.REVEALING]
        for state in rng.choices(calls, k=_CALLS_A_GAME):
            spoken.append(presses_for_a_spoken_deal(game, events, state))
    return median(near), median(anywhere), median(spoken)


def report() -> Iterator[str]:
    """The lines of the report."""
    for name, kind in GAMES.items():
        near, anywhere, spoken = median_presses(kind(), _GAMES, Random(2026))
        yield f"{name}, medians: near raise {near}, any raise {anywhere}, spoken deal {spoken}"
