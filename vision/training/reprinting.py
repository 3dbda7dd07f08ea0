"""Prints other letters and signs over the indices in real photos.

The training photos all show English decks. Left as they are, they would teach a net that
whatever looks like a real photo is English.
"""

from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from engine.pieces import DECK, JOKER
from vision.cards.alphabets import UNKNOWN
from vision.geometry import Array, Spot, cut_out
from vision.render.deck import choose_lettering, choose_suit_signs
from vision.render.paint import blend, pick
from vision.render.scene import Mark, Materials, Scene
from vision.render.strange_signs import strange_sign
from vision.training.letter_mix import LetterMix

# An index is worked on upright in a square of this side, and is this tall there, in pixels.
_SIDE = 72
_INDEX_HEIGHT = 56
_MIN_CONTRAST = 40
# English letters are printed too, so that the signs of retouching say nothing.
_REPRINTED_SHARE = 0.55


class _Part(NamedTuple):
    """The rows of the square in which a part of an index lies, and how tall the part can be."""

    rows: range
    heights: range


_RANK = _Part(range(2, 47), range(22, 41))
_SIGN = _Part(range(33, 71), range(14, 31))


def _ink_of(part: _Part, ink: Array) -> Array | None:
    """The mask of that part alone, or None unless it stands whole and apart from all other ink."""
    _, blots, stats, _ = cv2.connectedComponentsWithStats(ink)
    mask = np.zeros_like(ink)
    for number, (left, top, width, height, area) in enumerate(stats[1:].tolist(), 1):
        is_in_rows = top in part.rows and top + height in part.rows
        if is_in_rows and left >= 14 and left + width <= 58 and area > 25:
            mask[blots == number] = 255
    left, top, width, height = cv2.boundingRect(mask)
    if not (height in part.heights and width >= 12 and abs(left + width / 2 - _SIDE / 2) < 5):
        return None
    other_ink = cv2.subtract(ink, mask)[top : top + height, left - 2 : left + width + 2]
    return mask if other_ink.mean() < 4 else None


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


def _reprint(rng: Generator, picture: Array, spot: Spot, part: _Part, shape: Array) -> bool:
    """Print the mask `shape` over one part of an index. Returns whether it could.

    An index that is faint, or touches other ink, is left as it is.
    """
    patch = cut_out(picture, spot, (_SIDE, _SIDE), _INDEX_HEIGHT)
    green = patch[..., 1]  # Both inks are dark in it.
    dark, light = np.percentile(green[8:44, 22:50], (4, 85))
    if light - dark < _MIN_CONTRAST:
        return False
    old = _ink_of(part, (green < (dark + light) / 2).astype(np.uint8) * 255)
    if old is None:
        return False

    blue, green_level, red = np.percentile(patch[old > 0], 25, axis=0).tolist()
    left, top, width, height = cv2.boundingRect(old)
    erased = cv2.dilate(old, np.ones((7, 7), np.uint8))
    around = cv2.subtract(cv2.dilate(erased, np.ones((5, 5), np.uint8)), erased)
    paper = np.median(patch[around > 0], axis=0)
    patch[erased > 0] = paper
    natural_width = height * shape.shape[1] / shape.shape[0]
    new_width = max(4, round(min(natural_width * rng.uniform(0.7, 1), width * 1.15)))
    start = left + (width - new_width) // 2
    printed = np.zeros_like(old)
    sized = cv2.resize(shape, (new_width, height), interpolation=cv2.INTER_AREA)
    printed[top : top + height, start : start + new_width] = sized
    printed = cv2.GaussianBlur(printed, (0, 0), rng.uniform(0.7, 1.6))
    blend(patch, (blue, green_level, red), printed, 0, 0)
    changed = cv2.max(erased, cv2.dilate(printed, np.ones((3, 3), np.uint8)))
    _paste(picture, spot, patch, cv2.blur(changed, (3, 3)))
    return True


def reprint_some(rng: Generator, materials: Materials, mix: LetterMix, scene: Scene) -> list[Mark]:
    """Give some of a scene's indices random letters, and return all of its marks."""
    lettering = choose_lettering(rng, materials)
    marks = scene.marks.copy()
    for i, mark in enumerate(marks):
        if mark.face in DECK and rng.random() < _REPRINTED_SHARE:
            letter, shape = mix.any_letter(lettering)
            if _reprint(rng, scene.picture, mark.spot, _RANK, shape):
                marks[i] = replace(mark, face=letter + mark.face[-1])
    return marks


def reprint_some_signs(rng: Generator, materials: Materials, scene: Scene) -> list[Mark]:
    """Print some of a scene's signs again, half of them as no suit's. Returns all of its marks."""
    usual_signs = choose_suit_signs(rng, materials)
    marks = scene.marks.copy()
    for i, mark in enumerate(marks):
        if mark.face and mark.face != JOKER and rng.random() < _REPRINTED_SHARE:
            sign = pick(rng, (mark.face[-1], UNKNOWN))
            shape = strange_sign(rng, materials.emblems) if sign == UNKNOWN else usual_signs[sign]
            if _reprint(rng, scene.picture, mark.spot, _SIGN, shape):
                marks[i] = replace(mark, face=mark.face[:-1] + sign)
    return marks
