"""Step two: cut each find from the full-size picture and say what it shows."""

import math
from dataclasses import dataclass, replace

import numpy as np

from vision.finder import Find
from vision.geometry import Array, Pyramid, Spot
from vision.kinds import Kind
from vision.nets import Net, logistic

_BATCH = 64
_HOPELESS = -3.5
_WORTH_RETRYING, _DOUBTFUL_LOGIT = -0.5, 2.0
_AROUND = [(0.22, 0), (-0.22, 0), (0, 0.22), (0, -0.22)]
_PLAIN_CHANCE, _PLAIN_LOGIT = 0.995, 5.5
# Chosen on validation photos and on rendered reveals that training never saw.
_STEEPNESS, _ODD_FACE_COST = 1.3, 2.0
# Right, down, zoom, turn. A reading that changes under nudges this small was never certain.
_NUDGES = [(0, 0, 0, 0), (0.03, 0.03, 0.1, 0.06), (-0.03, -0.03, -0.1, -0.06)]


@dataclass(frozen=True)
class Sighting:
    """`logit` is the log odds that it is a piece. `chances` follow the kind's faces.

    `on_right` is for a card's index and `lean` for a die, as in a rendered Mark.
    """

    spot: Spot
    logit: float
    chances: Array
    on_right: float = 0.5
    lean: tuple[float, float] = (0.0, 0.0)

    @property
    def presence(self) -> float:
        return logistic(self.logit)


def _look(net: Net, kind: Kind, picture: Pyramid, spots: list[Spot]) -> list[Sighting]:
    sightings = []
    for first in range(0, len(spots), _BATCH):
        batch = spots[first : first + _BATCH]
        faces, placings = net(
            np.stack([picture.cut_out(spot, kind.crop_shape, kind.crop_size) for spot in batch])
        )
        odds = np.exp(faces - faces.max(1, keepdims=True), dtype=np.float64)
        chances = odds / odds.sum(1, keepdims=True)
        for spot, named, placing in zip(batch, chances, placings.tolist(), strict=True):
            logit, right, down, zoom, *pose = placing
            if kind.turns:
                centred = spot.moved(right, down, zoom, pose[0])
                sightings.append(Sighting(centred, logit, named, on_right=logistic(pose[1])))
            else:
                centred = spot.moved(right, down, zoom)
                sightings.append(Sighting(centred, logit, named, lean=(pose[0], pose[1])))
    return sightings


def _together(looks: list[Sighting]) -> Sighting:
    return replace(
        looks[0],
        logit=sum(look.logit for look in looks) / len(looks),
        chances=np.mean([look.chances for look in looks], axis=0),
        on_right=sum(look.on_right for look in looks) / len(looks),
    )


def _overall(kind: Kind, found: Find, look: Sighting) -> float:
    """The log odds of a piece. Clutter tends to read as nothing clearly, or as the odd face."""
    agreed = look.logit + found.logit - kind.even_odds
    odd = float(look.chances[-1])
    return _STEEPNESS * agreed + math.log(look.chances.max()) - _ODD_FACE_COST * odd


def _second_tries(kind: Kind, found: Find) -> list[Spot]:
    """Where else to look, when the finder was keen and the namer is not."""
    if kind.turns:  # The finder is surer of an index's line than of which end is up.
        return [found.spot.moved(0, 0, 0, math.pi)]
    # A side face or a neighbour can pull a find off centre.
    return [found.spot.moved(right, down) for right, down in _AROUND]


def name(net: Net, kind: Kind, picture: Pyramid, finds: list[Find]) -> list[Sighting]:
    """The finds that may be pieces. A plain one gets one look, any other several."""
    looks = _look(net, kind, picture, [found.spot for found in finds])
    tries = [
        (index, spot)
        for index, found in enumerate(finds)
        if looks[index].logit < 0 and found.logit > _WORTH_RETRYING
        for spot in _second_tries(kind, found)
    ]
    ceilings = [math.inf] * len(finds)
    retried = _look(net, kind, picture, [spot for _, spot in tries])
    for (index, _), look in zip(tries, retried, strict=True):
        if look.logit > looks[index].logit:
            # The best of four tries flatters clutter, so a die found that way stays in doubt.
            looks[index], ceilings[index] = look, math.inf if kind.turns else _DOUBTFUL_LOGIT

    hopeful = [i for i, found in enumerate(finds) if looks[i].logit + found.logit > _HOPELESS]
    unclear = [
        i
        for i in hopeful
        if looks[i].logit < _PLAIN_LOGIT or looks[i].chances.max() < _PLAIN_CHANCE
    ]
    nudged = [
        looks[index].spot.moved(right, down, zoom, turn * kind.turns)
        for index in unclear
        for right, down, zoom, turn in _NUDGES
    ]
    again = iter(_look(net, kind, picture, nudged))
    for index in unclear:
        looks[index] = _together([next(again) for _ in _NUDGES])
    return [
        replace(looks[i], logit=min(ceilings[i], _overall(kind, finds[i], looks[i])))
        for i in hopeful
    ]
