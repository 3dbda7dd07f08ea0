import statistics
import time


def medians_ms(works, repeats=9):
    """They take turns, so that a machine whose speed drifts slows them all alike."""
    times = [[] for _ in works]
    for _ in range(1 + repeats):
        for work, spent in zip(works, times, strict=True):
            began = time.perf_counter()
            work()
            spent.append(time.perf_counter() - began)
    return [statistics.median(warm) * 1000 for _, *warm in times]


def median_ms(work, repeats=9):
    return medians_ms([work], repeats)[0]
