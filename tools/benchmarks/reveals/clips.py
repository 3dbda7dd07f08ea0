"""Makes cases of the labelled videos that live outside the repository."""

import json
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import cv2

from engine import load_game
from tools.benchmarks.reveals.case import Case, Frames
from tools.paths import PHOTOS
from vision import load_photo

CLIPS = PHOTOS.parent / "reveals"

# The labels say when pieces settle, but not when they first show, nor when a cheating hand
# arrives. Either is taken to be at most this many seconds sooner than its label.
_LEAD_SECONDS = 1.0


def composited_cases(folder: Path) -> Iterator[Case]:
    """A case for each clip that was put together from photographs of pieces."""
    for label in _labels(folder):
        game = load_game(label["game"])
        claim = game.parse(label["claim"])
        holds = label["verdict"] == "true"
        if label["verdict"] == "none":
            holds = game.judge(claim, label["pieces"]).holds
        yield Case(
            name=Path(label["video"]).stem,
            kind="composited",
            game=game,
            claim=claim,
            hands=tuple(label["hands"]),
            before=load_photo(folder / label["before"]) if label["before"] else None,
            frames=partial(_frames_of, folder / label["video"]),
            holds=holds,
            knowable_at=_a_little_before(label["settled_at"]),
            settled_at=label["settled_at"],
            changed_at=_a_little_before(label["turned_at"]),
            change_matters=label["turned_at"] is not None,
        )


def real_cases(folder: Path) -> Iterator[Case]:
    """For each face in each real clip, a bid of just as many dice as show it, and of one more."""
    game = load_game("cup-dice", {"wild": "none"})
    for label in _labels(folder):
        dice = len(label["dice"])
        for face, showing in Counter(label["dice"]).items():
            for quantity in (showing, showing + 1):
                yield Case(
                    name=Path(label["video"]).stem,
                    kind="real",
                    game=game,
                    claim=game.parse(f"{quantity} {face}s"),
                    hands=(dice - dice // 2, dice // 2),
                    before=None,
                    frames=partial(_frames_of, folder / label["video"]),
                    holds=quantity == showing,
                    knowable_at=_a_little_before(label["still_from"]),
                    settled_at=label["still_from"],
                )


def _labels(folder: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]


def _a_little_before(time: float | None) -> float | None:
    return None if time is None else time - _LEAD_SECONDS


def _frames_of(video: Path) -> Frames:
    """Not `vision.videos`, whose second decoding thread would be timed as the watcher's work."""
    capture = cv2.VideoCapture(str(video), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    if not capture.isOpened():
        raise OSError(f"cannot read {video}")
    rate = capture.get(cv2.CAP_PROP_FPS)
    for number in count():
        has_frame, frame = capture.read()
        if not has_frame:
            return
        yield number / rate, frame
