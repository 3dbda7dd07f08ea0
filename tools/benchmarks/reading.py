"""Benchmark of reading a full frame on one thread, beside one pass of a general detector."""

import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import onnxruntime

from tools.accuracy.pictures import WHITE, full_reveal
from tools.benchmarks.timing import Work, medians_ms
from vision import Reader
from vision.geometry import Array
from vision.nets import WEIGHTS

_FRAMES = 7
# The kind, the players and their pieces. The scout looks at all of 20 dice, and a sample of 40.
_TABLES = (("cards", 8, 24), ("dice", 4, 20), ("dice", 8, 40))


def report(yolo: Path | None) -> Iterator[str]:
    """The lines of the report. `yolo` is an ONNX file of YOLO11n to compare with, if any."""
    cv2.setNumThreads(1)
    yolo_pass = load_yolo(yolo) if yolo else None
    for kind, players, count in _TABLES:
        reader = Reader(kind, threads=1)
        frame_ms = partial(_frame_ms, reader, kind, players, yolo_pass)
        times = np.array([frame_ms(seed) for seed in range(_FRAMES)])
        yolo_ms = times[:, 2] if yolo else None
        yield f"{count} {kind}, any scale: {_summary(times[:, 0], yolo_ms)}"
        yield f"{count} {kind}, known scale: {_summary(times[:, 1], yolo_ms)}"
    weights_bytes = sum(path.stat().st_size for path in WEIGHTS.iterdir())
    yield f"weights: {weights_bytes / 1e6:.1f} MB"


def load_yolo(path: Path) -> Work:
    """A function that runs the net once on a blank 1280x736 picture."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options)
    inputs = {session.get_inputs()[0].name: np.zeros((1, 3, 736, 1280), np.float32)}
    return partial(session.run, None, inputs)


def _frame_ms(
    reader: Reader, kind: str, players: int, yolo_pass: Work | None, seed: int
) -> list[float]:
    """The times to read one frame at any scale and at a known one, and then that of `yolo_pass`."""
    picture, faces = full_reveal(
        kind, seed, harshness=0.3, players=players, clutter=4, die_style=WHITE
    )
    at_any_scale = partial(reader.read, picture, len(faces))
    size = statistics.median(piece.focus[2] for piece in at_any_scale().pieces if piece.focus)
    at_known_scale = partial(reader.read_familiar, picture, len(faces), size)
    for read in (at_any_scale, at_known_scale):
        assert sorted(read().faces) == sorted(faces), f"{kind} frame {seed} was misread"
    works: list[Work] = [at_any_scale, at_known_scale]
    if yolo_pass is not None:
        works.append(yolo_pass)
    return medians_ms(works)


def _summary(frame_ms: Array, yolo_ms: Array | None) -> str:
    """The median and worst of the frames' times, and of their shares of a YOLO pass."""
    summary = f"median {np.median(frame_ms):.0f}, worst {max(frame_ms):.0f} ms"
    if yolo_ms is None:
        return summary
    shares = frame_ms / yolo_ms
    comparison = f"{np.median(shares):.2f} and {max(shares):.2f}"
    return f"{summary}; {comparison} of YOLO11n's {np.median(yolo_ms):.0f} ms"
