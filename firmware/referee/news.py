"""What the referee tells those who subscribe to it. None of it is anyone's secret."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.events import Event
from firmware.referee.faults import Fault
from firmware.store.errors import JournalError


@dataclass(frozen=True)
class TimeIsUp:
    """The turn timer has just run out."""


@dataclass(frozen=True)
class SaveFailed:
    """The journal could not be used, so a command was refused."""

    error: JournalError


News = Event | Fault | TimeIsUp | SaveFailed
Listener = Callable[[News], object]
