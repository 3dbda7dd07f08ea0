"""Decides at which scales to look, and which finds are worth naming."""

from collections.abc import Sequence
from itertools import combinations

from vision.finder import Find, find, same_place
from vision.geometry import Array, Pyramid
from vision.kinds import Kind
from vision.namer import Sighting, name
from vision.nets import Net
from vision.sightings import usual_size, weeded

_FINEST_LEVEL, _COARSEST_LEVEL = 1280, 24
# A finder is quickest when pieces span the first of these in pixels, and keenest at the second.
_QUICK_SIZE, _KEEN_SIZE = 16, 25
_STRONG_FIND, _PLAIN_SIGHTING = -0.7, 6.0
_TIGHT_FAN = 0.75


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
    return min(1, _QUICK_SIZE / size)


class Search:
    """The sightings in one picture, growing as it is searched at more scales."""

    def __init__(self, kind: Kind, finder: Net, namer: Net, picture: Array) -> None:
        self._kind, self._finder, self._namer = kind, finder, namer
        self._picture = Pyramid(picture)
        self._scales: list[float] = []
        self._named: list[Sighting] = []

    @property
    def sightings(self) -> list[Sighting]:
        return weeded(self._kind, self._named)

    @property
    def _plain(self) -> list[Sighting]:
        return [sighting for sighting in self._named if sighting.logit > _PLAIN_SIGHTING]

    def look(self, scales: Sequence[float]) -> None:
        self._name_new(scales)
        # Indices this close together can hide one between them from a coarse level.
        spots = [s.spot for s in weeded(self._kind, self._plain)] if self._kind.turns else []
        if any(same_place(a, b, _TIGHT_FAN) for a, b in combinations(spots, 2)):
            self.look_keenly()

    def look_keenly(self) -> None:
        """Once more, at the scale that best suits the pieces seen so far."""
        if usual := usual_size(self._kind, self._plain):
            self._name_new([min(1, _KEEN_SIZE / usual)])

    def _name_new(self, scales: Sequence[float]) -> None:
        fresh = [s for s in scales if not any(0.9 < s / done < 1.1 for done in self._scales)]
        self._scales += fresh
        known = [sighting.spot for sighting in self._plain]
        finds = [
            found
            for found in find(self._finder, self._kind, self._picture, fresh)
            if not any(same_place(found.spot, spot, 0.2) for spot in known)
        ]
        self._name([found for found in finds if found.logit >= _STRONG_FIND])
        faint = [found for found in finds if found.logit < _STRONG_FIND]
        # Faint finds are many, and nearly all clutter. Plain pieces say which could be more.
        if usual := usual_size(self._kind, self._plain):
            faint = [found for found in faint if 0.66 < found.spot.size / usual < 1.5]
        self._name(faint)

    def _name(self, finds: list[Find]) -> None:
        self._named += name(self._namer, self._kind, self._picture, finds)
