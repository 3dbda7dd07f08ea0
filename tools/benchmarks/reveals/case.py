"""One video to be watched, with the claim and the right answers."""

import shlex
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2

from engine.game import Claim, Game
from vision.geometry import Array
from vision.render.reveals.camera import FRAMES_A_SECOND
from vision.render.reveals.sprites import HEIGHT, WIDTH

Frames = Iterator[tuple[float, Array]]


@dataclass(frozen=True)
class Case:
    """A video, what the table is told about it, and the truth. Times are seconds into the video.

    `holds` is whether the claim is true of what was dealt. No verdict may be given before
    `knowable_at`, and one is due from `settled_at`; each is None if that time never comes.
    `changed_at` is when someone starts to cheat, and `change_matters` whether that flips the claim.
    """

    name: str
    kind: str
    game: Game[Any]
    claim: Claim
    hands: tuple[int, ...]
    before: Array | None
    frames: Callable[[], Frames]
    holds: bool
    knowable_at: float | None
    settled_at: float | None
    changed_at: float | None = None
    change_matters: bool = False


def save(case: Case, folder: Path) -> str:
    """Write a rendered case as a video. Returns the command that replays it, and writes that too.

    Compression changes the frames a little, so the replay may not fail in just the same way.
    """
    folder.mkdir(parents=True, exist_ok=True)
    video = folder / f"{case.name}.mp4"
    codec = cv2.VideoWriter.fourcc(*"mp4v")
    writer = cv2.VideoWriter(str(video), codec, FRAMES_A_SECOND, (WIDTH, HEIGHT))
    if not writer.isOpened():
        raise OSError(f"cannot write {video}")
    for _, frame in case.frames():
        writer.write(frame)
    writer.release()

    words = ["liars-table", "replay", case.game.name, str(case.claim), str(video)]
    words += ["--hands", ",".join(map(str, case.hands))]
    if case.before is not None:
        before = folder / f"{case.name}.before.png"
        cv2.imwrite(str(before), case.before)
        words += ["--before", str(before)]
    for option in case.game.unusual_options:
        words += ["--rule", f"{option.key}={case.game.rules[option.key]}"]
    command = shlex.join(words)
    video.with_suffix(".txt").write_text(f"{command}\n")
    return command
