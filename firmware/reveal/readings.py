"""What a reveal asks of the camera, and what it gets back."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from engine.facts import Fact
from engine.pieces import Reading

if TYPE_CHECKING:  # A command that only puts facts into words must not load OpenCV.
    from vision.geometry import Array


class Obstacle(Fact, Enum):
    """Why there is no verdict, where the cause is not the pieces."""

    CAMERA_FAILED = auto()
    UNREADABLE = auto()
    NO_ANSWER = auto()
    SEES_NOTHING = auto()
    NOT_SAVED = auto()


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
