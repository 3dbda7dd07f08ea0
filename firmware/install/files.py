"""Adding and removing the files that the installer writes whole, which carry its SIGNATURE."""

from firmware.install.layout import BACKUP_SUFFIX, SIGNATURE
from firmware.install.machine import Machine


def place(machine: Machine, name: str, text: str, mode: int = 0o644) -> None:
    """Write a file. If somebody else's file has that name, back it up first."""
    if machine.exists(name) and SIGNATURE not in machine.read(name):
        machine.move(name, name + BACKUP_SUFFIX)
    machine.write(name, text, mode=mode)


def withdraw(machine: Machine, name: str) -> None:
    """Remove a file if it is the installer's, and put back the one that it replaced."""
    if SIGNATURE in machine.read(name):
        machine.remove(name)
        if machine.exists(name + BACKUP_SUFFIX):
            machine.move(name + BACKUP_SUFFIX, name)
