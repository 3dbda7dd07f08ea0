"""Button presses on the real menus, over positions from bots' games at tables of every size."""

from dataclasses import replace
from itertools import accumulate
from random import Random
from statistics import median
from types import SimpleNamespace

from engine.bots import choose_move
from engine.folding import apply, begin
from engine.games import GAMES
from engine.state import Phase
from firmware.seats.menu import Menu
from firmware.seats.play_menus import turn_menu
from firmware.seats.spoken_menus import call_items, steps_aloud
from firmware.table.referee import Referee
from tests.support.play import play_out

_GAMES, _POSITIONS_A_GAME = 1000, 4


def _presses(menu, steps):
    """Turn the short way round to each step that is offered, and press OK."""
    presses = 0
    for step in steps:
        labels = [item.label for item in menu.items] if isinstance(menu, Menu) else []
        if step in labels:
            turns = (labels.index(step) - menu.cursor) % len(labels)
            presses += min(turns, len(labels) - turns) + 1
            menu = menu.items[labels.index(step)].choose()
    return presses


def _listener(moves):
    return SimpleNamespace(act=lambda _, move: moves.append(move), roster=SimpleNamespace(name=str))


def presses_to_raise(game, state, claim):
    moves = []
    menu = turn_menu(_listener(moves), Referee(None, 0, game, state), state.turn)
    presses = _presses(menu, claim.steps)
    assert [move.claim for move in moves] == [str(claim)]
    return presses


def presses_for_a_spoken_deal(game, challenged):
    """From the hold that opens the call, to the OK that clears its verdict."""
    (claimed, called), moves = challenged.challenge, []
    game = type(game)(game.rules | {"play": "spoken"})
    state = replace(challenged, phase=Phase.DEALING, moves=())
    claim = next(claim for claim in game.ladder_for(state) if str(claim) == claimed.claim)
    calls = call_items(_listener(moves), Referee(None, 0, game, state), called.seat)
    steps = f"Seat {claimed.seat}", *steps_aloud(game, claim)
    if called.call == "challenge":
        presses = _presses(calls[0].choose(), steps)
    else:
        presses = _presses(Menu(calls), (called.call.capitalize(), *steps))
    assert [(move.claimant, move.claim) for move in moves] == [(claimed.seat, claimed.claim)]
    return 1 + presses + 1


def _measured(game, rng):
    near, anywhere, spoken = [], [], []
    for _ in range(_GAMES):
        players = dict.fromkeys(range(1, rng.choice(game.players) + 1), choose_move)
        first, *events = play_out(game, players, rng).events
        states = list(accumulate(events, apply, initial=begin(first)))
        turns = [state for state in states if state.phase is Phase.CLAIMING and state.standing]
        for state in rng.choices(turns, k=_POSITIONS_A_GAME):
            if claims := sorted(game.claims(state, state.turn), key=lambda claim: claim.order):
                near.append(presses_to_raise(game, state, rng.choice(claims[:10])))
                anywhere.append(presses_to_raise(game, state, rng.choice(claims)))
        calls = [state for state in states if state.phase is Phase.REVEALING]
        spoken += [presses_for_a_spoken_deal(game, state) for state in rng.choices(calls, k=2)]
    return map(median, (near, anywhere, spoken))


def report():
    for name, kind in GAMES.items():
        near, anywhere, spoken = _measured(kind(), Random(2026))
        yield f"{name}, medians: near raise {near}, any raise {anywhere}, spoken deal {spoken}"
