"""Is a piece that is given 90% right nine times in ten?"""

from collections import Counter

import numpy as np

_EDGES = (0, 0.3, 0.6, 0.9, 0.98, 0.999, 1.001)


def outcomes(result):
    """(confidence, was it right) for all that was seen with no count given.

    Labels do not say where a piece is, so a face's true copies go to its most confident readings.
    """
    left = Counter(result.truth)
    for piece in sorted(result.free.pieces + result.free.glimpses, key=lambda p: -p.confidence):
        left[piece.face] -= 1
        yield piece.confidence, left[piece.face] >= 0


def plot(outcomes_by_kind, title, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 3.8), layout="constrained")
    figure.suptitle(title)
    for axes, (kind, pairs) in zip(figure.subplots(1, 2), outcomes_by_kind.items(), strict=False):
        confidence, right = np.array(pairs).T
        bins = np.digitize(confidence, _EDGES) - 1
        members = [bins == number for number in range(len(_EDGES) - 1)]
        members = {number: among for number, among in enumerate(members) if among.any()}
        places = np.arange(len(members))
        for shift, values, label in ((-0.2, confidence, "stated"), (0.2, right, "right")):
            heights = [100 * values[among].mean() for among in members.values()]
            bars = axes.bar(places + shift, heights, 0.4, label=label)
            axes.bar_label(bars, fmt="%.1f", fontsize=6)
        names = [f"from {_EDGES[n] * 100:g}%\nn={among.sum()}" for n, among in members.items()]
        axes.set_xticks(places, names, fontsize=7)
        axes.set(title=kind, ylabel="% of pieces", ylim=(0, 108))
        axes.legend(loc="upper left", fontsize=8)
    figure.savefig(path, dpi=100)
