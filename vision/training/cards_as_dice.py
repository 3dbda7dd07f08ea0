"""Scenes of playing cards for the scout. From far enough, a six of clubs is much like a die."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.detector import detect
from vision.geometry import Array, Pyramid, Spot, resized
from vision.kinds import DICE
from vision.labelled import labelled_photos
from vision.nets import load_nets
from vision.photos import load_photo
from vision.render.cards import Placed, draw_cards
from vision.render.deck import CARD_HEIGHT, PrintedCard
from vision.render.dice import scatter
from vision.render.paint import log_uniform, pick, rotation
from vision.render.scene import Scene
from vision.training.augment import SCENE_SIDE, any_slant, with_faults

_LONGEST_SIDE = 640
# At a coarser scale most crops would run off the scene, and the scout would learn to go by that.
_DETECTOR_SCALES = (1, 1 / 2)
_MOST_DECOYS = 6


def add_cards(
    rng: Generator, canvas: Array, unit: float, slant: float, decks: Sequence[list[PrintedCard]]
) -> list[Spot]:
    """Lay cards that are about as wide as a die of `unit` pixels. Returns where they lie."""
    deck = pick(rng, decks)
    height = unit * rng.uniform(1.2, 1.8)
    centre = np.full(2, SCENE_SIDE / 2)
    places = scatter(rng, int(rng.integers(3, 14)), height, centre * 0.2, centre * 1.8, huddle=0.6)
    usual_turn = pick(rng, (0, math.pi / 2, rng.uniform(0, math.pi)))
    untidiness = pick(rng, (0.05, 0.2, 2))
    cards = [
        Placed(pick(rng, deck), at, rng.normal(usual_turn, untidiness), height / CARD_HEIGHT)
        for at, _ in places
    ]
    view = np.diag([1, math.cos(slant), 1])
    view[1, 2] = centre[1] * (1 - math.cos(slant))
    draw_cards(rng, canvas, cards, view)
    size = height * 0.7 * math.sqrt(math.cos(slant))
    centres = [(view @ (*card.at, 1)).tolist() for card in cards]
    return [Spot(x, y, size) for x, y, _ in centres]


class RealCardScenes:
    """A source of `train` photos of cards, whose decoys are what the dice's detector marks."""

    def __init__(self, rng: Generator, photos: Path) -> None:
        self._rng = rng
        self._detector = load_nets("dice", threads=1).detector
        pictures = (load_photo(photo.path) for photo in labelled_photos(photos, "cards", "train"))
        self._pictures = [resized(each, _LONGEST_SIDE / max(each.shape)) for each in pictures]

    def __call__(self) -> Scene:
        rng = self._rng
        picture = resized(pick(rng, self._pictures), log_uniform(rng, 0.22, 0.8))
        linear = any_slant(rng, 0.6) @ rotation(rng.uniform(0, math.tau))
        middle = np.array(picture.shape[1::-1]) / 2
        matrix = np.column_stack([linear, SCENE_SIDE / 2 - linear @ middle])
        size = SCENE_SIDE, SCENE_SIDE
        canvas = cv2.warpAffine(picture, matrix, size, borderMode=cv2.BORDER_REFLECT)
        scene = Scene(with_faults(rng, canvas, unit=20, harshness=0.4), [])
        detections = detect(self._detector, DICE, Pyramid(scene.picture), _DETECTOR_SCALES)
        return replace(scene, decoys=[found.spot for found in detections[:_MOST_DECOYS]])
