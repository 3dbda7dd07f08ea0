"""The pictures that the fit and the ablations use. None of them is among those that are scored."""

import argparse
import json
import math
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from engine.pieces import DECK, DIE_FACES, JOKER, SUITS, UNKNOWN_FACE
from tools.accuracy.phone import (
    any_hand,
    card_table,
    dice_among_lookalikes,
    dice_from_a_seat,
    dice_pushed_together,
    lookalikes,
    printer,
)
from tools.accuracy.pictures import (
    Rendering,
    Sample,
    held_out_materials,
    pictures_of_other_kind,
    real_pictures,
    spoilt_pictures,
)
from tools.paths import PHOTOS
from vision.cards.alphabets import ALPHABETS, LETTERED_RANKS, UNKNOWN
from vision.geometry import Array
from vision.render.deck import Index, PrintedCard
from vision.render.die_styles import clear_die_style
from vision.render.paint import pick
from vision.render.scene import Materials
from vision.render.strange_letters import strange_letter
from vision.render.strange_signs import strange_sign
from vision.render.table import RIG_WIDTH, RenderedTable

PARTS = ("cards", "dice", "videos", "learning")

# The published scores are of lower seeds.
_FIRST_SEED = 1000
# An exposure beyond that of the spoilt photos, at which strokes and pips begin to vanish.
_BURNT = 2.4
_JPEG_OPTIONS = [
    *(cv2.IMWRITE_JPEG_QUALITY, 96),
    *(cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444),
]

