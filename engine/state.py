"""A game as it stands, folded from its events. It consults no rules."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import reduce

from engine.events import (
    Called,
    Claimed,
    Closed,
    DealBegun,
    Dealt,
    Event,
    Ruled,
    Started,
    Undone,
    Voided,
)


class Phase(Enum):
    DEALING = auto()
    CLAIMING = auto()
    REVEALING = auto()
    RULED = auto()
    CLOSED = auto()


@dataclass(frozen=True)
class State:
    """`revision` counts events, undoing included. `previous` is where an undo leads."""

    start: Started
    counts: Mapping[int, int]
    dealer: int
    opener: int
    turn: int
    phase: Phase = Phase.DEALING
    moves: tuple[Claimed | Called, ...] = ()
    rulings: tuple[Ruled, ...] = ()
    revision: int = 1
    previous: "State | None" = field(default=None, repr=False, compare=False)

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(sorted(self.counts))

    @property
    def standing(self) -> Claimed | None:
        """The claim to beat."""
        return next((move for move in reversed(self.moves) if isinstance(move, Claimed)), None)

    @property
    def challenge(self) -> tuple[Claimed, Called]:
        """The claim under judgement and the call against it, once there is one."""
        claimed, called = self.standing, self.moves[-1]
        if claimed is None or not isinstance(called, Called):
            raise LookupError("no challenge stands")
        return claimed, called

    @property
    def earlier_rulings(self) -> tuple[Ruled, ...]:
        return self.rulings[:-1] if self.phase is Phase.RULED else self.rulings

    @property
    def dealt_counts(self) -> Mapping[int, int]:
        """The counts that this deal began with, even after its verdict."""
        return self.earlier_rulings[-1].counts if self.earlier_rulings else self.start.counts

    @property
    def winner(self) -> int | None:
        return self.rulings[-1].winner if self.rulings else None

    @property
    def wins(self) -> dict[int, int]:
        """The tally of this run of rematches, this game included."""
        return {seat: self.start.wins.get(seat, 0) + (seat == self.winner) for seat in self.seats}


def left_of(seat: int, counts: Mapping[int, int]) -> int:
    """The next seat clockwise that is still in the game."""
    playing = sorted(other for other, count in counts.items() if count)
    return next((other for other in playing if other > seat), playing[0])


def begin(start: Started) -> State:
    return State(start, start.counts, start.dealer, opener=start.dealer, turn=start.dealer)


def _dealing(state: State) -> State:
    return replace(state, phase=Phase.DEALING, turn=state.opener, moves=())


def apply(state: State, event: Event) -> State:
    after = replace(state, revision=state.revision + 1, previous=state)
    match event:
        case DealBegun(dealer, opener):
            return _dealing(replace(after, dealer=dealer, opener=opener))
        case Voided():
            return _dealing(
                replace(after, counts=state.dealt_counts, rulings=state.earlier_rulings)
            )
        case Dealt():
            return replace(after, phase=Phase.CLAIMING)
        case Claimed():
            return replace(after, moves=(*state.moves, event), turn=event.next_turn)
        case Called():
            phase = Phase.REVEALING if event.reveals else state.phase
            return replace(after, moves=(*state.moves, event), phase=phase)
        case Ruled() if state.phase is Phase.RULED:
            return replace(after, counts=event.counts, rulings=(*state.earlier_rulings, event))
        case Ruled():
            # Undoing a verdict takes its challenge back too, or the camera would just rule again.
            rulings = (*state.rulings, event)
            ruled = replace(after, phase=Phase.RULED, counts=event.counts, rulings=rulings)
            return replace(ruled, previous=state.previous)
        case Undone() if state.previous:
            return replace(state.previous, revision=after.revision)
        case Closed():
            return replace(after, phase=Phase.CLOSED)
    raise ValueError(f"{type(event).__name__} cannot follow event {state.revision}")


def replay(events: Iterable[Event]) -> State:
    first, *rest = events
    if not isinstance(first, Started):
        raise ValueError(f"a game cannot begin with {type(first).__name__}")
    return reduce(apply, rest, begin(first))
