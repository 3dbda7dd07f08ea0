"""The menus between games: choose one, add a bot, give a name, and see how the night has gone."""

from dataclasses import dataclass

from engine.game.words import words_for
from firmware.menus.game_setup import GameSetup
from firmware.menus.menu import BACK, Context, Go, Item, Menu, Page, Text
from firmware.menus.speller import Speller
from firmware.referee import commands
from firmware.referee.actions import GameChoice, NameChoice
from firmware.store.errors import JournalError
from firmware.store.summaries import Summary, standings
from firmware.wording.history import highlights


def lobby_menu(context: Context) -> Menu:
    """The first menu of a seated player, while no game is on."""
    actions = context.actions
    games = [choice.game for choice in actions.all_of(GameChoice)]
    items = [Item(game.title, GameSetup(game.name), words_for(game).blurb) for game in games]
    if seat_bot := actions.first_of(commands.SeatBot):
        items.append(Item("Add a bot", seat_bot))
    items.append(Item("Free a seat", WhoHasGone()))
    items.append(Item("My name", WhoAreYou()))
    items.append(Item("Tonight", Tonight()))
    if actions.allows(commands.Reopen()):
        items.append(Item("Last game", commands.Reopen(), "bring it back"))
    items += context.extras
    items.append(Item("Leave", commands.FreeSeat(context.seat)))
    return Menu(items, "Choose a game")


@dataclass(frozen=True)
class WhoHasGone(Page):
    """Asks which other seat to free."""

    def menu(self, context: Context) -> Menu:
        items = []
        for free in context.actions.all_of(commands.FreeSeat):
            seat = context.view.seats[free.seat]
            if seat.number != context.seat:
                items.append(
                    Item(f"Seat {seat.number}", free, seat.given_name or str(seat.control))
                )
        return Menu([*items, BACK], "Who has gone?")


def _night(context: Context) -> list[Summary]:
    try:
        return context.history.latest_night()
    except JournalError:
        return []


@dataclass(frozen=True)
class WhoAreYou(Page):
    """Asks for a name. Someone who played earlier picks theirs, and so keeps their standing."""

    def menu(self, context: Context) -> Menu | None:
        choice = context.actions.first_of(NameChoice)
        if choice is None:
            return None
        taken = choice.unavailable
        names = [name for name, _ in standings(_night(context)) if name.casefold() not in taken]
        items = [Item(name, commands.Rename(name)) for name in names]
        return Menu([*items, Item("Spell it", NameSpeller()), BACK], "Who are you?")


@dataclass(frozen=True)
class NameSpeller(Speller):
    """Spells the player's own name."""

    def done(self, context: Context, name: str) -> Item:
        return Item("Done", commands.Rename(name), name)


@dataclass(frozen=True)
class Tonight(Page):
    """The night's highlights, and everyone's record."""

    def menu(self, context: Context) -> Menu:
        night = _night(context)
        items = [Item(title, Text(words)) for title, words in highlights(night).items()]
        for name, tally in standings(night):
            record = f"won {tally['wins']}, calls {tally['won']}-{tally['lost']}"
            items.append(Item(name, Go.HOME, record))
        return Menu([*items, BACK], "Tonight" if night else "No games yet")
