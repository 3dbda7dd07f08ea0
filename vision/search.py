"""Decides at which scales to look, and which finds are worth naming."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from vision.classifier import Classifier, Sighting
from vision.cocked import doubt_cocked
from vision.detector import KEEN_SIZE, QUICK_SIZE, Find, distinct, find, find_near, same_place
from vision.fans import Fans
from vision.geometry import Array, Pyramid, Spot, unhidden
from vision.kinds import DETECTOR_LARGEST, DETECTOR_SMALLEST, Kind
from vision.legibility import tempered_by_legibility
from vision.likeness import weighed_by_likeness
from vision.nets import Net
from vision.sightings import usual_size, weeded
from vision.suit_contrast import with_suits_contrasted

_FINEST_LEVEL, _COARSEST_LEVEL = 1280, 24
# A detector reports anything under its range as being just inside it.
_SEEMS_SMALL = DETECTOR_SMALLEST * 1.1
_STRONG_FIND, _GUESS, _WORTH_A_KEEN_LOOK = -0.7, -1.0, -1.0
_TIGHT_FAN = 0.75
_MANY = 10


def octaves(picture: Array, zoom: float = 1) -> list[float]:
    """Scales for pieces of any size. Halving alone is used where it comes near: it is quicker."""
    scale, longest = 1.0, max(picture.shape[:2])
    while longest * scale > _FINEST_LEVEL:
        scale /= 2
    if longest * scale < _FINEST_LEVEL * 0.85:
        scale = _FINEST_LEVEL / longest
    halvings = (min(1, scale * zoom) / 2**times for times in range(12))
    return [level for level in halvings if min(picture.shape[:2]) * level >= _COARSEST_LEVEL]


def quick_scale(size: float) -> float:
    return min(1, QUICK_SIZE / size)


def _sized_about(usual: float, finds: list[Find]) -> list[Find]:
    return [found for found in finds if 0.66 < found.spot.size / usual < 1.5]


class Search:
    """The sightings in one picture, growing as it is searched at more scales."""

    def __init__(self, kind: Kind, detector: Net, classifier: Net, picture: Array) -> None:
        self._kind, self._detector, self._picture = kind, detector, Pyramid(picture)
        self._classifier = Classifier(classifier, kind, self._picture)
        self._scales: list[float] = []
        self._named: list[Sighting] = []
        self._leads: list[Find] = []

    @property
    def sightings(self) -> list[Sighting]:
        sightings = weeded(self._kind, self._named)
        if self._kind.turns:
            fans = Fans([seen for seen in sightings if seen.plain])
            indices = [seen if seen.plain else fans.weighed(seen) for seen in sightings]
            return with_suits_contrasted(indices)
        dice = tempered_by_legibility(weighed_by_likeness(sightings))
        return doubt_cocked(dice, self._picture.shape, self._classifier.leans)

    @property
    def _plain(self) -> list[Sighting]:
        return [sighting for sighting in self._named if sighting.plain]

    def look(self, scales: Sequence[float]) -> None:
        self._name_new(scales[:1])
        # Once many pieces agree on their size, only a level that they outgrow needs a coarser.
        sizes = [sighting.spot.size for sighting in self._plain]
        largest = max(sizes) if len(sizes) >= _MANY else math.inf
        self._name_new([scale for scale in scales[1:] if largest * scale * 2 > DETECTOR_LARGEST])
        self._look_closer_if_small()
        if self._kind.turns:
            self._look_into_fans()
        else:
            self._follow_leads()

    def _look_closer_if_small(self) -> None:
        """Of pieces too small for the finest level some show, and the rest leave no trace."""
        usual = usual_size(self._kind, self._named)
        if usual and usual * (finest := max(self._scales)) < _SEEMS_SMALL:
            self._name_new([min(1, 2 * finest)])

    def _follow_leads(self) -> None:
        """A die that was found and not named was nearly always cut off centre or the wrong size."""
        leads, self._leads = self._leads, []
        if usual := usual_size(self._kind, self._plain):
            leads = distinct(self._unexplained(_sized_about(usual, leads)), reach=0.3)
            places = [replace(lead.spot, size=usual) for lead in leads]
            self._name(find_near(self._detector, self._kind, self._picture, places))

    def _look_into_fans(self) -> None:
        # Indices this close together can hide one between them from a coarse level.
        spots = [sighting.spot for sighting in weeded(self._kind, self._plain)]
        if len(unhidden(spots, partial(same_place, reach=_TIGHT_FAN))) < len(spots):
            self.look_keenly()
        # A detector cannot tell which way up a joker's star is, but its neighbours can.
        places = Fans(weeded(self._kind, self._plain)).empty_places()
        self._name([Find(place, _GUESS) for place in places])

    def look_keenly(self) -> None:
        """Once more, at the scale that best suits the pieces seen so far."""
        if usual := usual_size(self._kind, self._plain):
            self._name_new([min(1, KEEN_SIZE / usual)])

    def _name_new(self, scales: Sequence[float]) -> None:
        fresh = [s for s in scales if not any(0.9 < s / done < 1.1 for done in self._scales)]
        self._scales += fresh
        finds = find(self._detector, self._kind, self._picture, fresh)
        self._leads += [found for found in finds if found.logit > _WORTH_A_KEEN_LOOK]
        self._name([found for found in finds if found.logit >= _STRONG_FIND])
        faint = [found for found in finds if found.logit < _STRONG_FIND]
        # Faint finds are many, and nearly all clutter. Plain pieces say which could be more.
        if usual := usual_size(self._kind, self._plain):
            faint = _sized_about(usual, faint)
        self._name(faint)

    def _name(self, finds: list[Find]) -> None:
        self._named += self._classifier.name(self._unexplained(finds))

    def _unexplained(self, finds: list[Find]) -> list[Find]:
        known = [sighting.spot for sighting in self._plain]
        fresh = unhidden(known + [found.spot for found in finds], self._repeats, len(known))
        return [finds[index - len(known)] for index in fresh if index >= len(known)]

    def _repeats(self, known: Spot, found: Spot) -> bool:
        """Whether a find is a plain piece again. A die's side face is as good as that."""
        return same_place(known, found, 0.2 if self._kind.turns else 0.55)
