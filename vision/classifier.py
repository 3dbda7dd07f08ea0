"""Step two: cut each find from the full-size picture and say what it shows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

import numpy as np

from vision.detector import Find
from vision.geometry import Array, Pyramid, Spot
from vision.kinds import Kind, View
from vision.nets import Net, logistic

_BATCH = 64
_AS_IT_LIES = View()
_HOPELESS = -3.0
_OFF_CENTRE, _WORTH_RETRYING = 0.14, -0.95
_PLAIN_CHANCE, _PLAIN_LOGIT = 0.995, 5.0
_FIRST_VIEWS = 2
_PLAIN_SIGHTING = 6.0


@dataclass(frozen=True)
class Sighting:
    """`logit` is the log odds that it is a piece. `chances` follow the kind's faces.

    `on_right` is for a card's index and `lean` for a die, as in a rendered Mark.
    `colours` are the log levels of a die's darkest, middle and lightest parts.
    """

    spot: Spot
    logit: float
    chances: Array
    colours: Array
    on_right: float = 0.5
    lean: tuple[float, float] = (0.0, 0.0)

    @cached_property
    def presence(self) -> float:
        return logistic(self.logit)

    @property
    def plain(self) -> bool:
        """Whether it is so clearly a piece that others can be judged by it."""
        return self.logit > _PLAIN_SIGHTING

    @cached_property
    def likeliest(self) -> int:
        return int(self.chances.argmax())

    @cached_property
    def top_chance(self) -> float:
        return float(self.chances[self.likeliest])


def _colours(crops: Array) -> Array:
    height, width = crops.shape[1:3]
    middles = crops[:, height // 4 : -height // 4 : 2, width // 4 : -width // 4 : 2]
    ranked = np.sort(middles.reshape(len(crops), -1, 3), 1, kind="stable")
    levels = ranked[:, [2, ranked.shape[1] // 2, -3]].reshape(len(crops), -1)
    return np.asarray(np.log(levels + 20.0))


class Classifier:
    def __init__(self, net: Net, kind: Kind, picture: Pyramid) -> None:
        self._net, self._kind, self._picture = net, kind, picture

    def name(self, finds: list[Find]) -> list[Sighting]:
        """The finds that may be pieces. A plain one gets one look, any other several."""
        looks = self._look([(found.spot, _AS_IT_LIES) for found in finds])
        tries = {
            index: (spot, _AS_IT_LIES)
            for index, found in enumerate(finds)
            if (spot := self._second_try(found, looks[index]))
        }
        for index, look in zip(tries, self._look(list(tries.values())), strict=True):
            looks[index] = max(looks[index], look, key=lambda seen: seen.logit)

        seen = [(found, [look]) for found, look in zip(finds, looks, strict=True)]
        for views in (self._kind.views[:_FIRST_VIEWS], self._kind.views[_FIRST_VIEWS:]):
            seen = [(found, some) for found, some in seen if _is_hopeful(found, some)]
            self._add_looks([some for found, some in seen if self._is_unclear(found, some)], views)
        return [self._judged(found, some) for found, some in seen]

    def leans(self, die: Sighting) -> Array:
        """Its lean as measured from each view."""
        looks = self._look([(die.spot, view) for view in self._kind.views])
        return np.array([look.lean for look in looks])

    def _second_try(self, found: Find, look: Sighting) -> Spot | None:
        """Where else to look, if the first look may have missed a piece that is there."""
        if look.logit >= _PLAIN_LOGIT or (self._kind.turns and found.logit < _WORTH_RETRYING):
            return None
        if found.spot.distance(look.spot) > _OFF_CENTRE * found.spot.size:
            return look.spot  # A side face or a neighbour can pull a find off centre.
        if self._kind.turns and look.logit < 0:
            return found.spot.moved(0, 0, 0, math.pi)  # The detector is unsure which end is up.
        return None

    def _add_looks(self, unclear: list[list[Sighting]], views: Sequence[View]) -> None:
        more = iter(self._look([(looks[0].spot, view) for looks in unclear for view in views]))
        for looks in unclear:
            looks.extend(next(more) for _ in views)

    def _evidence(self, found: Find, looks: list[Sighting]) -> float:
        trust = self._kind.trust
        return trust.classifier * fmean(look.logit for look in looks) + trust.detector * found.logit

    def _is_unclear(self, found: Find, looks: list[Sighting]) -> bool:
        if len(looks) == 1:
            return looks[0].logit < _PLAIN_LOGIT or looks[0].top_chance < _PLAIN_CHANCE
        if self._evidence(found, looks) < 0:
            return False  # More looks would only confirm that it is clutter.
        return bool(_agreed(looks).max() < self._kind.settled_chance)

    def _judged(self, found: Find, looks: list[Sighting]) -> Sighting:
        chances, trust = _agreed(looks, self._kind.sharpening), self._kind.trust
        logit = (
            self._evidence(found, looks)
            - trust.even_odds
            + trust.vagueness_cost * math.log(chances.max())
            - trust.odd_face_cost * float(chances[-1])
        )
        on_right = fmean(look.on_right for look in looks)
        return replace(looks[0], logit=logit, chances=chances, on_right=on_right)

    def _look(self, asked: list[tuple[Spot, View]]) -> list[Sighting]:
        sightings = []
        for first in range(0, len(asked), _BATCH):
            batch = [(view.of(spot), view.mirrored) for spot, view in asked[first : first + _BATCH]]
            crops = np.stack([self._crop(*shot) for shot in batch])
            faces, placings = self._net(crops)
            odds = np.exp(faces - faces.max(1, keepdims=True), dtype=np.float64)
            chances = odds / odds.sum(1, keepdims=True)
            colours = chances[:, :0] if self._kind.turns else _colours(crops)
            answers = zip(batch, placings.tolist(), chances, colours, strict=True)
            sightings += [self._sighting(*shot, *rest) for shot, *rest in answers]
        return sightings

    def _crop(self, spot: Spot, mirrored: bool) -> Array:
        crop = self._picture.cut_out(spot, self._kind.crop_shape, self._kind.crop_size)
        return crop[:, ::-1] if mirrored else crop

    def _sighting(
        self, spot: Spot, mirrored: bool, placing: list[float], chances: Array, colours: Array
    ) -> Sighting:
        logit, right, down, zoom, *pose = placing
        if self._kind.turns:
            centred = spot.moved(right, down, zoom, pose[0])
            return Sighting(centred, logit, chances, colours, on_right=logistic(pose[1]))
        way = -1 if mirrored else 1
        centred = spot.moved(way * right, down, zoom, -spot.angle)
        lean = Spot(0, 0, 1, spot.angle).point(way * pose[0], pose[1])
        return Sighting(centred, logit, chances, colours, lean=lean)


def _agreed(looks: list[Sighting], sharpening: float = 1) -> Array:
    odds = np.prod([look.chances + 1e-12 for look in looks], 0) ** (sharpening / len(looks))
    return np.asarray(odds / odds.sum())


def _is_hopeful(found: Find, looks: list[Sighting]) -> bool:
    return fmean(look.logit for look in looks) + found.logit > _HOPELESS
