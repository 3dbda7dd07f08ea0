"""Why the table does not allow something, where the game's rules are not the cause."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.refusals import Refusal


class Refused(Refusal, Enum):
    """The refusals of a command that need no details."""

    TOO_LATE = auto()
    NOT_SAVED = auto()
    NO_GAME = auto()
    NOT_SEATED = auto()
    ALREADY_SEATED = auto()
    BOT_HAS_SEAT = auto()
    BOTS_CANNOT_SPEAK = auto()
    CAMERA_IS_LOOKING = auto()
    NAME_TOO_LONG = auto()
    PRESET_NEEDS_NAME = auto()
    ROLL_ALREADY_SEEN = auto()
    SET_NEEDS_NAME = auto()
    SET_IS_EMPTY = auto()
    SETS_ARE_LOCKED = auto()


@dataclass(frozen=True)
class SeatNotFree(Refusal):
    """Someone has the seat, or is using its buttons to play another."""

    seat: int


@dataclass(frozen=True)
class NameTaken(Refusal):
    """Someone else at the table has the name."""

    name: str


@dataclass(frozen=True)
class NameReserved(Refusal):
    """The name is what the table calls a seat that has none."""

    name: str


@dataclass(frozen=True)
class PresetExists(Refusal):
    """Other rules are already kept under the name."""

    name: str


@dataclass(frozen=True)
class TooManyPresets(Refusal):
    """The game has as many presets as it can."""

    most: int


@dataclass(frozen=True)
class SetExists(Refusal):
    """Other pieces are already kept under the name."""

    name: str


@dataclass(frozen=True)
class SetNameRefused(Refusal):
    """A set's name is longer than `longest`, or is the `reserved` one."""

    longest: int
    reserved: str


@dataclass(frozen=True)
class TooManySets(Refusal):
    """The table has as many sets as it can."""

    most: int
