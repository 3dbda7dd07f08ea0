"""Step three, for dice: a faint find that looks like the plain dice is probably another.

The weights are a logistic regression's, on validation photos and rendered reveals.
"""

import math
from dataclasses import replace

import numpy as np

from vision.classifier import Sighting
from vision.geometry import Array

# Light varies across a table more than hue does, so most of a difference in brightness is let off.
_BRIGHTNESS_FORGIVEN, _LEAST_DISTANCE = 0.6, 0.02
# For each doubling of the colour distance: its own, and that among the plain dice.
_UNLIKE_COST, _VARIETY_GAIN, _NEUTRAL_DISTANCE = 2.4, 1.6, 0.125
_ALIKE_GAIN, _FLATNESS_COST = 1.8, 0.8
_MISFIT_COST, _MOST_MISFIT = 7.0, 0.5
# In sides. Dice are thrown in groups, but what is nearer than a side may be a plain die's own side.
_IN_A_GROUP, _GROUP_GAIN = 6.0, 2.5
_NEAREST_DIE, _OVERLAP_COST = 0.95, 6.0
# Some sets are mixed, so being unlike costs little, and nothing until several dice agree.
_MOST_COST, _FEWEST_FOR_A_COST = 4.0, 3


def weighed_by_likeness(sightings: list[Sighting]) -> list[Sighting]:
    plain = [die for die in sightings if die.plain]
    if len(plain) in (0, len(sightings)):
        return sightings
    dice = _PlainDice(plain)
    return [die if die.plain else dice.weighed(die) for die in sightings]


def _contrast(colours: Array) -> Array:
    """Between the lightest and the darkest part, in whichever channel shows it best."""
    return np.asarray(np.log((colours[..., -3:] - colours[..., :3]).max(-1) + 0.02))


def _colour_distances(differences: Array) -> Array:
    forgiven = _BRIGHTNESS_FORGIVEN * differences.mean(-1, keepdims=True)
    return np.asarray(np.abs(differences - forgiven).mean(-1) + _LEAST_DISTANCE)


def _doublings(distance: float) -> float:
    return math.log2(distance / _NEUTRAL_DISTANCE)


class _PlainDice:
    def __init__(self, dice: list[Sighting]) -> None:
        self._spots = [die.spot for die in dice]
        self._colours = np.array([die.colours for die in dice])
        self._least_contrast = float(_contrast(self._colours).min())
        self._size = float(np.median([spot.size for spot in self._spots]))
        among = np.sort(_colour_distances(self._colours[:, None] - self._colours), 1)
        self._variety = _doublings(among[:, 1].mean()) if len(dice) > 1 else -1.0

    def weighed(self, faint: Sighting) -> Sighting:
        unlike = _doublings(_colour_distances(self._colours - faint.colours).min())
        flatness = self._least_contrast - float(_contrast(faint.colours))
        nearest = min(faint.spot.distance(spot) / spot.size for spot in self._spots)
        gain = (
            _ALIKE_GAIN
            + _VARIETY_GAIN * self._variety
            + _GROUP_GAIN * (nearest < _IN_A_GROUP)
            - _UNLIKE_COST * unlike
            - _FLATNESS_COST * max(0, flatness)
            - _MISFIT_COST * min(abs(math.log(faint.spot.size / self._size)), _MOST_MISFIT)
            - _OVERLAP_COST * max(0, _NEAREST_DIE - nearest)
        )
        most_cost = _MOST_COST if len(self._spots) >= _FEWEST_FOR_A_COST else 0
        return replace(faint, logit=faint.logit + max(gain, -most_cost))
