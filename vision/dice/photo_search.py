"""The search of a photo of dice, which may have been taken from any height, or show dominoes.

From above, a square of pips is a top face. From a seat it is a side, and the top is the thin
face over it. So each view has its own pair of nets, and the scout says which pair to use.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from engine.pieces import DOUBT
from vision.classifier import Classifier, Sighting
from vision.dice.scout import Scout
from vision.dice.side_view import are_seen_from_above, elevation_if_sides, have_tops_above
from vision.dice.steps import upward_lean
from vision.fitted import LOW_VIEW
from vision.geometry import Array
from vision.kinds import LOW_DICE, Kind
from vision.nets import Nets
from vision.search import Search, in_context

# For a die that only the losing nets saw. It is then judged by its likeness to the others.
_OUTVOTED_LOGIT = -1.0


class PhotoSearch(Search):
    """A search for dice that starts again with the low nets if the camera turns out to be low."""

    def __init__(self, kind: Kind, nets: Nets, low_nets: Nets, picture: Array) -> None:
        super().__init__(kind, nets, picture)
        self._low_nets = low_nets
        self._scout = Scout(nets, self._picture)
        # Set if the usual nets read side faces, whose lean then tells the camera's height.
        self._elevation_by_sides: float | None = None
        # What the scout made of the usual nets' sightings, if the low nets then took over.
        self._first_elevation = math.nan
        self._shows_no_tops = False
        self._has_chosen_nets = False

    @property
    def is_low(self) -> bool:
        """Whether it has changed to the low nets."""
        return self._kind.nets == LOW_DICE.nets

    @property
    def elevation(self) -> float:
        """How many degrees above the table the camera seems to be."""
        return self._scout.elevation(self.classified)

    @property
    def sightings(self) -> list[Sighting]:
        """The sightings so far, less the lookalikes, each judged in the light of the others."""
        dice = self._scout.without_lookalikes(self.classified)
        dice = in_context(self._kind, dice, self._picture.shape, self.measure_leans)
        if self._is_too_low():
            return [replace(die, too_low=True) for die in dice]
        return dice

    def look(self, scales: Sequence[float]) -> None:
        if self._scout.votes_for_lookalikes(self.classified):
            return  # A closer look would only take their pips for dice.
        super().look(scales)
        if self._has_chosen_nets:
            return
        dice = self.classified
        self._elevation_by_sides = elevation_if_sides(dice, self._picture)
        elevation = self._likeliest_elevation(dice)
        if elevation >= LOW_VIEW.low_elevation or are_seen_from_above(dice, self._picture):
            return
        from_above = vars(self).copy()
        self._start_again_from_low(scales)
        from_low = self.classified
        if elevation >= LOW_VIEW.either_elevation and _count_clear(dice) > _count_clear(from_low):
            vars(self).update(from_above)  # Back to the usual nets, and all that they found.
            missed = _not_among(from_low, dice)
            self._classified += [replace(die, logit=_OUTVOTED_LOGIT) for die in missed]
        elif self._is_too_low() and self._has_top_from_above(dice):
            vars(self).update(from_above)  # The rest only lie square, and so look like sides.
        self._has_chosen_nets = True

    def _has_top_from_above(self, dice: list[Sighting]) -> bool:
        """Whether one of several dice plainly shows a top. With fewer, it may be a misread side."""
        are_several = sum(die.confident for die in dice) > 2
        return are_several and any(map(self._is_top_from_above, dice))

    def _is_top_from_above(self, die: Sighting) -> bool:
        """Whether it leans up the picture, as no side can, and the scout sees it from high up."""
        leans_up = die.confident and -die.lean[1] >= LOW_VIEW.side_lean
        return leans_up and self._scout.elevation_at(die) >= LOW_VIEW.low_elevation

    def _start_again_from_low(self, scales: Sequence[float]) -> None:
        self._first_elevation = self.elevation
        faces = self.confident
        self._kind = replace(LOW_DICE, keeps_hopeless=self._kind.keeps_hopeless)
        self._nets = self._low_nets
        self._classifier = Classifier(self._nets.classifier, self._kind, self._picture)
        self._searched_scales = []
        self._classified = []
        super().look(scales)
        # Plain faces with no plain top above any of them are all that there is to report.
        self._shows_no_tops = bool(faces) and not self._tops_other_than(faces)
        if self._shows_no_tops:
            self._classified = faces

    def _tops_other_than(self, faces: list[Sighting]) -> list[Sighting]:
        """The low nets' plain tops, less any of the faces that are known to be sides."""
        by_sides = self._elevation_by_sides
        if by_sides is None or by_sides >= LOW_VIEW.lowest_elevation:
            return self.confident
        return _not_among(self.confident, faces)

    def _is_too_low(self) -> bool:
        if not self.is_low:
            return self._elevation_by_sides is not None
        if self._shows_no_tops:
            return True
        elevation = self.elevation
        if elevation > LOW_VIEW.low_elevation:  # The low nets found no tops that show the height.
            elevation = self._first_elevation
        return elevation < LOW_VIEW.lowest_elevation

    def _likeliest_elevation(self, dice: list[Sighting]) -> float:
        """The camera's height, for choosing the nets. No net helps where no tops show."""
        by_sides = self._elevation_by_sides
        if by_sides is not None and by_sides >= LOW_VIEW.lowest_elevation:
            return LOW_VIEW.lowest_elevation
        # The scout guesses real photos too high. The leans do not, until sides are taken for tops.
        by_lean = math.degrees(math.acos(upward_lean(dice)))
        by_scout = self._scout.elevation(dice) + LOW_VIEW.scout_margin
        elevation = min(by_scout, by_lean)
        if elevation < LOW_VIEW.low_elevation:
            return elevation
        low_classifier = Classifier(self._low_nets.classifier, LOW_DICE, self._picture)
        are_sides = have_tops_above(dice, self._picture, low_classifier)
        return LOW_VIEW.lowest_elevation if are_sides else elevation


def _not_among(dice: list[Sighting], others: list[Sighting]) -> list[Sighting]:
    """The likely dice that lie where no likely one of the others does."""
    places = [other.spot for other in others if other.logit > 0]
    return [
        die
        for die in dice
        if die.logit > 0 and all(die.spot.distance(place) > place.size / 2 for place in places)
    ]


def _count_clear(dice: list[Sighting]) -> int:
    return sum(die.presence * die.top_chance > 1 - DOUBT for die in dice)
