"""Who can send the referee a command, or ask it for a view."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from hardware.wiring import MOST_SEATS

SEATS = range(1, MOST_SEATS + 1)
LONGEST_NAME = 16


class Control(StrEnum):
    """How a seat is played."""

    BUTTONS = "buttons"
    PHONE = "phone"
    BOT = "bot"


@dataclass(frozen=True)
class Buttons:
    """Whoever is at one box of three buttons. That is its own seat, unless a player moved here."""

    box: int


@dataclass(frozen=True)
class Phone:
    """A browser, known by the digest of its cookie. It may or may not have a seat."""

    key: str


@dataclass(frozen=True)
class Bot:
    """The bot in a seat."""

    seat: int


class Role(Enum):
    """Those who never have a seat."""

    HOST = auto()
    # The table's own parts: its camera, its health monitor, and its dealer for virtual hands.
    TABLE = auto()
    ONLOOKER = auto()


Actor = Buttons | Phone | Bot | Role
