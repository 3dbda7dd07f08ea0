"""People taking, changing and giving up seats while a game is on."""

from dataclasses import replace

from engine.events import SeatFreed, SeatTaken
from engine.facts import HOST
from engine.moves import SetCount, Void
from engine.state import Phase
from firmware.table.evening import Evening
from firmware.table.roster import Control, Player


def empty_seats(evening: Evening) -> list[int]:
    """Those that are still in the game, with nobody to play them."""
    state = evening.referee.state if evening.referee else None
    playing = sorted([*state.present, *state.away]) if state and not state.winner else []
    return [seat for seat in playing if seat not in evening.roster]


def reseat(evening: Evening, seat: int, player: Player | None, by: int = HOST) -> None:
    """Free a seat, or give it away. No virtual hand ever passes to another."""
    referee, hands = evening.referee, evening.hands
    referee = referee if referee and seat in referee.state.seats else None
    before = hands.of(referee, seat) if referee else None
    if player:
        evening.roster.seat(seat, player)
    else:
        evening.roster.vacate(seat)
    if referee and (before is not None or hands.of(referee, seat) is not None):
        if referee.state.phase in (Phase.CLAIMING, Phase.REVEALING):
            evening.act(by, Void())
        hands.shuffle(referee)


def free_to_move(evening: Evening, by: int, seat: int) -> None:
    if evening.act(by, SeatFreed(by, seat)):
        reseat(evening, seat, None, by)


def sit(evening: Evening, seat: int, player: Player) -> None:
    """Take a free seat. One that is in the game keeps its name, unless it is given another."""
    if seat not in empty_seats(evening):
        evening.roster.seat(seat, player)
        if evening.referee:
            evening.tell([seat], "You are in the next game")
        return
    assert evening.referee
    name = evening.roster.unclaimed(evening.referee.state.start.names.get(seat, ""))
    evening.roster.seat(seat, replace(player, name=player.name or name))
    evening.act(seat, SeatTaken(seat, None if player.key else player.box or seat))


def sit_at_buttons(evening: Evening, seat: int, box: int) -> None:
    if seat in evening.roster.free and box in evening.roster.free:
        sit(evening, seat, Player(Control.BUTTONS, box=None if box == seat else box))


def set_count(evening: Evening, by: int, seat: int, count: int) -> None:
    """Virtual hands are worked out from the counts, so with any of those it is a new deal."""
    if referee := evening.referee:
        evening.act(by, SetCount(seat, count, redeal=evening.hands.are_in_use(referee)))
