"""The scout: a small net that sees a die with its surroundings, as the classifier does not.

It tells a die from half a domino, a poker chip or a card, and says how high the camera is. A
picture's sightings vote on both, since any one of them can mislead. What it suspects is shown to
the close-up net too, which has learnt from just those lookalikes that fool the classifier.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from vision.classifier import Sighting
from vision.counting import NEEDS_COUNT_LOGIT, QUESTION_LOGIT
from vision.fitted import LOOKALIKES
from vision.geometry import Array, Pyramid, Spot
from vision.nets import Nets

SCOUT_CROP_SHAPE = (64, 64)
SCOUT_CROP_SIZE = 18
CLOSE_CROP_SIZE = 27
# In degrees above the table. The scout does not tell higher views from this one.
HIGHEST_ELEVATION = 65

# So many sightings are looked at first. The rest are, only if one of these may be a lookalike.
_SAMPLE = 7
# Looking at all of so many takes no longer than reading a full table does.
_FEW = 24
# With a lower logit from the scout, it is a die whatever the close-up net would say.
_CLEARED_LOGIT = -3.0
# Nothing can make a piece of a sighting with a lower logit.
_FAINTEST_LOGIT = -9.0
# Where the vote is for lookalikes, no logit is higher. It is too low for a count to confirm.
_BEST_LOGIT_AMONG_LOOKALIKES = -0.5

LookalikeLogits = Callable[[list[Sighting]], list[float]]


class _Opinion(NamedTuple):
    """What the net made of one spot: the log odds of a lookalike, and the camera's elevation."""

    lookalike_logit: float
    elevation: float


class Scout:
    """Judges the sightings in one picture. Each net looks at each spot once at most."""

    def __init__(self, nets: Nets, picture: Pyramid) -> None:
        self._nets = nets
        self._picture = picture
        self._opinions: dict[Spot, _Opinion] = {}
        self._close_logits: dict[Spot, float] = {}

    def elevation(self, sightings: list[Sighting]) -> float:
        """How many degrees above the table the camera is, going by the dice among the sightings."""
        voters = _sample_of(_voters(sightings))
        # Flat marks show no height, so faint voters may lower the answer and never raise it.
        return min(self._elevation_by(voters), self._elevation_by(_without_clutter(voters)))

    def _elevation_by(self, voters: list[Sighting]) -> float:
        opinions = self._opinions_of(voters)
        degrees = [opinion.elevation for opinion in opinions if opinion.lookalike_logit < 0]
        return median(degrees) if 2 * len(degrees) > len(opinions) else HIGHEST_ELEVATION

    def elevation_at(self, die: Sighting) -> float:
        """How many degrees above the table the camera is, going by that die alone."""
        (opinion,) = self._opinions_of([die])
        return opinion.elevation

    def without_lookalikes(self, sightings: list[Sighting]) -> list[Sighting]:
        """The sightings, each made less likely by the chance that it is a domino or a chip."""
        return after_vote(sightings, self.lookalike_logits)

    def votes_for_lookalikes(self, sightings: list[Sighting]) -> bool:
        """Whether the likely sightings are on the whole not dice."""
        likely = [die for die in sightings if die.logit > 0]
        return bool(likely) and _vote(self.lookalike_logits(likely)) > 0

    def lookalike_logits(self, sightings: list[Sighting]) -> list[float]:
        """For each sighting, the log odds that the nets give to its being a domino or a chip."""
        opinions = self._opinions_of(sightings)
        self._look_closer(sightings)
        return [
            (logit + self._close_logits.get(die.spot, logit)) / 2
            for die, (logit, _) in zip(sightings, opinions, strict=True)
        ]

    def _look_closer(self, sightings: list[Sighting]) -> None:
        """Show the close-up net those that the scout has not cleared."""
        spots = dict.fromkeys(die.spot for die in sightings if die.spot not in self._close_logits)
        suspects = [spot for spot in spots if self._opinions[spot].lookalike_logit > _CLEARED_LOGIT]
        if suspects:
            logits, _ = self._nets.close_up(self._crops(suspects, CLOSE_CROP_SIZE))
            self._close_logits.update(zip(suspects, logits.tolist(), strict=True))

    def _crops(self, spots: list[Spot], size: float) -> Array:
        return np.stack([self._picture.cut_out(spot, SCOUT_CROP_SHAPE, size) for spot in spots])

    def _opinions_of(self, sightings: list[Sighting]) -> list[_Opinion]:
        spots = dict.fromkeys(die.spot for die in sightings)
        new_spots = [spot for spot in spots if spot not in self._opinions]
        if new_spots:
            logits, elevations = self._nets.surroundings(self._crops(new_spots, SCOUT_CROP_SIZE))
            opinions = map(_Opinion, logits.tolist(), elevations.tolist())
            self._opinions.update(zip(new_spots, opinions, strict=True))
        return [self._opinions[die.spot] for die in sightings]


