"""python -m tools.accuracy.fit: fit the numbers of vision/weights/fitted.json to the nets.

Most act on what the nets saw, so each picture is searched once for them all. Those that steer the
search itself need each picture read again for each step, which is slow: `--skip-search` leaves them
as they are. So do those that watch a video or learn a bar's pieces: `--kind` picks one part.
"""

import argparse
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

import cv2
import numpy as np

from tools.accuracy import taught_sets, tuning, watched_videos
from tools.accuracy.descent import LossOfOne, descend, descend_in_rounds
from tools.accuracy.examples import Example, examples_from
from tools.accuracy.losses import (
    cost_in_play,
    cost_of_faults,
    cost_of_wrong_faces,
    counts_to_try,
    log_loss,
)
from tools.accuracy.pictures import Sample, real_pictures
from tools.accuracy.tuning import FaultsOfOne
from vision import Reader
from vision.counting import choose_pieces
from vision.fitted import (
    CARD_CONTEXT,
    CLOSE_UP,
    COCKED,
    CORNERS,
    DICE_CONTEXT,
    FANS,
    LOOKALIKES,
    LOW_VIEW,
    WIDENING,
    save_fitted,
)
from vision.geometry import Array
from vision.kinds import CARDS, DICE, LOW_DICE
from vision.learning.fitted import LIKENESS, LOOKS, SIGNS
from vision.tracking.fitted import AGES, CAMERA, CHANGES, FLECKS, TRACKS

if TYPE_CHECKING:
    from _typeshed import DataclassInstance as Numbers


def loss_of_reading(reader: Reader, sample: Sample) -> float:
    """What one picture costs the players, if it is searched afresh."""
    # With a count that is too high it would search on, which play seldom needs.
    readings = reader.readings(sample.picture, [None, len(sample.faces)])
    return cost_in_play(readings, sample.faces) + cost_of_wrong_faces(readings[0], sample.faces)


def _losses(examples: list[Example]) -> Array:
    losses = []
    for example in examples:
        candidates = example.candidates()
        counts = counts_to_try(example.faces)
        readings = [choose_pieces(example.kind, candidates, count) for count in counts]
        losses.append(log_loss(candidates, example.faces) + cost_in_play(readings, example.faces))
    return np.array(losses)


def _fit(title: str, groups: Sequence["Numbers"], examples: list[Example]) -> None:
    losses = partial(_losses, examples)
    before = losses().sum()
    descend(groups, losses)
    print(f"{title}: {len(examples)} pictures, loss {before:.0f}, now {losses().sum():.0f}")
    save_fitted()


def _fit_cards(options: argparse.Namespace) -> None:
    unseen = examples_from("cards", tuning.tuning_pictures("cards", options))
    _fit("cards", [CARDS.calibration, CARDS.counting, CARD_CONTEXT, FANS], unseen)
    # The nets are too sure of the photos that they learnt from, but those show how real cards lie.
    learnt = examples_from("cards", real_pictures(options.photos, "cards", "train"))
    _fit("corners", [CORNERS], unseen + learnt)
    _fit_search("cards", [CARDS.limits, WIDENING, CLOSE_UP], options)


def _fit_dice(options: argparse.Namespace) -> None:
    examples = examples_from("dice", tuning.tuning_pictures("dice", options))
    for kind in (DICE, LOW_DICE):
        own = [example for example in examples if example.kind.nets == kind.nets]
        _fit(kind.nets, [kind.calibration], own)
    _fit("dice in context", [DICE.counting, DICE_CONTEXT, COCKED, LOOKALIKES], examples)
    _fit_search("dice", [DICE.limits, LOW_VIEW], options)


def _fit_search(kind: str, groups: Sequence["Numbers"], options: argparse.Namespace) -> None:
    if options.skip_search:
        return
    reader = Reader(kind, threads=1)

    def trials() -> Iterator[LossOfOne]:
        for sample in tuning.all_pictures(kind, options):
            yield partial(loss_of_reading, reader, sample)

    descend_in_rounds(groups, trials)
    save_fitted()


def _fit_videos(options: argparse.Namespace) -> None:
    groups: list[Numbers] = [CHANGES, CAMERA, TRACKS, AGES, FLECKS]
    descend_in_rounds(groups, lambda: map(_as_loss, watched_videos.trials(options)))
    save_fitted()


def _fit_learning(options: argparse.Namespace) -> None:
    groups: list[Numbers] = [LOOKS, SIGNS, *LIKENESS.values()]
    descend_in_rounds(groups, lambda: map(_as_loss, taught_sets.trials(options)))
    save_fitted()


def _as_loss(faults: FaultsOfOne) -> LossOfOne:
    return lambda: cost_of_faults(faults())


_FITS = {"cards": _fit_cards, "dice": _fit_dice, "videos": _fit_videos, "learning": _fit_learning}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.accuracy.fit", description=__doc__)
    tuning.add_arguments(parser)
    parser.add_argument("--skip-search", action="store_true", help="fit only the quick numbers")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    every_part = ["cards", "dice"] if options.skip_search else tuning.PARTS
    for part in [options.kind] if options.kind else every_part:
        _FITS[part](options)
        print(f"{part}: no further step pays")


if __name__ == "__main__":
    main()
