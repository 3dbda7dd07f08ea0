"""python -m tools.accuracy.fit: fit the numbers of vision/weights/fitted.json to the nets.

Each picture is searched once. Then each number in turn is stepped up or down, for as long as that
lowers the loss: how unlikely the readings make the labels, plus a cost for each unsure reading.
"""

import argparse
import json
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict, fields, replace
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from engine.pieces import Piece
from tools.accuracy import tuning
from vision.classifier import Sighting
from vision.counting import choose_pieces
from vision.dice.photo_search import PhotoSearch, load_scouting_nets
from vision.fitted import (
    CALIBRATIONS,
    CARD_CONTEXT,
    DICE_CONTEXT,
    FITTED_FILE,
    Calibration,
    CardContext,
    DiceContext,
)
from vision.kinds import CARDS, DICE, KINDS, Kind
from vision.nets import load_nets
from vision.search import Search, candidate_pieces, in_context, standard_scales

# No one mistake counts as less likely than this, so that a wrong label cannot steer the fit.
_LEAST_CHANCE = 1e-4
# In nats. A reading that is not sure, though its count is known, may hold up the game.
_QUESTION_COST = 1.0
# In nats over all the pictures. A step that gains less may be fitting noise.
_LEAST_GAIN = 2.0
_STEP_SHARE = 0.15
_LEAST_STEP = 0.1

Numbers = Calibration | CardContext | DiceContext
# The low nets share the context of the usual ones, which have far more dice to fit it on.
_NUMBERS_OF: dict[str, list[Numbers]] = {
    "cards": [CALIBRATIONS["cards"], CARD_CONTEXT],
    "dice": [CALIBRATIONS["dice"], DICE_CONTEXT],
    "dice-low": [CALIBRATIONS["dice-low"]],
}


class Example(NamedTuple):
    """What the nets saw in one picture of that `shape`, and the faces that it really shows."""

    kind: Kind
    sightings: list[Sighting]
    shape: tuple[int, ...]
    faces: tuple[str, ...]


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


def descend(groups: Sequence[Numbers], loss: Callable[[], float]) -> None:
    """Step each number of the groups, in place, until no step lowers the loss enough."""
    names = [(numbers, field.name) for numbers in groups for field in fields(numbers)]
    lowest = loss()
    settled = 0
    turn = 0
    while settled < len(names):
        numbers, name = names[turn % len(names)]
        lower = _step(numbers, name, loss, lowest)
        settled = settled + 1 if lower == lowest else 0
        lowest = lower
        turn += 1


def _step(numbers: Numbers, name: str, loss: Callable[[], float], lowest: float) -> float:
    """Move one number a step either way, if that pays. Gives the loss where it is left."""
    value = getattr(numbers, name)
    step = max(value * _STEP_SHARE, _LEAST_STEP)
    for tried in (value + step, value - step):
        # Each is a weight, gain or cost whose sign is known.
        setattr(numbers, name, round(max(tried, 0), 2))
        new_loss = loss()
        if new_loss < lowest - _LEAST_GAIN:
            return new_loss
    setattr(numbers, name, value)
    return lowest


def _surprise(chances: Sequence[float] | Sequence[Sequence[float]]) -> np.ndarray:
    return np.asarray(-np.log(np.maximum(chances, _LEAST_CHANCE)))


def _total_loss(examples: list[Example]) -> float:
    loss = 0.0
    for example in examples:
        candidates = _candidates(example)
        loss += log_loss(candidates, example.faces)
        if not choose_pieces(example.kind, candidates, len(example.faces)).sure:
            loss += _QUESTION_COST
    return loss


def _candidates(example: Example) -> list[Piece]:
    """What the reader would make of the example, with the numbers as they now stand."""
    sightings = []
    for sighting in example.sightings:
        assert sighting.outputs is not None
        logit, chances = sighting.outputs.calibrated(example.kind.calibration)
        sightings.append(replace(sighting, logit=logit, chances=chances))
    # The picture is gone, so a die's lean cannot be measured again.
    sightings = in_context(example.kind, sightings, example.shape, lambda die: np.array([die.lean]))
    return candidate_pieces(example.kind, sightings, 1, example.shape)


def _examples(kind: str, options: argparse.Namespace) -> dict[str, list[Example]]:
    """The examples of one kind of piece, by the name of the nets that read them."""
    nets = load_nets(kind, threads=1)
    start: Callable[[np.ndarray], Search] = partial(Search, CARDS, *nets)
    if kind == "dice":
        start = partial(PhotoSearch, DICE, nets, load_scouting_nets(threads=1))
    examples = defaultdict(list)
    for sample in tuning.tuning_pictures(kind, options):
        if not sample.faces:
            continue  # Lookalikes are the scout's to refuse, and it has nothing to fit.
        search = start(sample.picture)
        search.look(standard_scales(sample.picture))
        example = Example(search.kind, search.classified, sample.picture.shape, sample.faces)
        examples[search.kind.nets].append(example)
    return examples


def _save() -> None:
    saved = {
        "calibrations": {nets: asdict(numbers) for nets, numbers in CALIBRATIONS.items()},
        "card context": asdict(CARD_CONTEXT),
        "dice context": asdict(DICE_CONTEXT),
    }
    FITTED_FILE.write_text(json.dumps(saved, indent=2) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.accuracy.fit", description=__doc__)
    tuning.add_arguments(parser)
    options = parser.parse_args()
    for kind in [options.kind] if options.kind else KINDS:
        for nets, examples in sorted(_examples(kind, options).items()):
            loss = partial(_total_loss, examples)
            before = loss()
            descend(_NUMBERS_OF[nets], loss)
            print(f"{nets}: {len(examples)} pictures, loss {before:.0f}, now {loss():.0f}")
            _save()


if __name__ == "__main__":
    main()
