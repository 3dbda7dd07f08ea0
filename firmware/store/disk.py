"""The data folder's place on the disk: its default path, its free space, and files set aside."""

import contextlib
import os
import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

LOW_BYTES = 50_000_000
PICTURES = "reveals"
_RESERVE_BYTES, _ROOM_TO_WRITE = 8_000_000, 1_000_000


def data_folder(chosen: Path | None) -> Path:
    """Return the chosen folder, or else the user's default one."""
    return chosen or user_data_path("liars-table", appauthor=False)


def set_aside(folder: Path, names: Iterable[str]) -> Path:
    """Move whichever of these files exist into a new folder, and return that."""
    aside = next(path for n in count(1) if not (path := folder / f"damaged-{n}").exists())
    aside.mkdir()
    for name in names:
        if (folder / name).exists():
            (folder / name).rename(aside / name)
    return aside


def nearest_existing(folder: Path) -> Path:
    # Path.exists raises where it may not look.
    return next(filter(os.path.exists, (folder, *folder.absolute().parents)))


def free_bytes(folder: Path) -> int:
    """On the disk that holds this folder, or would."""
    return shutil.disk_usage(nearest_existing(folder)).free


class Reserve:
    """A file of nothing, given up for the journal's sake. After it go the oldest pictures."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "reserve"

    def build(self) -> None:
        if free_bytes(self._path.parent) > LOW_BYTES and not self._path.exists():
            with contextlib.suppress(OSError), self._path.open("wb") as file:
                if allocate := getattr(os, "posix_fallocate", None):
                    allocate(file.fileno(), 0, _RESERVE_BYTES)

    def make_room(self) -> None:
        folder = self._path.parent
        for path in (self._path, *sorted(folder.glob(f"{PICTURES}/*.jpg"))):
            if free_bytes(folder) >= _ROOM_TO_WRITE:
                break
            with contextlib.suppress(OSError):
                path.unlink()
