"""The rendered sets of odd pieces that the fit and the ablation teach. Scored ones are others."""

import argparse
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice

import numpy as np

from tools.accuracy.pictures import Sample, real_pictures
from tools.accuracy.tuning import FaultsOfOne
from tools.own_pieces.artwork import Artwork
from tools.own_pieces.scoring import Score
from tools.own_pieces.trials import Trial, designs, read, taught_in_each_way
from vision import Reader
from vision.kinds import KINDS
from vision.learning.looks import look_of

COLUMNS = ("pieces wrong", "pieces asked", "answers needed")
# So many real photos of ordinary pieces are read with each set, which must not spoil them.
_ORDINARY_PHOTOS = 2


def trials(options: argparse.Namespace) -> Iterator[FaultsOfOne]:
    """For each set, a function that teaches it in each way, and reads its photos."""
    artwork = Artwork(options.materials / "held-out")
    readers = {kind: Reader(kind, threads=1) for kind in KINDS}
    ordinary = {kind: cycle(real_pictures(options.photos, kind, "validation")) for kind in KINDS}
    for design in designs(artwork).values():
        for seed in range(options.sets):
            trial = design(np.random.default_rng(seed))
            samples = list(islice(ordinary[trial.kind], _ORDINARY_PHOTOS))
            yield partial(_faults, readers[trial.kind], trial, samples)


def _faults(reader: Reader, trial: Trial, ordinary: list[Sample]) -> Counter[str]:
    look_of.cache_clear()  # A look remembers whether it is sharp, by the limits of the time.
    ways, answers = taught_in_each_way(reader, trial)
    score = Score()
    for own in ways.values():
        for photo in trial.scored:
            score.add_odd_pieces(read(reader.knowing(own), photo), photo, trial.odd)
    for sample in ordinary:
        reading = reader.knowing(ways["the host"]).read(sample.picture, len(sample.faces))
        score.add_all_pieces(reading, sample.faces)
    return Counter(dict(zip(COLUMNS, (score.wrong, score.asked, answers), strict=True)))
