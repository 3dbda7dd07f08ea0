"""The stages of a reveal. `machine.Reveal` is always in exactly one, and moves between them.

CountingDown -> Watching -> Decided -> Ruled
                   ^ |        ^          |
        look again | v        | answer   | a correction that raises a question
                  Asking -----+ <--------+
"""

from dataclasses import dataclass

from engine.game import Verdict
from firmware.reveal.readings import Holdup, ReadRequest


@dataclass(frozen=True)
class Watch:
    """One spell of looking at the table, and its times."""

    request: ReadRequest
    since: float
    still_since: float
    next_read_at: float


@dataclass(frozen=True)
class CountingDown:
    """The players are about to show. The camera gets ready, but captures nothing."""

    request: ReadRequest
    until: float


@dataclass(frozen=True)
class Watching:
    """The camera is looking. `hint` says what it is waiting for, once it has read the table."""

    watch: Watch
    hint: Holdup | None = None


@dataclass(frozen=True)
class Asking:
    """The players have a question to answer. With a `watch`, the camera may yet answer it."""

    question: Holdup
    watch: Watch | None = None


@dataclass(frozen=True)
class Decided:
    """There is a verdict, which the referee has yet to store."""

    verdict: Verdict


@dataclass(frozen=True)
class Ruled:
    """The verdict is stored. Its pieces can still be corrected."""


Stage = CountingDown | Watching | Asking | Decided | Ruled
