"""Designs a random deck of cards, and prints its faces and backs."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from engine.pieces import JOKER
from vision.cards.alphabets import FOREIGN_LETTERS, UNKNOWN
from vision.geometry import Array, Spot
from vision.render.jokers import JokerCorner
from vision.render.lettering import drawn_lettering
from vision.render.paint import Colour, any_colour, blend, filled, hsv, noise, pick, stamp
from vision.render.scene import Mark, Materials
from vision.render.suits import drawn_suits, engraved, lobed_spade, reshaped
from vision.render.surfaces import any_surface

CARD_HEIGHT = 280

# Where a card's pips lie, as shares of the way across and down the area that holds them.
_FOUR = [(x, y) for x in (0.0, 1.0) for y in (0.0, 1.0)]
_SIX = [*_FOUR, (0, 0.5), (1, 0.5)]
_EIGHT = [*_FOUR, *((x, y) for x in (0, 1) for y in (1 / 3, 2 / 3))]
_PIP_PLACES: dict[str, list[tuple[float, float]]] = {
    "2": [(0.5, 0), (0.5, 1)],
    "3": [(0.5, 0), (0.5, 0.5), (0.5, 1)],
    "4": _FOUR,
    "5": [*_FOUR, (0.5, 0.5)],
    "6": _SIX,
    "7": [*_SIX, (0.5, 0.25)],
    "8": [*_SIX, (0.5, 0.25), (0.5, 0.75)],
    "9": [*_EIGHT, (0.5, 0.5)],
    "T": [*_EIGHT, (0.5, 1 / 6), (0.5, 5 / 6)],
}
_WIDE_LETTERS = ("T", "Kn", "Es", "W")
_COURT_INKS: list[Colour] = [(40, 40, 200), (60, 200, 235), (150, 70, 30), (25, 25, 25)]


@dataclass(frozen=True)
class PrintedCard:
    """An upright picture of one card, `CARD_HEIGHT` pixels tall, and the labels of its indices."""

    picture: Array
    marks: list[Mark]


@dataclass(frozen=True)
class Index:
    """What a card shows in its corners: a label, such as "RS" on a French king of spades.

    `letter` and `sign` are masks to print in place of the deck's own, for an unknown one.
    """

    label: str
    letter: Array | None = None
    sign: Array | None = None


def with_opposite_corners(marks: list[Mark], width: int) -> list[Mark]:
    """The marks at the top of a card, and the same again upside down at its bottom."""
    opposites = []
    for mark in marks:
        spot = Spot(width - mark.spot.x, CARD_HEIGHT - mark.spot.y, mark.spot.size, np.pi)
        opposites.append(Mark(spot, mark.face, mark.on_right))
    return marks + opposites


def card_back(rng: Generator, width: int) -> PrintedCard:
    """A card lying face down, with a random pattern."""
    card = filled(CARD_HEIGHT, width, (240, 240, 240))
    border = pick(rng, (1, 10, 14))
    pattern = any_surface(rng, CARD_HEIGHT, width, [])
    ink = filled(CARD_HEIGHT, width, hsv(pick(rng, (0.0, 0.62, rng.random())), 0.85, 0.6))
    inner = np.s_[border:-border, border:-border]
    card[inner] = cv2.addWeighted(pattern, 0.5, ink, 0.6, 0)[inner]
    return PrintedCard(card, [])


def _aspect_ratio(mask: Array) -> float:
    return float(mask.shape[1] / mask.shape[0])


def choose_lettering(rng: Generator, materials: Materials) -> dict[str, Array]:
    """A mask for each letter: a font's, or drawn. What a font lacks is drawn."""
    if not materials.letterings or rng.random() >= materials.share:
        return drawn_lettering(rng, foreign=materials.foreign)
    font = pick(rng, materials.letterings)
    if materials.foreign and not font.keys() >= set(FOREIGN_LETTERS):
        return drawn_lettering(rng, foreign=True) | font
    return font


