"""The scout: a small net that sees a die with its surroundings, as the classifier does not.

It tells a die from half a domino or a poker chip, and says how high the camera is. A picture's
sightings vote on both, since any one of them can mislead.
"""

import math
from dataclasses import replace
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from vision.classifier import Sighting
from vision.geometry import Pyramid, Spot
from vision.nets import Net

SCOUT_CROP_SHAPE = (64, 64)
SCOUT_CROP_SIZE = 18
# In degrees above the table. The scout does not tell higher views from this one.
HIGHEST_ELEVATION = 65

# So many sightings vote. The rest are looked at only if one of these may be a lookalike.
_SAMPLE = 7
_SUSPICIOUS_LOGIT = 1.0
# A row has at least so many sightings, and none further than so many sides from its line.
_SHORTEST_ROW = 3
_MOST_OUT_OF_ROW = 0.4
# Nothing can make a piece of a sighting with a lower logit.
_FAINTEST_LOGIT = -9.0
# In log odds: the most that the vote counts for and against any one sighting being a lookalike.
# Two dice that touch look much like a domino, so among dice it takes a very plain one.
_MOST_VOTE_FOR = 3.0
_MOST_VOTE_AGAINST = 5.0
# The vote is the voters' mean logit times this, less the log odds against a picture of lookalikes.
_VOTE_WEIGHT = 2.0
_PRIOR_AGAINST = 1.0
# A mean of few voters says little, so it loses this much more, divided by their number.
_FEW_VOTERS_COST = 14.0
# Hard cases are dwelt on in training, which leaves the net less confident than it should be.
_SHARPENING = 2.0
# Where the vote is for lookalikes, no logit is higher. It is too low for a count to confirm.
_BEST_LOGIT_AMONG_LOOKALIKES = -0.5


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
        if _lie_in_one_row(voters):
            return sightings
        sample = self._opinions_of(_sample_of(voters))
        logits = [opinion.lookalike_logit for opinion in sample]
        if max(logits, default=-math.inf) < _SUSPICIOUS_LOGIT:
            return sightings
        vote = _VOTE_WEIGHT * fmean(logits) - _PRIOR_AGAINST - _FEW_VOTERS_COST / len(logits)
        vote = min(max(vote, -_MOST_VOTE_AGAINST), _MOST_VOTE_FOR)
        candidates = [die for die in sightings if die.logit > _FAINTEST_LOGIT]
        judged = []
        for die, opinion in zip(candidates, self._opinions_of(candidates), strict=True):
            logit = _logit_of_both(die.logit, -_SHARPENING * (opinion.lookalike_logit + vote))
            if vote > 0:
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


def _lie_in_one_row(voters: list[Sighting]) -> bool:
    """Whether they lie as players line up their dice, which the net cannot tell from dominoes."""
    if len(voters) < _SHORTEST_ROW:
        return False
    places = np.array([(die.spot.x, die.spot.y) for die in voters])
    offsets = places - places.mean(axis=0)
    across = np.linalg.svd(offsets)[2][1]
    size = median(die.spot.size for die in voters)
    return bool(abs(offsets @ across).max() < _MOST_OUT_OF_ROW * size)


def _sample_of(voters: list[Sighting]) -> list[Sighting]:
    """The likeliest, which show the view best, and the least likely, which may not be dice."""
    if len(voters) <= _SAMPLE:
        return voters
    return voters[: _SAMPLE - _SAMPLE // 2] + voters[-(_SAMPLE // 2) :]


def _logit_of_both(first: float, second: float) -> float:
    """The log odds that two independent things are both so, given the log odds of each."""
    return -float(np.logaddexp.reduce([-first, -second, -first - second]))
