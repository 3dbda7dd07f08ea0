"""Loads the fonts, textures and printed decks that the renderers borrow from."""

import contextlib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from engine.pieces import DECK, RANKS, SUITS
from vision.annotate import ink_mask
from vision.cards.alphabets import ALPHABETS, FOREIGN_LETTERS, label_of
from vision.geometry import Array, Spot, resized
from vision.photos import PhotoError, load_photo
from vision.render.deck import CARD_HEIGHT, Deck, PrintedCard, with_opposite_corners
from vision.render.paint import pick, trimmed
from vision.render.scene import Mark, Materials

# Font files whose lettering no deck would have: italic, thin, or not letters at all.
_UNSUITABLE_FONT = re.compile(
    r"ital|obli|slant|thin|light|hair|math|symbol|d050|z003|chorus|init|_k|_i|[a-z]i\.|it\.|"
    r"cmun(?!rm|bx|ss|sx|tt|tb|orm|obx)",
    re.IGNORECASE,
)
_LIKE_A_SUIT = re.compile("HEART|SUIT|DIAMOND|SHAMROCK|CLOVER|DIE|CARD|DIGIT|CIRCLE|SQUARE")
_SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
_LETTERS = (*RANKS, "O", *FOREIGN_LETTERS)  # O is for JOKER.
# What is printed as a rank that the reader does not know. A ring would teach it to doubt a Q.
_OTHER_LETTERS = (
    *"CFGLMNPSUXYZ" * 2,
    *"ΓΔΛΞΠΣΦΨБЖИЛЦЧШЭЮЯÞßÆ&%$#+§aefhkmnrt",
    *("11", "12", "13", "Kg", "Ca", "Fa", "Ob", "Un"),
)
_COURTS = [rank + suit for rank in "JQK" for suit in SUITS]
_STRAY_CARDS = 250
_CUT_OUT_SIDE = 160
# Pictures or masks, by face, rank or suit.
_Pictures = dict[str, Array]


def _typeset(font: ImageFont.FreeTypeFont, text: str) -> Array:
    """The mask of some text."""
    page = Image.new("L", (260, 200))
    ImageDraw.Draw(page).text((30, 10), text, 255, font)
    return trimmed(np.asarray(page))


def _typeset_all(font: ImageFont.FreeTypeFont, known: set[str], names: Iterable[str]) -> _Pictures:
    """The mask of each name that the font has the characters for. T stands for 10."""
    texts = {name: "10" if name == "T" else name for name in names}
    return {name: _typeset(font, text) for name, text in texts.items() if known >= set(text)}


def _read_fonts(folder: Path) -> tuple[list[_Pictures], list[Array], list[_Pictures]]:
    """The letterings, the other letters, and the sets of suit signs that a folder's fonts have."""
    letterings = []
    other_letters = []
    suit_shapes = {}
    for path in sorted(folder.rglob("*.[ot]tf")):
        if path.is_symlink() or _UNSUITABLE_FONT.search(path.name):
            continue
        known = {chr(code) for code in TTFont(path).getBestCmap() or {}}
        font = ImageFont.truetype(path, 120)
        if known >= set("0123456789AJQKOER"):
            letterings.append(_typeset_all(font, known, _LETTERS))
            others = _typeset_all(font, known, _OTHER_LETTERS)
            other_letters += [others[name] for name in _OTHER_LETTERS if name in others]
        if known >= set(_SUIT_SIGNS.values()):
            signs = {suit: _typeset(font, sign) for suit, sign in _SUIT_SIGNS.items()}
            solid = all(sign.size and sign.mean() > 105 for sign in signs.values())
            # One font has its club and spade the wrong way round.
            if solid and _solidity(signs["C"]) < _solidity(signs["S"]):
                suit_shapes[signs["C"].shape] = signs  # Most weights of a family share their signs.
    return letterings, [mask for mask in other_letters if mask.size], list(suit_shapes.values())


def _part(card: Array, across: tuple[float, float], down: tuple[float, float]) -> Array:
    """The part of a picture between two shares of its width, and two of its height."""
    height, width = card.shape[:2]
    left, right = (int(width * share) for share in across)
    top, bottom = (int(height * share) for share in down)
    return card[top:bottom, left:right]


