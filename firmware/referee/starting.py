"""Carries out the commands that put a game on the table."""

from dataclasses import replace
from typing import Any

from engine import events, match, moves
from engine.facts import HOST
from engine.game import Game
from engine.games import load_game
from firmware.referee import commands, playing
from firmware.referee.actors import Control
from firmware.referee.roster import Player, Roster, tidy_name
from firmware.referee.transaction import Transaction

_USUAL_PLAYERS = 4


def start_game(work: Transaction, command: commands.StartGame) -> None:
    rules = load_game(command.game, command.rules)
    _begin(work, rules, match.start(rules, work.table.roster.seated, work.rng, command.opener))


def play_against_bots(work: Transaction, key: str, command: commands.PlayAgainstBots) -> None:
    rules = work.table.playable(work.table.house_rules.game(command.game))
    if work.table.game:
        playing.make_move(work, HOST, moves.Close())
    players = {1: Player(Control.PHONE, tidy_name(command.name), key)}
    for seat in range(2, min(_USUAL_PLAYERS, rules.players[-1]) + 1):
        players[seat] = Player(Control.BOT)
    work.set_roster(Roster(players))
    _begin(work, rules, match.start(rules, sorted(players), work.rng))


def rematch(work: Transaction) -> None:
    """With whoever is at the table now, or if they are too many, with the same players."""
    last = work.table.active
    roster = work.table.roster
    rules = work.table.rematch_rules
    seats = roster.seated
    if len(seats) not in rules.players:
        seats = [seat for seat in seats if seat in last.state.seats]
    start = match.rematch(rules, last.state, work.rng, seats)
    # A tally belongs to a player, not to their seat.
    names = last.state.start.names
    same = [seat for seat in seats if roster.name(seat) == (names.get(seat) or Roster().name(seat))]
    wins = {seat: count for seat, count in start.wins.items() if seat in same}
    _begin(work, rules, replace(start, wins=wins, follows=last.number))


def reopen(work: Transaction, seat: int) -> None:
    closed = work.table.closed_game
    assert closed is not None
    work.put_on(closed)
    playing.make_move(work, seat, moves.Undo())


def _begin(work: Transaction, rules: Game[Any], start: events.Started) -> None:
    table = work.table
    names = {seat: table.roster.name(seat) for seat in start.counts}
    work.begin(rules, replace(start, names=names, virtual=table.virtual))
