"""Players who leave, sit out or come back, and counts that are put right."""

from typing import Any, Literal

from engine.events import Changed, Event, Returned
from engine.game import Turns
from engine.moves import Leave, PlayerChange, Return, SetCount, SitOut
from engine.refusals import CannotChange, Illegal, Refusal
from engine.state import Phase, State, at_or_left_of, last_standing


def decide_change(game: Turns[Any], state: State, by: int, move: PlayerChange) -> Event | Refusal:
    """The event that a change to one player makes, or why it is refused."""
    seat = move.seat
    if state.winner:
        return Illegal.GAME_OVER
    if seat not in state.seats:
        return CannotChange(seat)

    counts = dict(state.counts)
    away = dict(state.away)
    change: Literal["leave", "sit out", "count"]
    match move:
        case Return() if seat in away and seat not in state.returning:
            # In spoken play the table cannot tell when the pieces have been dealt.
            undealt = state.phase is Phase.DEALING and (not game.spoken or state.is_short_handed)
            return Returned(by, seat, at_once=undealt)
        case SitOut() if counts[seat]:
            change = "sit out"
            away[seat] = counts[seat]
            counts[seat] = 0
        case Leave() if seat in state.still_in:
            change = "leave"
            counts[seat] = 0
            away.pop(seat, None)
        case SetCount(count=count) if count in game.settable_counts(state, seat):
            change = "count"
            if seat in away and count:
                away[seat] = count
            else:
                counts[seat] = count
                away.pop(seat, None)
        case _:
            return CannotChange(seat)

    ruled = state.phase is Phase.RULED
    dealer = game.next_dealer(state) if ruled else state.dealer
    opener = state.rulings[-1].opener if ruled else state.opener
    winner = last_standing(counts, away)
    came_or_went = bool(counts[seat]) != bool(state.counts[seat])
    asked = isinstance(move, SetCount) and move.redeal
    return Changed(
        by=by,
        seat=seat,
        change=change,
        counts=counts,
        away=away,
        dealer=at_or_left_of(dealer, counts),
        opener=at_or_left_of(opener, counts),
        winner=winner,
        redeal=ruled or came_or_went or asked or winner is not None,
        automatic=isinstance(move, Leave) and move.automatic,
    )
