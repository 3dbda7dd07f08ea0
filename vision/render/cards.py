"""Lays printed cards on a table, and works out which of their indices still show."""

import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from vision.geometry import Array, resized
from vision.render.deck import CARD_HEIGHT, PrintedCard
from vision.render.paint import blend, cast_shadow, rotation, rounded_rectangle, size_of
from vision.render.scene import Mark

# Where an index is tested for being covered, in index heights from its centre.
# The first half of the points lie on the rank, and the second half on the suit.
_PROBES = [
    (x, y) for y in (-0.42, -0.22, -0.02, 0.2, 0.32, 0.44) for x in (-0.13, -0.04, 0.04, 0.13)
]


@dataclass(frozen=True)
class Placed:
    """A card centred on `at`, turned clockwise by `angle`, `zoom` times its printed size."""

    card: PrintedCard
    at: Array
    angle: float
    zoom: float

    def matrix(self) -> Array:
        """The 3x3 map from the printed card to the table."""
        matrix = np.eye(3)
        matrix[:2, :2] = rotation(self.angle) * self.zoom
        matrix[:2, 2] = self.at - matrix[:2, :2] @ np.array(size_of(self.card.picture)) / 2
        return matrix


def fan(
    cards: list[PrintedCard], at: Array, angle: float, zoom: float, step: float, curve: float
) -> list[Placed]:
    """A hand spread to the right, and centred on `at`.

    Each card lies `step` card heights from the one before, and is turned `curve` radians further.
    """
    turns = [angle + curve * (number - (len(cards) - 1) / 2) for number in range(len(cards))]
    positions = []
    position = np.zeros(2)
    for turn in turns:
        positions.append(position)
        position = position + rotation(turn) @ (step * CARD_HEIGHT * zoom, 0)
    shift = at - np.mean(positions, axis=0)
    return [
        Placed(card, position + shift, turn, zoom)
        for card, position, turn in zip(cards, positions, turns, strict=True)
    ]


@cache
def _card_mask(height: int, width: int) -> Array:
    return rounded_rectangle(height, width, radius=max(2, height // 24))


def _as_visible(mark: Mark, top_card: Array, card_number: int) -> Mark | None:
    """The mark if its index is legible, unnamed if it is partly covered, and None if it is hidden.

    `top_card` holds the number of the uppermost card at each pixel.
    """
    x, y = np.array([mark.spot.point(*probe) for probe in _PROBES]).astype(int).T
    in_picture = (x >= 0) & (y >= 0) & (x < top_card.shape[1]) & (y < top_card.shape[0])
    shows = np.zeros(len(_PROBES), bool)
    shows[in_picture] = top_card[y[in_picture], x[in_picture]] == card_number
    rank_share, suit_share = shows.reshape(2, -1).mean(1)
    if min(rank_share, suit_share) >= 0.3 and rank_share + suit_share >= 0.9:
        return mark
    if rank_share + suit_share > 0.5:
        return Mark(mark.spot, None)
    return None


def _with_corners_cut(corners: Array) -> Array:
    """The octagon that stands for a card's rounded outline."""
    return np.vstack([corners + (np.roll(corners, way, 0) - corners) * 0.04 for way in (1, -1)])


def draw_cards(
    rng: Generator, canvas: Array, cards: list[Placed], view: Array | None = None
) -> list[Mark]:
    """Draw the cards in order, through the 3x3 map `view`. Returns the indices that show."""
    top_card = np.full(canvas.shape[:2], -1, np.int16)
    shadow_offset = rng.normal(0, 1.5, 2)
    shadow_darkness = rng.uniform(0.08, 0.5)
    numbered_marks = []
    for number, placed in enumerate(cards):
        matrix = placed.matrix() if view is None else view @ placed.matrix()
        source = placed.card.picture
        height, width = source.shape[:2]
        frame = np.array([[(0, 0), (width, 0), (width, height), (0, height)]], np.float32)
        corners = cv2.perspectiveTransform(frame, matrix)[0].astype(np.float32)
        left, top = np.maximum(corners.min(0), 0).astype(int).tolist()
        right, bottom = np.minimum(corners.max(0) + 1, size_of(canvas)).astype(int).tolist()
        if right <= left or bottom <= top:
            continue

        if placed.zoom < 0.7:  # Warping alone would alias.
            source = resized(source, placed.zoom * 1.3)
        source_corners = frame[0] * np.float32(source.shape[0] / height)
        target_corners = corners - np.array([left, top], np.float32)
        warp = cv2.getPerspectiveTransform(source_corners - 0.5, target_corners - 0.5)
        size = right - left, bottom - top
        picture = cv2.warpPerspective(source, warp, size, borderMode=cv2.BORDER_REPLICATE)
        mask = cv2.warpPerspective(_card_mask(*source.shape[:2]), warp, size)

        shadow = _with_corners_cut(corners) + 0.5 + shadow_offset * placed.zoom
        cast_shadow(canvas, shadow, math.ceil(2 * placed.zoom), shadow_darkness)
        blend(canvas, cv2.convertScaleAbs(picture, alpha=rng.uniform(0.92, 1)), mask, left, top)
        top_card[top:bottom, left:right][mask > 128] = number
        for mark in placed.card.marks:
            on_table = Mark(mark.spot.mapped(matrix), mark.face, mark.on_right)
            numbered_marks.append((number, on_table))
    visible = (_as_visible(mark, top_card, number) for number, mark in numbered_marks)
    return [mark for mark in visible if mark]
