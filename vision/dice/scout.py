"""The scout: a small net that sees a die with its surroundings, as the classifier does not.

It tells a die from half a domino or a poker chip, and says how high the camera is. A picture's
sightings vote on both, since any one of them can mislead.
"""

import math
from dataclasses import replace
from statistics import median
from typing import NamedTuple

import numpy as np

from vision.classifier import Sighting
from vision.geometry import Pyramid, Spot
from vision.nets import Net, logistic

SCOUT_CROP_SHAPE = (64, 64)
SCOUT_CROP_SIZE = 18
# In degrees above the table. The scout does not tell higher views from this one.
HIGHEST_ELEVATION = 65

# So many sightings are tried. The rest are looked at only if one of these may be a lookalike.
_SAMPLE = 7
_SUSPICIOUS_LOGIT = -1.0
# Nothing can make a piece of a sighting with a lower logit.
_FAINTEST_LOGIT = -9.0
# Before it is seen, a picture is assumed to have so many lookalikes among so many sightings.
_PRIOR_LOOKALIKES = 0.1
_PRIOR_SIGHTINGS = 2.0
# The log odds of a lookalike in training, which the net's own logit includes.
_TRAINING_LOGIT = -0.8
# Hard cases are dwelt on in training, which leaves the net less confident than it should be.
_SHARPENING = 2.0
# Where most sightings are lookalikes, no logit is higher. It is too low for a count to confirm.
_BEST_LOGIT_AMONG_LOOKALIKES = 1.5


class _Opinion(NamedTuple):
    """What the net made of one spot: the log odds of a lookalike, and the camera's elevation."""

    lookalike_logit: float
    elevation: float


class Scout:
    """Judges the sightings in one picture. The net looks at each spot once at most."""

    def __init__(self, net: Net, picture: Pyramid) -> None:
        self._net = net
        self._picture = picture
        self._opinions: dict[Spot, _Opinion] = {}

    def elevation(self, sightings: list[Sighting]) -> float:
        """How many degrees above the table the camera is, going by the dice among the sightings."""
        opinions = self._opinions_of(_sample_of(_voters(sightings)))
        degrees = [opinion.elevation for opinion in opinions if opinion.lookalike_logit < 0]
        return median(degrees) if 2 * len(degrees) > len(opinions) else HIGHEST_ELEVATION

    def without_lookalikes(self, sightings: list[Sighting]) -> list[Sighting]:
        """The sightings, each made less likely by the chance that it is a domino or a chip."""
        voters = _voters(sightings)
        sample = self._opinions_of(_sample_of(voters))
        if all(opinion.lookalike_logit < _SUSPICIOUS_LOGIT for opinion in sample):
            return sightings
        candidates = [die for die in sightings if die.logit > _FAINTEST_LOGIT]
        opinions = self._opinions_of(candidates)
        votes = {die.spot: logistic(self._opinions[die.spot].lookalike_logit) for die in voters}
        outnumbered = sum(votes.values()) > len(votes) / 2
        judged = []
        for die, opinion in zip(candidates, opinions, strict=True):
            others = [vote for spot, vote in votes.items() if spot != die.spot]
            share = (sum(others) + _PRIOR_LOOKALIKES) / (len(others) + _PRIOR_SIGHTINGS)
            lookalike_logit = opinion.lookalike_logit - _TRAINING_LOGIT + _logit(share)
            logit = _logit_of_both(die.logit, -_SHARPENING * lookalike_logit)
            if outnumbered:
                logit = min(logit, _BEST_LOGIT_AMONG_LOOKALIKES)
            judged.append(replace(die, logit=logit))
        return judged

    def _opinions_of(self, sightings: list[Sighting]) -> list[_Opinion]:
        new_spots = [die.spot for die in sightings if die.spot not in self._opinions]
        if new_spots:
            crops = [
                self._picture.cut_out(spot, SCOUT_CROP_SHAPE, SCOUT_CROP_SIZE) for spot in new_spots
            ]
            logits, elevations = self._net(np.stack(crops))
            opinions = map(_Opinion, logits.tolist(), elevations.tolist())
            self._opinions.update(zip(new_spots, opinions, strict=True))
        return [self._opinions[die.spot] for die in sightings]


def _voters(sightings: list[Sighting]) -> list[Sighting]:
    """The likely sightings, likeliest first. If none is likely, the best of the faint ones."""
    ranked = sorted(sightings, key=lambda die: -die.logit)
    likely = [die for die in ranked if die.logit > 0]
    return likely or [die for die in ranked[:_SAMPLE] if die.logit > _FAINTEST_LOGIT]


def _sample_of(voters: list[Sighting]) -> list[Sighting]:
    """The likeliest, which show the view best, and the least likely, which may not be dice."""
    if len(voters) <= _SAMPLE:
        return voters
    return voters[: _SAMPLE - _SAMPLE // 2] + voters[-(_SAMPLE // 2) :]


def _logit(chance: float) -> float:
    return math.log(chance / (1 - chance))


def _logit_of_both(first: float, second: float) -> float:
    """The log odds that two independent things are both so, given the log odds of each."""
    return -float(np.logaddexp.reduce([-first, -second, -first - second]))
