"""python -m tools.accuracy.left_out: score nets on the alphabet that each was never shown.

The nets of each alphabet are in RUNS/without-ALPHABET. docs/model-card.md says how to train them.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from tools.accuracy.phone import hand_of_alphabet
from tools.accuracy.pictures import Sample, held_out_materials
from tools.accuracy.scoring import Tally, read_sample, tally_of_faces
from tools.paths import MORE_PHOTOS
from vision import Reader, load_photo
from vision.cards.alphabets import ALPHABETS
from vision.labelled import labelled_photos

# Photos are labelled by country, where several share an alphabet.
_ALPHABET_OF_DECK = {"danish": "nordic"}
_COLUMNS = ("photos", "sure and wrong", "cards", "cards clear and wrong")


def _real_photos(alphabet: str) -> Iterator[Sample]:
    for photo in labelled_photos(MORE_PHOTOS, "cards", "test"):
        if _ALPHABET_OF_DECK.get(photo.deck, photo.deck) == alphabet:
            yield Sample(photo.name, photo.source, load_photo(photo.path), photo.faces)


def _tally(reader: Reader, samples: Iterable[Sample]) -> Tally:
    total: Tally = Counter()
    for sample in samples:
        result = read_sample(reader, "cards", sample)
        total.update(tally_of_faces(result))
        clear = Counter(piece.face for piece in result.counted.pieces if piece.clear)
        total["cards"] += len(sample.faces)
        total["cards clear and wrong"] += (clear - Counter(sample.faces)).total()
    return total


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.accuracy.left_out", description=__doc__)
    parser.add_argument("runs", type=Path)
    parser.add_argument("--scenes", type=int, default=30, help="how many hands to render of each")
    parser.add_argument("--seed", type=int, default=0, help="of the first rendered hand")
    parser.add_argument("--materials", type=Path, default=Path("materials"))
    options = parser.parse_args()
    folders = {name: options.runs / f"without-{name}" for name in ALPHABETS}
    folders = {name: path for name, path in folders.items() if (path / "cards-namer.onnx").exists()}
    if not folders:
        parser.error(f"{options.runs} has no weights in a folder such as without-german")
    materials = held_out_materials(options.materials)
    seeds = range(options.seed, options.seed + options.scenes)
    print("| left out |", " | ".join(_COLUMNS), "|")
    print("|" + "---|" * (len(_COLUMNS) + 1))
    for alphabet, folder in folders.items():
        reader = Reader("cards", threads=1, weights=folder)
        rendered = (hand_of_alphabet(seed, alphabet, materials) for seed in seeds)
        for origin, samples in (("real", _real_photos(alphabet)), ("rendered", rendered)):
            total = _tally(reader, samples)
            if total["photos"]:
                cells = " | ".join(str(total[column]) for column in _COLUMNS)
                print(f"| {alphabet.title()}, {origin} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
