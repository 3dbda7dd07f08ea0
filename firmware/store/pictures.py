"""The pictures behind verdicts, within a disk budget: when it is full, the oldest go."""

import contextlib
import logging
import re
import secrets
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from firmware.store.disk import LOW_BYTES, free_bytes
from vision.annotate import as_jpeg
from vision.geometry import Array

_LONGEST_SIDE = 2304
# The game and its revision give the order, which a Pi's clock cannot. The rest is unguessable.
_NAME = re.compile(r"\d{8}-\d{5}-[0-9a-f]{16}\.jpg")
_log = logging.getLogger(__name__)


class PictureStore:
    """It writes on a thread of its own, and the latest picture shows even if the disk is full."""

    def __init__(self, folder: Path | None, most_bytes: int) -> None:
        self._folder, self._most_bytes = folder, most_bytes
        self._kept: deque[tuple[Path, int]] = deque()
        self._latest: dict[str, Future[bytes]] = {}
        self._worker = ThreadPoolExecutor(1, "pictures")
        self._worker.submit(self._take_stock)

    def keep(self, game: int, revision: int, picture: Array) -> str:
        name = f"{game:08}-{revision:05}-{secrets.token_hex(8)}.jpg"
        self._latest = {name: self._worker.submit(self._write, name, picture)}
        return name

    def has(self, name: str) -> bool:
        path = self._path(name)
        return name in self._latest or bool(path and path.is_file())

    def read(self, name: str) -> bytes | None:
        if latest := self._latest.get(name):
            return latest.result()
        path = self._path(name)
        with contextlib.suppress(OSError):
            return path.read_bytes() if path else None
        return None

    def _path(self, name: str) -> Path | None:
        return self._folder / name if self._folder and _NAME.fullmatch(name) else None

    def _take_stock(self) -> None:
        for path in sorted(self._folder.glob("*.jpg")) if self._folder else ():
            if _NAME.fullmatch(path.name):
                with contextlib.suppress(OSError):
                    self._kept.append((path, path.stat().st_size))

    def _write(self, name: str, picture: Array) -> bytes:
        data, path = as_jpeg(picture, _LONGEST_SIDE), self._path(name)
        if path is None:
            return data
        partial = path.with_name("partial")
        try:
            excess = sum(size for _, size in self._kept) + len(data) - self._most_bytes
            while excess > 0 and self._kept:
                oldest, size = self._kept.popleft()
                oldest.unlink(missing_ok=True)
                excess -= size
            if excess <= 0 and free_bytes(path.parent) > LOW_BYTES:  # The rest is the journal's.
                path.parent.mkdir(exist_ok=True)
                partial.write_bytes(data)
                self._kept.append((partial.replace(path), len(data)))
        except OSError as error:
            _log.warning(
                "the reveal's picture was not saved in %s: %s", path.parent, error.strerror
            )
        return data

    def close(self) -> None:
        self._worker.shutdown()
