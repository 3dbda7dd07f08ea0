"""Measures the memory of watching a long video, in a process of its own. Linux only."""

import re
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path

import cv2

from tools.benchmarks.reveals.case import Frames
from tools.benchmarks.reveals.rendered import rendered_case
from tools.benchmarks.reveals.scoring import Watcher, watch
from vision.render.reveals.camera import FRAMES_A_SECOND
from vision.render.reveals.reveal import make_reveal

_SEED = 0
_KIND = "dice-drumming"


def memory_line(watcher: Watcher, seconds: float = 600) -> str:
    """A line on the peak and the growth of memory, over a video in which something always moves."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_measure, watcher, seconds).result()


def _measure(watcher: Watcher, seconds: float) -> str:
    cv2.setNumThreads(1)
    long_reveal = make_reveal(_SEED, _KIND, linger=seconds)
    sizes: list[float] = []

    def frames() -> Frames:
        for frame in long_reveal.frames():
            sizes.append(_megabytes("VmRSS"))
            yield frame

    # The two videos start alike, and the truth of the short one takes less memory to work out.
    case = replace(rendered_case(make_reveal(_SEED, _KIND)), frames=frames)
    at_start = _megabytes("VmRSS")
    watch(watcher, case)
    assert len(sizes) == long_reveal.frame_count, "the watcher stopped before the end"
    tenth = len(sizes) // 10
    growth = max(sizes[-tenth:]) - max(sizes[:tenth])
    return (
        f"memory over {len(sizes) / FRAMES_A_SECOND / 60:.1f} minutes of rendered video: "
        f"peak {_megabytes('VmHWM'):.0f} MB with the renderer, "
        f"{at_start:.0f} MB before watching; "
        f"{growth:+.1f} MB from the first tenth to the last"
    )


def _megabytes(field: str) -> float:
    """One of the sizes that Linux keeps of this process."""
    (kilobytes,) = re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kilobytes) * 1024 / 1e6
