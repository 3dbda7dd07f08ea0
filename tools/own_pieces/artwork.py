"""Designs odd dice and decks, from the fonts and court cards that training never saw."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from engine.pieces import RANKS, SUITS, rank_sign
from vision import load_photo
from vision.annotate import ink_mask
from vision.geometry import Array, resized
from vision.render.die_styles import DieStyle, Sign, any_die_style
from vision.render.paint import pick, trimmed
from vision.render.scene import Materials
from vision.render.suits import drawn_suits

_MASK_SIDE = 64
_LOGOS = "☙☛☟✝❀❦❧♪❖➽♀♂✓§¶¥Ω&@Жகழஇ"
# For jack, queen, king and ace: letters of no alphabet that the reader knows.
_ODD_LETTERS = ("ΓΣΩΨ", "ΦΘΠΞ", "ЖЮЯЩ", "கழஇஉ", "ბდმტ", "ÞÆßÐ")
_ODD_SUITS = ("☛❀✝❦", "♪❖➽♀")
_IVORY = (215, 235, 240)
_BLACK = (25, 25, 25)
_RED = (35, 30, 200)
_GREEN = (50, 120, 30)
_BLUE = (150, 60, 20)


class Artwork:
    """The held-out materials in `folder`, and pieces that are designed from them."""

    def __init__(self, folder: Path) -> None:
        paths = sorted((folder / "fonts").rglob("*.[ot]tf"))
        self._fonts = [path for path in paths if path.stem.endswith(("-Bold", "Bold"))]
        self._sheets = sorted((folder / "decks").glob("*.png"))
        if not self._fonts or not self._sheets:
            raise FileNotFoundError(f"nothing in {folder}: run vision/training/fetch-materials.sh")

    def logo_dice(self, rng: Generator) -> DieStyle:
        """Dice of any style, with a sign in place of the 1 or the 6."""
        if rng.random() < 0.25:
            mask = _head(pick(rng, self._sheets), int(rng.integers(3)))
        else:
            sign = pick(rng, _LOGOS)
            mask = _typeset(self._font_with(rng, sign), sign)
        printed = Sign(pick(rng, (1, 6)), _on_a_face(mask, rng.uniform(0.6, 0.78)))
        return replace(any_die_style(rng), signs=(printed,))

    def lettered_poker_dice(self, rng: Generator) -> DieStyle:
        """Dice that show 9, 10, J, Q, K and A in type."""
        font = self._font_with(rng, "910JQKA")
        share = rng.uniform(0.55, 0.7)
        masks = [_on_a_face(_typeset(font, rank_sign(rank)), share) for rank in "9TJQKA"]
        return _poker_dice(rng, masks)

    def pictured_poker_dice(self, rng: Generator) -> DieStyle:
        """Dice that show nine spades, ten diamonds, three courts' heads and one large club."""
        suits = drawn_suits(rng)
        sheet = pick(rng, self._sheets)
        masks = [
            _on_a_face(_in_rows(suits["S"], (3, 3, 3)), 0.7),
            _on_a_face(_in_rows(suits["D"], (3, 4, 3)), 0.76),
            *(_on_a_face(_head(sheet, court), 0.76) for court in range(3)),
            _on_a_face(suits[pick(rng, "CS")], 0.6),
        ]
        return _poker_dice(rng, masks)

    def odd_lettering(self, rng: Generator) -> Materials:
        """Materials for a deck whose jack, queen, king and ace have unknown letters."""
        odd = pick(rng, _ODD_LETTERS)
        lettering = self._lettering(rng)
        font = self._font_with(rng, odd)
        for rank, letter in zip("JQKA", odd, strict=True):
            lettering[rank] = _typeset(font, letter)
        return Materials(share=1, letterings=[lettering])

    def odd_suits(self, rng: Generator) -> Materials:
        """Materials for a deck with four unknown suit signs."""
        signs = [_typeset(self._font_with(rng, sign), sign) for sign in pick(rng, _ODD_SUITS)]
        suits = dict(zip(SUITS, signs, strict=True))
        return Materials(share=1, letterings=[self._lettering(rng)], suit_shapes=[suits])

    def _lettering(self, rng: Generator) -> dict[str, Array]:
        font = self._font_with(rng, "0123456789AJQKOER")
        return {name: _typeset(font, rank_sign(name)) for name in RANKS + "OER"}

    def _font_with(self, rng: Generator, letters: str) -> Path:
        return pick(rng, [font for font in self._fonts if set(map(ord, letters)) <= _codes(font)])


@cache
def _codes(font: Path) -> frozenset[int]:
    with TTFont(font, lazy=True) as opened:
        return frozenset(opened.getBestCmap() or ())


def _typeset(font: Path, text: str) -> Array:
    page = Image.new("L", (320, 260))
    ImageDraw.Draw(page).text((40, 20), text, 255, ImageFont.truetype(font, 120))
    return trimmed(np.asarray(page))


@cache
def _head(sheet: Path, court: int) -> Array:
    """The head and shoulders of a deck's jack, queen or king of clubs, in one ink."""
    cards = load_photo(sheet)
    height = cards.shape[0] / 5
    width = cards.shape[1] / 13
    left = (10 + court) * width
    top = 0.24 if "ornamental" in sheet.name else 0.06  # Its figures stand in the middle.
    rows = slice(int(top * height), int((top + 0.36) * height))
    return trimmed(ink_mask(cards[rows, int(left + 0.34 * width) : int(left + 0.76 * width)]))


def _in_rows(sign: Array, rows: tuple[int, ...]) -> Array:
    small = cv2.resize(sign, (24, 28), interpolation=cv2.INTER_AREA)
    mask = np.zeros((108, 108), np.uint8)
    for row, count in enumerate(rows):
        for left in np.linspace(0, 84, count).astype(int):
            mask[row * 40 : row * 40 + 28, left : left + 24] = small
    return mask


def _on_a_face(mask: Array, share: float) -> Array:
    """The mask in the middle of a face, spanning that share of it."""
    small = resized(mask, share * _MASK_SIDE / max(mask.shape))
    face = np.zeros((_MASK_SIDE, _MASK_SIDE), np.float32)
    top, left = (_MASK_SIDE - np.array(small.shape)) // 2
    face[top : top + small.shape[0], left : left + small.shape[1]] = small / 255
    return face


def _poker_dice(rng: Generator, masks: list[Array]) -> DieStyle:
    inks = (_BLACK, _RED, _BLUE, _GREEN, _RED, _BLACK)
    signs = tuple(map(Sign, range(1, 7), masks, inks))
    plain = any_die_style(rng)
    return replace(plain, body=_IVORY, marbling=0, translucency=0, signs=signs)
