"""Times functions, for the benchmarks."""

import statistics
import time
from collections.abc import Callable, Sequence

Work = Callable[[], object]


def medians_ms(works: Sequence[Work], repeats: int = 9) -> list[float]:
    """The median time of each function in milliseconds, after one run to warm it up.

    They take turns, so that a machine whose speed drifts slows them all alike.
    """
    for work in works:
        work()
    timings: list[list[float]] = [[] for _ in works]
    for _ in range(repeats):
        for work, seconds in zip(works, timings, strict=True):
            start = time.perf_counter()
            work()
            seconds.append(time.perf_counter() - start)
    return [statistics.median(seconds) * 1000 for seconds in timings]


def median_ms(work: Work, repeats: int = 9) -> float:
    """The median time of one function in milliseconds, after one run to warm it up."""
    return medians_ms([work], repeats)[0]