def after_vote(sightings: list[Sighting], logits_of: LookalikeLogits) -> list[Sighting]:
    """The sightings, each weighed by the scout's logit for it and by the picture's vote."""
    voters = _voters(sightings)
    if all(logit < LOOKALIKES.suspicious_logit for logit in logits_of(_first_checked(voters))):
        return sightings
    logits = logits_of(voters)
    vote = _vote(logits)
    # One plain die may be a mistake. Two show that dice are being played, and how they look.
    has_plain_dice = sum(logit < LOOKALIKES.plain_die_logit for logit in logits) >= 2
    if vote > 0 and has_plain_dice:  # The table has both, so its vote says nothing of any one.
        return _judged(sightings, logits_of, 0, NEEDS_COUNT_LOGIT)
    if vote > 0:
        return _judged(sightings, logits_of, vote, _BEST_LOGIT_AMONG_LOOKALIKES)
    # If the voters only lean that way, it takes a count to confirm a die.
    best_logit = NEEDS_COUNT_LOGIT if fmean(logits) > 0 else math.inf
    against = LOOKALIKES.against_among_dice
    if has_plain_dice:
        against = LOOKALIKES.against_among_plain_dice
    return _judged(sightings, logits_of, -against, best_logit)


def _vote(logits: list[float]) -> float:
    """The log odds that a picture shows lookalikes, from the scout's logit for each voter."""
    against = LOOKALIKES.prior_against + LOOKALIKES.few_voters_cost / len(logits)
    return min(LOOKALIKES.weight * fmean(logits) - against, LOOKALIKES.most_for)


def _judged(
    sightings: list[Sighting], logits_of: LookalikeLogits, vote: float, best_logit: float
) -> list[Sighting]:
    candidates = [die for die in sightings if die.logit > _FAINTEST_LOGIT]
    judged = []
    for die, lookalike_logit in zip(candidates, logits_of(candidates), strict=True):
        logit = _logit_of_both(die.logit, -LOOKALIKES.sharpening * (lookalike_logit + vote))
        lookalike = lookalike_logit >= LOOKALIKES.plain_logit
        if lookalike:
            logit = min(logit, NEEDS_COUNT_LOGIT)
        judged.append(replace(die, logit=min(logit, best_logit), lookalike=lookalike))
    return judged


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


def _first_checked(voters: list[Sighting]) -> list[Sighting]:
    """All of a few. Of many, a sample and the least likely of the plain ones, as a domino is."""
    if len(voters) <= _FEW:
        return voters
    return _sample_of(voters) + _without_clutter(voters)[-(_SAMPLE // 2) :]


def _without_clutter(voters: list[Sighting]) -> list[Sighting]:
    """The voters, less the barely likely if any is plainer."""
    return [die for die in voters if die.logit > QUESTION_LOGIT] or voters


def _logit_of_both(first: float, second: float) -> float:
    """The log odds that two independent things are both so, given the log odds of each."""
    return -float(np.logaddexp.reduce([-first, -second, -first - second]))
