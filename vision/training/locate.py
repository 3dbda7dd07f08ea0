"""python -m vision.training.locate: find where the labelled pieces lie in the training photos.

The published labels say which pieces a photo shows, and at best give loose boxes. Training needs
each index or top face exactly, so a reader proposes them and the labels confirm them.
"""

import argparse
import json
import math
from collections import Counter
from pathlib import Path

from rich.progress import track

from engine.pieces import JOKER, UNKNOWN_FACE
from vision.classifier import Sighting
from vision.geometry import Spot
from vision.kinds import CARDS, KINDS, Kind
from vision.labelled import LabelledPhoto, labelled_photos
from vision.nets import WEIGHTS
from vision.photos import load_photo
from vision.reader import Reader
from vision.render.scene import Mark
from vision.training.real_scenes import located_file


def _by_labels(kind: Kind, photo: LabelledPhoto, sightings: list[Sighting]) -> list[Mark]:
    """Marks for a photo without boxes: named where a sighting plainly shows one of its faces.

    A doubtful sighting that could be a piece gets an unnamed mark, so that it is not scored.
    """
    marks = []
    unsure = []
    spots_per_piece = 4 if kind is CARDS else 1
    unclaimed = Counter(photo.faces * spots_per_piece)
    for sighting in sightings:
        face = kind.faces[sighting.likeliest]
        if sighting.logit > 3 and sighting.top_chance > 0.8 and unclaimed[face]:
            unclaimed[face] -= 1
            marks.append(Mark(sighting.spot, face))
        elif sighting.logit > -3 and face not in (JOKER, UNKNOWN_FACE):
            unsure.append(sighting.spot)
    if not marks:
        return []
    # What is unlike the nearest named piece, or far from it, is the most useful thing to refuse.
    unscored = []
    for spot in unsure:
        nearest = min((mark.spot for mark in marks), key=spot.distance)
        like_sized = 0.7 < spot.size / nearest.size < 1.3
        if like_sized and 0.45 < spot.distance(nearest) / nearest.size < 5:
            unscored.append(Mark(spot, None))
    return marks + unscored


def _by_boxes(kind: Kind, photo: LabelledPhoto, sightings: list[Sighting]) -> list[Mark]:
    """Marks for a photo with a box round each die. Whatever is sighted outside them is no die."""
    marks = []
    for face, (left, top, right, bottom) in zip(photo.faces, photo.boxes, strict=True):
        # From a slant, the middle of the box is a side face, and the top face is above it.
        y = top + (bottom - top) * (0.26 if photo.oblique else 0.5)
        guess = Spot((left + right) / 2, y, min(right - left, bottom - top) * 0.75)
        reach = (bottom - top) * 0.17 if photo.oblique else guess.size * 0.45
        inside = [
            seen
            for seen in sightings
            if seen.spot.distance(guess) < reach and 0.55 < seen.spot.size / guess.size < 1.6
        ]
        column = kind.faces.index(face)
        if inside:
            best = max(inside, key=lambda seen: seen.logit + math.log(seen.chances[column]))
            marks.append(Mark(best.spot, face))
        elif photo.oblique:  # Slanted dice are too scarce to leave out, loose as the guess is.
            marks.append(Mark(guess, face))
        else:
            marks.append(Mark(guess, None))
    return marks


def _as_row(mark: Mark) -> list[float | str | None]:
    spot = mark.spot
    place = round(spot.x, 1), round(spot.y, 1), round(spot.size, 1), round(spot.angle, 2)
    return [*place, mark.face]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m vision.training.locate", description=__doc__)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("--data", type=Path, required=True, help="holds photos/")
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    kind = KINDS[options.kind]
    reader = Reader(options.kind, weights=options.weights)
    lines = []
    for photo in track(labelled_photos(options.data / "photos", kind.name, "train"), kind.name):
        locate = _by_boxes if photo.boxes else _by_labels
        marks = locate(kind, photo, reader.sightings(load_photo(photo.path)))
        if any(mark.face for mark in marks):
            record = {"photo": photo.name, "marks": [_as_row(mark) for mark in marks]}
            lines.append(json.dumps(record, separators=(",", ":")))
    located_file(kind).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
