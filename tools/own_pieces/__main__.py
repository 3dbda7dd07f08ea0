"""python -m tools.own_pieces: right, asked and wrong on odd pieces, before and after teaching."""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean

import numpy as np

from tools.own_pieces.artwork import Artwork
from tools.own_pieces.real import logo_trials, ordinary_photos
from tools.own_pieces.scoring import HEADING, Score
from tools.own_pieces.trials import Trial, designs, read, taught_in_each_way
from tools.paths import PHOTOS, ROOT
from vision import Reader
from vision.learning.sets import MOST_SETS, OwnPieces, PieceSet
from vision.nets import WEIGHTS


class Benchmark:
    """Gives the rows of a table, and keeps the sets that its host has taught."""

    def __init__(self, weights: Path) -> None:
        kinds = ("cards", "dice")
        self._readers = {kind: Reader(kind, threads=1, weights=weights) for kind in kinds}
        self._taught: dict[str, list[PieceSet]] = {kind: [] for kind in kinds}

    def odd_pieces(self, name: str, trials: Iterable[Trial]) -> Iterator[str]:
        """A row for each way of teaching."""
        scores: dict[str, Score] = defaultdict(Score)
        answers = []
        for trial in trials:
            reader = self._readers[trial.kind]
            ways, count = taught_in_each_way(reader, trial)
            answers.append(count)
            self._taught[trial.kind] += ways["the host"].sets
            for way, own in ways.items():
                for photo in trial.scored:
                    scores[way].add_odd_pieces(read(reader.knowing(own), photo), photo, trial.odd)
        for way, score in scores.items():
            yield score.row(name, f"{fmean(answers):.1f} answers" if way == "answers" else way)

    def ordinary_pieces(self, kind: str) -> Iterator[str]:
        """Rows for a table that knows as many sets as it can, none of which is in the photos."""
        taught = self._taught[kind]
        sets = tuple(taught[:: max(1, len(taught) // MOST_SETS)][:MOST_SETS])
        ways = {"nothing": OwnPieces(), f"{len(sets)} other sets": OwnPieces(sets)}
        if kind == "dice":
            ways["`--sign`"] = OwnPieces(sign="1")
        scores: dict[str, Score] = defaultdict(Score)
        milliseconds: Counter[str] = Counter()
        for picture, faces in ordinary_photos(PHOTOS, kind) if sets else ():
            for way, own in ways.items():
                began = time.process_time()
                reading = self._readers[kind].knowing(own).read(picture, len(faces))
                milliseconds[way] += round((time.process_time() - began) * 1000)
                scores[way].add_all_pieces(reading, faces)
        for way, score in scores.items():
            yield score.row(
                f"ordinary {kind}", f"{way} ({milliseconds[way] / score.photos:.0f} ms)"
            )


def _report(options: argparse.Namespace, artwork: Artwork) -> Iterator[str]:
    benchmark = Benchmark(options.weights)
    seeds = range(options.first_seed, options.first_seed + options.sets)
    yield f"Rendered\n\n{HEADING}"
    for name, design in designs(artwork).items():
        if options.only in name:
            trials = (design(np.random.default_rng(seed)) for seed in seeds)
            yield from benchmark.odd_pieces(name, trials)
    if options.only:
        return
    if not PHOTOS.is_dir():
        yield f"\nNo real photos were scored: {PHOTOS} is not there."
        return
    yield f"\nReal\n\n{HEADING}"
    yield from benchmark.odd_pieces("logo dice", logo_trials(PHOTOS))
    for kind in ("dice", "cards"):
        yield from benchmark.ordinary_pieces(kind)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.own_pieces", description=__doc__)
    parser.add_argument("--sets", type=int, default=8, help="how many of each design")
    parser.add_argument("--first-seed", type=int, default=1000, help="limits were set below 1000")
    parser.add_argument("--only", default="", help="the rendered designs with this in their names")
    parser.add_argument("--materials", type=Path, default=ROOT / "materials")
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    try:
        artwork = Artwork(options.materials / "held-out")
    except FileNotFoundError as error:
        parser.error(str(error))
    for line in _report(options, artwork):
        print(line, flush=True)


if __name__ == "__main__":
    main()
