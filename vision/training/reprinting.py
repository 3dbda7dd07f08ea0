"""Prints other letters over the ranks in real photos.

The training photos all show English decks. Left as they are, they would teach the classifier that
whatever looks like a real photo is English.
"""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from engine.pieces import DECK
from vision.geometry import Array, Spot, cut_out
from vision.render.deck import choose_lettering
from vision.render.paint import blend
from vision.render.scene import Mark, Materials, Scene
from vision.training.letter_mix import LetterMix

# An index is worked on upright in a square of this side, and is this tall there, in pixels.
_SIDE = 72
_INDEX_HEIGHT = 56
_MIN_CONTRAST = 40
# English letters are printed too, so that the signs of retouching say nothing.
_REPRINTED_SHARE = 0.55


def _rank_ink(ink: Array) -> Array | None:
    """The mask of the rank alone, or None unless it stands whole and apart from all other ink."""
    _, blots, stats, _ = cv2.connectedComponentsWithStats(ink)
    rank = np.zeros_like(ink)
    for number, (left, top, width, height, area) in enumerate(stats[1:].tolist(), 1):
        if left >= 14 and left + width <= 58 and top >= 2 and top + height <= 46 and area > 25:
            rank[blots == number] = 255
    left, top, width, height = cv2.boundingRect(rank)
    if not (22 <= height <= 40 and width >= 12 and abs(left + width / 2 - _SIDE / 2) < 5):
        return None
    other_ink = cv2.subtract(ink, rank)[top : top + height, left - 2 : left + width + 2]
    return rank if other_ink.mean() < 4 else None


def _paste(picture: Array, spot: Spot, patch: Array, mask: Array) -> None:
    """Lay an upright patch back where it was cut from."""
    side = int(spot.size * 2)
    left = round(spot.x - side / 2)
    top = round(spot.y - side / 2)
    centre = (_SIDE - 1) / 2
    zoom = spot.size / _INDEX_HEIGHT
    matrix: Array = cv2.getRotationMatrix2D((centre, centre), -np.degrees(spot.angle), zoom)
    matrix[:, 2] += (spot.x - 0.5 - left - centre, spot.y - 0.5 - top - centre)
    patch = cv2.warpAffine(patch, matrix, (side, side), borderMode=cv2.BORDER_REPLICATE)
    blend(picture, patch, cv2.warpAffine(mask, matrix, (side, side)), left, top)


def _reprint(rng: Generator, picture: Array, mark: Mark, letter: str, shape: Array) -> Mark:
    """Replace the rank at a mark with a letter whose mask is `shape`, and return the new mark.

    An index that is faint, or touches other ink, is left as it is.
    """
    patch = cut_out(picture, mark.spot, (_SIDE, _SIDE), _INDEX_HEIGHT)
    green = patch[..., 1]  # Both inks are dark in it.
    dark, light = np.percentile(green[8:44, 22:50], (4, 85))
    if mark.face is None or light - dark < _MIN_CONTRAST:
        return mark
    rank = _rank_ink((green < (dark + light) / 2).astype(np.uint8) * 255)
    if rank is None:
        return mark

    blue, green_level, red = np.percentile(patch[rank > 0], 25, axis=0).tolist()
    left, top, width, height = cv2.boundingRect(rank)
    erased = cv2.dilate(rank, np.ones((7, 7), np.uint8))
    around = cv2.subtract(cv2.dilate(erased, np.ones((5, 5), np.uint8)), erased)
    paper = np.median(patch[around > 0], axis=0)
    patch[erased > 0] = paper
    natural_width = height * shape.shape[1] / shape.shape[0]
    new_width = max(4, round(min(natural_width * rng.uniform(0.7, 1), width * 1.15)))
    start = left + (width - new_width) // 2
    printed = np.zeros_like(rank)
    sized = cv2.resize(shape, (new_width, height), interpolation=cv2.INTER_AREA)
    printed[top : top + height, start : start + new_width] = sized
    printed = cv2.GaussianBlur(printed, (0, 0), rng.uniform(0.7, 1.6))
    blend(patch, (blue, green_level, red), printed, 0, 0)
    changed = cv2.max(erased, cv2.dilate(printed, np.ones((3, 3), np.uint8)))
    _paste(picture, mark.spot, patch, cv2.blur(changed, (3, 3)))
    return replace(mark, face=letter + mark.face[-1])


def reprint_some(rng: Generator, materials: Materials, mix: LetterMix, scene: Scene) -> list[Mark]:
    """Give some of a scene's indices random letters, and return all of its marks."""
    lettering = choose_lettering(rng, materials)
    marks = []
    for mark in scene.marks:
        if mark.face in DECK and rng.random() < _REPRINTED_SHARE:
            marks.append(_reprint(rng, scene.picture, mark, *mix.any_letter(lettering)))
        else:
            marks.append(mark)
    return marks
