"""For a first-timer: how to play, the ladder, this table's rules, and the buttons."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from engine.game import Game
from engine.game.words import words_for
from firmware.seats.menu import BACK, Item, Menu, poster

_BUTTONS = (
    ("Left, right", "turn the menu"),
    ("OK", "chooses"),
    ("Hold OK", "calls LIAR!"),
    ("Hold left", "back, or take back"),
    ("Hold right", "the table menu"),
)


def _leaflet(title: str, lines: Sequence[tuple[str, str]]) -> Menu:
    return Menu([Item(label, BACK.choose, hint) for label, hint in lines], title)


def help_menu(game: Game[Any]) -> Menu:
    rules = [
        (o.words(game.rules[o.key]), o.meanings[game.rules[o.key]]) for o in game.all_options()
    ]
    items = [
        Item(
            "Ladder",
            partial(_leaflet, "From low to high", words_for(game).rungs()),
            "what beats what",
        ),
        Item("Our rules", partial(_leaflet, game.title, rules), "at this table"),
        poster("How to play", lambda: words_for(game).summary),
        Item("Buttons", partial(_leaflet, "The buttons", _BUTTONS)),
    ]
    return Menu([*items, BACK], "Help")
