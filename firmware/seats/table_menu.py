"""The table menu: mending a game, and everything else that is not a move in it."""

from contextlib import suppress
from functools import partial

from engine.match import steps_back_to
from engine.moves import BackTo, Close, Overrule, Pause, Undo, Void
from engine.state import Phase, State
from firmware.seats.help_menus import help_menu
from firmware.seats.menu import BACK, Item, Menu, confirmed
from firmware.seats.people_menus import players_menu
from firmware.seats.reveal_menus import correction_items, enter_verdict_item
from firmware.store.journal import JournalError
from firmware.table.evening import Evening
from firmware.table.referee import Referee
from firmware.table.starting import change_last_verdict


def _undone(state: State) -> str:
    before = state.previous
    if before is None:
        return "the rematch"
    if state.phase is Phase.RULED:
        return "the changed verdict" if before.phase is Phase.RULED else "the challenge"
    if len(state.moves) > len(before.moves):
        return f"seat {state.moves[-1].seat}'s last move"
    if state.changes != before.changes:
        return "the last change"
    return "back to the verdict" if state.phase is Phase.DEALING else "back to dealing"


def _follows_a_verdict(referee: Referee) -> bool:
    with suppress(JournalError):
        number = referee.state.start.follows or 0
        return any(g.state.phase is Phase.RULED for g in referee.journal.between(number, number))
    return False


def _last_verdict(evening: Evening, seat: int) -> Menu:
    change = partial(change_last_verdict, evening, seat)
    items = [
        Item("Overrule it", partial(change, Overrule()), "the other player lost"),
        Item("Undo it", partial(change, Undo()), "and its challenge"),
    ]
    return Menu([BACK, *items], "This drops all play since that verdict.")


def _mending(evening: Evening, referee: Referee, seat: int) -> list[Item]:
    state, reveal, act, items = referee.state, evening.reveal, partial(evening.act, seat), []
    if state.previous or state.start.follows:
        items.append(Item("Undo", partial(act, Undo()), _undone(state)))
    if state.phase is Phase.RULED:
        other = "FALSE" if state.rulings[-1].holds else "TRUE"
        items.append(confirmed("Overrule", f"Make the verdict {other}?", partial(act, Overrule())))
    elif steps_back_to(state, BackTo.LAST_VERDICT) or _follows_a_verdict(referee):
        items.append(
            Item("Last verdict", partial(_last_verdict, evening, seat), "undo or overrule")
        )
    if reveal:
        items += correction_items(evening, reveal, referee.game, seat)
    if reveal and state.phase is Phase.REVEALING:
        items.append(enter_verdict_item(evening, reveal, seat))
    if state.is_dealt:
        items.append(confirmed("Void deal", "Deal this one again?", partial(act, Void())))
    return items


def table_menu(evening: Evening, referee: Referee, seat: int) -> Menu:
    state, act = referee.state, partial(evening.act, seat)
    items = _mending(evening, referee, seat)
    helping = Item("Help", partial(help_menu, referee.game), "ladder and rules")
    if state.winner:
        clear = Item("New game", partial(act, Close()), "other players or rules")
        return Menu([clear, *items, helping, BACK], "Table menu")
    items.append(
        Item("Players", partial(players_menu, evening, referee, seat), "sit out, move, count")
    )
    if state.phase is not Phase.REVEALING and not state.paused:
        items.append(Item("Pause", partial(act, Pause())))
    end = confirmed("End game", "End this game for everyone?", partial(act, Close()))
    return Menu([*items, helping, end, BACK], "Table menu")
