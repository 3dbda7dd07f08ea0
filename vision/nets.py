"""Runs the shipped nets in ONNX Runtime."""

import math
from pathlib import Path
from typing import NamedTuple

import onnxruntime

from vision.geometry import Array

WEIGHTS = Path(__file__).with_name("weights")


class Net:
    """One neural net, loaded from an ONNX file. With `threads` at 0 it uses every core."""

    def __init__(self, path: Path, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 3
        # It would plan, and keep, a further block of memory for each size of picture.
        options.enable_mem_pattern = False
        # A reveal comes once a minute: idle threads should sleep, not spin.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            path.read_bytes(), options, providers=["CPUExecutionProvider"]
        )

    def __call__(self, pictures: Array) -> list[Array]:
        """The outputs for a batch of uint8 pictures, as OpenCV lays them out."""
        outputs: list[Array] = self._session.run(None, {"pixels": pictures})
        return outputs


class Nets(NamedTuple):
    """The nets that read one kind of piece.

    `surroundings` sees more than the classifier does: it is the court net, or the scout.
    `close_up` gives a further opinion, from a nearer view than theirs.
    """

    detector: Net
    classifier: Net
    surroundings: Net
    close_up: Net


def load_nets(kind: str, threads: int = 0, weights: Path = WEIGHTS) -> Nets:
    """The nets for "cards" or "dice". Loading takes a moment: keep them for reuse."""
    detector = Net(weights / f"{kind}-finder.onnx", threads)
    classifier = Net(weights / f"{kind}-namer.onnx", threads)

    def small_net(name: str) -> Net:
        return Net(_folder_with(name, weights) / name, threads)

    surroundings = small_net("dice-scout.onnx" if kind == "dice" else "cards-court.onnx")
    return Nets(detector, classifier, surroundings, small_net(f"{kind}-close.onnx"))


def with_low_view(nets: Nets, threads: int = 0, weights: Path = WEIGHTS) -> Nets:
    """The nets for dice, with the detector and classifier that know them from low down."""
    folder = _folder_with("dice-low-namer.onnx", weights)
    detector = Net(folder / "dice-low-finder.onnx", threads)
    classifier = Net(folder / "dice-low-namer.onnx", threads)
    return nets._replace(detector=detector, classifier=classifier)


def _folder_with(name: str, weights: Path) -> Path:
    """`weights` if it holds that file. Nets are trained apart, so a shipped one can stand in."""
    return weights if (weights / name).exists() else WEIGHTS


def logistic(logit: float) -> float:
    """The probability that has these log odds."""
    return 1 / (1 + math.exp(-max(logit, -30)))
