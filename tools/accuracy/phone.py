"""Rendered phone photos of one hand: cards of every alphabet, and dice from every height."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

from engine.pieces import DECK, DIE_FACES
from tools.accuracy.pictures import FAIR_LIGHT, WHITE, Rendering, Sample
from vision.cards.alphabets import ALPHABETS, LETTERED_RANKS, label_of
from vision.geometry import Array
from vision.render.deck import Index, PrintedCard
from vision.render.die_styles import DieStyle
from vision.render.lookalikes import AddLookalikes, add_chips, add_dominoes
from vision.render.paint import pick
from vision.render.scene import Materials
from vision.render.table import RenderedTable

# Whole decks that training never saw. Tarocco's jack is an F, and the Swiss suits are not French.
_ARTWORK = {
    "lattmann": "German artwork",
    "slavic_costumes": "Russian artwork",
    "tarocco": "artwork with an unknown letter",
    "swiss-xvii": "artwork with unknown suits",
}
_BAD_LIGHT = 0.7
_LETTERED_CARDS = [face for face in DECK if face[0] in LETTERED_RANKS]
_DEGREES_ABOVE_TABLE = (15, 22, 30, 35, 40, 45, 50, 60)
_LOOKALIKES = {"dominoes": add_dominoes, "chips": add_chips}
_AMONG_DICE: list[tuple[str, AddLookalikes]] = [
    ("beside dominoes", partial(add_dominoes, rows=1)),
    ("beside dominoes", partial(add_dominoes, rows=1)),
    ("beside chips", add_chips),
]
_PUSHED_TOGETHER = "dice pushed together"
_FEW_FROM_TOO_LOW = "one or two dice from 6 to 22 degrees"


def phone_cards(seeds: Iterable[int], materials: Materials, folder: Path) -> Iterator[Sample]:
    """A hand from each alphabet in turn, and from each deck of artwork in the materials' folder."""
    from vision.training.materials import sheet_cards  # It needs fontTools, which is optional.

    artwork = {
        source: sheet_cards(folder / "held-out" / "whole-decks" / f"{name}.png")
        for name, source in _ARTWORK.items()
    }
    sources = [*ALPHABETS, *artwork]
    for seed in seeds:
        turn, place = divmod(seed, len(sources))
        source = sources[place]
        rng = np.random.default_rng([seed, 1])
        table = card_table(seed, _BAD_LIGHT if turn % 2 else FAIR_LIGHT, materials)
        if source in artwork:
            table.print_card = artwork[source].__getitem__
        else:
            letters = list(ALPHABETS[source].items())
            rng.shuffle(letters)  # Where an alphabet has a choice, each deck makes its own.
            table.print_card = printer(table, dict(letters))
        hand = any_hand(rng)
        yield Sample(f"rendered-{seed}", source, table.cards([hand]).picture, tuple(hand))


def hand_of_alphabet(seed: int, alphabet: str, materials: Materials) -> Sample:
    """A phone's photo of a hand from a deck of that alphabet. Odd seeds are in bad light."""
    table = card_table(seed, _BAD_LIGHT if seed % 2 else FAIR_LIGHT, materials)
    table.print_card = printer(table, ALPHABETS[alphabet])
    hand = any_hand(np.random.default_rng([seed, 1]))
    return Sample(f"rendered-{seed}", alphabet, table.cards([hand]).picture, tuple(hand))


def card_table(seed: int, harshness: float, materials: Materials) -> RenderedTable:
    """A table as a phone sees one hand on it, whose deck has every alphabet's letters."""
    rng = np.random.default_rng(seed)
    table = RenderedTable(rng, 1600, harshness, 3, replace(materials, foreign=True))
    table.span_mm = rng.uniform(300, 600)
    return table


def printer(table: RenderedTable, alphabet: dict[str, str]) -> Callable[[str], PrintedCard]:
    """A function that prints the table's deck in that alphabet."""
    return lambda face: table.deck.print(face, Index(label_of(face, alphabet)))


def any_hand(rng: Generator) -> list[str]:
    """One to seven cards, of which at least one is an ace or a court card."""
    lettered = str(rng.choice(_LETTERED_CARDS))
    others = [face for face in DECK if face != lettered]
    hand = [lettered, *rng.choice(others, int(rng.integers(7)), replace=False).tolist()]
    return [str(face) for face in rng.permutation(hand)]


