"""Cards on a table: fans, rows and piles, and which of their indices still show."""

import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from vision.geometry import Array, resized
from vision.render.deck import CARD_HEIGHT, PrintedCard
from vision.render.paint import blend, cast_shadow, rotation
from vision.render.scene import Mark

# Probe points over the rank and over the suit, in index heights from the index's centre.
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
        matrix = np.eye(3)
        matrix[:2, :2] = rotation(self.angle) * self.zoom
        matrix[:2, 2] = self.at - matrix[:2, :2] @ np.array(self.card.picture.shape[1::-1]) / 2
        return matrix


def fan(
    cards: list[PrintedCard], at: Array, angle: float, zoom: float, step: float, curve: float
) -> list[Placed]:
    """Spread a hand to the right, `step` card heights and `curve` radians a card, about `at`."""
    placed, position = [], np.zeros(2)
    for number, card in enumerate(cards):
        turn = angle + curve * (number - (len(cards) - 1) / 2)
        placed.append((card, position, turn))
        position = position + rotation(turn) @ (step * CARD_HEIGHT * zoom, 0)
    shift = at - np.mean([position for _, position, _ in placed], axis=0)
    return [Placed(card, position + shift, turn, zoom) for card, position, turn in placed]


@cache
def _outline_mask(height: int, width: int) -> Array:
    mask, radius = np.zeros((height, width), np.uint8), max(2, height // 24)
    corners = (radius, radius), (width - radius - 1, height - radius - 1)
    cv2.rectangle(mask, *corners, (255,), -1)
    return cv2.rectangle(mask, *corners, (255,), 2 * radius - 1, cv2.LINE_AA)


def _seen(mark: Mark, owners: Array, owner: int) -> Mark | None:
    x, y = np.array([mark.spot.point(*probe) for probe in _PROBES]).astype(int).T
    framed = (x >= 0) & (y >= 0) & (x < owners.shape[1]) & (y < owners.shape[0])
    shows = framed & (owners[y * framed, x * framed] == owner)
    rank, suit = shows.reshape(2, -1).mean(1)
    if min(rank, suit) >= 0.3 and rank + suit >= 0.9:
        return mark
    return Mark(mark.spot, None) if rank + suit > 0.5 else None


def draw_cards(
    rng: Generator, canvas: Array, cards: list[Placed], view: Array | None = None
) -> list[Mark]:
    """Lay the cards down in order, seen through the projective map `view`."""
    owners = np.full(canvas.shape[:2], -1, np.int16)
    fall, depth = rng.normal(0, 1.5, 2), rng.uniform(0.08, 0.5)
    marks = []
    for owner, placed in enumerate(cards):
        matrix = placed.matrix() if view is None else view @ placed.matrix()
        height, width = placed.card.picture.shape[:2]
        frame = np.array([[(0, 0), (width, 0), (width, height), (0, height)]], np.float32)
        corners = cv2.perspectiveTransform(frame, matrix)[0].astype(np.float32)
        left, top = np.maximum(corners.min(0), 0).astype(int).tolist()
        right, bottom = np.minimum(corners.max(0) + 1, canvas.shape[1::-1]).astype(int).tolist()
        if right <= left or bottom <= top:
            continue
        source = placed.card.picture
        if placed.zoom < 0.7:
            source = resized(source, placed.zoom * 1.3)
        source_frame = frame[0] * np.float32(source.shape[0] / height)
        shifted = corners - np.array([left, top], np.float32)
        warp = cv2.getPerspectiveTransform(source_frame - 0.5, shifted - 0.5)
        size = right - left, bottom - top
        picture = cv2.warpPerspective(source, warp, size, borderMode=cv2.BORDER_REPLICATE)
        mask = cv2.warpPerspective(_outline_mask(*source.shape[:2]), warp, size)
        clipped = np.vstack([corners + (np.roll(corners, k, 0) - corners) * 0.04 for k in (1, -1)])
        cast_shadow(canvas, clipped + 0.5 + fall * placed.zoom, math.ceil(2 * placed.zoom), depth)
        blend(canvas, cv2.convertScaleAbs(picture, alpha=rng.uniform(0.92, 1)), mask, left, top)
        owners[top:bottom, left:right][mask > 128] = owner
        marks += [
            (owner, Mark(m.spot.mapped(matrix), m.face, m.on_right)) for m in placed.card.marks
        ]
    return [seen for owner, mark in marks if (seen := _seen(mark, owners, owner))]