def _suit_signs(deck: _Pictures) -> _Pictures:
    """A deck's suit signs, as masks cut from the middles of its threes."""
    pips = {}
    for suit in SUITS:
        middle = _part(deck["3" + suit], (0.29, 0.71), (0.38, 0.62))
        pips[suit] = trimmed(ink_mask(middle))
    # A photographed card may lie either way up. A heart is heavier above, and a spade below.
    for suit in "HS":
        quarter = len(pips[suit]) // 4
        upper = pips[suit][quarter].mean()
        lower = pips[suit][-quarter * 3 // 2].mean()
        upright = upper > lower if suit == "H" else lower > upper
        if not upright:
            pips[suit] = pips[suit][::-1].copy()
    return pips


def _solidity(sign: Array) -> float:
    """The share of its convex hull that a sign fills."""
    points = cv2.findNonZero((sign > 127).astype(np.uint8))
    return len(points) / cv2.contourArea(cv2.convexHull(points))


def _split_sheet(sheet: Array) -> _Pictures:
    """The cards of a picture that has a suit in each row, above a last row of backs and jokers."""
    return {
        rank + suit: _part(sheet, (column / 13, (column + 1) / 13), (row / 5, (row + 1) / 5))
        for row, suit in enumerate(SUITS)
        for column, rank in enumerate("A23456789TJQK")
    }


def _artwork_decks(artwork: Path) -> dict[str, _Pictures]:
    return {
        folder.name: {face: load_photo(folder / f"{face}.png") for face in DECK}
        for folder in sorted(artwork.iterdir())
    }


def _at_printed_size(deck: _Pictures) -> _Pictures:
    return {face: resized(card, CARD_HEIGHT / len(card)) for face, card in deck.items()}


def _labelled(deck: _Pictures, alphabet: dict[str, str]) -> list[PrintedCard]:
    """A whole deck, with its indices labelled.

    Every index is taken to lie where the ace of hearts has its own, with nothing else near it.
    """
    cards = _at_printed_size(deck)
    corner = _part(cards["AH"], (0, 0.24), (0, 0.33)).astype(int)
    red = (corner[..., 2] - corner[..., 1] > 50).astype(np.uint8)
    left, top, width, height = cv2.boundingRect(red)
    index = Spot(left + width / 2, top + height / 2, height)
    printed = []
    for face, card in cards.items():
        mark = Mark(index, label_of(face, alphabet), on_right=False)
        printed.append(PrintedCard(card, with_opposite_corners([mark], card.shape[1])))
    return printed


def sheet_cards(path: Path) -> dict[str, PrintedCard]:
    """The cards on one of the sheets that fetch-materials.sh draws, by face and with no labels."""
    cards = _at_printed_size(_split_sheet(load_photo(path)))
    return {face: PrintedCard(card, []) for face, card in cards.items()}


def printed_decks(folder: Path, artwork: Path) -> list[list[PrintedCard]]:
    """The whole decks of the artwork, and of the materials in `folder`, with indices labelled."""
    decks = [_labelled(deck, ALPHABETS["english"]) for deck in _artwork_decks(artwork).values()]
    for path in sorted(folder.glob("whole-decks/*/*.png")):
        decks.append(_labelled(_split_sheet(load_photo(path)), ALPHABETS[path.parent.name]))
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
    """A cut-out, scaled and given transparent margins to make it a square."""
    thing = resized(thing, _CUT_OUT_SIDE / max(thing.shape))
    above = (_CUT_OUT_SIDE - thing.shape[0]) // 2
    beside = (_CUT_OUT_SIDE - thing.shape[1]) // 2
    return np.pad(thing, [(above, above), (beside, beside), (0, 0)])


def _things(folder: Path) -> Iterator[Array]:
    """Cut-out pictures of coins, food, tools and toys."""
    for path in sorted(folder.rglob("*.png")):
        if "alphabets" not in path.parts:
            with Image.open(path) as stamp:
                yield _squared(cv2.cvtColor(np.asarray(stamp.convert("RGBA")), cv2.COLOR_RGBA2BGRA))


def stray_cards(rng: Generator, materials: Materials) -> list[Array]:
    """Cards as clutter for dice: from far enough, the five of clubs is a white square with pips."""
    cards = (Deck(rng, materials).print(pick(rng, DECK)).picture for _ in range(_STRAY_CARDS))
    return [_squared(cv2.cvtColor(card, cv2.COLOR_BGR2BGRA)) for card in cards]


def load_materials(folder: Path, artwork: Path | None = None) -> Materials:
    """Load a folder that fetch-materials.sh has filled, with courts and signs from `artwork`."""
    letterings, other_letters, suit_shapes = _read_fonts(folder / "fonts")
    if not letterings:
        raise FileNotFoundError(f"no fonts in {folder}: run vision/training/fetch-materials.sh")
    decks = [_split_sheet(load_photo(path)) for path in sorted(folder.glob("decks/*.png"))]
    # Jumbo decks keep their indices well inside the card, where a cut-out court would show them.
    if artwork:
        decks += [deck for name, deck in _artwork_decks(artwork).items() if "spatz" not in name] * 3
    courts = [
        {face: _part(deck[face], (0.19, 0.81), (0.1, 0.9)) for face in _COURTS} for deck in decks
    ]
    return Materials(
        textures=list(_textures(folder / "textures")),
        letterings=letterings,
        other_letters=other_letters,
        suit_shapes=suit_shapes + [_suit_signs(deck) for deck in decks],
        courts=courts,
        emblems=list(_emblems(folder / "signs")),
        things=list(_things(folder / "stamps")),
    )
