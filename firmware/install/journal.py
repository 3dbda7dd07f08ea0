"""Puts back the journal that a new version migrated, so that the old version can open it.

Before it migrates a journal, the table copies it into a `before-upgrade-N` folder beside it. The
installer runs without the table's libraries, so it repeats those names here.
"""

from itertools import count
from pathlib import PurePosixPath

from firmware.install.layout import DATA
from firmware.install.machine import Machine

_JOURNAL = "journal.sqlite3"
_COPY_PREFIX = "before-upgrade-"
_DATA_FOLDERS = (DATA, f"{DATA}/virtual")


def copies(machine: Machine) -> set[str]:
    """Return every folder that holds a copy of a journal from before a migration."""
    return {
        f"{folder}/{path.parent.name}"
        for folder in _DATA_FOLDERS
        for path in machine.path(folder).glob(f"{_COPY_PREFIX}*/{_JOURNAL}")
    }


def put_back(machine: Machine, new_copies: set[str]) -> None:
    """Put each data folder's new copy in place of its journal. The table must be stopped."""
    for folder in _DATA_FOLDERS:
        found = [copy for copy in new_copies if str(PurePosixPath(copy).parent) == folder]
        if found:
            # A table that was killed in mid-migration makes another copy, of the same games.
            _swap(machine, folder, min(found))


def _swap(machine: Machine, folder: str, copy: str) -> None:
    """Files are only renamed, so they keep their owner, need no room, and are never deleted."""
    names = (f"{folder}/failed-upgrade-{number}.sqlite3" for number in count(1))
    aside = next(name for name in names if not machine.exists(name))
    for ending in ("-shm", "-wal", ""):
        if machine.exists(f"{folder}/{_JOURNAL}{ending}"):
            machine.move(f"{folder}/{_JOURNAL}{ending}", aside + ending)
    for ending in ("-wal", ""):
        if machine.exists(f"{copy}/{_JOURNAL}{ending}"):
            machine.move(f"{copy}/{_JOURNAL}{ending}", f"{folder}/{_JOURNAL}{ending}")
    machine.remove(copy)
