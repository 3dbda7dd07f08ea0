"""Trains the scout, which tells dice from lookalikes and says how high the camera is."""

import math
from typing import NamedTuple

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from vision.dice.scout import CLOSE_CROP_SIZE, HIGHEST_ELEVATION, SCOUT_CROP_SHAPE, SCOUT_CROP_SIZE
from vision.geometry import Array, Spot, cut_out
from vision.render.paint import pick
from vision.render.scene import Mark, Scene
from vision.training.nets import Detector
from vision.training.small_nets import SmallNet, SmallNetTrainer, yes_no_losses

_PLACES_PER_SCENE = 12
# A place is kept as a patch this many times as wide as a crop, so that it can be cut many ways.
_PATCH_WIDTH = 1.75
_PATCH_DETAIL = 1.5
# The net's second output counts in steps of so many degrees, from the middle of its range.
_DEGREES_PER_UNIT = 15
_MIDDLE_ELEVATION = 45


class Scout(SmallNet):
    """The net that gives a logit for being a lookalike, and the camera's elevation in degrees."""

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        answers = self.raw_answers(crops)
        return answers[:, 0], answers[:, 1] * _DEGREES_PER_UNIT + _MIDDLE_ELEVATION


class Place(NamedTuple):
    """A patch round something that the reader might sight. An `elevation` of NaN is not scored."""

    patch: Array
    lookalike: bool
    elevation: float


def places_in(
    rng: Generator, scene: Scene, lookalikes: bool = False, elevation: float | None = None
) -> list[Place]:
    """Some of a scene's top faces and decoys. The decoys are `lookalikes`, or else side faces.

    With no `elevation`, the nearest die's lean gives it.
    """
    named = [mark for mark in scene.marks if mark.face]
    if not named and elevation is None:
        return []
    spots = [(mark.spot, False) for mark in named] + [(spot, lookalikes) for spot in scene.decoys]
    side = round(SCOUT_CROP_SHAPE[0] * _PATCH_WIDTH * _PATCH_DETAIL)
    places = []
    for i in rng.permutation(len(spots))[:_PLACES_PER_SCENE]:
        spot, lookalike = spots[i]
        patch = cut_out(scene.picture, spot, (side, side), SCOUT_CROP_SIZE * _PATCH_DETAIL)
        degrees = _elevation_at(spot, named) if elevation is None else elevation
        places.append(Place(patch, lookalike, degrees))
    return places


def _elevation_at(spot: Spot, dice: list[Mark]) -> float:
    lean = min(dice, key=lambda die: die.spot.distance(spot)).lean
    assert lean is not None
    return min(math.degrees(math.acos(math.hypot(*lean))), HIGHEST_ELEVATION)


def _any_crop(rng: Generator, place: Place, crop_size: float, sloppy_share: float) -> Array:
    """The place as the reader might cut it: off centre, at the wrong size, and in any colours."""
    middle = len(place.patch) / 2
    # The reader centres itself less well on what it does not know.
    sloppy = rng.random() < sloppy_share * (2 if place.lookalike else 1)
    spread = (0.2, 0.2, 0.25) if sloppy else (0.06, 0.06, 0.11)
    right, down, log_zoom = np.clip(rng.normal(0, 1, 3), -2, 2) * spread
    turn = rng.normal(0, 0.08)
    # Quarter turns keep a squared-up die square.
    if place.elevation >= HIGHEST_ELEVATION or (place.lookalike and rng.random() < 0.5):
        turn += rng.integers(4) * math.pi / 2
    spot = Spot(middle, middle, SCOUT_CROP_SIZE * _PATCH_DETAIL).moved(right, down, log_zoom, turn)
    crop = cut_out(place.patch, spot, SCOUT_CROP_SHAPE, crop_size)
    if rng.random() < 0.1:
        crop = cv2.GaussianBlur(crop, (0, 0), rng.uniform(0.4, 0.9))
    channels = rng.permutation(3) if rng.random() < 0.3 else np.arange(3)
    return np.asarray(crop[:, :: pick(rng, (1, -1)), channels])


class ScoutTrainer(SmallNetTrainer[Place]):
    """One training run of the scout."""

    name = "dice-scout"
    kind = "dice"
    hard_share = 0.15
    crop_size = SCOUT_CROP_SIZE
    sloppy_share = 0.2
    elevation_weight = 0.5

    def _new_net(self, detector: Detector) -> SmallNet:
        return Scout(detector, SCOUT_CROP_SHAPE, answers=2, further_layers=3)

    def _any_crop(self, place: Place) -> Array:
        return _any_crop(self._rng, place, self.crop_size, self.sloppy_share)

    def _losses(self, crops: Tensor, places: list[Place]) -> tuple[Tensor, Tensor]:
        """For each place, the loss of what it was taken for, and that of its elevation."""
        logits, elevations = self._net(crops)
        lookalikes = [place.lookalike for place in places]
        truths = torch.tensor([place.elevation for place in places], dtype=torch.float32)
        errors = (elevations - truths.nan_to_num()) / _DEGREES_PER_UNIT * ~truths.isnan()
        errors = torch.where(truths >= HIGHEST_ELEVATION, errors.clamp(max=0), errors)
        misses = functional.smooth_l1_loss(
            errors, torch.zeros_like(errors), beta=0.15, reduction="none"
        )
        return yes_no_losses(logits, lookalikes), misses * self.elevation_weight


class CloseScoutTrainer(ScoutTrainer):
    """One training run of the dice's close-up net: a scout that sees less, in more detail."""

    name = "dice-close"
    hard_share = 0.06
    crop_size = CLOSE_CROP_SIZE
    sloppy_share = 0.02  # Its lookalikes lie where the reader put them already.
    elevation_weight = 0.2  # The reader leaves the height to the scout, which sees the table.
