"""The search of one picture: at which scales to detect, and which detections to classify."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

from engine.pieces import Box, Piece
from vision.cards import steps as card_steps
from vision.classifier import Classifier, Sighting
from vision.detector import (
    BEST_SIZE,
    QUICKEST_SIZE,
    Detection,
    detect,
    detect_near,
    of_about_size,
    without_duplicates,
)
from vision.dice import steps as dice_steps
from vision.geometry import Array, Pyramid, Spot, same_place, suppress_overlaps
from vision.kinds import DETECTOR_LARGEST, Kind
from vision.nets import Nets
from vision.sightings import usual_size

# In pixels: the long side of the finest level, and the least short side of the coarsest.
_FINEST_LEVEL = 1280
_COARSEST_LEVEL = 24
_MIN_PIECES_TO_SKIP_LEVELS = 10


class Steps(Protocol):
    """What is particular to one kind of piece: the `steps` module in its folder."""

    def with_surroundings(
        self, new: list[Sighting], picture: Pyramid, nets: Nets, /
    ) -> list[Sighting]: ...

    def look_again(self, search: "Search", detections: list[Detection], /) -> None: ...

    def best(self, classified: list[Sighting], /) -> list[Sighting]: ...

    def in_context(
        self,
        sightings: list[Sighting],
        shape: tuple[int, ...],
        measure_leans: Callable[[Sighting], Array],
        /,
    ) -> list[Sighting]: ...

    def pieces(
        self, sightings: list[Sighting], decks: int, shape: tuple[int, ...], /
    ) -> list[Piece]: ...


_STEPS: dict[str, Steps] = {"cards": card_steps, "dice": dice_steps}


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
    steps = _STEPS[kind.name]
    return steps.in_context(steps.best(classified), shape, measure_leans)


def candidate_pieces(
    kind: Kind, sightings: list[Sighting], decks: int, shape: tuple[int, ...]
) -> list[Piece]:
    """Everything that may be a piece, given the sightings in a picture of that `shape`."""
    return _STEPS[kind.name].pieces(sightings, decks, shape)


class Search:
    """The sightings in one picture, which grow as it is searched at more scales.

    With `regions`, only those parts of the picture are searched. `known` sightings are taken as
    they are, and are not classified again.
    """

    def __init__(
        self,
        kind: Kind,
        nets: Nets,
        picture: Array,
        regions: Sequence[Box] | None = None,
        known: Sequence[Sighting] = (),
    ) -> None:
        self._kind = kind
        self._steps = _STEPS[kind.name]
        self._nets = nets
        self._picture = Pyramid(picture)
        self._classifier = Classifier(nets.classifier, kind, self._picture)
        self._regions: dict[Box, Pyramid] | None = None
        if regions is not None:
            self._regions = {
                (left, top, right, bottom): Pyramid(picture[top:bottom, left:right])
                for left, top, right, bottom in regions
            }
        self._searched_scales: list[float] = []
        self._classified = list(known)

    @property
    def sightings(self) -> list[Sighting]:
        """The sightings so far, each judged in the light of the others."""
        return in_context(self._kind, self._classified, self._picture.shape, self.measure_leans)

    @property
    def picture(self) -> Pyramid:
        return self._picture

    @property
    def kind(self) -> Kind:
        """The settings of the nets that made the sightings."""
        return self._kind

    @property
    def classified(self) -> list[Sighting]:
        """The best sighting at each place so far, just as the classifier read it."""
        best = {sighting.spot for sighting in self._steps.best(self._classified)}
        return [sighting for sighting in self._classified if sighting.spot in best]

    @property
    def confident(self) -> list[Sighting]:
        """The sightings so far that are clearly pieces. Some may be of the same piece."""
        return [sighting for sighting in self._classified if sighting.confident]

    def look(self, scales: Sequence[float]) -> None:
        """Search at these scales, finest first, and then wherever a piece may have been missed."""
        detections = self._search_scales(scales[:1])
        # Only a level that the pieces may outgrow needs a coarser one.
        largest = self._largest_likely_size()
        coarser = [scale for scale in scales[1:] if largest * scale * 2 > DETECTOR_LARGEST]
        # Many pieces of one size show that the finest level suits them, and its weak detections
        # have been read. A coarser level's would be the same clutter again.
        detections += self._search_scales(coarser, strong_only=math.isfinite(largest))
        detections += self._search_scales(self._closer_scales())
        self._steps.look_again(self, detections)

    def look_at_best_scale(self) -> None:
        """Search once more, at the scale that best suits the pieces seen so far."""
        size = usual_size(self._kind, self.confident)
        if size is not None:
            self._search_scales([min(1, BEST_SIZE / size)])

    def look_near(self, places: list[Spot]) -> None:
        """Search a small patch round each place, for a piece of about its size."""
        self.classify(detect_near(self._nets.detector, self._kind, self._picture, places))

    def classify(self, detections: list[Detection]) -> None:
        """Add a sighting for each of the detections that may be a further piece."""
        if not detections:
            return
        new = self._classifier.classify(self.without_known_pieces(detections), self._known_spots)
        self._classified += self._steps.with_surroundings(new, self._picture, self._nets)

    def without_known_pieces(self, detections: list[Detection]) -> list[Detection]:
        """The detections, less those that are only a confident sighting found again."""
        known = self._known_spots
        spots = known + [detection.spot for detection in detections]
        is_same_piece = partial(same_place, within=self._kind.limits.known_distance)
        kept = suppress_overlaps(spots, is_same_piece, only_by_first=len(known))
        return [detections[i - len(known)] for i in kept if i >= len(known)]

    def measure_leans(self, die: Sighting) -> Array:
        """The die's lean as measured from each view, one to a row."""
        return self._classifier.measure_leans(die)

    def covers(self, spot: Spot) -> bool:
        """Whether the spot lies in a part of the picture that is being searched."""
        return self._regions is None or any(
            left <= spot.x < right and top <= spot.y < bottom
            for left, top, right, bottom in self._regions
        )

    @property
    def _known_spots(self) -> list[Spot]:
        return [sighting.spot for sighting in self.confident]

    def _largest_likely_size(self) -> float:
        """How large a piece may be that has not been found yet, going by those that have."""
        sizes = [sighting.spot.size for sighting in self.confident]
        if len(sizes) < _MIN_PIECES_TO_SKIP_LEVELS:
            return math.inf
        # If perspective has spread their sizes, it may have spread others further.
        spread = math.log(max(sizes) / min(sizes))
        return max(sizes) if spread < self._kind.limits.max_size_spread else math.inf

    def _closer_scales(self) -> list[float]:
        """Twice the finest scale so far, if the pieces seem too small for that one.

        Only some such pieces are detected, and the rest leave no trace.
        """
        size = usual_size(self._kind, self._classified)
        if size is None:
            return []
        finest = max(self._searched_scales)
        return [min(1, 2 * finest)] if size * finest < self._kind.limits.small_pixels else []

    def _search_scales(
        self, scales: Sequence[float], *, strong_only: bool = False
    ) -> list[Detection]:
        """Detect and classify at each scale that has not been searched. Gives the detections."""
        new_scales = [scale for scale in scales if not self._has_searched(scale)]
        if not new_scales:
            return []
        self._searched_scales += new_scales
        detections = self._detect(new_scales)
        strong_logit = self._kind.limits.strong_logit
        self.classify([found for found in detections if found.logit >= strong_logit])
        if strong_only:
            return detections
        # Weak detections are many, and nearly all clutter. Only those of the right size are read.
        weak = [found for found in detections if found.logit < strong_logit]
        size = usual_size(self._kind, self.confident)
        if size is not None:
            weak = of_about_size(self._kind, size, weak)
        self.classify(weak)
        return detections

    def _detect(self, scales: Sequence[float]) -> list[Detection]:
        if self._regions is None:
            return detect(self._nets.detector, self._kind, self._picture, scales)
        detections = []
        for (left, top, _, _), region in self._regions.items():
            usable = [scale for scale in scales if min(region.shape[:2]) * scale >= _COARSEST_LEVEL]
            for found in detect(self._nets.detector, self._kind, region, usable):
                spot = replace(found.spot, x=found.spot.x + left, y=found.spot.y + top)
                detections.append(Detection(spot, found.logit))
        return without_duplicates(detections, self._kind.limits.duplicate_distance)

    def _has_searched(self, scale: float) -> bool:
        return any(0.9 < scale / searched < 1.1 for searched in self._searched_scales)
