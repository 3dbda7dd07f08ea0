"""Step three, for dice: judge each die in the light of the others on the table."""

import math
from dataclasses import replace

import numpy as np

from vision.classifier import Sighting
from vision.counting import NEEDS_COUNT_LOGIT
from vision.fitted import DICE_CONTEXT
from vision.geometry import Array

_NEUTRAL_COLOUR_DISTANCE = 0.125
# Some sets are mixed, so being unlike costs nothing until several dice agree.
_MIN_DICE_FOR_COST = 3


def adjust_presence(sightings: list[Sighting]) -> list[Sighting]:
    """The sightings, with each faint one made likelier the more it resembles the confident dice."""
    confident = [die for die in sightings if die.confident]
    if not confident or len(confident) == len(sightings):
        return sightings
    reference = _ConfidentDice(confident)
    return [die if die.confident else reference.adjust(die) for die in sightings]


def adjust_face_chances(sightings: list[Sighting]) -> list[Sighting]:
    """The sightings, with faces made surer among clear dice and less sure among doubtful ones.

    Misreadings come together, from one set's marbling or one lamp's glare.
    """
    dice = [sighting for sighting in sightings if sighting.logit > 0]
    clear_chance = 1 - DICE_CONTEXT.clear_doubt
    doubtful = sum(die.top_chance < clear_chance for die in dice)

    def adjusted(die: Sighting) -> Sighting:
        other_doubtful = doubtful - 1 if die.top_chance < clear_chance else doubtful
        others = len(dice) - 1 + DICE_CONTEXT.prior_dice
        doubtful_share = (other_doubtful + DICE_CONTEXT.prior_doubtful) / others
        power = DICE_CONTEXT.max_power / (1 + DICE_CONTEXT.caution * doubtful_share)
        odds = die.chances**power
        return replace(die, chances=odds / odds.sum())

    return [adjusted(sighting) if sighting.logit > 0 else sighting for sighting in sightings]


def doubt_washed_out(sightings: list[Sighting]) -> list[Sighting]:
    """The sightings, with each that has almost lost its pips to the light left to a count.

    A paler die beside it would have left no trace, and only the count can show that none did.
    """
    return [
        replace(die, logit=min(die.logit, NEEDS_COUNT_LOGIT))
        if die.paleness > DICE_CONTEXT.washed_out_paleness
        else die
        for die in sightings
    ]


class _ConfidentDice:
    """The colours, size and positions of the confident dice, to compare a faint one with."""

    def __init__(self, dice: list[Sighting]) -> None:
        self._spots = [die.spot for die in dice]
        self._colours = np.array([die.colours for die in dice])
        self._min_contrast = float(_contrast(self._colours).min())
        self._size = float(np.median([spot.size for spot in self._spots]))
        self._variety = _colour_variety(self._colours)

    def adjust(self, faint: Sighting) -> Sighting:
        """The faint sighting, with its logit raised or lowered by its likeness to these dice."""
        colour_mismatch = _doublings(_colour_distances(self._colours - faint.colours).min())
        lost_contrast = max(0, self._min_contrast - float(_contrast(faint.colours)))
        size_mismatch = abs(math.log(faint.spot.size / self._size))
        distance = min(faint.spot.distance(spot) / spot.size for spot in self._spots)
        group_gain = DICE_CONTEXT.group_gain if distance < DICE_CONTEXT.group_distance else 0
        gain = (
            DICE_CONTEXT.base_gain
            + DICE_CONTEXT.variety_gain * self._variety
            + group_gain
            - DICE_CONTEXT.colour_cost * colour_mismatch
            - DICE_CONTEXT.low_contrast_cost * lost_contrast
            - DICE_CONTEXT.size_mismatch_cost * min(size_mismatch, DICE_CONTEXT.max_size_mismatch)
            - DICE_CONTEXT.overlap_cost * max(0, DICE_CONTEXT.overlap_distance - distance)
        )
        max_cost = DICE_CONTEXT.max_cost if len(self._spots) >= _MIN_DICE_FOR_COST else 0
        logit = faint.logit + max(gain, -max_cost)
        if faint.lookalike:  # A domino often has the dice's colours and size.
            logit = min(logit, NEEDS_COUNT_LOGIT)
        return replace(faint, logit=logit)


def _contrast(colours: Array) -> Array:
    """The log contrast of a die's lightest and darkest parts, in the channel that shows most."""
    darkest = colours[..., :3]
    lightest = colours[..., -3:]
    return np.asarray(np.log((lightest - darkest).max(axis=-1) + 0.02))


def _colour_distances(differences: Array) -> Array:
    """One distance for each difference between two dice's `colours`."""
    ignored = DICE_CONTEXT.brightness_ignored * differences.mean(axis=-1, keepdims=True)
    distances = np.abs(differences - ignored).mean(axis=-1)
    return np.asarray(distances + DICE_CONTEXT.min_colour_distance)


def _colour_variety(colours: Array) -> float:
    """The mean colour distance from each die to the one most like it, in doublings."""
    if len(colours) == 1:
        return -1.0
    distances = np.sort(_colour_distances(colours[:, None] - colours), axis=1)
    return _doublings(distances[:, 1].mean())  # Column 0 is each die's distance to itself.


def _doublings(distance: float) -> float:
    """How many times the neutral colour distance must be doubled to reach this one."""
    return math.log2(distance / _NEUTRAL_COLOUR_DISTANCE)
