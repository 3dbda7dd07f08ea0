"""Set-up's dialogue with the builder, on the terminal and on the panels.

A socket is a seat's number in the configuration, which goes by where it is plugged in. Set-up gives
each socket a seat number, which goes by where it is round the table.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from engine.errors import InputError
from firmware.panels.layout import Screen, draw
from hardware.buttons import Edge, Key
from hardware.panels import Panels

# Waits up to so many seconds, and returns a button's edge, a typed line, or None for neither.
Listen = Callable[[float], Edge | str | None]
END_OF_INPUT = "\x04"
_PAGE_SECONDS = 4  # How long each page of a long question is shown.
_SEAT_NUMBERS = tuple("12345678")


@dataclass(frozen=True)
class Answer:
    """The builder's answer: the seat that gave it, if that is known, and whether to skip."""

    seat: int | None = None
    skip: bool = False


class Guide:
    """The asker of set-up's questions, which takes each answer from the terminal or the buttons.

    `seats` maps each socket that has been found to its seat number. Only those sockets are shown
    the questions and may answer them. A table with no wired seats has no `panels`.
    """

    def __init__(self, panels: Panels | None, listen: Listen) -> None:
        self.panels = panels
        self.seats: dict[int, int] = {}
        self._listen = listen

    def wait_for_input(self, seconds: float) -> Edge | str | None:
        """Return a press or a typed line, or None if anything else happens first."""
        event = self._listen(seconds)
        if self.panels:
            self.panels.maintain()
        if event == END_OF_INPUT:
            if not self.panels:
                raise InputError("set-up needs a terminal or buttons; nothing was saved")
            return None
        if isinstance(event, Edge) and not event.down:
            return None
        return event

    def say(self, text: str) -> None:
        """Show a message that needs no answer."""
        print(text, flush=True)
        self._show(Screen(top="Set-up", text=text))

    def ask(self, text: str, *, needs_seat: bool = False) -> Answer:
        """Show an instruction, and wait until the builder has followed it or skips it.

        With `needs_seat`, a typed answer must be a seat's number.
        """
        how = "Type the seat number" if needs_seat else "Press Enter"
        how += ", or s to skip"
        if self.seats:
            how += "; or press OK, or left to skip"
        print(f"{text}\n  {how}.", flush=True)

        pages = count()
        while True:
            self._show(Screen(top="OK: done. Left: skip", text=text, page=next(pages)))
            match self.wait_for_input(_PAGE_SECONDS):
                case Edge(socket, key) if socket in self.seats and key is not Key.RIGHT:
                    return Answer(self.seats[socket], skip=key is Key.LEFT)
                case str(line) if line.strip().lower() in ("s", "skip"):
                    return Answer(skip=True)
                case str() if not needs_seat:
                    return Answer()
                case str(line) if line.strip() in _SEAT_NUMBERS:
                    return Answer(int(line))
                case str():
                    print("  Seats are numbered 1 to 8.", flush=True)

    def _show(self, screen: Screen) -> None:
        for socket in self.seats:
            assert self.panels
            self.panels.show(socket, draw(screen))
