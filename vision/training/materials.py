"""Loads the fonts, textures and printed decks that the renderers borrow from."""

import contextlib
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from engine.pieces import DECK, RANKS, SUITS
from vision.annotate import ink_mask
from vision.geometry import Array, Spot, resized
from vision.photos import PhotoError, load_photo
from vision.render.deck import CARD_HEIGHT, Deck, PrintedCard, with_opposite_corners
from vision.render.paint import pick, trimmed
from vision.render.scene import Mark, Materials

_UNLIKE_CARDS = re.compile(
    r"ital|obli|slant|thin|light|hair|math|symbol|d050|z003|chorus|init|_k|_i|[a-z]i\.|it\.|"
    r"cmun(?!rm|bx|ss|sx|tt|tb|orm|obx)",
    re.IGNORECASE,
)
_LIKE_A_SUIT = re.compile("HEART|SUIT|DIAMOND|SHAMROCK|CLOVER|DIE|CARD|DIGIT|CIRCLE|SQUARE")
_SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
_COURTS = [rank + suit for rank in "JQK" for suit in SUITS]
_STRAY_CARDS = 250
_Deck = dict[str, Array]


def _typeset(font: ImageFont.FreeTypeFont, text: str) -> Array:
    page = Image.new("L", (260, 200))
    ImageDraw.Draw(page).text((30, 10), text, 255, font)
    return trimmed(np.asarray(page))


def _read_fonts(folder: Path) -> tuple[list[_Deck], list[_Deck]]:
    letterings, suit_shapes = [], {}
    for path in sorted(folder.rglob("*.[ot]tf")):
        if path.is_symlink() or _UNLIKE_CARDS.search(path.name):
            continue
        known, font = TTFont(path).getBestCmap() or {}, ImageFont.truetype(path, 120)
        if all(ord(letter) in known for letter in "0123456789AJQKOER"):
            letterings.append({c: _typeset(font, c.replace("T", "10")) for c in RANKS + "OER"})
        if all(ord(sign) in known for sign in _SUIT_SIGNS.values()):
            signs = {suit: _typeset(font, sign) for suit, sign in _SUIT_SIGNS.items()}
            solid = all(sign.size and sign.mean() > 105 for sign in signs.values())
            # One font has its club and spade the wrong way round.
            if solid and _solidity(signs["C"]) < _solidity(signs["S"]):
                suit_shapes[signs["C"].shape] = signs  # Most weights of a family share their signs.
    return letterings, list(suit_shapes.values())


def _part(card: Array, across: tuple[float, float], down: tuple[float, float]) -> Array:
    height, width = card.shape[:2]
    return card[int(height * down[0]) : int(height * down[1]),
                int(width * across[0]) : int(width * across[1])]  # fmt: skip


