"""Step three, for dice: doubt a cocked die, which rests at a tilt and so has no top face.

Perspective makes flat dice seem to lean too, so each die's lean is compared with the one that its
neighbours predict. The distance between the two is its error.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from engine.pieces import UNKNOWN_FACE
from vision.classifier import Sighting
from vision.fitted import COCKED
from vision.geometry import Array
from vision.kinds import DICE

# Perspective adds up to this much to the tangent of a die's tilt, across a picture's long side.
PERSPECTIVES = np.linspace(0, 1.6, 5)
_NEIGHBOURS = 6
_MIN_PRESENCE = 0.8
# The probability that a cocked die gives to the unknown face.
_DOUBT_IF_COCKED = 0.4


def doubt_cocked(
    sightings: list[Sighting], shape: tuple[int, ...], measure_leans: Callable[[Sighting], Array]
) -> list[Sighting]:
    """The sightings, with the face of each cocked die put in doubt.

    `shape` is the picture's, and `measure_leans` measures a suspect's lean again in several views.
    It takes two others to outvote a die, so fewer than three are never called cocked.
    """
    dice = [sighting for sighting in sightings if sighting.presence > _MIN_PRESENCE]
    if len(dice) < 3:
        return sightings
    positions = np.array([(die.spot.x, die.spot.y) for die in dice]) / max(shape[:2])
    leans = np.array([die.lean for die in dice])
    max_errors = _max_errors(dice)
    suspects = np.flatnonzero(_errors(leans, _predicted_leans(positions, leans)) > max_errors)
    if not len(suspects):
        return sightings

    remeasured = {i: measure_leans(dice[i]) for i in suspects}
    for i, view_leans in remeasured.items():
        leans[i] = np.median(view_leans, axis=0)
    predicted = _predicted_leans(positions, leans)
    cocked_ids = set()
    for i, view_leans in remeasured.items():
        errors = _errors(view_leans, predicted[:, [i]])
        if not _views_agree(errors, max_errors[i]):
            continue
        others_error = _median_error(np.delete(positions, i, axis=0), np.delete(leans, i, axis=0))
        if np.median(errors) > COCKED.min_error_ratio * others_error:
            cocked_ids.add(id(dice[i]))
    return [_with_doubt(die) if id(die) in cocked_ids else die for die in sightings]


def _views_agree(errors: Array, max_error: float) -> bool:
    """Whether every view shows a tilt, or one nearly does and the rest plainly do.

    A guess at a hidden side changes with the view, and a real tilt does not.
    """
    least, *others = sorted(errors / max_error)
    # A watched die has only its first look while something moves over it.
    if min(others, default=least) > COCKED.plain_tilt_ratio:
        return bool(least > COCKED.near_tilt_ratio)
    return bool(least > 1)


def _predicted_leans(positions: Array, leans: Array) -> Array:
    """For each perspective and each die, the lean that its neighbours predict."""
    # A lean is a sine and a slope is a tangent. Perspective is linear only in the tangent.
    cosines = np.sqrt(np.maximum(1 - (leans**2).sum(axis=1, keepdims=True), 0.2))
    slopes = leans / cosines
    distances = np.linalg.norm(positions[:, None] - positions, axis=2)
    neighbours = distances.argsort(axis=1)[:, 1 : _NEIGHBOURS + 1]
    offsets = positions[:, None] - positions[neighbours]
    predicted = np.median(slopes[neighbours] + PERSPECTIVES[:, None, None, None] * offsets, axis=2)
    return as_leans(predicted)


def as_leans(slopes: Array) -> Array:
    """The sines of tilts whose tangents are these. The last axis is x and y."""
    return np.asarray(slopes / np.sqrt(1 + (slopes**2).sum(axis=-1, keepdims=True)))


def _errors(leans: Array, predicted: Array) -> Array:
    """How far each lean is from its prediction, under the perspective that fits it best."""
    return np.asarray(np.linalg.norm(predicted - leans, axis=2).min(axis=0))


def _median_error(positions: Array, leans: Array) -> float:
    return float(np.median(_errors(leans, _predicted_leans(positions, leans))))


def _max_errors(dice: list[Sighting]) -> Array:
    """For each die, the largest error at which it still counts as flat."""
    x, y, size = np.array([(die.spot.x, die.spot.y, die.spot.size) for die in dice]).T
    touches = np.hypot(x - x[:, None], y - y[:, None]) < COCKED.touching_distance * size
    touches_another = touches.sum(axis=0) > 1  # Each die touches itself.
    return np.where(touches_another, COCKED.max_error_if_touching, COCKED.max_error)


def _with_doubt(die: Sighting) -> Sighting:
    chances = die.chances * (1 - _DOUBT_IF_COCKED)
    chances[DICE.faces.index(UNKNOWN_FACE)] += _DOUBT_IF_COCKED
    return replace(die, chances=chances, cocked=True)
