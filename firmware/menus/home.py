"""The first menu: the moves that the game invites from a player just now."""

from dataclasses import dataclass

from engine import moves
from engine.state import Phase
from firmware.menus.claims import call_item, claim_items, spoken_call_item
from firmware.menus.lobby import lobby_menu
from firmware.menus.menu import Confirm, Context, Item, Menu, Page
from firmware.menus.reveal import look_again_items, question_menu
from firmware.referee import actions, commands
from firmware.referee.actions import Action
from firmware.referee.commands import Command


@dataclass(frozen=True)
class Home(Page):
    """The page that is open when no other is."""

    def menu(self, context: Context) -> Menu | None:
        view = context.view
        # A phone has room for this beside a verdict. On the buttons it is in the table menu.
        look_again = look_again_items(context) if context.taps and not view.virtual else []
        if not context.actions.moves and not look_again:
            return None
        if view.game is None:
            return lobby_menu(context) if view.you else None
        if view.game.question and view.you and view.you.playing:
            return question_menu(context, view.game.question)

        items: list[Item] = []
        start = None
        for move in context.actions.moves:
            # A turn opens on the smallest raise, with the calls just left of it.
            if isinstance(move, actions.ClaimChoice):
                start = len(items)
            items += _items_for(context, move)
        if start is None:
            start = len(items) - 1 if context.actions.awaited else 0
        items += look_again
        return Menu(items, _title(context), start) if items else None


def _title(context: Context) -> str:
    if context.view.you is None:
        return "Who are you?"
    if context.view.you.playing:
        return ""
    return "This game is over." if context.game.state.winner else "You are in the next game."


def _items_for(context: Context, move: Action) -> list[Item]:
    match move:
        case actions.ClaimChoice():
            return claim_items(context, move, taken=())
        case actions.CallChoice(call):
            return [call_item(context, call)]
        case actions.SpokenCallChoice():
            return [spoken_call_item(move)]
        case actions.RematchChoice(rules_changed):
            hint = "the host's new rules" if rules_changed else "the same rules"
            return [Item("Rematch", commands.Rematch(), hint)]
        case actions.SeatChoice():
            return []  # A phone with no seat has a form for that, and no menu.
        case actions.Choice():
            raise NotImplementedError(f"no item is made for {move!r}")
    return [_item_for(context, move)]


def _item_for(context: Context, move: Command) -> Item:
    match move:
        case moves.Proceed():
            return Item(_proceed_label(context), move)
        case moves.Close():
            return Item("New game", move, "other players or rules")
        case moves.Pause():
            return Item("Resume", move)
        case moves.Return():
            return Item("I am back", move)
        case moves.Leave(seat):
            confirm = Confirm(f"Take seat {seat} out of the game?", move)
            return Item("Play on", confirm, f"without seat {seat}")
        case commands.TakeBack():
            return Item("Take back", move)
        case commands.FreeSeat():
            return Item("Leave", move)
        case commands.TakeSeat(seat) if context.view.seats[seat].vacant:
            return Item(f"Seat {seat}", move, "play it from here")
        case commands.TakeSeat():
            return Item("Next game", move)
    raise NotImplementedError(f"no item is made for {move!r}")


def _proceed_label(context: Context) -> str:
    if context.game.state.phase is Phase.RULED:
        return "Next deal"
    return "Deal now" if context.game.deals_itself else "Dealt"
