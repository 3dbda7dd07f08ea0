"""Pixel lettering for a one-inch panel: luma's 5x7 font, with suit signs added."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from luma.core.legacy.font import LCD_FONT, TINY_FONT, proportional
from PIL import Image

LETTER_HEIGHT = 7

# A byte for each column, the top row in bit 0.
_EXTRA = {
    "♣": (0x1C, 0x1C, 0x4B, 0x7F, 0x4B, 0x1C, 0x1C),
    "♦": (0x08, 0x1C, 0x3E, 0x7F, 0x3E, 0x1C, 0x08),
    "♥": (0x0E, 0x1F, 0x3F, 0x7E, 0x3F, 0x1F, 0x0E),
    "♠": (0x18, 0x1C, 0x5E, 0x7F, 0x5E, 0x1C, 0x18),
    "◀": (0x08, 0x1C, 0x3E),
    "▶": (0x3E, 0x1C, 0x08),
    " ": (0, 0),
    "-": (0x08, 0x08, 0x08),
}


def _columns(letter: str, tiny: bool) -> list[int]:
    if letter in _EXTRA:
        return [*_EXTRA[letter], 0]
    plain = unicodedata.normalize("NFKD", letter)[0]
    if plain >= "\x7f":
        plain = "?"
    font = proportional(TINY_FONT if tiny else LCD_FONT)
    return list(font[ord(plain)])


@lru_cache(maxsize=2048)
def lettering(text: str, wide: int = 1, tall: int = 1, *, tiny: bool = False) -> Image.Image:
    """Text as a one-bit picture, each pixel `wide` by `tall`."""
    columns = [column for letter in text for column in _columns(letter, tiny)][:-1] or [0]
    rows = np.unpackbits(np.array([columns], np.uint8), axis=0, bitorder="little")[:LETTER_HEIGHT]
    return Image.fromarray(rows.repeat(tall, 0).repeat(wide, 1).astype(bool))


def legible(text: str, width: int) -> str:
    """As much of a name as fits, or nothing if the font cannot write it."""
    if not all(" " <= unicodedata.normalize("NFKD", letter)[0] < "\x7f" for letter in text):
        return ""
    while lettering(text).width > width:
        text = text[:-1]
    return text.rstrip()


def _words(text: str, width: int) -> Iterator[str]:
    """The words of a text. One too long for a line, such as a path, comes in parts."""
    for word in text.split():
        if lettering(word).width <= width:
            yield word
            continue
        part = ""
        for letter in word:
            if lettering(part + letter).width > width:
                yield part
                part = ""
            part += letter
        yield part


def wrapped(text: str, width: int) -> list[str]:
    """Text as lines that are no wider than this, in pixels."""
    lines: list[str] = []
    for word in _words(text, width):
        if lines and lettering(f"{lines[-1]} {word}").width <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def paged(text: str, width: int, rows: int) -> list[list[str]]:
    """Lines in pages of `rows`. A paragraph starts a new page unless all of it fits on this one."""
    pages: list[list[str]] = []
    for lines in (wrapped(paragraph, width) for paragraph in text.split("\n")):
        if pages and len(pages[-1]) + len(lines) <= rows:
            pages[-1] += lines
        else:
            pages += [lines[first : first + rows] for first in range(0, len(lines), rows)]
    return pages
