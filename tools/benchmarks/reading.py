"""How long a full frame takes to read on one thread, beside one pass of a general detector."""

import statistics
from functools import partial

import cv2
import numpy as np
import onnxruntime

from tools.accuracy.pictures import WHITE, full_reveal
from tools.benchmarks.timing import medians_ms
from vision import Reader
from vision.nets import WEIGHTS

_FRAMES = 7


def _yolo_pass(path):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options)
    feed = {session.get_inputs()[0].name: np.zeros((1, 3, 736, 1280), np.float32)}
    return partial(session.run, None, feed)


def _frame_ms(reader, kind, seed, yardsticks):
    """At any scale, at a known one, and then each yardstick."""
    picture, faces = full_reveal(kind, seed, harshness=0.3, players=8, clutter=4, die_style=WHITE)
    fresh = partial(reader.read, picture, len(faces))
    size = statistics.median(piece.focus[2] for piece in fresh().pieces)
    familiar = partial(reader.read_familiar, picture, len(faces), size)
    for read in (fresh, familiar):
        assert sorted(read().faces) == sorted(faces), f"{kind} frame {seed} was misread"
    return medians_ms([fresh, familiar, *yardsticks])


def report(yolo):
    cv2.setNumThreads(1)
    yardsticks = [_yolo_pass(yolo)] if yolo else []
    for kind, count in (("cards", 24), ("dice", 40)):
        reader = Reader(kind, threads=1)
        times = np.array([_frame_ms(reader, kind, seed, yardsticks) for seed in range(_FRAMES)]).T
        for how, spent in zip(("any scale", "known scale"), times, strict=False):
            line = (
                f"{count} {kind}, {how}: median {np.median(spent):.0f}, worst {max(spent):.0f} ms"
            )
            if yolo:
                shares = spent / times[-1]
                line += f"; {np.median(shares):.2f} and {max(shares):.2f} of YOLO11n's"
                line += f" {np.median(times[-1]):.0f} ms"
            yield line
    yield f"weights: {sum(path.stat().st_size for path in WEIGHTS.iterdir()) / 1e6:.1f} MB"
