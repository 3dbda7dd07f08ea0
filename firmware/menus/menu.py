"""Menus as data. A page makes a menu, and each item names a command or where to go."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar, TypeVar

from engine.game import BLANK
from firmware.referee.actions import Actions
from firmware.referee.commands import Command
from firmware.referee.views import GameView, View
from firmware.store.history import History

T = TypeVar("T")
Steps = tuple[str, ...]


@dataclass(frozen=True)
class Context:
    """All that a page may make its menu from."""

    view: View
    actions: Actions
    history: History
    # Whether every item is in reach at once, as on a phone, so that a long list costs nothing.
    taps: bool
    # More items for the menu between games.
    extras: Sequence["Item"] = ()

    @property
    def game(self) -> GameView:
        """The game, for a page that is offered only while one is on."""
        assert self.view.game is not None
        return self.view.game

    def name_of(self, seat: int) -> str:
        """A player's name, or their seat if a panel has no letters for it."""
        name = self.view.seats[seat].name
        return name if self.taps or name.isascii() else f"Seat {seat}"

    @property
    def seat(self) -> int:
        """The player's seat, for a page that is offered only to someone who has one."""
        assert self.view.you is not None
        return self.view.you.seat


class Page(ABC):
    """A place in the menus. Pages are values, and one stays open while an equal one is offered.

    So a page whose meaning depends on the game carries what it is about, and closes if that goes.
    """

    # Set if its menu can change with no command, and so must be made afresh for each screen.
    live: ClassVar[bool] = False

    @abstractmethod
    def menu(self, context: Context) -> "Menu | None":
        """The menu as it is now, or None if it is not on offer."""

    def on_open(self) -> None:  # noqa: B027
        """Start any work that the menu waits for."""


class Go(Enum):
    """The ways out of a menu."""

    HOME = auto()
    UP = auto()


@dataclass(frozen=True)
class Update:
    """Go back to the open page of this class, and put this one in its place."""

    page: Page


@dataclass(frozen=True)
class Item:
    """One choice. If its `target` is a command, `then` is where to go once that is carried out.

    A command whose effect depends on the game says what it is `about`. The cursor leaves it if
    that changes.
    """

    label: str
    target: Command | Page | Update | Go
    hint: str = ""
    urgent: bool = False
    then: Update | Go = Go.HOME
    about: object = None


@dataclass(frozen=True)
class Menu:
    """A ring of items that opens at `start`. With no `title`, the claim to beat stays above it."""

    items: Sequence[Item]
    title: str = ""
    start: int = 0


BACK = Item("Back", Go.HOME)


@dataclass(frozen=True)
class Confirm(Page):
    """Asks for a second OK before a command. It closes if what it is `about` changes."""

    question: str
    command: Command
    about: object = None
    then: Update | Go = Go.HOME
    # Whether it opens on No, so that a doubled OK does nothing.
    wary: bool = False

    def menu(self, context: Context) -> Menu:
        yes = Item("Yes", self.command, then=self.then)
        no = Item("No", self.then)
        return Menu([no, yes] if self.wary else [yes, no], self.question)


@dataclass(frozen=True)
class Text(Page):
    """Something to read."""

    words: str

    def menu(self, context: Context) -> Menu:
        return Menu([BACK], self.words)


def tree_items(
    options: Sequence[tuple[Steps, T]],
    taken: Steps,
    leaf: Callable[[str, T], Item],
    branch: Callable[[Steps], Page],
) -> list[Item]:
    """The items that come after the steps `taken`, towards options that are each a few steps deep.

    `leaf` makes the item that picks an option, and `branch` the page for some more steps. A step
    with only one way on is skipped.
    """
    depth = len(taken)
    groups: dict[str, list[tuple[Steps, T]]] = {}
    for steps, option in options:
        if steps[:depth] == taken:
            groups.setdefault(steps[depth], []).append((steps, option))

    items = []
    for label, group in groups.items():
        if len(group) == 1:
            steps, option = group[0]
            items.append(leaf(steps[-1] if BLANK in label else label, option))
        elif len(groups) == 1 and taken:
            return tree_items(group, (*taken, label), leaf, branch)
        else:
            items.append(Item(label, branch((*taken, label))))
    return items
