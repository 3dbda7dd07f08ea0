"""Between games: choose one, add a bot, give a name, and see how the night has gone."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from engine.errors import InputError
from engine.game.words import words_for
from engine.games import GAMES, load_game
from firmware.seats.menu import BACK, Item, Menu, poster
from firmware.seats.rules_menus import SetUp
from firmware.seats.speller import speller
from firmware.store.history import Summary
from firmware.store.journal import JournalError
from firmware.store.night import highlights, standings
from firmware.table.evening import Evening
from firmware.table.roster import Control, Player, tidy_name
from firmware.table.starting import cleared_game, reopen


def lobby_menu(evening: Evening, seat: int, extras: Sequence[Item] = ()) -> Menu:
    roster = evening.roster

    def set_up(name: str) -> Menu:
        return SetUp(evening, seat, load_game(name, evening.house_rules.of(name))).menu()

    def add_bot() -> None:
        if roster.free:
            roster.seat(roster.free[0], Player(Control.BOT))
        else:
            evening.tell([seat], "No seat is free")

    items = [
        Item(game.title, partial(set_up, game.name), words_for(game()).blurb)
        for game in GAMES.values()
    ]
    items += [Item("Add a bot", add_bot), Item("Free a seat", partial(_others, evening, seat))]
    items += [
        Item("My name", partial(_names, evening, seat)),
        Item("Tonight", partial(_tonight, evening)),
    ]
    if cleared_game(evening, seat):
        items.append(Item("Last game", partial(reopen, evening, seat), "bring it back"))
    return Menu([*items, *extras, Item("Leave", partial(roster.vacate, seat))], "Choose a game")


def _others(evening: Evening, seat: int) -> Menu:
    roster = evening.roster

    def free(other: int, player: Player) -> None:
        if roster.get(other) is player:  # Someone else may have sat there since.
            roster.vacate(other)

    others = [
        Item(f"Seat {other}", partial(free, other, player), player.name or player.control.value)
        for other, player in roster.items()
        if other != seat
    ]
    return Menu([*others, BACK], "Who has gone?")


def _night(evening: Evening) -> list[Summary]:
    try:
        return evening.history.latest_night()
    except JournalError:
        return []


def _names(evening: Evening, seat: int) -> Menu:
    """Someone who played earlier picks their name, and so keeps their standing."""
    roster = evening.roster

    def take(name: str) -> None:
        try:
            roster.seat(seat, replace(roster[seat], name=tidy_name(name)))
        except InputError as error:
            evening.tell([seat], str(error))

    earlier = [name for name, _ in standings(_night(evening)) if roster.unclaimed(name)]
    items = [Item(name, partial(take, name)) for name in earlier]
    return Menu([*items, Item("Spell it", partial(speller, take)), BACK], "Who are you?")


def _tonight(evening: Evening) -> Menu:
    night = _night(evening)
    items = [poster(title, partial(str, words)) for title, words in highlights(night).items()]
    items += [
        Item(name, BACK.choose, f"won {tally['wins']}, calls {tally['won']}-{tally['lost']}")
        for name, tally in standings(night)
    ]
    return Menu([*items, BACK], "Tonight" if night else "No games yet")