def choose_suit_signs(rng: Generator, materials: Materials) -> dict[str, Array]:
    """A mask for each suit: a font's, a deck's, or drawn."""
    if materials.suit_shapes and rng.random() < materials.share:
        signs = pick(rng, materials.suit_shapes)
    else:
        signs = drawn_suits(rng)
    if rng.random() < materials.reshaping:
        if rng.random() < 0.35:
            signs = signs | {"S": lobed_spade(rng)}
        signs = {suit: reshaped(rng, sign) for suit, sign in signs.items()}
    return signs


def _choose_inks(rng: Generator, foreign: bool) -> dict[str, Colour]:
    black = hsv(rng.uniform(0.5, 0.8), rng.random() * 0.3, rng.uniform(0.03, 0.25))
    red = hsv(rng.normal(0, 0.014), rng.uniform(0.68, 0.97), rng.uniform(0.6, 0.95))
    inks = {"S": black, "H": red, "C": black, "D": red}
    if rng.random() < 0.06:  # A four-colour deck: green clubs, and blue or orange diamonds.
        inks["C"] = hsv(0.37, 0.9, 0.5)
        inks["D"] = hsv(pick(rng, (0.6, 0.6, 0.08)), 0.9, 0.8)
    elif foreign and rng.random() < 0.08:  # As in Skat: yellow diamonds, and one green suit.
        green = hsv(rng.uniform(0.3, 0.45), rng.uniform(0.6, 0.95), rng.uniform(0.4, 0.7))
        blue = hsv(rng.uniform(0.58, 0.68), rng.uniform(0.5, 0.9), rng.uniform(0.45, 0.8))
        inks["D"] = hsv(rng.uniform(0.07, 0.14), rng.uniform(0.7, 1), rng.uniform(0.8, 0.97))
        inks["S"], inks["C"] = pick(rng, ((green, black), (green, black), (blue, green)))
    return inks


def _is_ornate(rng: Generator, materials: Materials) -> bool:
    return materials.ornament > 0 and rng.random() < materials.ornament


def _any_tint(rng: Generator) -> Colour:
    return hsv(pick(rng, (0.08, 0.12, 0.15, 0.55)), rng.uniform(0.08, 0.35), rng.uniform(0.85, 1))


