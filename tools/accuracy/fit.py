"""python -m tools.accuracy.fit: fit the numbers of vision/weights/fitted.json to the nets.

Each picture is searched once. Then each number in turn is stepped up or down, for as long as that
lowers the loss: how unlikely the readings make the labels, plus a small cost for each unsure
reading and a large one for each confident mistake.
"""

import argparse
import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from scipy.optimize import linear_sum_assignment

from engine.pieces import Piece
from tools.accuracy import tuning
from tools.accuracy.examples import Example, examples_from
from tools.accuracy.pictures import real_pictures
from vision.counting import choose_pieces
from vision.fitted import (
    CALIBRATIONS,
    CARD_CONTEXT,
    COCKED,
    CORNERS,
    DICE_CONTEXT,
    FANS,
    LOOKALIKES,
    save_fitted,
)
from vision.geometry import Array
from vision.kinds import DICE, LOW_DICE, Kind

if TYPE_CHECKING:
    from _typeshed import DataclassInstance as Numbers

# No one face counts as less likely than this, so that a wrong label cannot steer the fit.
_LEAST_CHANCE = 1e-4
# In nats. A reading that is not sure, though its count is known, may hold up the game.
_QUESTION_COST = 1.0
# In nats. A wrong verdict is worse than many questions.
_MISTAKE_COST = 20.0
# In nats over all the pictures. A step that gains less may be fitting noise.
_LEAST_GAIN = 2.0
_STEP_RATIO = 1.15
_STEP_FROM_ZERO = 0.1

# A function that gives each picture's loss, with the numbers as they stand.
Losses = Callable[[], Array]


def log_loss(candidates: list[Piece], faces: Sequence[str]) -> float:
    """How unlikely the candidates make these faces, in nats.

    Labels give no positions, so each face goes to the candidate that makes the whole likeliest.
    """
    as_clutter = _surprise([1 - piece.presence for piece in candidates])
    chances = [[piece.presence * piece.chances[face] for piece in candidates] for face in faces]
    as_face = _surprise(chances).reshape(len(faces), len(candidates))
    as_missed = np.full((len(faces), len(faces)), -math.log(_LEAST_CHANCE))
    costs = np.hstack([as_face - as_clutter, as_missed])
    return float(as_clutter.sum() + costs[linear_sum_assignment(costs)].sum())


def cost_in_play(kind: Kind, candidates: list[Piece], faces: Sequence[str]) -> float:
    """What the readings of these candidates would cost the players, in nats."""
    truth = Counter(faces)
    counted = choose_pieces(kind, candidates, len(faces))
    uncounted = choose_pieces(kind, candidates, None)
    # A claim can be ruled on one clear piece, however unsure the rest are.
    clear = Counter(piece.face for piece in counted.pieces if piece.clear)
    if clear - truth or (uncounted.sure and Counter(uncounted.faces) != truth):
        return _MISTAKE_COST
    return 0 if counted.sure else _QUESTION_COST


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
    value = getattr(numbers, name)
    # Each number's sign is known, so none is stepped below zero.
    for tried in (value * _STEP_RATIO or _STEP_FROM_ZERO, value / _STEP_RATIO):
        setattr(numbers, name, float(f"{tried:.3g}"))
        new_losses = losses()
        gains = lowest - new_losses
        # The greatest gain is left out, so that no number is moved for the sake of one picture.
        if gains.sum() - gains.max() > _LEAST_GAIN:
            return new_losses
    setattr(numbers, name, value)
    return None


def _surprise(chances: Sequence[float] | Sequence[Sequence[float]]) -> Array:
    return np.asarray(-np.log(np.maximum(chances, _LEAST_CHANCE)))


def _losses(examples: list[Example]) -> Array:
    losses = []
    for example in examples:
        candidates = example.candidates()
        cost = cost_in_play(example.kind, candidates, example.faces)
        losses.append(log_loss(candidates, example.faces) + cost)
    return np.array(losses)


def _fit(title: str, groups: Sequence["Numbers"], examples: list[Example]) -> None:
    losses = partial(_losses, examples)
    before = losses().sum()
    descend(groups, losses)
    print(f"{title}: {len(examples)} pictures, loss {before:.0f}, now {losses().sum():.0f}")
    save_fitted()


def _fit_cards(options: argparse.Namespace) -> None:
    unseen = examples_from("cards", tuning.tuning_pictures("cards", options))
    _fit("cards", [CALIBRATIONS["cards"], CARD_CONTEXT, FANS], unseen)
    # The nets are too sure of the photos that they learnt from, but those show how real cards lie.
    learnt = examples_from("cards", real_pictures(options.photos, "cards", "train"))
    _fit("corners", [CORNERS], unseen + learnt)


def _fit_dice(options: argparse.Namespace) -> None:
    examples = examples_from("dice", tuning.tuning_pictures("dice", options))
    for kind in (DICE, LOW_DICE):
        own = [example for example in examples if example.kind.nets == kind.nets]
        _fit(kind.nets, [kind.calibration], own)
    _fit("dice in context", [DICE_CONTEXT, COCKED, LOOKALIKES], examples)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.accuracy.fit", description=__doc__)
    tuning.add_arguments(parser)
    options = parser.parse_args()
    if options.kind != "dice":
        _fit_cards(options)
    if options.kind != "cards":
        _fit_dice(options)


if __name__ == "__main__":
    main()
