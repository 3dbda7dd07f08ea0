"""Step three, for dice: a doubt means less among clear dice, and more among doubtful ones.

Misreadings come together, from one set's marbling or one lamp's glare. The constants are fitted on
rendered reveals, and leave a die that lies alone as the classifier read it.
"""

from dataclasses import replace

from vision.classifier import Sighting

_CLEAR = 0.994
_BOLDEST, _CAUTION = 1.55, 2.6
# What is assumed of a table before its dice are seen.
_DOUBTFUL_AT_FIRST, _DICE_AT_FIRST = 0.6, 3


def tempered_by_legibility(sightings: list[Sighting]) -> list[Sighting]:
    dice = [seen for seen in sightings if seen.logit > 0]
    doubtful = sum(die.top_chance < _CLEAR for die in dice)

    def tempered(die: Sighting) -> Sighting:
        others = doubtful - (die.top_chance < _CLEAR)
        share = (others + _DOUBTFUL_AT_FIRST) / (len(dice) - 1 + _DICE_AT_FIRST)
        odds = die.chances ** (_BOLDEST / (1 + _CAUTION * share))
        return replace(die, chances=odds / odds.sum())

    return [tempered(seen) if seen.logit > 0 else seen for seen in sightings]