class Deck:
    """A deck of random design: its lettering, suit signs, inks, proportions and wear."""

    def __init__(self, rng: Generator, materials: Materials) -> None:
        self._rng = rng
        self.letters = choose_lettering(rng, materials)
        self._suits = choose_suit_signs(rng, materials)
        self._courts = pick(rng, materials.courts) if materials.courts else {}
        self._figures = materials.things
        self.width = round(CARD_HEIGHT * rng.uniform(0.63, 0.73))
        self._paper = hsv(rng.uniform(0.08, 0.16), rng.random() ** 3 * 0.2, rng.uniform(0.88, 1))
        self._inks = _choose_inks(rng, materials.foreign)

        # The index: a rank above a suit sign. A jumbo deck has large ones.
        self._jumbo = rng.random() < 0.22
        height = CARD_HEIGHT * (rng.uniform(0.26, 0.38) if self._jumbo else rng.uniform(0.16, 0.25))
        self._rank_height = height * rng.uniform(0.48, 0.62)
        self._gap = height * rng.uniform(0.03, 0.13)
        self._suit_height = height - self._rank_height - self._gap
        self._suit_width = self._suit_height * rng.uniform(0.72, 1.02)
        self._rank_width = self._rank_height * rng.uniform(0.48, 0.85)
        self._ten_width = self._rank_width * rng.uniform(1.05, 1.5)
        width = max(self._ten_width * 0.9, self._suit_width)
        self._index = Spot(width / 2 + rng.uniform(3, 11), height / 2 + rng.uniform(7, 17), height)
        # The strip down each side of the card that is left to the indices.
        self._margin = min(self._index.x + width / 2 + rng.uniform(-1, 6), self.width * 0.32)

        self._four_corners = rng.random() < (0.15 if self._jumbo else 0.35)
        self._framed = self._jumbo and rng.random() < 0.7
        self._boldness = pick(rng, (0, 0, 2, 4))
        self._wear = rng.uniform(0.1, 0.6) if rng.random() < 0.25 else 0.0
        self._joker = JokerCorner(rng, self.letters, materials.emblems, self._index)
        self._has_engraved_aces = _is_ornate(rng, materials)
        self._tint = _any_tint(rng) if _is_ornate(rng, materials) else None

    def print(self, face: str, index: Index | None = None) -> PrintedCard:
        """One card of this deck, such as "KS" or a joker. Its `index` is English unless given."""
        card = filled(CARD_HEIGHT, self.width, self._paper)
        index = index or Index(face)
        if face == JOKER or face[0] in "JQK":
            self._print_court(card, face)
        else:
            self._print_pips(card, face, index)
        marks = [self._print_corner(card, face, index, on_right=False)]
        if self._four_corners:
            marks.append(self._print_corner(card, face, index, on_right=True))
        self._copy_corners_to_bottom(card, marks[0].spot)
        if self._wear:
            self._wear_out(card)
        return PrintedCard(card, with_opposite_corners(marks, self.width))

    def _print_corner(self, card: Array, face: str, index: Index, on_right: bool) -> Mark:
        x = self.width - self._index.x if on_right else self._index.x
        if face == JOKER:
            return Mark(self._print_joker(card, x), JOKER, on_right)
        return Mark(self._print_index(card, face[1], index, x), index.label, on_right)

    def _sign(self, suit: str, index: Index) -> Array:
        return self._suits[suit] if index.sign is None else index.sign

    def _copy_corners_to_bottom(self, card: Array, index: Spot) -> None:
        width = int(self._margin) + 1
        height = int(index.y + index.size / 2) + 2
        card[-height:, -width:] = card[:height, :width][::-1, ::-1]
        if self._four_corners:
            card[-height:, :width] = card[:height, -width:][::-1, ::-1]

    def _print_index(self, card: Array, suit: str, index: Index, x: float) -> Spot:
        name = index.label[:-1]
        letter = self.letters[name] if index.letter is None else index.letter
        ink = self._inks[suit]
        if self._boldness:
            padded = np.pad(letter, self._boldness // 2)
            letter = cv2.dilate(padded, np.ones((self._boldness + 1,) * 2, np.uint8))
        width = self._ten_width
        if name not in _WIDE_LETTERS:
            relative_width = _aspect_ratio(letter) / _aspect_ratio(self.letters["8"])
            narrowest = 0.25 if name == "1" else 0.6
            # An unknown rank may be of two letters, and then takes as much room as a 10.
            widest = np.inf if name == UNKNOWN else 1.25
            width = min(np.clip(relative_width, narrowest, widest) * self._rank_width, width)
        top = self._index.y - self._index.size / 2
        stamp(card, letter, ink, x, top + self._rank_height / 2, width, self._rank_height)
        sign_y = top + self._rank_height + self._gap + self._suit_height / 2
        sign_width = self._suit_width * (self._rng.uniform(0.82, 1) if suit == "D" else 1)
        stamp(card, self._sign(suit, index), ink, x, sign_y, sign_width, self._suit_height)
        return Spot(x, self._index.y, self._index.size)

    def _print_joker(self, card: Array, x: float) -> Spot:
        column_width = min(self._index.size * 0.55, 2 * (self._margin - self._index.x))
        ink = self._inks[pick(self._rng, "SSH")]
        return self._joker.print(card, ink, x, column_width)

    def _print_pips(self, card: Array, face: str, index: Index) -> None:
        rank = face[0]
        suit = face[1]
        sign = self._sign(suit, index)
        ink = self._inks[suit]
        field_width = self.width - 2 * self._margin
        width = field_width * self._rng.uniform(0.27, 0.36)
        height = width * self._rng.uniform(1.05, 1.3)
        top = 48 if self._jumbo else 24
        if self._framed:
            self._print_frame(card, top - 6, self._tint)
        if rank == "A" and self._has_engraved_aces:
            across = field_width * self._rng.uniform(0.55, 1.05)
            down = across * self._rng.uniform(1.1, 1.6)
            ace = engraved(self._rng, sign)
            stamp(card, ace, ink, self.width / 2, CARD_HEIGHT / 2, across, down)
        elif rank == "A":
            zoom = pick(self._rng, (1.1, 1.3, 2.4))
            stamp(card, sign, ink, self.width / 2, CARD_HEIGHT / 2, width * zoom, height * zoom)
        for across, down in _PIP_PLACES.get(rank, []):
            x = self._margin + 2 + width / 2 + across * (field_width - width - 4)
            y = top + height / 2 + down * (CARD_HEIGHT - 2 * top - height)
            stamp(card, sign[::-1] if down > 0.5 else sign, ink, x, y, width, height)

    def _print_court(self, card: Array, face: str) -> None:
        left = int(self._margin) + 2
        top = 42 if self._jumbo else int(self._rng.integers(16, 32))
        panel = card[top:-top, left:-left]
        height, width = panel.shape[:2]
        art = self._courts.get(face)
        if face == JOKER and self._figures:
            figure = cv2.resize(pick(self._rng, self._figures), (width, height))
            blend(panel, figure[..., :3], figure[..., 3], 0, 0)
        elif art is not None:
            art = cv2.resize(art, (width, height), interpolation=cv2.INTER_AREA)
            panel[:] = cv2.multiply(art, panel, scale=1 / 255)
        else:
            self._draw_figure(panel)
            if face != JOKER:
                sign = self._suits[face[1]]
                ink = self._inks[face[1]]
                stamp(panel, sign, ink, width * 0.15, width * 0.18, width * 0.22, width * 0.26)
            panel[-(height // 2) :] = panel[: height // 2][::-1, ::-1]
        if face != JOKER and self._rng.random() < 0.8:
            self._print_frame(card, top)

    def _draw_figure(self, panel: Array) -> None:
        """Draw the upper half of a court figure, as coloured patches under a crowned head."""
        height, width = panel.shape[:2]
        for _ in range(26):
            centre = self._rng.uniform((0.15, 0.3), (0.85, 0.55))
            patch = (centre + self._rng.normal(0, (0.16, 0.06), (4, 2))) * (width, height)
            outline = [patch.astype(np.int32)]
            cv2.fillPoly(panel, outline, pick(self._rng, _COURT_INKS), cv2.LINE_AA)
            cv2.polylines(panel, outline, True, (30, 30, 30), 1, cv2.LINE_AA)
        head = width * 11 // 20, height // 5
        radius = width // 7
        cv2.circle(panel, head, radius, (190, 215, 240), -1, cv2.LINE_AA)
        cv2.ellipse(panel, head, (radius, radius), 0, 200, 340, _COURT_INKS[1], 9, cv2.LINE_AA)

    def _print_frame(self, card: Array, top: int, tint: Colour | None = None) -> None:
        left = int(self._margin) + 1
        if tint:
            card[top:-top, left:-left] = tint
        ink = pick(self._rng, ((30, 30, 30), (150, 70, 30), any_colour(self._rng)))
        cv2.rectangle(card, (left, top), (self.width - left - 1, CARD_HEIGHT - top - 1), ink)

    def _wear_out(self, card: Array) -> None:
        scuffs = noise(self._rng, CARD_HEIGHT, self.width, self._rng.uniform(1.5, 5)) - 0.6
        blend(card, self._paper, np.clip(scuffs * 255 * self._wear, 0, 220).astype(np.uint8), 0, 0)
        stains = noise(self._rng, CARD_HEIGHT, self.width, 40) * 60 * self._wear
        blend(card, (70.0, 110.0, 140.0), np.clip(stains, 0, 255).astype(np.uint8), 0, 0)
