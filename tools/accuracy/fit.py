"""python -m tools.accuracy.fit: fit the numbers of vision/weights/fitted.json to the nets.

Each number in turn is stepped up or down, for as long as that lowers the loss. Most act on what
the nets saw, so each picture is searched once for them all. Those that steer the search itself
need each picture read again for each step, which is slow: `--skip-search` leaves them as they are.
"""

import argparse
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from functools import partial
from typing import TYPE_CHECKING, NamedTuple
from unittest.mock import patch

import numpy as np

from tools.accuracy import tuning
from tools.accuracy.examples import Example, examples_from
from tools.accuracy.losses import (
    cost_in_play,
    cost_of_waiting,
    cost_of_wrong_faces,
    counts_to_try,
    log_loss,
)
from tools.accuracy.pictures import Sample, real_pictures
from tools.accuracy.remembering import Work, remembering
from vision import Reader
from vision.counting import choose_pieces
from vision.fitted import (
    CARD_CONTEXT,
    COCKED,
    CORNERS,
    DICE_CONTEXT,
    FANS,
    LOOKALIKES,
    LOW_VIEW,
    save_fitted,
)
from vision.geometry import Array
from vision.kinds import CARDS, DICE, KINDS, LOW_DICE

if TYPE_CHECKING:
    from _typeshed import DataclassInstance as Numbers

# In nats over all the pictures. A step that gains less may be fitting noise.
_LEAST_GAIN = 2.0
_STEP_RATIO = 1.15
_STEP_FROM_ZERO = 0.1

# A function that gives each picture's loss, with the numbers as they stand.
Losses = Callable[[], Array]


class _Step(NamedTuple):
    """Another value to try for one number of a group."""

    numbers: "Numbers"
    name: str
    value: float


def _steps_of(numbers: "Numbers", name: str) -> list[_Step]:
    """A step each way. Each number's sign is known, so none is stepped across zero."""
    value = getattr(numbers, name)
    tried = (value * _STEP_RATIO or _STEP_FROM_ZERO, value / _STEP_RATIO)
    return [_Step(numbers, name, float(f"{each:.3g}")) for each in tried]


def _gain(before: Array, after: Array) -> float:
    """How far the losses fell, less the most of any picture: no number moves for one's sake."""
    gains = before - after
    return float(gains.sum() - gains.max())


def descend(groups: Sequence["Numbers"], losses: Losses) -> None:
    """Step each number of the groups, in place, until no step lowers the losses enough."""
    names = [(numbers, field.name) for numbers in groups for field in fields(numbers)]
    lowest = losses()
    settled = 0
    turn = 0
    while settled < len(names):
        numbers, name = names[turn % len(names)]
        lower = _step(numbers, name, losses, lowest)
        if lower is None:
            settled += 1
            turn += 1
        else:
            settled = 0
            lowest = lower


def _step(numbers: "Numbers", name: str, losses: Losses, lowest: Array) -> Array | None:
    """Move one number a step either way, if that pays. Gives the new losses if it did."""
    for step in _steps_of(numbers, name):
        with patch.object(*step):
            new_losses = losses()
        if _gain(lowest, new_losses) > _LEAST_GAIN:
            setattr(*step)
            return new_losses
    return None


def descend_search(
    groups: Sequence["Numbers"], reader: Reader, samples: Callable[[], Iterable[Sample]]
) -> None:
    """Step the numbers that steer the search, in place, and always by the step that pays most.

    A number whose steps did not pay is not tried again, since each round reads every picture.
    """
    names = [(numbers, field.name) for numbers in groups for field in fields(numbers)]
    while names:
        steps = [step for numbers, name in names for step in _steps_of(numbers, name)]
        gains = dict(zip(steps, _gains_in_reading(steps, reader, samples()), strict=True))
        paying = [step for step in steps if gains[step] > _LEAST_GAIN]
        if paying:
            best = max(paying, key=gains.__getitem__)
            setattr(*best)
            print(f"{best.name} is now {best.value}, which gains {gains[best]:.0f}", flush=True)
        names = list(dict.fromkeys((step.numbers, step.name) for step in paying))


def _gains_in_reading(steps: list[_Step], reader: Reader, samples: Iterable[Sample]) -> list[float]:
    """What each step would gain by itself."""
    unchanged = []
    stepped: list[list[float]] = [[] for _ in steps]
    for sample in samples:
        with remembering() as work:
            unchanged.append(_loss_of_reading(reader, sample, work))
            for step, losses in zip(steps, stepped, strict=True):
                with patch.object(*step):
                    losses.append(_loss_of_reading(reader, sample, work))
    return [_gain(np.array(unchanged), np.array(losses)) for losses in stepped]


def _loss_of_reading(reader: Reader, sample: Sample, work: Work) -> float:
    waited_before = cost_of_waiting(work)
    # With a count that is too high it would search on, which play seldom needs.
    readings = reader.readings(sample.picture, [None, len(sample.faces)])
    waited = cost_of_waiting(work) - waited_before
    wrong_faces = cost_of_wrong_faces(readings[0], sample.faces)
    return cost_in_play(readings, sample.faces) + wrong_faces + waited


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


def _fit_dice(options: argparse.Namespace) -> None:
    examples = examples_from("dice", tuning.tuning_pictures("dice", options))
    for kind in (DICE, LOW_DICE):
        own = [example for example in examples if example.kind.nets == kind.nets]
        _fit(kind.nets, [kind.calibration], own)
    _fit("dice in context", [DICE.counting, DICE_CONTEXT, COCKED, LOOKALIKES], examples)


def _fit_search(kind: str, options: argparse.Namespace) -> None:
    reader = Reader(kind, threads=1)
    groups: list[Numbers] = [CARDS.limits] if kind == "cards" else [DICE.limits, LOW_VIEW]
    descend_search(groups, reader, partial(tuning.all_pictures, kind, options))
    print(f"{kind} search: no further step pays")
    save_fitted()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.accuracy.fit", description=__doc__)
    tuning.add_arguments(parser)
    parser.add_argument("--skip-search", action="store_true", help="fit only the quick numbers")
    options = parser.parse_args()
    for kind in [options.kind] if options.kind else KINDS:
        fit_quick_numbers = _fit_cards if kind == "cards" else _fit_dice
        fit_quick_numbers(options)
        if not options.skip_search:
            _fit_search(kind, options)


if __name__ == "__main__":
    main()
