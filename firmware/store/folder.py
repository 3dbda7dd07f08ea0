"""Everything in one data folder, opened and closed together."""

import fcntl
import logging
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from pathlib import Path

from firmware.store.damage import Damage
from firmware.store.disk import PICTURES, Reserve
from firmware.store.journal import DamagedError, Journal, JournalError, explained
from firmware.store.pictures import PictureStore
from firmware.store.salvage import finish_salvage, salvage

_log = logging.getLogger(__name__)


class InUseError(JournalError):
    """Another program has the data folder."""


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """The kernel lets go of this lock however the program ends, so none is ever left stale."""
    with explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        handle = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            message = f"{folder}: another table is using it; stop that, or give this one --data"
            raise InUseError(message) from error
        yield
    finally:
        os.close(handle)


def claimed_if_there(folder: Path) -> AbstractContextManager[None]:
    """Held while devices are tried, which would disturb a table that has them."""
    there = os.path.isdir(folder)  # noqa: PTH112 - Path's raises where it may not look.
    return claimed(folder) if there else nullcontext()


def _sound_journal(folder: Path) -> Journal:
    with ExitStack() as opened:
        journal = opened.enter_context(closing(Journal(folder)))
        journal.inspect()
        opened.pop_all()
    return journal


class DataFolder:
    """An open data folder. `damage` says what was found wrong at opening, and mended."""

    def __init__(self, folder: Path | None, pictures_mb: int) -> None:
        """With no folder, nothing outlives the program."""
        self.path = folder
        self.damage: Damage | None = None
        with ExitStack() as opened:
            if folder:
                opened.enter_context(claimed(folder))
            self.journal = self._open_journal(folder) if folder else Journal(None)
            opened.callback(self.journal.close)
            self.pictures = PictureStore(folder and folder / PICTURES, pictures_mb * 10**6)
            opened.callback(self.pictures.close)
            self._opened = opened.pop_all()

    def _open_journal(self, folder: Path) -> Journal:
        reserve = Reserve(folder)
        with explained(folder):
            finish_salvage(folder)
            reserve.make_room()  # Even opening a journal takes a little room.
            try:
                journal = _sound_journal(folder)
            except DamagedError as error:
                aside = salvage(folder)
                self.damage = Damage()
                _log.warning(
                    "%s; it is kept in %s, and what could be read is restored", error, aside
                )
                journal = Journal(folder)
            reserve.build()
        journal.make_room = reserve.make_room
        return journal

    def close(self) -> None:
        self._opened.close()
