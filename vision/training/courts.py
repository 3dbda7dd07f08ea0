"""Trains the net that tells a court card from a card of pips, without seeing its letter."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from torch import Tensor

from vision.cards.courts import (
    COURT_CROP_SHAPE,
    COURT_CROP_SIZE,
    is_court,
    spot_below,
    without_letter,
)
from vision.geometry import Array, Spot, cut_out
from vision.render.paint import pick
from vision.render.scene import Scene
from vision.training.nets import Detector
from vision.training.small_nets import SmallNet, SmallNetTrainer, yes_no_losses

# Cards of pips are the commoner. Keeping so many makes the odds about even before the net looks.
_PIP_CARDS_KEPT = 0.6
# A patch is this many times as wide as a crop, so that it can be cut many ways.
_PATCH_WIDTH = 1.5
_PATCH_DETAIL = 1.3


class CardPatch(NamedTuple):
    """A part of a card that is larger than a crop, and whether the card is a court card."""

    patch: Array
    is_court: bool


def card_patches(rng: Generator, scene: Scene) -> list[CardPatch]:
    """Patches from just below some of a scene's indices."""
    side = round(COURT_CROP_SHAPE[0] * _PATCH_WIDTH * _PATCH_DETAIL)
    patches = []
    for mark in scene.marks:
        court = is_court(mark.face) if mark.face else None
        if court is None or (not court and rng.random() > _PIP_CARDS_KEPT):
            continue
        spot = spot_below(mark.spot)
        patch = cut_out(scene.picture, spot, (side, side), COURT_CROP_SIZE * _PATCH_DETAIL)
        patches.append(CardPatch(patch, court))
    return patches


class CourtNet(SmallNet):
    """The net that gives a logit for being a court card."""

    def forward(self, crops: Tensor) -> Tensor:
        return self.raw_answers(crops)[:, 0]


class CourtTrainer(SmallNetTrainer[CardPatch]):
    """One training run of the court net."""

    name = "cards-court"
    kind = "cards"
    # Most mistakes are of cards that are hidden, and nothing can be learnt from those.
    hard_share = 0

    def _new_net(self, detector: Detector) -> SmallNet:
        return CourtNet(detector, COURT_CROP_SHAPE, answers=1)

    def _losses(self, crops: Tensor, places: list[CardPatch]) -> tuple[Tensor]:
        return (yes_no_losses(self._net(crops), [place.is_court for place in places]),)

    def _any_crop(self, place: CardPatch) -> Array:
        rng = self._rng
        middle = len(place.patch) / 2
        centre = Spot(middle, middle, COURT_CROP_SIZE * _PATCH_DETAIL)
        error = np.clip(rng.normal(0, 1, 4), -2, 2) * (0.04, 0.05, 0.06, 0.04)
        crop = cut_out(place.patch, centre.moved(*error), COURT_CROP_SHAPE, COURT_CROP_SIZE)
        channels = rng.permutation(3) if rng.random() < 0.15 else np.arange(3)
        return without_letter(crop[:, :: pick(rng, (1, 1, 1, -1)), channels])
