"""Step two: cut each find from the full-size picture and say what it shows."""

import math
from dataclasses import dataclass

import numpy as np

from vision.finder import Find
from vision.geometry import Array, Spot, cut_out
from vision.kinds import Kind
from vision.nets import Net, logistic

_BATCH = 64
_HOPELESS = -4.5
_WORTH_TURNING = -1.0
_PLAIN_CHANCE, _PLAIN_LOGIT = 0.998, 6.0
# Right, down, zoom, turn. A reading that changes under nudges this small was never certain.
_NUDGES = [(0, 0, 0, 0), (0.03, 0.03, 0.1, 0.06), (-0.03, -0.03, -0.1, -0.06)]


@dataclass(frozen=True)
class Sighting:
    """`logit` is the log odds that it is a piece. `chances` follow the kind's faces."""

    spot: Spot
    logit: float
    chances: Array
    on_right: float = 0.5

    @property
    def presence(self) -> float:
        return logistic(self.logit)


def _look(net: Net, kind: Kind, picture: Array, spots: list[Spot]) -> list[Sighting]:
    sightings = []
    for first in range(0, len(spots), _BATCH):
        batch = spots[first : first + _BATCH]
        faces, placings = net(
            np.stack([cut_out(picture, spot, kind.crop_shape, kind.crop_size) for spot in batch])
        )
        odds = np.exp(faces - faces.max(1, keepdims=True), dtype=np.float64)
        chances = odds / odds.sum(1, keepdims=True)
        for spot, named, placing in zip(batch, chances, placings.tolist(), strict=True):
            logit, right, down, zoom, turn, side = placing
            centred = spot.moved(right, down, zoom, turn * kind.turns)
            sightings.append(Sighting(centred, logit, named, logistic(side)))
    return sightings


def _together(looks: list[Sighting]) -> Sighting:
    return Sighting(
        looks[0].spot,
        sum(look.logit for look in looks) / len(looks),
        np.mean([look.chances for look in looks], axis=0),
        sum(look.on_right for look in looks) / len(looks),
    )


def name(net: Net, kind: Kind, picture: Array, finds: list[Find]) -> list[Sighting]:
    """The finds that may be pieces. A plain one gets one look, any other several."""
    firsts = _look(net, kind, picture, [found.spot for found in finds])
    if kind.turns:
        # The finder is surer of an index's line than of which end is up.
        refused = [
            i for i, f in enumerate(finds) if firsts[i].logit < 0 and f.logit > _WORTH_TURNING
        ]
        turned = _look(net, kind, picture, [finds[i].spot.moved(0, 0, 0, math.pi) for i in refused])
        for index, look in zip(refused, turned, strict=True):
            firsts[index] = max(firsts[index], look, key=lambda sighting: sighting.logit)

    hopeful = [(found, look) for found, look in zip(finds, firsts, strict=True)
               if look.logit > _HOPELESS]  # fmt: skip
    unclear = [
        index
        for index, (_, look) in enumerate(hopeful)
        if look.logit < _PLAIN_LOGIT or look.chances.max() < _PLAIN_CHANCE
    ]
    nudged = [
        hopeful[index][1].spot.moved(right, down, zoom, turn * kind.turns)
        for index in unclear
        for right, down, zoom, turn in _NUDGES
    ]
    again = iter(_look(net, kind, picture, nudged))
    for index in unclear:
        hopeful[index] = hopeful[index][0], _together([next(again) for _ in _NUDGES])
    return [
        Sighting(look.spot, look.logit + found.logit, look.chances, look.on_right)
        for found, look in hopeful
    ]
