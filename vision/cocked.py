"""Step three, for dice: one that leans unlike its neighbours is cocked, and has no top face."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from engine.pieces import UNKNOWN_FACE
from vision.classifier import Sighting
from vision.geometry import Array
from vision.kinds import DICE

# Perspective adds up to this much to the tangent of a die's tilt, across a picture's long side.
_PERSPECTIVES = np.linspace(0, 1.6, 5)[:, None, None, None]
_COCKED_LEAN = 0.25
# Dice that lie flush hide each other's sides, and then every lean is a guess.
_TOUCHING, _COCKED_IF_TOUCHING, _TIMES_THE_USUAL = 1.1, 0.36, 2.5
_LIKELY, _NEIGHBOURS = 0.8, 6
_DOUBT_IF_COCKED = 0.4


def _foretold_leans(places: Array, leans: Array) -> Array:
    """For each perspective and each die, how its neighbours say that it should lean."""
    slopes = leans / np.sqrt(np.maximum(1 - (leans**2).sum(1, keepdims=True), 0.2))
    near = np.linalg.norm(places[:, None] - places, axis=2).argsort(1)[:, 1 : _NEIGHBOURS + 1]
    slope = np.median(slopes[near] + _PERSPECTIVES * (places[:, None] - places[near]), 2)
    return np.asarray(slope / np.sqrt(1 + (slope**2).sum(2, keepdims=True)))


def _misfits(leans: Array, foretold: Array) -> Array:
    """Under the kindest perspective."""
    return np.asarray(np.linalg.norm(foretold - leans, axis=2).min(0))


def _usual_misfit(places: Array, leans: Array) -> float:
    return float(np.median(_misfits(leans, _foretold_leans(places, leans))))


def _allowed_misfits(dice: list[Sighting]) -> Array:
    x, y, size = np.array([(die.spot.x, die.spot.y, die.spot.size) for die in dice]).T
    within_reach = np.hypot(x - x[:, None], y - y[:, None]) < _TOUCHING * size
    return np.where(within_reach.sum(0) > 1, _COCKED_IF_TOUCHING, _COCKED_LEAN)


def _doubted(die: Sighting) -> Sighting:
    unknown = np.array([face == UNKNOWN_FACE for face in DICE.faces]) * _DOUBT_IF_COCKED
    return replace(die, chances=die.chances * (1 - _DOUBT_IF_COCKED) + unknown)


def doubt_cocked(
    sightings: list[Sighting], shape: tuple[int, ...], leans_of: Callable[[Sighting], Array]
) -> list[Sighting]:
    """It takes two others to outvote a die, so fewer than three are never called cocked."""
    dice = [sighting for sighting in sightings if sighting.presence > _LIKELY]
    if len(dice) < 3:
        return sightings
    places = np.array([(die.spot.x, die.spot.y) for die in dice]) / max(shape[:2])
    leans = np.array([die.lean for die in dice])
    allowed = _allowed_misfits(dice)
    suspects = np.flatnonzero(_misfits(leans, _foretold_leans(places, leans)) > allowed)
    if not len(suspects):
        return sightings
    views = {index: leans_of(dice[index]) for index in suspects}
    leans[suspects] = [np.median(seen, 0) for seen in views.values()]
    foretold = _foretold_leans(places, leans)
    cocked = set()
    for index, seen in views.items():
        # A guess at a hidden side changes with the view. A real tilt shows in every one.
        misfits = _misfits(seen, foretold[:, [index]])
        if misfits.min() <= allowed[index]:
            continue
        usual = _usual_misfit(np.delete(places, index, 0), np.delete(leans, index, 0))
        if np.median(misfits) > _TIMES_THE_USUAL * usual:
            cocked.add(id(dice[index]))
    return [_doubted(seen) if id(seen) in cocked else seen for seen in sightings]
