"""Spoken play: claims are made aloud, and the table hears of only the one that is challenged."""

from dataclasses import replace
from typing import Any

from engine.errors import InputError
from engine.events import Announced, Claimed, Event
from engine.game import Call, Turns
from engine.moves import Announce
from engine.refusals import CannotCall, Illegal, Refusal
from engine.state import Phase, State, left_of


def calls_against(game: Turns[Any], state: State, seat: int) -> dict[Call, list[int]]:
    """Each call that this seat could make, and whose claim it could be on, the nearest first."""
    if not game.spoken or state.phase is not Phase.DEALING or state.winner or state.paused:
        return {}
    if seat not in state.present or state.is_short_handed:
        return {}
    any_claim = str(game.ladder_for(state)[0])
    calls: dict[Call, list[int]] = {}
    for claimant in sorted(state.present, key=lambda other: (other > seat, -other)):
        claimed = Claimed(claimant, any_claim, left_of(claimant, state.counts))
        supposed = replace(state, phase=Phase.CLAIMING, moves=(claimed,), turn=claimed.next_turn)
        for call in game.calls(supposed, seat):
            if call.reveals:
                calls.setdefault(call, []).append(claimant)
    return {call: calls[call] for call in sorted(calls, key=lambda call: call.exact)}


def decide_announcement(
    game: Turns[Any], state: State, seat: int, move: Announce
) -> Event | Refusal:
    """The event for a call that was made aloud, or why it is refused."""
    calls = calls_against(game, state, seat)
    call = next((call for call in calls if call.name == move.call), None)
    if call is None or move.claimant not in calls[call]:
        return CannotCall(move.call)
    try:
        claim = game.parse(move.claim)
    except InputError:
        return Illegal.NOT_CLAIMABLE
    if claim not in game.ladder_for(state):
        return Illegal.NOT_CLAIMABLE
    return Announced(move.claimant, str(claim), seat, call.name, call.exact)
