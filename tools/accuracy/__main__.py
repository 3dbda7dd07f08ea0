"""python -m tools.accuracy: score the reader, and print the tables in docs/model-card.md."""

import argparse
import json
import math
from collections import Counter, defaultdict
from pathlib import Path

import cv2
from rich.console import Console
from rich.progress import track

from tests.support.shared import PHOTOS
from tools.accuracy import calibration
from tools.accuracy.hardships import spoilt_pictures
from tools.accuracy.pictures import five_dice, held_out_materials, real_pictures, rendered_pictures
from tools.accuracy.scoring import measures, read, tally
from vision import Reader
from vision.annotate import annotated
from vision.labelled import labelled_photos
from vision.nets import WEIGHTS

_SPLITS = "test", "validation", "spoilt", "rendered", "rendered-other", "rendered-clear"


def _groups(result, trained_on):
    count = len(result.truth)
    yield 0, "**all**"
    if trained_on and result.source not in trained_on:
        yield 1, "unseen sources"
    yield (2, "1-5 pieces") if count <= 5 else (3, "6-30 pieces") if count <= 30 else (4, "over 30")
    yield 5, result.source


def _print_table(title, groups):
    rows = [{title: name} | measures(groups[order, name]) for order, name in sorted(groups)]
    print("\n|", " | ".join(rows[0]), "|\n|" + "---|" * len(rows[0]))
    for row in rows:
        print("|", " | ".join("" if cell is None else str(cell) for cell in row.values()), "|")


def _print_cocked(reader, seeds, materials):
    for degrees, some in zip((25, 35, 45), (seeds[::3], seeds[1::3], seeds[2::3]), strict=True):
        pictures = (five_dice(seed, 0.4, materials, math.radians(degrees))[0] for seed in some)
        asked = sum(not reader.read(picture, 5).sure for picture in pictures)
        print(f"One of five dice cocked by {degrees} degrees: {asked} of {len(some)} not sure")


def _save_failure(folder, result, picture):
    seen, truth = Counter(result.free.faces), Counter(result.truth)
    missed, invented = ("-".join(sorted(c.elements())) for c in (truth - seen, seen - truth))
    name = f"{result.name.replace('/', '_')} missed {missed} invented {invented}.jpg"
    folder.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(folder / name), annotated(picture, result.free))


def _pictures(options, kind, seeds, materials):
    if materials:
        return rendered_pictures(kind, options.split, seeds, materials)
    if options.split == "spoilt":
        return spoilt_pictures(options.photos, kind)
    return real_pictures(options.photos, kind, options.split)


def _arguments():
    parser = argparse.ArgumentParser(prog="python -m tools.accuracy", description=__doc__)
    parser.add_argument("--kind", choices=("cards", "dice"))
    parser.add_argument("--split", choices=_SPLITS, default="test")
    parser.add_argument("--scenes", type=int, default=60, help="how many to render")
    parser.add_argument("--seed", type=int, default=0, help="of the first rendered scene")
    parser.add_argument("--materials", type=Path, default=Path("materials"))
    parser.add_argument("--photos", type=Path, default=PHOTOS)
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    parser.add_argument("--failures", type=Path, metavar="DIR", help="save misread pictures here")
    parser.add_argument("--plot", type=Path, metavar="PNG", help="draw how calibrated it is")
    parser.add_argument("--record", action="store_true", help="make these the scores CI holds")
    options = parser.parse_args()
    if not options.split.startswith("rendered") and not options.photos.is_dir():
        parser.error(f"no photographs in {options.photos}")
    if options.record and (options.kind or options.split != "test"):
        parser.error("--record takes both kinds, on the test photos")
    if options.split == "rendered-clear":
        if options.kind == "cards":
            parser.error("only dice are clear")
        options.kind = "dice"
    return options


def main():
    options = _arguments()
    rendered = options.split.startswith("rendered")
    materials = held_out_materials(options.materials) if rendered else None
    confidences, overall = defaultdict(list), {}
    seeds = range(options.seed, options.seed + options.scenes)
    for kind in [options.kind] if options.kind else ["cards", "dice"]:
        reader, groups = Reader(kind, threads=1, weights=options.weights), defaultdict(list)
        pictures, trained_on = _pictures(options, kind, seeds, materials), set()
        if options.split in ("test", "validation"):
            trained_on = {photo.source for photo in labelled_photos(options.photos, kind, "train")}
        for name, source, picture, truth in track(
            pictures, kind, console=Console(stderr=True), transient=True
        ):
            result = read(reader, kind, name, source, picture, truth)
            counts = tally(result)
            confidences[kind] += calibration.outcomes(result)
            for group in _groups(result, trained_on):
                groups[group].append(counts)
            if options.failures and counts["free right"] < counts["free pieces"]:
                _save_failure(options.failures, result, picture)
        _print_table(f"{kind}, {options.split}", groups)
        if (kind, options.split) == ("dice", "rendered-other"):
            _print_cocked(reader, seeds, materials)
        overall[kind] = measures(groups[0, "**all**"])
    if options.plot:
        calibration.plot(confidences, f"Confidence and accuracy: {options.split}", options.plot)
    if options.record:
        best = Path(__file__).with_name("best.json")
        best.write_text(json.dumps(overall, indent=2) + "\n")


main()
