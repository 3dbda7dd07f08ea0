"""Trains the net that tells the four usual suit signs from any other."""

import numpy as np

from engine.pieces import JOKER, SUITS
from vision.cards.alphabets import UNKNOWN
from vision.cards.unknown_suits import SUIT_CROP_SHAPE, SUIT_CROP_SIZE, spot_of_sign
from vision.geometry import Array, Spot, cut_out
from vision.render.deck import Deck, Index, PrintedCard
from vision.render.paint import pick
from vision.render.scene import Scene
from vision.render.strange_signs import strange_sign
from vision.training.card_scenes import CardScenes
from vision.training.small_nets import YesNoPatch, YesNoTrainer

_ODD_SHARE = 0.45
# A patch is this many times as wide as a crop, so that it can be cut many ways.
_PATCH_WIDTH = 1.5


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


def sign_patches(scene: Scene) -> list[YesNoPatch]:
    """A patch for each of a scene's indices that has a sign, and whether it is no suit's."""
    side = round(SUIT_CROP_SHAPE[0] * _PATCH_WIDTH)
    patches = []
    for mark in scene.marks:
        if mark.face and mark.face != JOKER:
            patch = cut_out(scene.picture, spot_of_sign(mark.spot), (side, side), SUIT_CROP_SIZE)
            patches.append(YesNoPatch(patch, answer=mark.face[-1] == UNKNOWN))
    return patches


class SuitTrainer(YesNoTrainer):
    """One training run of the suit net."""

    name = "cards-suit"
    kind = "cards"
    crop_shape = SUIT_CROP_SHAPE
    hard_share = 0.1

    def _any_crop(self, place: YesNoPatch) -> Array:
        rng = self._rng
        middle = len(place.patch) / 2
        error = np.clip(rng.normal(0, 1, 4), -2, 2) * (0.03, 0.04, 0.07, 0.05)
        spot = Spot(middle, middle, SUIT_CROP_SIZE).moved(*error)
        crop = cut_out(place.patch, spot, SUIT_CROP_SHAPE, SUIT_CROP_SIZE)
        return np.asarray(crop[:, :: pick(rng, (1, -1))])
