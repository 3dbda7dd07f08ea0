"""Has a watcher watch a case, and scores what it says."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Protocol

import numpy as np

from tools.benchmarks.reveals.case import Case, Frames

# Times within this many seconds are the same frame's.
_SAME_TIME = 1e-6


class Statement(Protocol):
    """Something that a watcher says. `holds` is None while it is unsure."""

    @property
    def at(self) -> float: ...

    @property
    def holds(self) -> bool | None: ...

    @property
    def changed(self) -> bool: ...


# It is called as `firmware.reveal.replay.replay` is.
Watcher = Callable[..., Iterable[Statement]]


class Outcome(Enum):
    """How a watcher's ruling, or its silence, compares with the truth."""

    RIGHT = "right"
    WRONG = "wrong verdict"
    GUESSED = "right verdict before it could be known"
    UNRULED = "no verdict"
    WAITED = "rightly no verdict"


@dataclass(frozen=True)
class Score:
    """How a watcher did on one case.

    `due` is whether the pieces that matter settle in view, and `delay` the seconds from then to a
    right verdict. `noticed` is None unless a change that matters follows a right verdict.
    The CPU seconds leave out drawing or decoding; `starting_seconds` come before the first frame.
    """

    kind: str
    description: str
    outcome: Outcome
    due: bool
    delay: float | None
    noticed: bool | None
    false_alarm: bool
    frames: int
    watching_seconds: float
    starting_seconds: float

    @property
    def faults(self) -> list[str]:
        """What went wrong, in words."""
        faults = []
        if self.outcome not in (Outcome.RIGHT, Outcome.WAITED):
            faults.append(self.outcome.value)
        if self.noticed is False:
            faults.append("change not noticed")
        if self.false_alarm:
            faults.append("false alarm")
        return faults


class _TimedFrames:
    """Frames, with a count of them and of the CPU time that went into making them."""

    def __init__(self, frames: Frames) -> None:
        self._frames = frames
        self.count = 0
        self.seconds = 0.0
        self.first_asked_at: float | None = None

    def __iter__(self) -> Frames:
        self.first_asked_at = time.process_time()
        while True:
            start = time.process_time()
            frame = next(self._frames, None)
            self.seconds += time.process_time() - start
            if frame is None:
                return
            self.count += 1
            yield frame


def watch(watcher: Watcher, case: Case) -> Score:
    """The score of a watcher on the whole of one video."""
    frames = _TimedFrames(case.frames())
    start = time.process_time()
    try:
        said = list(watcher(case.game, case.claim, iter(frames), case.hands, before=case.before))
    except Exception as error:
        error.add_note(f"while watching {case.name}")
        raise
    end = time.process_time()
    first_frame = frames.first_asked_at or end

    ruling = next((statement for statement in said if statement.holds is not None), None)
    outcome = _outcome(case, ruling)
    delay = None
    noticed = None
    alarms = [statement.at for statement in said if statement.changed]
    true_alarms = [at for at in alarms if _has_come(case.changed_at, at)]
    if ruling is not None and outcome is Outcome.RIGHT:
        if case.settled_at is not None:
            delay = max(0.0, ruling.at - case.settled_at)
        if case.change_matters and not _has_come(case.changed_at, ruling.at):
            noticed = bool(true_alarms)
    return Score(
        kind=case.kind,
        description=_description(case, ruling),
        outcome=outcome,
        due=case.settled_at is not None,
        delay=delay,
        noticed=noticed,
        false_alarm=alarms != true_alarms,
        frames=frames.count,
        watching_seconds=end - first_frame - frames.seconds,
        starting_seconds=first_frame - start,
    )


def _has_come(moment: float | None, now: float) -> bool:
    return moment is not None and now > moment - _SAME_TIME


def _outcome(case: Case, ruling: Statement | None) -> Outcome:
    if ruling is None:
        return Outcome.WAITED if case.settled_at is None else Outcome.UNRULED
    if ruling.holds != case.holds:
        return Outcome.WRONG
    return Outcome.RIGHT if _has_come(case.knowable_at, ruling.at) else Outcome.GUESSED


def _description(case: Case, ruling: Statement | None) -> str:
    truth = f"{case.name}: {case.game.name} '{case.claim}' is {case.holds}"
    times = f"knowable {_when(case.knowable_at)}, settled {_when(case.settled_at)}"
    if ruling is None:
        return f"{truth}, {times}"
    return f"{truth}, {times}; ruled {ruling.holds} {_when(ruling.at)}"


def _when(moment: float | None) -> str:
    return "never" if moment is None else f"at {moment:.1f} s"


def frame_ms(scores: Sequence[Score]) -> float:
    """The mean CPU time of a watched frame."""
    seconds = sum(score.watching_seconds for score in scores)
    return 1000 * seconds / max(1, sum(score.frames for score in scores))


def table(rows: dict[str, list[Score]]) -> list[str]:
    """The lines of a table, with a row for each named list of scores."""
    headings = ["videos", "wrong", "guessed", "ruled when due", "median s", "95th s"]
    headings += ["changes noticed", "false alarms", "ms a frame"]
    cells = {"": headings} | {name: _cells(scores) for name, scores in rows.items()}
    width = max(map(len, cells))
    lines = []
    for name, row in cells.items():
        padded = [cell.rjust(len(heading)) for cell, heading in zip(row, headings, strict=True)]
        lines.append("  ".join([name.ljust(width), *padded]))
    return lines


def _cells(scores: list[Score]) -> list[str]:
    outcomes = [score.outcome for score in scores]
    due = sum(score.due for score in scores)
    delays = [score.delay for score in scores if score.delay is not None]
    changes = [score.noticed for score in scores if score.noticed is not None]
    return [
        str(len(scores)),
        str(outcomes.count(Outcome.WRONG)),
        str(outcomes.count(Outcome.GUESSED)),
        f"{len(delays)}/{due} {len(delays) / due:6.1%}" if due else "-",
        f"{np.median(delays):.2f}" if delays else "-",
        f"{np.percentile(delays, 95):.2f}" if delays else "-",
        f"{sum(changes)}/{len(changes)}" if changes else "-",
        str(sum(score.false_alarm for score in scores)),
        f"{frame_ms(scores):.1f}",
    ]
