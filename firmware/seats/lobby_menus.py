"""Between games: choose one, set its rules, and start."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from engine.game import Game
from engine.games import GAMES
from firmware.seats.menu import Item, Menu
from firmware.table.evening import Evening


def lobby_menu(evening: Evening, seat: int) -> Menu:
    games = [
        Item(game.title, partial(_set_up, evening, seat, game, {}, None), _needs(game))
        for game in GAMES.values()
    ]
    return Menu([*games, Item("Leave", partial(evening.joined.discard, seat))], "Choose a game")


def _needs(game: type[Game[Any]]) -> str:
    return f"{game.kind}, {game.player_range()} players"


def _set_up(
    evening: Evening,
    seat: int,
    kind: type[Game[Any]],
    rules: Mapping[str, str],
    opener: int | None,
    cursor: int = 0,
) -> Menu:
    """Start, and one item for each setting, which OK steps to its next value."""
    game, again = kind(rules), partial(_set_up, evening, seat, kind)
    items = [Item("Start", partial(evening.start, seat, game, opener), "when all have joined")]
    for option in game.options:
        value = game.rules[option.key]
        following = option.values[(option.values.index(value) + 1) % len(option.values)]
        step = partial(again, game.rules | {option.key: following}, opener, len(items))
        items.append(Item(f"{option.label}: {value}", step, "OK to change"))
    if game.opener_is_chosen:
        position = len(items)

        def next_opener() -> Menu:
            later = [other for other in sorted(evening.joined) if other > (opener or 0)]
            return again(rules, later[0] if later else None, position)

        label = f"Seat {opener} opens" if opener else "Draw who opens"
        items.append(Item(label, next_opener, "OK to change"))
    return Menu(items, game.title, cursor, takes_parents_place=bool(cursor))
