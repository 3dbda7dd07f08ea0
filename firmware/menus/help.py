"""The menus for a first-timer: how to play, the ladder, this table's rules, and the buttons."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from engine.game import Game
from engine.game.words import words_for
from engine.games import load_game
from firmware.menus.menu import BACK, Context, Go, Item, Menu, Page, Text

_BUTTONS = (
    ("Left, right", "turn the menu"),
    ("OK", "chooses"),
    ("Hold OK", "calls LIAR!"),
    ("Hold left", "back, or take back"),
    ("Hold right", "the table menu"),
)


def help_item(game: Game[Any]) -> Item:
    return Item("Help", Help(game.name, game.rules), "ladder and rules")


@dataclass(frozen=True)
class Help(Page):
    """The help for one game, under these house rules."""

    game: str
    rules: Mapping[str, str]

    def menu(self, context: Context) -> Menu:
        game = load_game(self.game, self.rules)
        words = words_for(game)
        rules = []
        for option in game.all_options():
            value = game.rules[option.key]
            rules.append((option.words(value), option.meanings[value]))
        items = [
            Item("Ladder", Lines("From low to high", tuple(words.rungs())), "what beats what"),
            Item("Our rules", Lines(game.title, tuple(rules)), "at this table"),
            Item("How to play", Text(words.summary)),
            Item("Buttons", Lines("The buttons", _BUTTONS)),
        ]
        return Menu([*items, BACK], "Help")


@dataclass(frozen=True)
class Lines(Page):
    """A list to read through: a few words for each thing, and a line about it."""

    title: str
    lines: tuple[tuple[str, str], ...]

    def menu(self, context: Context) -> Menu:
        return Menu([Item(label, Go.HOME, hint) for label, hint in self.lines], self.title)
