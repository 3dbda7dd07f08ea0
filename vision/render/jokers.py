"""Prints a joker's corner. Makers agree on nothing here: a word, a star, a monogram or a figure."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.geometry import Array, Spot
from vision.render.paint import Colour, pick, stamp, trimmed
from vision.render.suits import drawn_star

_MONOGRAM_SIDE = 96
_MONOGRAM_FONTS = (
    cv2.FONT_HERSHEY_SIMPLEX,
    cv2.FONT_HERSHEY_DUPLEX,
    cv2.FONT_HERSHEY_COMPLEX,
    cv2.FONT_HERSHEY_TRIPLEX,
    cv2.FONT_HERSHEY_SCRIPT_COMPLEX,
)
_WORD = "JOKER"


def _monogram(rng: Generator) -> Array:
    """The mask of two of a maker's initials, one through the other."""
    side = _MONOGRAM_SIDE
    mask = np.zeros((side, side), np.uint8)
    font = pick(rng, _MONOGRAM_FONTS)
    weight = int(rng.integers(3, 9))
    narrow = rng.uniform(0.3, 0.7), 1
    squat = 1, rng.uniform(0.5, 0.95)
    for width, height in (narrow, squat):
        page = np.zeros((160, 160), np.uint8)
        cv2.putText(page, pick(rng, "SSSUUBCFGHMNPRW$&"), (25, 120), font, 3.5, (255,), weight)
        letter: Array = cv2.resize(trimmed(page), (int(width * side), int(height * side)))
        top = (side - letter.shape[0]) // 2
        left = (side - letter.shape[1]) // 2
        mask[top : top + letter.shape[0], left : left + letter.shape[1]] |= letter
    return mask


class JokerCorner:
    """One deck's random design for a joker's corner: the word JOKER, an emblem, or both."""

    def __init__(
        self, rng: Generator, letters: dict[str, Array], emblems: list[Array], index: Spot
    ) -> None:
        self._letters = letters
        design = pick(rng, ("word", "word", "word", "both", "emblem", "emblem", "emblem"))
        draw_emblem = pick(rng, (drawn_star, _monogram))
        emblem = draw_emblem(rng)
        if emblems and rng.random() < 0.4:
            emblem = pick(rng, emblems)
        self._emblem = None if design == "word" else emblem
        self._has_word = design != "emblem"
        self._letters_sideways = rng.random() < 0.15
        self._top = index.y - index.size / 2
        self._letter_pitch = float(np.clip(index.size * rng.uniform(0.2, 0.42), 10, 24))
        self._letter_width_ratio = rng.uniform(0.6, 1.1)
        self._emblem_height_ratio = rng.uniform(1, 1.7)

    def print(self, card: Array, ink: Colour, x: float, column_width: float) -> Spot:
        """Print it down the column at `x`, and return the spot that the reader should find.

        That spot is about as large as an index, so it covers only the first half of the word.
        """
        top = self._top
        if self._emblem is not None:
            height = column_width * (1 if self._has_word else self._emblem_height_ratio)
            stamp(card, self._emblem, ink, x, top + height / 2, column_width, height)
            if not self._has_word:
                return Spot(x, top + column_width * 0.9, column_width * 1.8)
            top += height + 3
        pitch = min(self._letter_pitch, (len(card) / 2 - top) / len(_WORD))
        width = min(pitch * self._letter_width_ratio, column_width)
        for row, letter in enumerate(_WORD):
            mask = self._letters[letter]
            if self._letters_sideways:
                mask = np.rot90(mask, -1).copy()
            stamp(card, mask, ink, x, top + pitch * (row + 0.5), width, pitch * 0.84)
        bottom = top + pitch * (3 if self._emblem is None else 2)
        return Spot(x, (self._top + bottom) / 2, bottom - self._top)
