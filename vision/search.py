"""The search of one picture: at which scales to detect, and which detections to classify."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from engine.pieces import Box, Piece
from vision.cards.copies import merge_corners
from vision.cards.fans import Fans
from vision.cards.suit_contrast import adjust_suits
from vision.classifier import Classifier, Sighting
from vision.detector import (
    BEST_SIZE,
    QUICKEST_SIZE,
    Detection,
    detect,
    detect_near,
    without_duplicates,
)
from vision.dice.cocked import doubt_cocked
from vision.dice.context import adjust_face_chances, adjust_presence
from vision.geometry import Array, Pyramid, Spot, same_place, suppress_overlaps
from vision.kinds import DETECTOR_LARGEST, DETECTOR_SMALLEST, Kind
from vision.nets import Net
from vision.sightings import as_piece, best_sightings, usual_size

# In pixels: the long side of the finest level, and the least short side of the coarsest.
_FINEST_LEVEL = 1280
_COARSEST_LEVEL = 24
# The detector reports anything under its range as being just inside it.
_SUSPICIOUSLY_SMALL = DETECTOR_SMALLEST * 1.1
# A detection with this logit is classified whatever its size.
_STRONG_LOGIT = -0.7
# A detection of a die above this logit is tried again if the classifier does not confirm it.
_RETRY_LOGIT = -1.0
# The logit given to an empty place in a fan, where the detector found nothing.
_EMPTY_PLACE_LOGIT = -1.0
# In index heights: indices closer together than this make a tight fan.
_TIGHT_FAN_SPACING = 0.75
_MIN_PIECES_TO_SKIP_LEVELS = 10


def standard_scales(picture: Array, zoom: float = 1) -> list[float]:
    """The scales that between them find pieces of any size, finest first. Each is half the last."""
    longest = max(picture.shape[:2])
    shortest = min(picture.shape[:2])
    # Halving is quicker than any other resizing, so it is used wherever it comes near enough.
    finest = 1.0
    while longest * finest > _FINEST_LEVEL:
        finest /= 2
    if longest * finest < _FINEST_LEVEL * 0.85:
        finest = _FINEST_LEVEL / longest
    scales = [min(1, finest * zoom) / 2**halvings for halvings in range(12)]
    return [scale for scale in scales if shortest * scale >= _COARSEST_LEVEL]


def quickest_scale(size: float) -> float:
    """The scale at which pieces that are `size` pixels across are found most quickly."""
    return min(1, QUICKEST_SIZE / size)


def in_context(
    kind: Kind,
    classified: list[Sighting],
    shape: tuple[int, ...],
    measure_leans: Callable[[Sighting], Array],
) -> list[Sighting]:
    """The best of the sightings in a picture of that `shape`, each judged by the others."""
    sightings = best_sightings(kind, classified)
    if kind.turns:
        fans = Fans([index for index in sightings if index.confident])
        indices = [index if index.confident else fans.adjust(index) for index in sightings]
        return adjust_suits(indices)
    dice = adjust_presence(sightings)
    dice = adjust_face_chances(dice)
    return doubt_cocked(dice, shape, measure_leans)


def candidate_pieces(
    kind: Kind, sightings: list[Sighting], decks: int, shape: tuple[int, ...]
) -> list[Piece]:
    """Everything that may be a piece, given the sightings in a picture of that `shape`."""
    if kind.turns:
        return merge_corners(sightings, decks, shape)
    return [as_piece(kind, die.chances, die.presence, [die.spot], shape) for die in sightings]


class Search:
    """The sightings in one picture, which grow as it is searched at more scales.

    With `regions`, only those parts of the picture are searched. `known` sightings are taken as
    they are, and are not classified again.
    """

    def __init__(
        self,
        kind: Kind,
        detector: Net,
        classifier: Net,
        picture: Array,
        regions: Sequence[Box] | None = None,
        known: Sequence[Sighting] = (),
    ) -> None:
        self._kind = kind
        self._detector = detector
        self._picture = Pyramid(picture)
        self._classifier = Classifier(classifier, kind, self._picture)
        self._regions: dict[Box, Pyramid] | None = None
        if regions is not None:
            self._regions = {
                (left, top, right, bottom): Pyramid(picture[top:bottom, left:right])
                for left, top, right, bottom in regions
            }
        self._searched_scales: list[float] = []
        self._classified = list(known)
        self._worth_retrying: list[Detection] = []

    @property
    def sightings(self) -> list[Sighting]:
        """The sightings so far, each judged in the light of the others."""
        measure_leans = self._classifier.measure_leans
        return in_context(self._kind, self._classified, self._picture.shape, measure_leans)

    @property
    def classified(self) -> list[Sighting]:
        """The best sighting at each place so far, just as the classifier read it."""
        best = {sighting.spot for sighting in best_sightings(self._kind, self._classified)}
        return [sighting for sighting in self._classified if sighting.spot in best]

    def look(self, scales: Sequence[float]) -> None:
        """Search at these scales, finest first, and then wherever a piece may have been missed."""
        self._search_scales(scales[:1])
        # Once many pieces agree on their size, only a level that they outgrow needs a coarser.
        sizes = [sighting.spot.size for sighting in self._confident]
        largest = max(sizes) if len(sizes) >= _MIN_PIECES_TO_SKIP_LEVELS else math.inf
        coarser = [scale for scale in scales[1:] if largest * scale * 2 > DETECTOR_LARGEST]
        self._search_scales(coarser)
        self._look_closer_if_small()
        if self._kind.turns:
            self._look_into_fans()
        else:
            self._retry_unconfirmed_dice()

    def look_at_best_scale(self) -> None:
        """Search once more, at the scale that best suits the pieces seen so far."""
        size = usual_size(self._kind, self._confident)
        if size is not None:
            self._search_scales([min(1, BEST_SIZE / size)])

    @property
    def _confident(self) -> list[Sighting]:
        return [sighting for sighting in self._classified if sighting.confident]

    def _look_closer_if_small(self) -> None:
        """Search at twice the scale if the pieces seem too small for the finest level so far.

        Only some such pieces are detected, and the rest leave no trace.
        """
        size = usual_size(self._kind, self._classified)
        if size is None:
            return
        finest = max(self._searched_scales)
        if size * finest < _SUSPICIOUSLY_SMALL:
            self._search_scales([min(1, 2 * finest)])

    def _retry_unconfirmed_dice(self) -> None:
        """Detect again round each detection that did not become a confident die.

        A real die among them was nearly always cut out off centre, or at the wrong size.
        """
        detections = self._worth_retrying
        self._worth_retrying = []
        size = usual_size(self._kind, self._confident)
        if size is None:
            return
        unconfirmed = self._without_known_pieces(_of_about_size(size, detections))
        unconfirmed = without_duplicates(unconfirmed, within=0.3)
        places = [replace(detection.spot, size=size) for detection in unconfirmed]
        self._classify(detect_near(self._detector, self._kind, self._picture, places))

    def _look_into_fans(self) -> None:
        """Search for cards that the detector missed among the others of a fan."""
        # Indices this close together can hide one between them from a coarse level.
        spots = [sighting.spot for sighting in best_sightings(self._kind, self._confident)]
        well_spaced = suppress_overlaps(spots, partial(same_place, within=_TIGHT_FAN_SPACING))
        if len(well_spaced) < len(spots):
            self.look_at_best_scale()
        # The detector cannot tell which way up a joker's star is, but its neighbours can.
        places = Fans(best_sightings(self._kind, self._confident)).empty_places()
        places = [place for place in places if self._is_in_regions(place)]
        self._classify([Detection(place, _EMPTY_PLACE_LOGIT) for place in places])

    def _search_scales(self, scales: Sequence[float]) -> None:
        """Detect and classify at each of the scales that has not been searched yet."""
        new_scales = [scale for scale in scales if not self._has_searched(scale)]
        self._searched_scales += new_scales
        detections = self._detect(new_scales)
        self._worth_retrying += [found for found in detections if found.logit > _RETRY_LOGIT]
        self._classify([found for found in detections if found.logit >= _STRONG_LOGIT])
        # Weak detections are many, and nearly all clutter. Only those of the right size are read.
        weak = [found for found in detections if found.logit < _STRONG_LOGIT]
        size = usual_size(self._kind, self._confident)
        if size is not None:
            weak = _of_about_size(size, weak)
        self._classify(weak)

    def _detect(self, scales: Sequence[float]) -> list[Detection]:
        if self._regions is None:
            return detect(self._detector, self._kind, self._picture, scales)
        detections = []
        for (left, top, _, _), region in self._regions.items():
            usable = [scale for scale in scales if min(region.shape[:2]) * scale >= _COARSEST_LEVEL]
            for found in detect(self._detector, self._kind, region, usable):
                spot = replace(found.spot, x=found.spot.x + left, y=found.spot.y + top)
                detections.append(Detection(spot, found.logit))
        return without_duplicates(detections)

    def _is_in_regions(self, spot: Spot) -> bool:
        return self._regions is None or any(
            left <= spot.x < right and top <= spot.y < bottom
            for left, top, right, bottom in self._regions
        )

    def _has_searched(self, scale: float) -> bool:
        return any(0.9 < scale / searched < 1.1 for searched in self._searched_scales)

    def _classify(self, detections: list[Detection]) -> None:
        self._classified += self._classifier.classify(self._without_known_pieces(detections))

    def _without_known_pieces(self, detections: list[Detection]) -> list[Detection]:
        """The detections, less those that are only a confident sighting found again."""
        known = [sighting.spot for sighting in self._confident]
        spots = known + [detection.spot for detection in detections]
        kept = suppress_overlaps(spots, self._is_same_piece, only_by_first=len(known))
        return [detections[i - len(known)] for i in kept if i >= len(known)]

    def _is_same_piece(self, known: Spot, found: Spot) -> bool:
        # The wider limit for a die takes in its side faces.
        return same_place(known, found, within=0.2 if self._kind.turns else 0.55)


def _of_about_size(size: float, detections: list[Detection]) -> list[Detection]:
    return [detection for detection in detections if 0.66 < detection.spot.size / size < 1.5]
