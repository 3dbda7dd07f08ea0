"""Trains the net that tells the four usual suit signs from any other."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from engine.pieces import JOKER, SUITS
from vision.cards.alphabets import UNKNOWN
from vision.cards.unknown_suits import SUIT_CROP_SHAPE, SUIT_CROP_SIZE, spot_of_sign
from vision.geometry import Array, Spot, cut_out
from vision.render.deck import Deck, Index, PrintedCard
from vision.render.paint import pick
from vision.render.scene import Scene
from vision.render.strange_signs import strange_sign
from vision.training.card_scenes import CardScenes
from vision.training.nets import Detector
from vision.training.small_nets import SmallNet, SmallNetTrainer

_ODD_SHARE = 0.45
# A patch is this many times as wide as a crop, so that it can be cut many ways.
_PATCH_WIDTH = 1.5


class SuitNet(SmallNet):
    """The net that gives a logit for a sign's being none of the usual four."""

    def forward(self, crops: Tensor) -> Tensor:
        return self.raw_answers(crops)[:, 0]


class OddSuitScenes(CardScenes):
    """Scenes of cards in which many have a sign that is no suit's."""

    def _any_card(self, deck: Deck) -> PrintedCard:
        rng = self._rng
        letter, mask = self._mix.any_letter(deck.letters)
        suit = pick(rng, SUITS)
        index = Index(letter + suit, mask)
        if letter != UNKNOWN and rng.random() < _ODD_SHARE:
            index = Index(letter + UNKNOWN, mask, strange_sign(rng, self._materials.emblems))
        return deck.print(self._mix.any_rank(letter) + suit, index)


class SignPatch(NamedTuple):
    """The part of a scene round an index's sign, and whether that sign is no suit's."""

    patch: Array
    odd: bool


def sign_patches(scene: Scene) -> list[SignPatch]:
    """A patch for each of a scene's indices that has a sign."""
    side = round(SUIT_CROP_SHAPE[0] * _PATCH_WIDTH)
    patches = []
    for mark in scene.marks:
        if mark.face and mark.face != JOKER:
            patch = cut_out(scene.picture, spot_of_sign(mark.spot), (side, side), SUIT_CROP_SIZE)
            patches.append(SignPatch(patch, odd=mark.face[-1] == UNKNOWN))
    return patches


class SuitTrainer(SmallNetTrainer[SignPatch]):
    """One training run of the suit net."""

    name = "cards-suit"
    kind = "cards"
    hard_share = 0.1

    def _new_net(self, detector: Detector) -> SmallNet:
        return SuitNet(detector, SUIT_CROP_SHAPE, answers=1)

    def _any_crop(self, place: SignPatch) -> Array:
        rng = self._rng
        middle = len(place.patch) / 2
        error = np.clip(rng.normal(0, 1, 4), -2, 2) * (0.03, 0.04, 0.07, 0.05)
        spot = Spot(middle, middle, SUIT_CROP_SIZE).moved(*error)
        crop = cut_out(place.patch, spot, SUIT_CROP_SHAPE, SUIT_CROP_SIZE)
        return np.asarray(crop[:, :: pick(rng, (1, -1))])

    def _losses(self, crops: Tensor, places: list[SignPatch]) -> tuple[Tensor]:
        odd = torch.tensor([float(place.odd) for place in places])
        logits = self._net(crops)
        return (functional.binary_cross_entropy_with_logits(logits, odd, reduction="none"),)
