"""Reads a folder of labelled photographs: KIND/SOURCE/labels.jsonl beside its pictures."""

import json
from dataclasses import dataclass
from pathlib import Path

# Neighbouring shots are often of one deal, so they are set aside in runs.
_RUN_LENGTH = 3
_ONE_RUN_IN = 7


@dataclass(frozen=True)
class LabelledPhoto:
    """`split` is train, test, or validation: the share of train that training leaves alone."""

    path: Path
    faces: tuple[str, ...]
    split: str
    oblique: bool
    boxes: list[list[int]]

    @property
    def source(self) -> str:
        return self.path.parent.name

    @property
    def name(self) -> str:
        return f"{self.source}/{self.path.name}"


def labelled_photos(folder: Path, kind: str, *splits: str) -> list[LabelledPhoto]:
    photos = []
    for labels in sorted(folder.glob(f"{kind}/*/labels.jsonl")):
        trainable = 0
        for line in map(json.loads, labels.read_text(encoding="utf-8").splitlines()):
            split = line["split"]
            if split == "train":
                if trainable // _RUN_LENGTH % _ONE_RUN_IN == 2:
                    split = "validation"
                trainable += 1
            boxes = line.get("boxes", []) if kind == "dice" else []
            faces = tuple(str(face) for face in line[kind])
            path, oblique = labels.parent / line["image"], line.get("view") == "oblique"
            photos.append(LabelledPhoto(path, faces, split, oblique, boxes))
    return [photo for photo in photos if photo.split in splits]