def _centre_pips(deck: _Deck) -> _Deck:
    pips = {s: trimmed(ink_mask(_part(deck["3" + s], (0.29, 0.71), (0.38, 0.62)))) for s in SUITS}
    # A photographed card may lie either way up. A heart is heavier above, and a spade below.
    for suit, way in (("H", 1), ("S", -1)):
        quarter = len(pips[suit]) // 4
        upper, lower = pips[suit][quarter].mean(), pips[suit][-quarter * 3 // 2].mean()
        pips[suit] = pips[suit][:: 1 if (upper - lower) * way > 0 else -1].copy()
    return pips


def _solidity(sign: Array) -> float:
    points = cv2.findNonZero((sign > 127).astype(np.uint8))
    return len(points) / cv2.contourArea(cv2.convexHull(points))


def _split_sheet(sheet: Array) -> _Deck:
    return {
        rank + suit: _part(sheet, (column / 13, (column + 1) / 13), (row / 5, (row + 1) / 5))
        for row, suit in enumerate(SUITS)
        for column, rank in enumerate("A23456789TJQK")
    }


def _artwork_decks(artwork: Path) -> dict[str, _Deck]:
    return {
        folder.name: {face: load_photo(folder / f"{face}.png") for face in DECK}
        for folder in sorted(artwork.iterdir())
    }


def printed_decks(artwork: Path) -> list[list[PrintedCard]]:
    """Whole decks as printed. The ace of hearts, with nothing near its index, says where it is."""
    decks = []
    for deck in _artwork_decks(artwork).values():
        cards = {face: resized(card, CARD_HEIGHT / len(card)) for face, card in deck.items()}
        corner = _part(cards["AH"], (0, 0.24), (0, 0.33)).astype(int)
        red = (corner[..., 2] - corner[..., 1] > 50).astype(np.uint8)
        left, top, width, height = cv2.boundingRect(red)
        index = Spot(left + width / 2, top + height / 2, height)
        decks.append([
            PrintedCard(card, with_opposite_corners([Mark(index, face, False)], card.shape[1]))
            for face, card in cards.items()
        ])  # fmt: skip
    return decks


def _textures(folder: Path) -> Iterator[Array]:
    """The pictures with some detail in them: a smooth gradient teaches nothing."""
    for path in sorted(folder.rglob("*.[jp][pn]g")):
        if path.is_symlink() or path.stat().st_size < 30_000:
            continue
        with contextlib.suppress(PhotoError):  # A few wallpapers are over the size limit.
            picture = load_photo(path)
            picture = resized(picture, min(1, 1400 / max(picture.shape)))
            if min(picture.shape[:2]) >= 256 and cv2.Laplacian(picture[::2, ::2, 1], -1).mean() > 2:
                yield picture


def _emblems(folder: Path) -> Iterator[Array]:
    """Crowns, masks, beasts and flourishes for jokers, but nothing that could pass for a suit."""
    for path in sorted(folder.rglob("*.ttf")):
        font = ImageFont.truetype(path, 96)
        for code in sorted(TTFont(path).getBestCmap() or {}):
            pictorial = 0x2600 <= code < 0x2768 or 0x1F330 <= code < 0x1F4F0
            if pictorial and not _LIKE_A_SUIT.search(unicodedata.name(chr(code), "")):
                emblem = _typeset(font, chr(code))
                if emblem.size and 60 < emblem.mean() < 150 and min(emblem.shape) > 40:
                    yield emblem


def _squared(thing: Array) -> Array:
    thing = resized(thing, 160 / max(thing.shape))
    margins = [((160 - side) // 2,) * 2 for side in thing.shape[:2]]
    return np.pad(thing, [*margins, (0, 0)])


def _things(folder: Path) -> Iterator[Array]:
    """Coins, food, tools and toys."""
    for path in sorted(folder.rglob("*.png")):
        if "alphabets" not in path.parts:
            with Image.open(path) as stamp:
                yield _squared(cv2.cvtColor(np.asarray(stamp.convert("RGBA")), cv2.COLOR_RGBA2BGRA))


def stray_cards(rng: Generator, materials: Materials) -> list[Array]:
    """Cards as clutter for dice: from far enough, the five of clubs is a white square with pips."""
    cards = (Deck(rng, materials).print(pick(rng, DECK)).picture for _ in range(_STRAY_CARDS))
    return [_squared(cv2.cvtColor(card, cv2.COLOR_BGR2BGRA)) for card in cards]


def load_materials(folder: Path, artwork: Path | None = None) -> Materials:
    letterings, suit_shapes = _read_fonts(folder / "fonts")
    if not letterings:
        raise FileNotFoundError(f"no fonts in {folder}: run vision/training/fetch-materials.sh")
    decks = [_split_sheet(load_photo(path)) for path in sorted(folder.glob("decks/*.png"))]
    # Jumbo decks keep their indices well inside the card, where a cut-out court would show them.
    if artwork:
        decks += [deck for name, deck in _artwork_decks(artwork).items() if "spatz" not in name] * 3
    return Materials(
        textures=list(_textures(folder / "textures")),
        letterings=letterings,
        suit_shapes=suit_shapes + [_centre_pips(deck) for deck in decks],
        courts=[{f: _part(deck[f], (0.19, 0.81), (0.1, 0.9)) for f in _COURTS} for deck in decks],
        emblems=list(_emblems(folder / "signs")),
        things=list(_things(folder / "stamps")),
    )
