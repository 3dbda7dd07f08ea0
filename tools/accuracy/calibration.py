"""The calibration plot: whether a piece that is given 90% is right nine times in ten."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tools.accuracy.scoring import Result

_BIN_EDGES = (0, 0.3, 0.6, 0.9, 0.98, 0.999, 1.001)
_BAR_WIDTH = 0.4


class Outcome(NamedTuple):
    """The confidence that the reader stated for one piece, and whether it was right."""

    confidence: float
    right: bool


def outcomes(result: Result) -> Iterator[Outcome]:
    """The outcome of each piece and glimpse that was seen with no count given.

    Labels do not say where a piece is, so a face's true copies go to its most confident readings.
    """
    unmatched = Counter(result.truth)
    seen = result.uncounted.pieces + result.uncounted.glimpses
    for piece in sorted(seen, key=lambda piece: -piece.confidence):
        yield Outcome(piece.confidence, right=unmatched[piece.face] > 0)
        unmatched[piece.face] -= 1


def plot(outcomes_by_kind: Mapping[str, list[Outcome]], title: str, path: Path) -> None:
    """Save a picture with a bar chart for each kind of piece."""
    # Only the `bench` extra installs matplotlib.
    from matplotlib.figure import Figure  # type: ignore[import-not-found, unused-ignore]

    figure = Figure(figsize=(11, 3.8), layout="constrained")
    figure.suptitle(title)
    for axes, kind in zip(figure.subplots(1, 2), outcomes_by_kind, strict=False):
        _draw_bars(axes, kind, outcomes_by_kind[kind])
    figure.savefig(path, dpi=100)


def _draw_bars(axes: Any, kind: str, pieces: list[Outcome]) -> None:  # noqa: ANN401
    """For each range of confidence, draw the mean stated beside the share that was right."""
    confidences, right = np.array(pieces).T
    bin_of_piece = np.digitize(confidences, _BIN_EDGES) - 1
    bins = np.unique(bin_of_piece)
    masks = [bin_of_piece == number for number in bins]
    positions = np.arange(len(bins))
    for side, values, label in ((-1, confidences, "stated"), (1, right, "right")):
        heights = [100 * values[mask].mean() for mask in masks]
        bars = axes.bar(positions + side * _BAR_WIDTH / 2, heights, _BAR_WIDTH, label=label)
        axes.bar_label(bars, fmt="%.1f", fontsize=6)
    tick_labels = [
        f"from {_BIN_EDGES[number] * 100:g}%\nn={mask.sum()}"
        for number, mask in zip(bins, masks, strict=True)
    ]
    axes.set_xticks(positions, tick_labels, fontsize=7)
    axes.set(title=kind, ylabel="% of pieces", ylim=(0, 108))
    axes.legend(loc="upper left", fontsize=8)
