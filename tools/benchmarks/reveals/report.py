"""The report on watching reveals, with rendered, composited and real videos kept apart."""

import statistics
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

import cv2

from firmware.reveal.replay import replay
from tools.benchmarks.reading import load_yolo
from tools.benchmarks.reveals.case import save
from tools.benchmarks.reveals.clips import CLIPS, composited_cases, real_cases
from tools.benchmarks.reveals.memory import memory_line
from tools.benchmarks.reveals.rendered import rendered_case
from tools.benchmarks.reveals.scoring import Score, frame_ms, table, watch
from tools.benchmarks.timing import Work
from vision.render.reveals.kinds import KINDS
from vision.render.reveals.reveal import make_reveal

PARTS = ("rendered", "clips", "memory")

# The yardstick is timed between videos, so that a machine whose speed drifts slows both alike.
_VIDEOS_A_YOLO_PASS = 10


@dataclass(frozen=True)
class Settings:
    """What to run. `save` is a folder for the rendered reveals that fail."""

    seeds: range = range(2 * len(KINDS))
    kind: str | None = None
    parts: Sequence[str] = PARTS
    jobs: int = 1
    save: Path | None = None
    yolo: Path | None = None


def report(settings: Settings) -> Iterator[str]:
    """The lines of the report. Each failure is named as it happens."""
    cv2.setNumThreads(1)
    if "rendered" in settings.parts:
        yield from _rendered(settings)
    if "clips" in settings.parts:
        yield from _clips(settings.yolo)
    if "memory" in settings.parts:
        yield memory_line(replay)


def _rendered(settings: Settings) -> Iterator[str]:
    scores = []
    yolo_times = []
    with ProcessPoolExecutor(settings.jobs, get_context("spawn"), cv2.setNumThreads, (1,)) as pool:
        for score, yolo_ms in pool.map(partial(_watch_rendered, settings), settings.seeds):
            scores.append(score)
            yolo_times += yolo_ms
            if score.faults:
                yield _failure(score)
    kinds = sorted({score.kind for score in scores})
    rows = {kind: [score for score in scores if score.kind == kind] for kind in kinds}
    yield from table(rows | {"all rendered": scores})
    yield _cost("rendered", scores, yolo_times)


def _watch_rendered(settings: Settings, seed: int) -> tuple[Score, list[float]]:
    """The score on one seed, and the time of any pass of the yardstick that followed it."""
    reveal = make_reveal(seed, settings.kind)
    case = rendered_case(reveal)
    score = watch(replay, case)
    description = f"{score.description} ({', '.join(sorted(reveal.messes)) or 'clean'})"
    if score.faults and settings.save:
        description += f"\n  {save(case, settings.save)}"
    yolo_is_due = settings.seeds.index(seed) % _VIDEOS_A_YOLO_PASS == 0
    yolo_ms = _time_yolo(settings.yolo) if yolo_is_due else []
    return replace(score, description=description), yolo_ms


def _clips(yolo: Path | None) -> Iterator[str]:
    if not CLIPS.is_dir():
        yield f"composited and real clips: not run, as there is no {CLIPS}"
        return
    composited = []
    yolo_times = []
    for case in composited_cases(CLIPS / "composited"):
        composited.append(watch(replay, case))
        yolo_times += _time_yolo(yolo)
    real = [watch(replay, case) for case in real_cases(CLIPS / "real")]
    yield from (_failure(score) for score in composited + real if score.faults)
    yield from table({"composited clips": composited, "bids on real clips": real})
    yield _cost("composited", composited, yolo_times)


def _failure(score: Score) -> str:
    return f"{' and '.join(score.faults)} in {score.description}"


def _cost(name: str, scores: list[Score], yolo_times: list[float]) -> str:
    """A line on the CPU time of a watched frame."""
    line = f"a watched {name} frame: {frame_ms(scores):.1f} ms"
    if yolo_times:
        yolo_ms = statistics.median(yolo_times)
        line += f", {frame_ms(scores) / yolo_ms:.3f} of YOLO11n's {yolo_ms:.0f} ms"
    starting_ms = 1000 * statistics.mean(score.starting_seconds for score in scores)
    return f"{line}; and {starting_ms:.0f} ms a video before its first frame"


@cache
def _warm_yolo(path: Path) -> Work:
    yolo_pass = load_yolo(path)
    yolo_pass()
    return yolo_pass


def _time_yolo(path: Path | None) -> list[float]:
    """The CPU milliseconds of one pass of the yardstick, or nothing if there is none."""
    if path is None:
        return []
    yolo_pass = _warm_yolo(path)
    start = time.process_time()
    yolo_pass()
    return [1000 * (time.process_time() - start)]
