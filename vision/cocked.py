"""Step three, for dice: one that leans unlike its neighbours is cocked, and has no top face."""

from dataclasses import replace

import numpy as np

from engine.pieces import UNKNOWN_FACE
from vision.kinds import DICE
from vision.namer import Sighting

# Perspective adds up to this much to the tangent of a die's tilt, across a picture's long side.
_PERSPECTIVES = np.linspace(0, 1.6, 5)
_COCKED_LEAN = 0.36
_NEIGHBOURS = 6
_DOUBT_IF_COCKED = 0.4


def doubt_cocked(sightings: list[Sighting], shape: tuple[int, ...]) -> list[Sighting]:
    """It takes two others to outvote a die, so fewer than three are never called cocked."""
    dice = [sighting for sighting in sightings if sighting.presence > 0.9]
    if len(dice) < 3:
        return sightings
    places = np.array([(die.spot.x, die.spot.y) for die in dice]) / max(shape[:2])
    leans = np.array([die.lean for die in dice])
    slopes = leans / np.sqrt(np.maximum(1 - (leans**2).sum(1, keepdims=True), 0.2))
    unknown = np.array([face == UNKNOWN_FACE for face in DICE.faces])
    doubted = {}
    for die, place, lean in zip(dice, places, leans, strict=True):
        near = np.hypot(*(places - place).T).argsort()[1 : _NEIGHBOURS + 1]
        slope = np.median(slopes[near] + _PERSPECTIVES[:, None, None] * (place - places[near]), 1)
        foretold = slope / np.sqrt(1 + (slope**2).sum(1, keepdims=True))
        if np.linalg.norm(foretold - lean, axis=1).min() > _COCKED_LEAN:
            chances = die.chances * (1 - _DOUBT_IF_COCKED) + unknown * _DOUBT_IF_COCKED
            doubted[id(die)] = replace(die, chances=chances)
    return [doubted.get(id(sighting), sighting) for sighting in sightings]
