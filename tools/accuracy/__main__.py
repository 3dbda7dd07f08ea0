"""python -m tools.accuracy: score the reader, and print the tables in docs/model-card.md."""

import argparse
import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import cv2
from rich.console import Console
from rich.progress import track

from tools.accuracy import calibration
from tools.accuracy.phone import (
    dice_among_lookalikes,
    few_dice_from_table_level,
    phone_cards,
    phone_dice,
)
from tools.accuracy.pictures import (
    FAIR_LIGHT,
    Sample,
    five_dice,
    held_out_materials,
    pictures_of_other_kind,
    real_pictures,
    rendered_pictures,
    spoilt_pictures,
)
from tools.accuracy.scoring import Result, Tally, read_sample, scores_of, tally, tally_of_faces
from tools.paths import MORE_PHOTOS, PHOTOS
from vision import Reader
from vision.annotate import annotated
from vision.geometry import Array
from vision.labelled import labelled_photos
from vision.nets import WEIGHTS
from vision.render.scene import Materials

_SPLITS = (
    "test",
    "validation",
    "spoilt",
    "other-kind",
    "rendered",
    "rendered-other",
    "rendered-clear",
    "rendered-phone",
    "rendered-low",
    "rendered-mixed",
)
_COCKED_DEGREES = (25, 35, 45)


class _Group(NamedTuple):
    """The pictures that make one row of a table. Rows are sorted by `order`, and then by name."""

    order: int
    name: str


_ALL = _Group(0, "**all**")


def _groups_of(result: Result, training_sources: set[str]) -> Iterator[_Group]:
    """Each row that this picture counts towards."""
    yield _ALL
    if training_sources and result.source not in training_sources:
        yield _Group(1, "unseen sources")
    if len(result.truth) <= 5:
        yield _Group(2, "1-5 pieces")
    elif len(result.truth) <= 30:
        yield _Group(3, "6-30 pieces")
    else:
        yield _Group(4, "over 30")
    yield _Group(5, result.source)


def _subjects_of(sample: Sample, training_sources: set[str]) -> Iterator[_Group]:
    """Each row of the table of targets that this picture counts towards."""
    if sample.subject:
        yield _Group(0, sample.subject)
        if sample.source not in training_sources:
            yield _Group(0, f"{sample.subject}, unseen sources")


def _print_table(title: str, tallies: Mapping[_Group, list[Tally]]) -> None:
    """Print a Markdown table with a row of scores for each group."""
    headings = [title, *scores_of([])]
    print("\n|", " | ".join(headings), "|")
    print("|" + "---|" * len(headings))
    for group in sorted(tallies):
        scores = scores_of(tallies[group])
        cells = ["" if score is None else str(score) for score in scores.values()]
        print("|", " | ".join([group.name, *cells]), "|")


def _print_cocked_dice(reader: Reader, seeds: range, materials: Materials | None) -> None:
    """Print how often a cocked die is doubted. The angles share out the seeds."""
    for i, degrees in enumerate(_COCKED_DEGREES):
        own_seeds = seeds[i :: len(_COCKED_DEGREES)]
        unsure = 0
        for seed in own_seeds:
            picture, faces = five_dice(seed, FAIR_LIGHT, materials, cocked=math.radians(degrees))
            if not reader.read(picture, len(faces)).sure:
                unsure += 1
        counts = f"{unsure} of {len(own_seeds)}"
        print(f"One of five dice cocked by {degrees} degrees: {counts} not sure")


def _print_inventions(reader: Reader, kind: str) -> None:
    """Print what the reader finds in the test photos of the other kind, which have none of its."""
    readings = [
        reader.read(sample.picture)
        for photos in (PHOTOS, MORE_PHOTOS)
        for sample in pictures_of_other_kind(photos, kind, "test")
    ]
    with_any = sum(bool(reading.pieces) for reading in readings)
    with_clear = sum(any(piece.clear for piece in reading.pieces) for reading in readings)
    print(f"{len(readings)} photos with no {kind}: {with_any} gave some, {with_clear} a clear one")


def _print_too_low(reader: Reader, seeds: range, materials: Materials | None) -> None:
    """Print what becomes of photos that are taken from too low to be read."""
    total: Tally = Counter()
    for seed in seeds:
        result = read_sample(reader, "dice", few_dice_from_table_level(seed, materials))
        total.update(tally_of_faces(result), too_low=result.counted.too_low)
    outcomes = f"{total['too_low']} called too low, {total['sure and wrong']} sure and wrong"
    print(f"{len(seeds)} photos from table level: {outcomes}")


