"""Trains the close-up net, which reads an index's letter and sign at twice the usual size."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from engine.pieces import JOKER, SUITS
from vision.cards.alphabets import LETTERS, SIGNS, UNKNOWN
from vision.cards.close_up import CLOSE_CROP_SHAPE, CLOSE_CROP_SIZE
from vision.geometry import Array, Spot, cut_out
from vision.render.deck import Deck, Index, PrintedCard
from vision.render.paint import pick
from vision.render.scene import Scene
from vision.render.strange_signs import strange_sign
from vision.training.augment import marks_in_frame
from vision.training.card_scenes import CardScenes
from vision.training.nets import Detector
from vision.training.small_nets import SmallNet, SmallNetTrainer

_ODD_SIGN_SHARE = 0.35
# A patch is larger than a crop, so that it can be cut many ways.
_PATCH_SHAPE = (112, 88)
# How far the reader may be out: right, down, in the log of the size, and in its turn.
_PLACING_SPREADS = (0.035, 0.04, 0.07, 0.05)


class OddIndexScenes(CardScenes):
    """Scenes of cards from fairly near, in which many have a sign that is no suit's."""

    zoom = 1.25

    def _any_card(self, deck: Deck) -> PrintedCard:
        rng = self._rng
        letter, mask = self._mix.any_letter(deck.letters)
        suit = pick(rng, SUITS)
        index = Index(letter + suit, mask)
        if rng.random() < _ODD_SIGN_SHARE:
            index = Index(letter + UNKNOWN, mask, strange_sign(rng, self._materials.emblems))
        return deck.print(self._mix.any_rank(letter) + suit, index)


class CloseUp(NamedTuple):
    """A patch round an index, and the places of its letter in `LETTERS` and its sign in `SIGNS`."""

    patch: Array
    letter: int
    sign: int


def close_ups(scene: Scene) -> list[CloseUp]:
    """One for each of a scene's indices that has a letter and a sign."""
    found = []
    for mark in marks_in_frame(scene.marks):
        if mark.face and mark.face != JOKER:
            patch = cut_out(scene.picture, mark.spot, _PATCH_SHAPE, CLOSE_CROP_SIZE)
            found.append(CloseUp(patch, LETTERS.index(mark.face[:-1]), SIGNS.index(mark.face[-1])))
    return found


class CloseUpNet(SmallNet):
    """The net that gives a logit for each letter, and one for each sign."""

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        answers = self.raw_answers(crops)
        return answers[:, : len(LETTERS)], answers[:, len(LETTERS) :]


class CloseUpTrainer(SmallNetTrainer[CloseUp]):
    """One training run of the close-up net."""

    name = "cards-close"
    kind = "cards"
    hard_share = 0.1

    def _new_net(self, detector: Detector) -> SmallNet:
        return CloseUpNet(detector, CLOSE_CROP_SHAPE, len(LETTERS) + len(SIGNS), features=96)

    def _any_crop(self, place: CloseUp) -> Array:
        height, width = _PATCH_SHAPE
        error = np.clip(self._rng.normal(0, 1, 4), -2, 2) * _PLACING_SPREADS
        spot = Spot(width / 2, height / 2, CLOSE_CROP_SIZE).moved(*error)
        return cut_out(place.patch, spot, CLOSE_CROP_SHAPE, CLOSE_CROP_SIZE)

    def _losses(self, crops: Tensor, places: list[CloseUp]) -> tuple[Tensor]:
        letter_logits, sign_logits = self._net(crops)
        letters = torch.tensor([place.letter for place in places])
        signs = torch.tensor([place.sign for place in places])
        letter_losses = functional.cross_entropy(letter_logits, letters, reduction="none")
        sign_losses = functional.cross_entropy(sign_logits, signs, reduction="none")
        return (letter_losses + sign_losses,)
