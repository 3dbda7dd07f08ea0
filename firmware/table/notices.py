"""Words that cover a screen for a moment."""

from collections.abc import Callable, Iterable

from engine.facts import HOST
from firmware.table.roster import SEATS

# Stands for a seat, in notices that the whole bar may read.
ONLOOKERS = -1
EVERYONE = (ONLOOKERS, HOST, *SEATS)
_LEAST_SECONDS, _LETTERS_A_SECOND = 2.0, 11


class Notices:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._until: dict[int, tuple[str, float]] = {}

    def shown_to(self, seat: int) -> str:
        text, until = self._until.get(seat, ("", 0))
        return text if self._clock() < until else ""

    def tell(self, seats: Iterable[int], text: str) -> None:
        until = self._clock() + max(_LEAST_SECONDS, len(text) / _LETTERS_A_SECOND)
        self._until.update(dict.fromkeys(seats, (text, until)))

    def clear(self) -> None:
        self._until.clear()
