"""Coordinate descent: steps each number up or down, for as long as that lowers the loss."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from typing import TYPE_CHECKING, NamedTuple, get_type_hints
from unittest.mock import patch

import numpy as np

from tools.accuracy.losses import cost_of_waiting
from tools.accuracy.remembering import Work, remembering
from vision.fitted import Correlation
from vision.geometry import Array

if TYPE_CHECKING:
    from _typeshed import DataclassInstance as Numbers

# In nats over all the pictures. A step that gains less may be fitting noise.
_LEAST_GAIN = 2.0
_STEP_RATIO = 1.15
_STEP_FROM_ZERO = 0.1

# A function that gives each picture's loss, with the numbers as they stand.
Losses = Callable[[], Array]
# A function that reads one picture, video or set of pieces afresh, and gives its loss.
LossOfOne = Callable[[], float]


class _Step(NamedTuple):
    """Another value to try for one number of a group."""

    numbers: "Numbers"
    name: str
    value: float


def _steps_of(numbers: "Numbers", name: str) -> list[_Step]:
    """A step each way. Each number's sign is known, so none is stepped across zero."""
    value = getattr(numbers, name)
    if get_type_hints(type(numbers))[name] is Correlation:
        tried = (1 - (1 - value) / _STEP_RATIO, 1 - (1 - value) * _STEP_RATIO)
    else:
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


def descend_in_rounds(
    groups: Sequence["Numbers"], trials: Callable[[], Iterable[LossOfOne]]
) -> None:
    """Step numbers whose every step needs the trials run again, by the step that pays most.

    A number whose steps did not pay is not tried again, since each round runs every trial.
    """
    names = [(numbers, field.name) for numbers in groups for field in fields(numbers)]
    while names:
        steps = [step for numbers, name in names for step in _steps_of(numbers, name)]
        gains = dict(zip(steps, _gains_in_trials(steps, trials()), strict=True))
        paying = [step for step in steps if gains[step] > _LEAST_GAIN]
        if paying:
            best = max(paying, key=gains.__getitem__)
            setattr(*best)
            print(f"{best.name} is now {best.value}, which gains {gains[best]:.0f}", flush=True)
        names = list(dict.fromkeys((step.numbers, step.name) for step in paying))


def _gains_in_trials(steps: list[_Step], trials: Iterable[LossOfOne]) -> list[float]:
    """What each step would gain by itself."""
    unchanged = []
    stepped: list[list[float]] = [[] for _ in steps]
    for trial in trials:
        with remembering() as work:
            unchanged.append(_loss_with_waiting(trial, work))
            for step, losses in zip(steps, stepped, strict=True):
                with patch.object(*step):
                    losses.append(_loss_with_waiting(trial, work))
    return [_gain(np.array(unchanged), np.array(losses)) for losses in stepped]


def _loss_with_waiting(trial: LossOfOne, work: Work) -> float:
    waited_before = cost_of_waiting(work)
    loss = trial()
    return loss + cost_of_waiting(work) - waited_before
