"""The pictures that are scored, each as (name, source, picture, true faces)."""

from dataclasses import replace
from functools import partial

import numpy as np

from engine.pieces import DECK, DIE_FACES, JOKER
from tools.accuracy.scoring import LOGO_DICE
from vision import load_photo
from vision.labelled import labelled_photos
from vision.render.die_styles import DieStyle, clear_die_style
from vision.render.table import RenderedTable

WHITE = DieStyle(body=(235, 240, 240), ink=(20, 20, 20))


def real_pictures(photos, kind, split):
    for photo in labelled_photos(photos, kind, split):
        if photo.source != LOGO_DICE:
            yield photo.name, photo.source, load_photo(photo.path), photo.faces


def full_reveal(kind, seed, harshness, players=None, clutter=8, materials=None, die_style=None):
    """A full-size reveal at the rig's geometry, and the faces in it."""
    rng = np.random.default_rng(seed)
    table = RenderedTable(rng, harshness=harshness, clutter=clutter, materials=materials)
    table.die_style = die_style or table.die_style
    players = players or int(rng.integers(2, 9))
    if kind == "dice":
        hands = rng.choice(DIE_FACES, (players, 5)).tolist()
        return table.dice(hands).picture, tuple(face for hand in hands for face in hand)
    each = {2: 9, 3: 7, 4: 6, 5: 5, 6: 4}.get(players, 3)
    hands = rng.choice(DECK, (players, each), replace=False).tolist()
    return table.cards(hands).picture, tuple(face for hand in hands for face in hand)


def clear_dice(seed, harshness, materials):
    style = clear_die_style(np.random.default_rng([seed, 1]))
    return full_reveal("dice", seed, harshness, materials=materials, die_style=style)


def five_dice(seed, harshness, materials, cocked=0.0):
    """One Liar Dice hand, anywhere on the mat."""
    rng = np.random.default_rng(seed)
    table = RenderedTable(rng, harshness=harshness, clutter=8, materials=materials)
    hands, faces = [[] for _ in range(8)], rng.choice(DIE_FACES, 5).tolist()
    hands[seed // 2 % 8] = faces
    return table.dice(hands, cocked=cocked).picture, tuple(faces)


def whole_deck(seed, harshness, materials):
    """Fifty cards and two jokers, in four fans that show little more than the indices."""
    rng = np.random.default_rng(seed)
    table = RenderedTable(rng, harshness=harshness, clutter=8, materials=materials)
    faces = rng.permutation([*rng.choice(DECK, 50, replace=False), JOKER, JOKER]).tolist()
    return table.cards([faces[hand::4] for hand in range(4)], gap_mm=16).picture, tuple(faces)


def held_out_materials(folder):
    """Lettering, suit signs, courts and mats that training never saw."""
    from vision.training.materials import load_materials

    return replace(load_materials(folder / "held-out"), share=1)


def rendered_pictures(kind, split, seeds, materials):
    draw = {
        "rendered": partial(full_reveal, kind),
        "rendered-other": five_dice if kind == "dice" else whole_deck,
        "rendered-clear": clear_dice,
    }[split]
    for seed in seeds:
        source, harshness = ("bad light", 0.9) if seed % 2 else ("fair light", 0.4)
        yield f"rendered-{seed}", source, *draw(seed, harshness, materials=materials)
