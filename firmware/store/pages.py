"""Reads the rows of a damaged SQLite file straight from its pages.

SQLite refuses a whole file for one bad bit in its header or schema, and a whole table for one at
its root. This trusts neither: it tries every page alone. So it may also yield rows that were
replaced, or nonsense, which the caller must sift. The layout is SQLite's "Database File Format".
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from firmware.store.schema import PAGE_BYTES, Row

_LOG_HEADER_BYTES = 32
_FRAME_HEADER = struct.Struct(">II8s8x")
_PAGE_NUMBER_BYTES = 4
_LEAST_LOCAL = (PAGE_BYTES - 12) * 32 // 255 - 23
_MOST_LOCAL_IN_INDEX = (PAGE_BYTES - 12) * 64 // 255 - 23
# A value's type gives its size. Types 8 and 9 are the numbers 0 and 1, and text starts at 13.
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {8: 0, 9: 1}
_EMPTY_TEXT = 13


@dataclass(frozen=True)
class _Layout:
    """How one kind of page holds its rows."""

    header_bytes: int
    most_local: int
    has_child: bool = False
    has_rowid: bool = False


# By a page's first byte. Tables without rowids use the first two, and old notes the third.
_LAYOUTS = {
    0x0A: _Layout(8, _MOST_LOCAL_IN_INDEX),
    0x02: _Layout(12, _MOST_LOCAL_IN_INDEX, has_child=True),
    0x0D: _Layout(8, PAGE_BYTES - 35, has_rowid=True),
}


class _Pages:
    """The pages of a file, overlaid with those that its write-ahead log has committed."""

    def __init__(self, file: BinaryIO, log: bytes) -> None:
        self._file = file
        self._logged = _committed_pages(log)
        whole_pages, rest = divmod(file.seek(0, 2), PAGE_BYTES)
        in_file = range(1, whole_pages + bool(rest) + 1)
        self.numbers = sorted({*in_file, *self._logged})

    def read(self, number: int) -> bytes:
        """Return a page. One that the disk cannot read is empty."""
        if number in self._logged:
            return self._logged[number]
        try:
            self._file.seek((number - 1) * PAGE_BYTES)
            return self._file.read(PAGE_BYTES)
        except OSError:
            return b""


def _committed_pages(log: bytes) -> dict[int, bytes]:
    committed: dict[int, bytes] = {}
    pending: dict[int, bytes] = {}
    frame_bytes = _FRAME_HEADER.size + PAGE_BYTES
    for start in range(_LOG_HEADER_BYTES, len(log) - frame_bytes + 1, frame_bytes):
        number, ends_commit, salt = _FRAME_HEADER.unpack_from(log, start)
        if salt != log[16:24]:  # The frame is left over from before the log last started again.
            break
        pending[number] = log[start + _FRAME_HEADER.size : start + frame_bytes]
        if ends_commit:
            committed.update(pending)
            pending.clear()
    return committed


def _varint(data: bytes, start: int) -> tuple[int, int]:
    """Return the variable-length number at `start`, and where it ends."""
    value = 0
    for position in range(start, start + 8):
        value = value << 7 | data[position] & 0x7F
        if data[position] < 0x80:
            return value, position + 1
    raise ValueError("the number is too long")


def _cell_starts(page: bytes, layout: _Layout) -> Iterator[int]:
    """Yield where each row starts. The page's own count may be wrong, so two misses end it."""
    missed = False
    for position in range(layout.header_bytes, len(page) - 1, 2):
        start = int.from_bytes(page[position : position + 2])
        if position < start < len(page):
            missed = False
            yield start
        elif missed:
            return
        else:
            missed = True


def _payload(pages: _Pages, page: bytes, start: int, layout: _Layout) -> bytes:
    """Return the bytes of the row at `start`, with those that overflow on to other pages."""
    if layout.has_child:
        start += _PAGE_NUMBER_BYTES
    size, start = _varint(page, start)
    if layout.has_rowid:
        _, start = _varint(page, start)
    if size <= layout.most_local:
        return page[start : start + size]
    local = _LEAST_LOCAL + (size - _LEAST_LOCAL) % (PAGE_BYTES - _PAGE_NUMBER_BYTES)
    if local > layout.most_local:
        local = _LEAST_LOCAL
    payload = page[start : start + local]
    following = int.from_bytes(page[start + local : start + local + _PAGE_NUMBER_BYTES])
    visited = {0}
    while len(payload) < size and following not in visited:
        visited.add(following)
        overflow = pages.read(following)
        following = int.from_bytes(overflow[:_PAGE_NUMBER_BYTES])
        payload += overflow[_PAGE_NUMBER_BYTES:]
    return payload[:size]


def _decoded(payload: bytes) -> Row:
    """Return a row of integers and text, which are all that a journal holds."""
    header_end, position = _varint(payload, 0)
    start = header_end
    values: list[int | str] = []
    while position < header_end:
        kind, position = _varint(payload, position)
        if kind in _CONSTANTS:
            end = start
            values.append(_CONSTANTS[kind])
        elif kind in _INTEGER_BYTES:
            end = start + _INTEGER_BYTES[kind]
            values.append(int.from_bytes(payload[start:end], signed=True))
        elif kind >= _EMPTY_TEXT and kind % 2:
            end = start + (kind - _EMPTY_TEXT) // 2
            values.append(payload[start:end].decode())
        else:
            raise ValueError("no journal holds a value of this type")
        start = end
    if not values or start != len(payload):
        raise ValueError("the values do not fill the row")
    return tuple(values)


def _rows_on(pages: _Pages, page: bytes) -> list[Row]:
    """Return a page's rows, read as the kind of page that it claims to be, or else as another."""
    for kind in sorted(_LAYOUTS, key=lambda kind: kind != page[0]):
        rows = []
        for start in _cell_starts(page, _LAYOUTS[kind]):
            with suppress(ValueError, IndexError):
                rows.append(_decoded(_payload(pages, page, start, _LAYOUTS[kind])))
        if rows:
            return rows
    return []


def rows_in(path: Path, log: Path) -> Iterator[Row]:
    """Yield every row that can be made out in a file and its log, of whatever table.

    This process must not have the file open in SQLite: closing it here would drop SQLite's locks.
    """
    if not path.exists():
        return
    with path.open("rb") as file:
        pages = _Pages(file, log.read_bytes() if log.exists() else b"")
        for number in pages.numbers:
            page = pages.read(number)
            if page and number > 1:  # The first holds only the schema.
                yield from _rows_on(pages, page)
