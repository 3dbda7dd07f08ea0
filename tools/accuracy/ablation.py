"""python -m tools.accuracy.ablation: score the reader with each heuristic switched off in turn.

It prints a table of what gets worse. A heuristic whose row shows nothing should be deleted, unless
some test shows a case that it guards against.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

import cv2

from tools.accuracy import taught_sets, tuning, watched_videos
from tools.accuracy.pictures import Sample
from tools.accuracy.remembering import remembering
from tools.accuracy.scoring import Tally, read_sample, tally_of_faces
from tools.accuracy.switches import SWITCHES, switched_off
from tools.accuracy.tuning import FaultsOfOne
from vision import Reader

_COLUMNS = ("pieces wrong", "photos wrong", "unsure", "sure and wrong", "sure of a wrong count")


def _faults(reader: Reader, kind: str, sample: Sample) -> Tally:
    """What is wrong in the readings of one picture, by column."""
    counts = tally_of_faces(read_sample(reader, kind, sample))
    counts["pieces wrong"] = counts["uncounted pieces"] - counts["uncounted right"]
    counts["photos wrong"] = 1 - counts["photos right"]
    counts["unsure"] = 1 - counts["sure"]
    return counts


def _trials(part: str, options: argparse.Namespace) -> tuple[Iterator[FaultsOfOne], Sequence[str]]:
    """What is to be read, and the faults that are counted in it."""
    if part == "videos":
        return watched_videos.trials(options), watched_videos.COLUMNS
    if part == "learning":
        return taught_sets.trials(options), taught_sets.COLUMNS
    reader = Reader(part, threads=1)
    samples = tuning.all_pictures(part, options)
    return (partial(_faults, reader, part, sample) for sample in samples), _COLUMNS


def _print_table(part: str, options: argparse.Namespace) -> None:
    trials, columns = _trials(part, options)
    with_all: Tally = Counter()
    without: dict[str, Tally] = defaultdict(Counter)
    for faults_of in trials:
        with remembering():
            with_all.update(faults_of(), trials=1)
            for name, switch in SWITCHES[part].items():
                with switched_off(switch):
                    without[name].update(faults_of())

    print(f"\n| {part}, {with_all['trials']} trials |", " | ".join(columns), "|")
    print("|" + "---|" * (len(columns) + 1))
    print("| **with all** |", " | ".join(str(with_all[column]) for column in columns), "|")
    for name, faults in without.items():
        changes = [faults[column] - with_all[column] for column in columns]
        print(f"| {name} |", " | ".join(f"{change:+}" if change else "" for change in changes), "|")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.accuracy.ablation", description=__doc__)
    tuning.add_arguments(parser)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    for part in [options.kind] if options.kind else tuning.PARTS:
        _print_table(part, options)


if __name__ == "__main__":
    main()
