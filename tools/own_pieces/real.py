"""Real photos: dice with a logo, and ordinary pieces that nothing learnt may spoil."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from tools.accuracy.pictures import LOGO_DICE
from tools.own_pieces.trials import Photo, Trial
from vision import load_photo
from vision.geometry import Array, Spot
from vision.labelled import labelled_photos
from vision.render.scene import Mark, Scene

_MOST_ORDINARY_PHOTOS = 30


def logo_trials(photos: Path) -> Iterator[Trial]:
    """For each logo, a trial in which the first photo teaches and the others are scored."""
    folder = photos / "dice" / LOGO_DICE
    by_face = defaultdict(list)
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        label = json.loads(line)
        faces = tuple(map(str, label["dice"]))
        marks = [Mark(_spot(box), face) for box, face in zip(label["boxes"], faces, strict=True)]
        scene = Scene(load_photo(folder / label["image"]), marks)
        logo = re.findall(r"\d", label["note"])[0]
        by_face[logo].append(Photo(scene, faces))
    for logo, (first, *others) in by_face.items():
        yield Trial("dice", frozenset(logo), [first], first, others)


def _spot(box: list[int]) -> Spot:
    left, top, right, bottom = box
    return Spot((left + right) / 2, (top + bottom) / 2, right - left)


def ordinary_photos(photos: Path, kind: str) -> Iterator[tuple[Array, tuple[str, ...]]]:
    """An even sample of the validation photos, each with its faces."""
    labelled = labelled_photos(photos, kind, "validation")
    step = max(1, len(labelled) // _MOST_ORDINARY_PHOTOS)
    for photo in labelled[::step][:_MOST_ORDINARY_PHOTOS]:
        yield load_photo(photo.path), photo.faces
