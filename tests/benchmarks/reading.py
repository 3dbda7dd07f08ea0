"""How long a full frame takes to read on one thread, beside one pass of a general detector."""

import statistics
from functools import partial

import cv2
import numpy as np
import onnxruntime

from tests.accuracy.pictures import WHITE, full_reveal
from tests.benchmarks.timing import median_ms
from vision import Reader
from vision.nets import WEIGHTS

_FRAMES = 7


def _yolo_ms(path):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options)
    feed = {session.get_inputs()[0].name: np.zeros((1, 3, 736, 1280), np.float32)}
    return median_ms(lambda: session.run(None, feed))


def report(yolo):
    cv2.setNumThreads(1)
    yardstick = yolo and _yolo_ms(yolo)
    if yardstick:
        yield f"YOLO11n at 1280x736: {yardstick:.0f} ms"
    for kind in ("cards", "dice"):
        reader, times = Reader(kind, threads=1), {"any scale": [], "known scale": []}
        for seed in range(_FRAMES):
            picture, faces = full_reveal(
                kind, seed, harshness=0.3, players=8, clutter=4, die_style=WHITE
            )
            fresh = partial(reader.read, picture, len(faces))
            size = statistics.median(piece.focus[2] for piece in fresh().pieces)
            familiar = partial(reader.read_familiar, picture, len(faces), size)
            for spent, read in zip(times.values(), (fresh, familiar), strict=True):
                assert sorted(read().faces) == sorted(faces), f"{kind} frame {seed} was misread"
                spent.append(median_ms(read))
        for how, spent in times.items():
            middle, worst = statistics.median(spent), max(spent)
            share = (
                f" ({middle / yardstick:.2f} and {worst / yardstick:.2f} of YOLO)" if yolo else ""
            )
            yield f"{len(faces)} {kind}, {how}: median {middle:.0f} ms, worst {worst:.0f} ms{share}"
    yield f"weights: {sum(path.stat().st_size for path in WEIGHTS.iterdir()) / 1e6:.1f} MB"
