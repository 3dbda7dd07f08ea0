"""The pictures that the reader is scored on: real photos, spoilt photos and rendered scenes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from engine.pieces import DECK, DIE_FACES, JOKER
from vision import load_photo
from vision.geometry import Array, resized
from vision.labelled import LabelledPhoto, labelled_photos
from vision.render.die_styles import DieStyle, clear_die_style
from vision.render.scene import Materials
from vision.render.table import RenderedTable

# The source whose dice have logos for pips. The reader cannot read them, so they are not scored.
LOGO_DICE = "fudw-logo-faces"
WHITE = DieStyle(body=(235, 240, 240), ink=(20, 20, 20))
# The renderer's harshness in each light.
FAIR_LIGHT = 0.4
BAD_LIGHT = 0.9

# By the number of players, so that a reveal has 18 to 25 cards.
_CARDS_EACH = {2: 9, 3: 7, 4: 6, 5: 5, 6: 4, 7: 3, 8: 3}
_SEATS = 8

# A rendered picture, and the faces in it.
Rendering = tuple[Array, tuple[str, ...]]


class Sample(NamedTuple):
    """A picture to score, and the faces that it really shows. Scores are grouped by `source`.

    A real photo also has a `subject`, which says which of the reader's targets it is held to.
    """

    name: str
    source: str
    picture: Array
    faces: tuple[str, ...]
    subject: str = ""


def real_pictures(photos: Path, kind: str, split: str) -> Iterator[Sample]:
    """The labelled photographs of one split."""
    for photo in labelled_photos(photos, kind, split):
        if photo.source != LOGO_DICE:
            picture = load_photo(photo.path)
            yield Sample(photo.name, photo.source, picture, photo.faces, _subject(kind, photo))


def pictures_of_other_kind(photos: Path, kind: str, split: str) -> Iterator[Sample]:
    """Photos of dice for a reader of cards, or the other way round. It should find nothing."""
    for sample in real_pictures(photos, "dice" if kind == "cards" else "cards", split):
        yield Sample(sample.name, sample.source, sample.picture, ())


def _subject(kind: str, photo: LabelledPhoto) -> str:
    if not photo.faces:
        return f"no {kind} in view"
    if kind == "cards":
        return "English decks" if photo.deck == "english" else "other indices"
    return "slanted dice" if photo.oblique else "dice from above"


def from_a_distance(picture: Array, span: int = 800) -> Array:
    """The picture shrunk to `span` pixels, in the corner of a 12-megapixel frame."""
    small = resized(picture, span / max(picture.shape))
    frame = np.full((3000, 4000, 3), np.median(small, axis=(0, 1)), np.uint8)
    frame[: small.shape[0], : small.shape[1]] = small
    return frame


_FAULTS: dict[str, Callable[[Array], Array]] = {
    "red neon": lambda picture: cv2.transform(picture, np.diag([0.25, 0.35, 1])),
    "twice the exposure": lambda picture: cv2.convertScaleAbs(picture, alpha=2, beta=20),
    "a fifth of the frame": from_a_distance,
    "squeezed to 9:16": lambda picture: cv2.resize(
        picture, None, fx=9 / 16, fy=1, interpolation=cv2.INTER_AREA
    ),
}


def spoilt_pictures(photos: Path, kind: str) -> Iterator[Sample]:
    """Each validation photo, with one fault at a time. The fault's name serves as the source."""
    for sample in real_pictures(photos, kind, "validation"):
        for fault, spoil in _FAULTS.items():
            yield Sample(f"{sample.name}, {fault}", fault, spoil(sample.picture), sample.faces)


def rendered_pictures(
    kind: str, split: str, seeds: Iterable[int], materials: Materials
) -> Iterator[Sample]:
    """A scene of one rendered split for each seed. Odd seeds are in bad light."""
    for seed in seeds:
        source, harshness = ("bad light", BAD_LIGHT) if seed % 2 else ("fair light", FAIR_LIGHT)
        match split, kind:
            case "rendered", _:
                picture, faces = full_reveal(kind, seed, harshness, materials=materials)
            case "rendered-other", "cards":
                picture, faces = whole_deck(seed, harshness, materials)
            case "rendered-other", "dice":
                picture, faces = five_dice(seed, harshness, materials)
            case "rendered-clear", "dice":
                picture, faces = clear_dice(seed, harshness, materials)
            case _:
                raise ValueError(f"there is no split {split!r} of {kind}")
        yield Sample(f"rendered-{seed}", source, picture, faces)


def full_reveal(
    kind: str,
    seed: int,
    harshness: float,
    players: int | None = None,
    clutter: int = 8,
    materials: Materials | None = None,
    die_style: DieStyle | None = None,
) -> Rendering:
    """Every player's hand on the mat, as the table's camera sees it at full size."""
    rng = np.random.default_rng(seed)
    table = RenderedTable(rng, harshness=harshness, clutter=clutter, materials=materials)
    if die_style is not None:
        table.die_style = die_style
    if players is None:
        players = int(rng.integers(2, _SEATS + 1))
    if kind == "dice":
        hands = rng.choice(DIE_FACES, (players, 5)).tolist()
        scene = table.dice(hands)
    else:
        hands = rng.choice(DECK, (players, _CARDS_EACH[players]), replace=False).tolist()
        scene = table.cards(hands)
    return scene.picture, tuple(chain.from_iterable(hands))


def clear_dice(seed: int, harshness: float, materials: Materials | None) -> Rendering:
    """A full reveal of transparent dice."""
    style = clear_die_style(np.random.default_rng([seed, 1]))
    return full_reveal("dice", seed, harshness, materials=materials, die_style=style)


def five_dice(
    seed: int, harshness: float, materials: Materials | None, cocked: float = 0.0
) -> Rendering:
    """One Liar Dice hand, at any seat. One of its dice is tilted by `cocked` radians."""
    rng = np.random.default_rng(seed)
    table = RenderedTable(rng, harshness=harshness, clutter=8, materials=materials)
    faces = rng.choice(DIE_FACES, 5).tolist()
    hands: list[list[str]] = [[] for _ in range(_SEATS)]
    hands[seed // 2 % _SEATS] = faces
    return table.dice(hands, cocked=cocked).picture, tuple(faces)


def whole_deck(seed: int, harshness: float, materials: Materials | None) -> Rendering:
    """Fifty cards and two jokers, in four fans that show little more than the indices."""
    rng = np.random.default_rng(seed)
    table = RenderedTable(rng, harshness=harshness, clutter=8, materials=materials)
    faces = rng.permutation([*rng.choice(DECK, 50, replace=False), JOKER, JOKER]).tolist()
    fans = [faces[first::4] for first in range(4)]
    return table.cards(fans, gap_mm=16).picture, tuple(faces)


def held_out_materials(folder: Path) -> Materials:
    """The lettering, suit signs, courts and mats that training never saw."""
    from vision.training.materials import load_materials  # It needs fontTools, which is optional.

    return replace(load_materials(folder / "held-out"), share=1)
