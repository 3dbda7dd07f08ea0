"""The pictures that are scored, each as (name, source, picture, true faces)."""

from dataclasses import replace

import numpy as np

from engine.pieces import DECK, DIE_FACES
from tests.accuracy.scoring import LOGO_DICE
from vision import load_photo
from vision.labelled import labelled_photos
from vision.render.die import DieStyle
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


def rendered_pictures(kind, seeds, materials_folder):
    """Reveals whose lettering, suit signs, courts and half of whose mats training never saw."""
    from vision.training.materials import load_materials

    materials = replace(load_materials(materials_folder / "held-out"), share=1)
    for seed in seeds:
        source, harshness = ("rendered, bad light", 0.9) if seed % 2 else ("rendered, fair", 0.4)
        yield f"rendered-{seed}", source, *full_reveal(kind, seed, harshness, materials=materials)