# A function that reads one picture, video or set of pieces afresh, and counts each kind of fault.
FaultsOfOne = Callable[[], Counter[str]]
_Layout = Callable[[Generator, Materials], Rendering]
_materials_in = cache(held_out_materials)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options that choose what the fit and the ablations use."""
    parser.add_argument("--kind", choices=PARTS)
    parser.add_argument("--photos", type=Path, default=PHOTOS)
    parser.add_argument("--materials", type=Path, default=Path("materials"))
    parser.add_argument("--scenes", type=int, default=420, help="how many to render of each kind")
    parser.add_argument("--videos", type=int, default=102, help="how many reveals to render")
    parser.add_argument("--sets", type=int, default=6, help="how many of each design to teach")
    parser.add_argument("--cache", type=Path, default=Path("runs/scenes"), help="keeps the scenes")


def tuning_pictures(kind: str, options: argparse.Namespace) -> Iterator[Sample]:
    """The set-aside `train` photos of either kind, some of them spoilt, and rendered scenes."""
    yield from real_pictures(options.photos, kind, "validation")
    yield from spoilt_pictures(options.photos, kind)
    for sample in real_pictures(options.photos, kind, "validation"):
        yield sample._replace(picture=cv2.convertScaleAbs(sample.picture, alpha=_BURNT, beta=20))
    yield from pictures_of_other_kind(options.photos, kind, "validation")
    options.cache.mkdir(parents=True, exist_ok=True)
    for seed in range(_FIRST_SEED, _FIRST_SEED + options.scenes):
        yield _rendered(kind, _LAYOUTS[kind][seed % len(_LAYOUTS[kind])], seed, options)
    if kind == "dice":
        for seed in range(_FIRST_SEED, _FIRST_SEED + options.scenes // 4):
            yield _rendered(kind, _among_lookalikes, seed, options)


def all_pictures(kind: str, options: argparse.Namespace) -> Iterator[Sample]:
    """The tuning pictures, the other `train` photos, and dice from too low to be read.

    The nets have learnt from those photos, but only they show how real pieces lie.
    """
    yield from real_pictures(options.photos, kind, "train")
    yield from tuning_pictures(kind, options)
    if kind == "dice":
        for seed in range(_FIRST_SEED, _FIRST_SEED + options.scenes // 6):
            yield _rendered(kind, _from_too_low, seed, options)


def _rendered(kind: str, layout: _Layout, seed: int, options: argparse.Namespace) -> Sample:
    """The scene of that seed, which is drawn only if the cache does not hold it yet."""
    faces_file = options.cache / f"{kind}-{seed}{layout.__name__}.json"
    picture_file = faces_file.with_suffix(".jpg")
    if not faces_file.exists():
        picture, faces = layout(np.random.default_rng(seed), _materials_in(options.materials))
        cv2.imwrite(str(picture_file), picture, _JPEG_OPTIONS)
        faces_file.write_text(json.dumps(faces), encoding="utf-8")
    faces = tuple(json.loads(faces_file.read_bytes()))
    return Sample(faces_file.stem, "rendered", cv2.imread(str(picture_file)), faces)


def _rig_table(rng: Generator, materials: Materials) -> RenderedTable:
    # Pieces are classified at about half the rig's size, which is four times as quick to draw.
    width = RIG_WIDTH if rng.random() < 0.25 else RIG_WIDTH // 2
    return RenderedTable(rng, width, _harshness(rng), clutter=8, materials=materials)


def _harshness(rng: Generator) -> float:
    return rng.uniform(0.3, 1)


def _seed(rng: Generator) -> int:
    return int(rng.integers(_FIRST_SEED, 2**31))


def _card_reveal(rng: Generator, materials: Materials) -> Rendering:
    players = int(rng.integers(3, 9))
    hands = rng.choice(DECK, (players, 24 // players), replace=False)
    return _rig_table(rng, materials).cards(hands.tolist()).picture, tuple(hands.ravel().tolist())


def _whole_deck(rng: Generator, materials: Materials) -> Rendering:
    faces = rng.permutation([*rng.choice(DECK, 50, replace=False), JOKER, JOKER]).tolist()
    hands = [faces[first::4] for first in range(4)]
    return _rig_table(rng, materials).cards(hands, gap_mm=16).picture, tuple(faces)


def _spread_cards(rng: Generator, materials: Materials) -> Rendering:
    """Cards that show several corners each, as a phone sees them from a seat."""
    hands = rng.choice([*DECK, JOKER], (4, 4), replace=False)
    scene = _rig_table(rng, materials).cards(hands.tolist(), gap_mm=rng.uniform(30, 75))
    return _at_a_slant(scene.picture, rng.uniform(0.6, 1)), tuple(hands.ravel().tolist())


def _at_a_slant(picture: Array, squash: float) -> Array:
    """The picture with its height shrunk by `squash`, and its far edge narrowed to suit."""
    height, width = picture.shape[:2]
    inset = width * (1 - squash) / 4
    top = height * (1 - squash)
    flat = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    slanted = np.array([(inset, top), (width - inset, top), *flat[2:]], np.float32)
    return cv2.warpPerspective(picture, cv2.getPerspectiveTransform(flat, slanted), (width, height))


def _hand_of_any_alphabet(rng: Generator, materials: Materials) -> Rendering:
    table = card_table(_seed(rng), _harshness(rng), materials)
    table.print_card = printer(table, _any_alphabet(rng))
    hand = any_hand(rng)
    return table.cards([hand]).picture, tuple(hand)


def _hand_with_unknown_letters(rng: Generator, materials: Materials) -> Rendering:
    """A hand from a deck in which some of the court cards and aces bear no known letter."""
    table = card_table(_seed(rng), _harshness(rng), materials)
    print_known = printer(table, _any_alphabet(rng))
    known = list(table.deck.letters.values())
    strange = {
        str(rank): strange_letter(rng, known, materials.other_letters)
        for rank in rng.choice(list(LETTERED_RANKS), int(rng.integers(1, 5)), replace=False)
    }

    def print_card(face: str) -> PrintedCard:
        if face[0] in strange:
            return table.deck.print(face, Index(UNKNOWN + face[1], strange[face[0]]))
        return print_known(face)

    table.print_card = print_card
    hand = any_hand(rng)
    return table.cards([hand]).picture, tuple(hand)


def _hand_with_unknown_suits(rng: Generator, materials: Materials) -> Rendering:
    """A hand from a deck that has odd shapes in place of some of the suit signs."""
    table = card_table(_seed(rng), _harshness(rng), materials)
    suits = rng.choice(list(SUITS), int(rng.integers(1, 5)), replace=False)
    signs = {str(suit): pick(rng, materials.other_letters) for suit in suits}
    if rng.random() < 0.6:
        signs = {suit: strange_sign(rng) for suit in signs}

    def print_card(face: str) -> PrintedCard:
        return table.deck.print(face, Index(face, sign=signs.get(face[1])))

    table.print_card = print_card
    hand = any_hand(rng)
    return table.cards([hand]).picture, tuple(hand)


def _any_alphabet(rng: Generator) -> dict[str, str]:
    return ALPHABETS[str(rng.choice(list(ALPHABETS)))]


def _dice_reveal(rng: Generator, materials: Materials) -> Rendering:
    return _thrown(rng, _rig_table(rng, materials), int(rng.integers(2, 9)), 5)


def _clear_dice(rng: Generator, materials: Materials) -> Rendering:
    table = _rig_table(rng, materials)
    table.die_style = clear_die_style(rng)
    return _thrown(rng, table, int(rng.integers(2, 9)), 5)


def _few_dice(rng: Generator, materials: Materials) -> Rendering:
    return _thrown(rng, _rig_table(rng, materials), 1, int(rng.integers(1, 6)))


def _thrown(rng: Generator, table: RenderedTable, players: int, dice_each: int) -> Rendering:
    hands = rng.choice(DIE_FACES, (players, dice_each))
    return table.dice(hands.tolist()).picture, tuple(hands.ravel().tolist())


def _one_die_cocked(rng: Generator, materials: Materials) -> Rendering:
    """Five dice, of which one is tilted and so has no face."""
    faces = rng.choice(DIE_FACES, 5).tolist()
    tilt = math.radians(rng.uniform(25, 45))
    scene = _rig_table(rng, materials).dice([faces], cocked=tilt)
    return scene.picture, (UNKNOWN_FACE, *faces[1:])


def _pushed_together(rng: Generator, materials: Materials) -> Rendering:
    return dice_pushed_together(_seed(rng), _harshness(rng), materials)


def _hand_from_a_seat(rng: Generator, materials: Materials) -> Rendering:
    return dice_from_a_seat(_seed(rng), rng.uniform(29, 55), _harshness(rng), materials)


def _from_too_low(rng: Generator, materials: Materials) -> Rendering:
    """A few dice, none of which may be given a face."""
    count = pick(rng, (1, 2, 5))
    degrees = rng.uniform(5, 21)
    picture, _ = dice_from_a_seat(_seed(rng), degrees, _harshness(rng), materials, count=count)
    return picture, (UNKNOWN_FACE,) * count


def _no_dice(rng: Generator, materials: Materials) -> Rendering:
    which = str(rng.choice(["dominoes", "chips"]))
    return lookalikes(_seed(rng), which, _harshness(rng), materials), ()


def _among_lookalikes(rng: Generator, materials: Materials) -> Rendering:
    sample = dice_among_lookalikes(_seed(rng), materials)
    return sample.picture, sample.faces


_LAYOUTS: dict[str, tuple[_Layout, ...]] = {
    "cards": (
        *[_whole_deck, _card_reveal, _spread_cards, _hand_with_unknown_letters] * 2,
        *[_hand_of_any_alphabet] * 3,
        _hand_with_unknown_suits,
    ),
    "dice": (
        *[_few_dice, _one_die_cocked, _pushed_together],
        *[_clear_dice, _no_dice] * 2,
        *[_dice_reveal] * 3,
        *[_hand_from_a_seat] * 4,
    ),
}
