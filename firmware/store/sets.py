"""What the table has learnt of a bar's own pieces, kept as one file in the data folder."""

import base64
import io
import json
import logging
import zlib
from enum import Enum, auto
from pathlib import Path
from typing import Any

from PIL import Image

from engine.pieces import DIE_FACES, TWO_WAY_LETTER, TWO_WAY_RANKS
from firmware.store.disk import move_into_place, set_aside
from firmware.store.errors import UNREADABLE, DamagedError, JournalError, explained
from vision.learning.sets import (
    CROP_SIDE,
    MOST_EXAMPLES,
    MOST_SETS,
    Example,
    OwnPieces,
    Part,
    PieceSet,
)

FILE_NAME = "sets.json"
_FORMAT = 1
# Over twice what the most sets can come to, with crops of pure noise.
_MOST_BYTES = 8_000_000
_log = logging.getLogger(__name__)


class NewerFormatError(JournalError):
    """The file was written by a later release."""


class Trouble(Enum):
    """Why the table began with nothing learnt."""

    # The file was damaged, and has been set aside.
    DAMAGED = auto()
    # It is a later release's, or could not be opened. It is left as it is.
    NEWER = auto()
    UNREADABLE = auto()


class SetStore:
    """A running table's sets. Whatever is wrong with the file, it opens, and `trouble` says what.

    With no folder, nothing outlives the program.
    """

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self.own = OwnPieces()
        self.trouble: Trouble | None = None
        if folder is None:
            return
        try:
            self._load(folder)
        except JournalError as error:
            _log.warning("%s", error)
            is_newer = isinstance(error, NewerFormatError)
            self.trouble = Trouble.NEWER if is_newer else Trouble.UNREADABLE

    def _load(self, folder: Path) -> None:
        try:
            self.own = read_sets(folder)
        except DamagedError as error:
            with explained(folder):
                _log.warning("%s; it is kept in %s", error, set_aside(folder, [FILE_NAME]))
            self.trouble = Trouble.DAMAGED

    @property
    def is_locked(self) -> bool:
        """Whether there is a file that could not be read, and so must not be written over."""
        return self.trouble in (Trouble.NEWER, Trouble.UNREADABLE)

    def save(self, own: OwnPieces) -> None:
        """Raises JournalError, and then the file is as it was."""
        if self._folder and self.is_locked:
            raise JournalError(f"{self._folder / FILE_NAME}: not read, so it is left as it is")
        if self._folder:
            write_sets(self._folder, own)
        self.own = own
        self.trouble = None


def read_sets(folder: Path) -> OwnPieces:
    """Return what a folder holds, which may be nothing. Raises JournalError."""
    path = folder / FILE_NAME
    with explained(path):
        try:
            with path.open("rb") as file:
                saved = json.loads(file.read(_MOST_BYTES))
            if saved["format"] > _FORMAT:
                message = f"{path}: written by a newer Liar's Table; upgrade to open it"
                raise NewerFormatError(message)
            return _parsed(saved)
        except (FileNotFoundError, NotADirectoryError):
            return OwnPieces()
        except UNREADABLE as error:
            raise DamagedError(f"{path}: damaged") from error


def write_sets(folder: Path, own: OwnPieces) -> None:
    """Save them, so that a power cut leaves the old file or the new, whole."""
    sets = [{"name": each.name, "examples": _records(each.examples)} for each in own.sets]
    answers = _records(own.answers)
    saved = {"format": _FORMAT, "crc32": _checksum(sets, answers), "sets": sets, "answers": answers}
    partial = folder / f"{FILE_NAME}.partial"
    with explained(folder / FILE_NAME):
        try:
            partial.write_text(json.dumps(saved, indent=1) + "\n", encoding="utf-8")
            move_into_place(partial, folder / FILE_NAME)
        finally:
            partial.unlink(missing_ok=True)


def _checksum(sets: object, answers: object) -> int:
    """One flipped bit would turn a 1 into a 3, and be believed."""
    return zlib.crc32(json.dumps([sets, answers], sort_keys=True, separators=(",", ":")).encode())


def _records(examples: tuple[Example, ...]) -> list[dict[str, str | None]]:
    return [
        {
            "part": example.part.value,
            "meaning": example.meaning,
            "letter": example.letter,
            "overrules": example.overrules,
            "jpeg": base64.b64encode(example.jpeg).decode(),
        }
        for example in examples
    ]


def _parsed(saved: dict[str, Any]) -> OwnPieces:
    """Nonsense raises one of UNREADABLE."""
    if saved["format"] != _FORMAT or saved["crc32"] != _checksum(saved["sets"], saved["answers"]):
        raise ValueError("the checksum is wrong")
    if len(saved["sets"]) > MOST_SETS:
        raise ValueError("there are too many sets")
    sets = tuple(
        PieceSet(each["name"].strip(), _examples(each["examples"])) for each in saved["sets"]
    )
    return OwnPieces(sets, _examples(saved["answers"]))


def _examples(records: list[dict[str, Any]]) -> tuple[Example, ...]:
    if len(records) > MOST_EXAMPLES:
        raise ValueError("there are too many examples")
    return tuple(map(_example, records))


def _example(record: dict[str, Any]) -> Example:
    jpeg = base64.b64decode(record["jpeg"], validate=True)
    part = Part(record["part"])
    example = Example(part, record["meaning"], jpeg, record["letter"], record["overrules"])
    is_two_way = example.letter == TWO_WAY_LETTER and example.meaning in TWO_WAY_RANKS
    if not (
        example.meaning in part.meanings
        and example.overrules in (None, *DIE_FACES)
        and (example.letter is None or is_two_way)
        and (_is_a_crop(jpeg) if jpeg else is_two_way)
    ):
        raise ValueError("a value is out of range")
    return example


def _is_a_crop(jpeg: bytes) -> bool:
    try:
        with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as crop:
            if crop.size != (CROP_SIDE, CROP_SIDE):
                return False
            crop.load()
    except (OSError, Image.DecompressionBombError):
        return False
    return True
