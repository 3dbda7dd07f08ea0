"""The table menu: mending a game, changing its players, and all else that is not a move in it."""

from dataclasses import dataclass

from engine import moves
from firmware.menus.help import help_item
from firmware.menus.menu import BACK, Confirm, Context, Go, Item, Menu, Page
from firmware.menus.reveal import correction_items, enter_verdict_items, look_again_items
from firmware.referee import commands
from firmware.referee.actions import CountChoice, UndoChoice
from firmware.wording.changes import undo_hint
from firmware.wording.lessons import lesson_in_words
from firmware.wording.play import true_or_false


@dataclass(frozen=True)
class TableMenu(Page):
    """The table menu of the game with this number."""

    game: int

    def menu(self, context: Context) -> Menu | None:
        view = context.view
        if not (view.game and view.game.number == self.game and view.you and view.you.playing):
            return None
        items = _mending_items(context)
        helping = help_item(view.game.rules)
        if view.game.state.winner:
            clear = Item("New game", moves.Close(), "other players or rules")
            return Menu([clear, *items, helping, BACK], "Table menu")
        items.append(Item("Players", WhichPlayer(), "sit out, move, count"))
        if context.actions.allows(moves.Pause()):
            items.append(Item("Pause", moves.Pause()))
        end = Item("End game", Confirm("End this game for everyone?", moves.Close()))
        return Menu([*items, helping, end, BACK], "Table menu")


def _mending_items(context: Context) -> list[Item]:
    actions = context.actions
    state = context.game.state
    deals_done = len(state.earlier_rulings)
    items = []
    if undo := actions.first_of(UndoChoice):
        items.append(Item("Undo", moves.Undo(), undo_hint(undo.effect), about=undo.effect))
    if actions.allows(moves.Overrule()):
        question = f"Make the verdict {true_or_false(not state.rulings[-1].holds)}?"
        items.append(Item("Overrule", Confirm(question, moves.Overrule(), about=deals_done)))
    if actions.first_of(commands.ChangeLastVerdict):
        items.append(Item("Last verdict", LastVerdict(deals_done), "undo or overrule"))
    items += correction_items(context)
    if actions.first_of(commands.ForgetAnswer):
        items.append(Item("Forget answer", WhichAnswer(), "about a sign or a letter"))
    if not context.game.question:
        items += look_again_items(context)
    items += enter_verdict_items(context)
    if actions.allows(moves.Void()):
        items.append(Item("Void deal", Confirm("Deal this one again?", moves.Void(), deals_done)))
    return items


@dataclass(frozen=True)
class LastVerdict(Page):
    """Asks what to do with the verdict of an earlier deal."""

    deal: int

    def menu(self, context: Context) -> Menu:
        items = [
            BACK,
            Item("Overrule it", commands.ChangeLastVerdict(overrule=True), "the other player lost"),
            Item("Undo it", commands.ChangeLastVerdict(overrule=False), "and its challenge"),
        ]
        return Menu(items, "This drops all play since that verdict.")


@dataclass(frozen=True)
class WhichAnswer(Page):
    """Asks which of the things that players have taught the table is wrong."""

    def menu(self, context: Context) -> Menu:
        forgetting = context.actions.all_of(commands.ForgetAnswer)
        items = [Item(lesson_in_words(each.lesson), each, "ask again") for each in forgetting]
        return Menu([*items, BACK], "Which shall I forget?")


@dataclass(frozen=True)
class WhichPlayer(Page):
    """Asks whom a change is for."""

    def menu(self, context: Context) -> Menu:
        seats = context.game.state.seats
        items = []
        for seat in seats:
            name = context.view.seats[seat].name
            hint = "you" if seat == context.seat else name
            items.append(Item(f"Seat {seat}", PlayerChanges(seat, name), hint))
        return Menu([*items, BACK], "Which player?", seats.index(context.seat))


@dataclass(frozen=True)
class PlayerChanges(Page):
    """What can be done for the player of this seat and name."""

    seat: int
    name: str

    def menu(self, context: Context) -> Menu:
        seat = self.seat
        allows = context.actions.allows
        items = []
        if allows(moves.SitOut(seat)):
            items.append(Item("Sit out", moves.SitOut(seat), "keeping the count"))
        if allows(moves.Return(seat)):
            items.append(Item("Return", moves.Return(seat)))
        if _count_choice(context, seat):
            items.append(Item("Set count", WhichCount(seat)))

        free = commands.FreeSeat(seat)
        leave = moves.Leave(seat)
        if allows(free) and allows(leave):
            confirm = Confirm(f"Free seat {seat}, to take it elsewhere?", free)
            items.append(Item("Move", confirm, "to a seat or a phone"))
        if allows(leave):
            items.append(Item("Leave", Confirm(f"Take seat {seat} out of the game?", leave)))
        elif allows(free):
            items.append(Item("Leave", free, "and miss the rematch"))
        return Menu([*items, BACK], f"Seat {seat}")


def _count_choice(context: Context, seat: int) -> CountChoice | None:
    choices = context.actions.all_of(CountChoice)
    return next((choice for choice in choices if choice.seat == seat), None)


@dataclass(frozen=True)
class WhichCount(Page):
    """Asks what a seat's count should be."""

    seat: int

    def menu(self, context: Context) -> Menu | None:
        choice = _count_choice(context, self.seat)
        if choice is None:
            return None
        held = context.game.state.held_by(self.seat)
        items = []
        for count in choice.counts:
            if count == held:
                items.append(Item(str(count), Go.HOME, "as it is"))
            else:
                hint = "" if count else "out"
                items.append(Item(str(count), moves.SetCount(self.seat, count), hint))
        title = f"Seat {self.seat}'s {context.game.rules.kind}"
        return Menu(items, title, min(held, len(items) - 1))
