"""Menus as data: a ring of items, each of which acts or opens another menu."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Item:
    label: str
    choose: Callable[[], "Menu | object"]
    hint: str = ""


@dataclass
class Menu:
    """With no `title`, the screen keeps the claim to beat above it."""

    items: Sequence[Item]
    title: str = ""
    cursor: int = 0
    takes_parents_place: bool = False

    @property
    def current(self) -> Item:
        return self.items[self.cursor]


BACK = Item("Back", lambda: None)


def confirmed(label: str, title: str, act: Callable[[], object], hint: str = "") -> Item:
    """An item that asks for a second OK."""
    return Item(label, lambda: Menu([Item("Yes", act), Item("No", BACK.choose)], title), hint)


def choice_tree(
    options: Sequence[tuple[Sequence[str], T]],
    pick: Callable[[T], object],
    describe: Callable[[T], str] = lambda _: "",
    title: str = "",
) -> list[Item]:
    """Items that reach each option by its steps, skipping any step with only one way on."""

    def branches(among: Sequence[tuple[Sequence[str], T]], depth: int) -> list[Item]:
        groups: dict[str, list[tuple[Sequence[str], T]]] = {}
        for option in among:
            groups.setdefault(option[0][depth], []).append(option)
        if len(groups) == 1 and len(among) > 1 and depth:
            return branches(among, depth + 1)
        items = []
        for label, group in groups.items():
            first = group[0][1]
            if len(group) == 1:
                items.append(Item(label, partial(pick, first), describe(first)))
            else:
                items.append(Item(label, partial(submenu, group, depth + 1)))
        return items

    def submenu(among: Sequence[tuple[Sequence[str], T]], depth: int) -> Menu:
        return Menu(branches(among, depth), title)

    return branches(options, 0)
