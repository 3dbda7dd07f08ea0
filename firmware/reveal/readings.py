"""What a reveal asks of the camera, and what it gets back."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from engine.doubt import Question, WrongCount
from engine.facts import Fact
from engine.pieces import Piece, Reading
from engine.refusals import Refusal

if TYPE_CHECKING:  # A command that only puts facts into words must not load OpenCV.
    from vision.geometry import Array


class CameraKind(Enum):
    """How a table sees its pieces."""

    # A camera that the table reads for itself: the Pi's, a webcam, a stream or the virtual one.
    LIVE = auto()
    # Players send photos from their phones.
    PHOTOS = auto()
    # Players give every verdict.
    NONE = auto()


class Obstacle(Fact, Enum):
    """Why there is no verdict, where the cause is not the pieces."""

    CAMERA_FAILED = auto()
    UNREADABLE = auto()
    NO_ANSWER = auto()
    SEES_NOTHING = auto()
    NOT_SAVED = auto()
    NEEDS_PHOTO = auto()
    NO_CAMERA = auto()


@dataclass(frozen=True)
class ShortHand:
    """A seat that has not shown all that it holds."""

    seat: int
    shown: int
    held: int


@dataclass(frozen=True)
class ShortHands(WrongCount):
    """Too few pieces are in view, and it is known whose are missing."""

    hands: tuple[ShortHand, ...]


@dataclass(frozen=True)
class PiecesChanged(Fact):
    """Since the verdict, pieces that mattered have `gone` from view or turned, or have `come`."""

    gone: tuple[str, ...]
    come: tuple[str, ...]


# Anything that stands between a challenge and a verdict that can be left alone.
Holdup = Question | Obstacle | PiecesChanged


@dataclass(frozen=True)
class NothingInPhoto(Refusal):
    """No piece can be found in a photo."""


@dataclass(frozen=True)
class TooManyInCloseUp(Refusal):
    """A photo of one hand shows more pieces than that hand holds."""

    seen: int
    held: int


@dataclass(frozen=True)
class HandCountsTwice(Refusal):
    """A photo shows pieces that are already in the photo of this seat's hand."""

    seat: int


@dataclass(frozen=True, eq=False)
class ReadRequest:
    """The pieces that one look at the table is for. No two requests are equal."""

    kind: str
    count: int
    decks: int
    side: str | None


@dataclass(frozen=True)
class CameraTask:
    """What the camera may do for a request just now. Without `capture`, it only gets ready."""

    request: ReadRequest
    capture: bool = False
    read: bool = False
    even_if_moving: bool = False


@dataclass(frozen=True, eq=False)
class ReadResult:
    """One frame's answer to a request: whether the table moved and, if it was read, its pieces."""

    request: ReadRequest
    moving: bool = False
    reading: Reading | None = None
    picture: "Array | None" = None
    fault: Obstacle | None = None
    # Pieces that are in view, but no part of this deal.
    set_aside: tuple[Piece, ...] = ()
