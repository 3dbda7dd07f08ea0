"""Finds the parts of dominoes, chips and cards that the reader really takes for dice."""

from dataclasses import replace

from vision.counting import GLIMPSE_LOGIT
from vision.geometry import Spot
from vision.kinds import DICE
from vision.nets import load_nets
from vision.render.scene import Scene
from vision.search import Search

_SCALES = (1, 1 / 2)


class FalseDice:
    """Each call gives the scene again, with the classifier's mistakes in it as its decoys."""

    def __init__(self) -> None:
        self._nets = load_nets("dice", threads=1)

    def __call__(self, scene: Scene) -> Scene:
        search = Search(DICE, self._nets, scene.picture)
        search.look(_SCALES)
        sighted = [die.spot for die in search.classified if die.logit > GLIMPSE_LOGIT]
        dice = [mark.spot for mark in scene.marks]
        decoys = [spot for spot in sighted if _is_on(spot, scene.decoys) and not _is_on(spot, dice)]
        return replace(scene, decoys=decoys)


def _is_on(spot: Spot, others: list[Spot]) -> bool:
    return any(spot.distance(other) < 0.7 * other.size for other in others)
