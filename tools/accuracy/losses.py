"""What the fit lowers: how badly a picture was read, in nats."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from engine.pieces import UNKNOWN_FACE, Piece, Reading
from tools.accuracy.remembering import Work
from vision.geometry import Array

# No one face counts as less likely than this, so that a wrong label cannot steer the fit.
_LEAST_CHANCE = 1e-4
# A reading that is not sure, though its count is known, may hold up the game for some seconds.
_QUESTION_COST = 1.0
# A wrong verdict is worse than many questions.
_MISTAKE_COST = 20.0
# How often the table is taken to have the wrong count.
_WRONG_COUNT_SHARE = 0.1
# Estimates of the nets' time on a Pi, with five seconds costing as much as a question.
_CROP_COST = 0.0004
_MEGAPIXEL_COST = 0.03
_FAULT_COSTS = {
    "wrong verdicts": _MISTAKE_COST,
    "changes missed": _MISTAKE_COST,
    "pieces wrong": _MISTAKE_COST,
    "not ruled": _QUESTION_COST,
    "false alarms": _QUESTION_COST,
    "pieces asked": _QUESTION_COST,
    "answers needed": _QUESTION_COST,
    "frames late": _QUESTION_COST / 50,
}


def log_loss(candidates: list[Piece], faces: Sequence[str]) -> float:
    """How unlikely the candidates make these faces.

    Labels give no positions, so each face goes to the candidate that makes the whole likeliest.
    """
    as_clutter = _surprise([1 - piece.presence for piece in candidates])
    chances = [[piece.presence * piece.chances[face] for piece in candidates] for face in faces]
    as_face = _surprise(chances).reshape(len(faces), len(candidates))
    as_missed = np.full((len(faces), len(faces)), -math.log(_LEAST_CHANCE))
    costs = np.hstack([as_face - as_clutter, as_missed])
    return float(as_clutter.sum() + costs[linear_sum_assignment(costs)].sum())


def counts_to_try(faces: Sequence[str]) -> list[int | None]:
    """No count, the right one, and those that are one out."""
    count = len(faces)
    return [None, count, count + 1, count - 1] if count else [None, 0, 1]


def cost_in_play(readings: Sequence[Reading], faces: Sequence[str]) -> float:
    """What the readings for `counts_to_try`, or for the first two, would cost the players."""
    uncounted, counted, *miscounted = readings
    truth = Counter(faces)
    # A claim can be ruled on one clear piece, however unsure the rest are.
    clear = Counter(piece.face for piece in counted.pieces if piece.clear)
    if clear - truth or (uncounted.sure and Counter(uncounted.faces) != truth):
        return _MISTAKE_COST
    cost = 0 if counted.sure else _QUESTION_COST
    if any(reading.sure for reading in miscounted):
        cost += _WRONG_COUNT_SHARE * _MISTAKE_COST
    return cost


def cost_of_wrong_faces(reading: Reading, faces: Sequence[str]) -> float:
    """A question's cost for each piece that is missed or invented, even if it is doubted."""
    if UNKNOWN_FACE in faces:
        return 0
    right = (Counter(reading.faces) & Counter(faces)).total()
    return _QUESTION_COST * (max(len(faces), len(reading.faces)) - right)


def cost_of_faults(faults: Counter[str]) -> float:
    """What the faults in a video, or with a taught set, would cost the players."""
    return sum(_FAULT_COSTS[fault] * count for fault, count in faults.items())


def cost_of_waiting(work: Work) -> float:
    """What the nets' work would cost the players."""
    return _CROP_COST * work.crops + _MEGAPIXEL_COST * work.detected_pixels / 1e6


def _surprise(chances: Sequence[float] | Sequence[Sequence[float]]) -> Array:
    return np.asarray(-np.log(np.maximum(chances, _LEAST_CHANCE)))