def _save_if_misread(folder: Path, result: Result, picture: Array) -> None:
    """Save an annotated picture, named for its mistakes, if it was misread without its count."""
    seen = Counter(result.uncounted.faces)
    truth = Counter(result.truth)
    if seen == truth:
        return
    missed = "-".join(sorted((truth - seen).elements()))
    invented = "-".join(sorted((seen - truth).elements()))
    name = f"{result.name.replace('/', '_')} missed {missed} invented {invented}.jpg"
    folder.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(folder / name), annotated(picture, result.uncounted))


def _tables(
    options: argparse.Namespace, kind: str, seeds: range, materials: Materials | None
) -> dict[str, Iterator[Sample]]:
    """The pictures of each table that the split has for this kind, by the table's name."""
    if materials is not None and options.split == "rendered-phone":
        if kind == "cards":
            return {kind: phone_cards(seeds, materials, options.materials)}
        return {kind: phone_dice(seeds, materials)}
    if options.split == "rendered-mixed":
        return {kind: (dice_among_lookalikes(seed, materials) for seed in seeds)}
    if materials is not None:
        return {kind: rendered_pictures(kind, options.split, seeds, materials)}
    if options.split == "spoilt":
        return {kind: spoilt_pictures(options.photos, kind)}
    tables = {kind: real_pictures(options.photos, kind, options.split)}
    if options.split == "test" and options.photos == PHOTOS:
        tables[f"more {kind}"] = real_pictures(MORE_PHOTOS, kind, "test")
    return tables


def _training_sources(options: argparse.Namespace, kind: str) -> set[str]:
    """The sources that have `train` photos. Empty for a split whose sources are not collections."""
    if options.split not in ("test", "validation"):
        return set()
    return {photo.source for photo in labelled_photos(options.photos, kind, "train")}


def _parse_arguments() -> argparse.Namespace:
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
    if options.split in ("rendered-clear", "rendered-low", "rendered-mixed"):
        if options.kind == "cards":
            parser.error(f"{options.split} has only dice")
        options.kind = "dice"
    return options


def _report_scores(
    options: argparse.Namespace,
    readers: Mapping[str, Reader],
    seeds: range,
    materials: Materials | None,
) -> None:
    """Print the split's tables, and plot or record them if the options say so."""
    outcomes: dict[str, list[calibration.Outcome]] = defaultdict(list)
    by_subject: dict[_Group, list[Tally]] = defaultdict(list)
    overall_scores = {}
    for kind, reader in readers.items():
        training_sources = _training_sources(options, kind)
        for name, samples in _tables(options, kind, seeds, materials).items():
            tallies: dict[_Group, list[Tally]] = defaultdict(list)
            for sample in track(samples, name, console=Console(stderr=True), transient=True):
                result = read_sample(reader, kind, sample)
                counts = tally(result)
                for group in _groups_of(result, training_sources):
                    tallies[group].append(counts)
                for group in _subjects_of(sample, training_sources):
                    by_subject[group].append(counts)
                outcomes[kind].extend(calibration.outcomes(result))
                if options.failures:
                    _save_if_misread(options.failures, result, sample.picture)
            _print_table(f"{name}, {options.split}", tallies)
            overall_scores[name] = scores_of(tallies[_ALL])
        if kind == "dice" and options.split == "rendered-other":
            _print_cocked_dice(reader, seeds, materials)

    if by_subject:
        _print_table(f"by subject, {options.split}", by_subject)
    if options.plot:
        calibration.plot(outcomes, f"Confidence and accuracy: {options.split}", options.plot)
    if options.record:
        record = Path(__file__).with_name("best.json")
        record.write_text(json.dumps(overall_scores, indent=2) + "\n")


def main() -> None:
    options = _parse_arguments()
    kinds = [options.kind] if options.kind else ["cards", "dice"]
    readers = {kind: Reader(kind, threads=1, weights=options.weights) for kind in kinds}
    seeds = range(options.seed, options.seed + options.scenes)
    materials = None
    if options.split.startswith("rendered"):
        materials = held_out_materials(options.materials)

    if options.split == "other-kind":
        for kind, reader in readers.items():
            _print_inventions(reader, kind)
    elif options.split == "rendered-low":
        _print_too_low(readers["dice"], seeds, materials)
    else:
        _report_scores(options, readers, seeds, materials)


if __name__ == "__main__":
    main()
