"""Beginning a game or a rematch, and going back to one that is over."""

from dataclasses import replace
from typing import Any

from engine import match
from engine.errors import InputError
from engine.events import Started
from engine.game import Game
from engine.moves import BackTo, Move, Undo
from engine.state import Phase
from firmware.store.journal import JournalError
from firmware.table.evening import Evening
from firmware.table.referee import Referee


def _begin(evening: Evening, game: Game[Any], start: Started) -> None:
    roster = evening.roster
    if game.spoken and (evening.virtual or any(map(roster.is_bot, start.counts))):
        raise InputError("Spoken play needs real pieces, and no bots")
    names = {seat: roster.name(seat) for seat in start.counts}
    evening.begin(replace(start, names=names, virtual=evening.virtual))


def start(evening: Evening, seat: int, game: Game[Any], opener: int | None) -> None:
    try:
        _begin(evening, game, match.start(game, list(evening.roster), evening.rng, opener))
    except InputError as error:
        evening.tell([seat], str(error))


def rematch(evening: Evening, seat: int) -> None:
    """With whoever is at the table now, or if they are too many, with the same players."""
    if (referee := evening.referee) is None:
        return
    game, state, seats = referee.game, referee.state, list(evening.roster)
    if len(seats) not in game.players:
        seats = [other for other in seats if other in state.seats]
    try:
        again = match.rematch(game, state, evening.rng, seats)
        kept = {n for n in seats if evening.roster.name(n) == state.start.names.get(n, f"Seat {n}")}
        wins = {other: count for other, count in again.wins.items() if other in kept}
        _begin(evening, game, replace(again, wins=wins, follows=referee.number))
    except InputError as error:
        evening.tell([seat], str(error))


def cleared_game(evening: Evening, seat: int) -> Referee | None:
    """The game that was last cleared away, if this seat played in it."""
    try:
        referee = Referee.latest(evening.journal, virtual=evening.virtual)
    except (JournalError, InputError):
        return None
    return referee if referee and seat in referee.state.seats else None


def reopen(evening: Evening, seat: int) -> None:
    if evening.referee is None and (referee := cleared_game(evening, seat)):
        evening.referee = referee
        if not evening.act(seat, Undo()):
            evening.referee = None


def change_last_verdict(evening: Evening, seat: int, move: Move) -> None:
    """From the next deal, or from a rematch, go back to the verdict and then change it."""
    went_back = evening.act(seat, Undo(BackTo.LAST_VERDICT))
    if went_back and evening.referee and evening.referee.state.phase is Phase.RULED:
        evening.act(seat, move)