def phone_dice(seeds: Iterable[int], materials: Materials) -> Iterator[Sample]:
    """Dice from each of several heights, dominoes, chips, and dice that touch, in turn."""
    subjects: list[int | str] = [*_DEGREES_ABOVE_TABLE, *_LOOKALIKES, _PUSHED_TOGETHER]
    subjects += [_FEW_FROM_TOO_LOW] * 4
    for seed in seeds:
        turn, place = divmod(seed, len(subjects))
        subject = subjects[place]
        harshness = _BAD_LIGHT if turn % 2 else FAIR_LIGHT
        if isinstance(subject, int):
            picture, faces = dice_from_a_seat(seed, subject, harshness, materials)
            yield Sample(f"rendered-{seed}", f"{subject} degrees", picture, faces)
        elif subject == _FEW_FROM_TOO_LOW:
            degrees = np.random.default_rng([seed, 1]).uniform(6, 22)
            count = 1 + place % 2
            picture, faces = dice_from_a_seat(seed, degrees, harshness, materials, count=count)
            yield Sample(f"rendered-{seed}", subject, picture, faces)
        elif subject == _PUSHED_TOGETHER:
            picture, faces = dice_pushed_together(seed, harshness, materials)
            yield Sample(f"rendered-{seed}", subject, picture, faces)
        else:
            picture = lookalikes(seed, subject, harshness, materials)
            yield Sample(f"rendered-{seed}", subject, picture, ())


def few_dice_from_table_level(seed: int, materials: Materials | None) -> Sample:
    """One or two dice from 5 to 16 degrees above the table, where a side most looks like a top."""
    degrees = np.random.default_rng([seed, 1]).uniform(5, 16)
    turn, extra_dice = divmod(seed, 2)
    harshness = _BAD_LIGHT if turn % 2 else FAIR_LIGHT
    picture, faces = dice_from_a_seat(seed, degrees, harshness, materials, count=1 + extra_dice)
    return Sample(f"rendered-{seed}", "table level", picture, faces)


def dice_among_lookalikes(seed: int, materials: Materials | None) -> Sample:
    """Up to twenty dice beside a few dominoes, or beside chips. Half are white, as dominoes are."""
    rng = np.random.default_rng(seed)
    turn, place = divmod(seed, len(_AMONG_DICE))
    source, add = _AMONG_DICE[place]
    table = _dice_table(rng, _BAD_LIGHT if turn % 2 else FAIR_LIGHT, materials)
    if rng.random() < 0.5:
        table.die_style = WHITE
    faces = rng.choice(DIE_FACES, pick(rng, (2, 5, 5, 12, 20))).tolist()
    scene = table.dice_beside(add, faces)
    shown = tuple(mark.face for mark in scene.marks if mark.face)
    return Sample(f"rendered-{seed}", source, scene.picture, shown)


def dice_from_a_seat(
    seed: int,
    degrees: float,
    harshness: float,
    materials: Materials | None = None,
    die_style: DieStyle | None = None,
    count: int = 5,
) -> Rendering:
    """A phone's photo of one hand of dice, from so many degrees above the table."""
    rng = np.random.default_rng(seed)
    table = _dice_table(rng, harshness, materials)
    if die_style is not None:
        table.die_style = die_style
    faces = rng.choice(DIE_FACES, count).tolist()
    return table.dice_from_a_seat(faces, degrees).picture, tuple(faces)


def dice_pushed_together(
    seed: int, harshness: float, materials: Materials | None = None
) -> Rendering:
    """A phone's photo of two to six dice that touch, in a row or a block."""
    rng = np.random.default_rng(seed)
    table = _dice_table(rng, harshness, materials)
    faces = rng.choice(DIE_FACES, int(rng.integers(2, 7))).tolist()
    return table.dice_pushed_together(faces).picture, tuple(faces)


def lookalikes(
    seed: int, which: str, harshness: float, materials: Materials | None = None
) -> Array:
    """A phone's photo of "dominoes" or of "chips"."""
    table = _dice_table(np.random.default_rng(seed), harshness, materials)
    return table.lookalikes(_LOOKALIKES[which]).picture


def _dice_table(rng: Generator, harshness: float, materials: Materials | None) -> RenderedTable:
    table = RenderedTable(rng, 1600, harshness, clutter=4, materials=materials)
    table.span_mm = rng.uniform(250, 480)
    return table
