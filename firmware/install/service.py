"""The systemd unit and the commands on the PATH, and moving them from one version to the next."""

from contextlib import suppress

from firmware.install import files, journal, release
from firmware.install.errors import InstallError
from firmware.install.layout import CURRENT, SERVICE, SIGNATURE, template
from firmware.install.machine import Machine
from firmware.install.signals import undisturbed

UNIT = f"/etc/systemd/system/{SERVICE}"
_ENABLED = f"/etc/systemd/system/multi-user.target.wants/{SERVICE}"
_LAUNCHERS = {name: f"/usr/local/bin/{name}" for name in ("liars-table", "liars-table-admin")}


def install(machine: Machine, folder: str) -> None:
    """Make the release in `folder` the one that runs, now and at every boot."""
    unit = template(SERVICE)
    old_folder = machine.target(CURRENT)
    old_unit = machine.read(UNIT)
    ours = SIGNATURE in old_unit
    if ours and old_folder and (folder, unit) != (old_folder, old_unit):
        _upgrade(machine, folder, unit, old_folder, old_unit)
    if not (ours and old_folder and machine.exists(_ENABLED)):
        _switch(machine, folder, unit, wait=False)  # Its pins may not work until the reboot.
        _systemctl(machine, "enable", SERVICE)
    for name, path in _LAUNCHERS.items():
        files.place(machine, path, template(name), 0o755)
    release.prune(machine, keep=folder)


def uninstall(machine: Machine) -> None:
    """Stop the table, and remove its unit and its commands."""
    if SIGNATURE in machine.read(UNIT):
        _systemctl(machine, "disable", "--now", SERVICE)
        files.withdraw(machine, UNIT)
        _systemctl(machine, "daemon-reload")
    for path in _LAUNCHERS.values():
        files.withdraw(machine, path)


def _upgrade(machine: Machine, folder: str, unit: str, old_folder: str, old_unit: str) -> None:
    """Switch to the new release. If it does not start, go back to the old one and its journal."""
    earlier_copies = journal.copies(machine)
    try:
        # A table that was waiting for its hardware will not start now, which proves nothing.
        working = machine.succeeds("systemctl", "is-active", "--quiet", SERVICE)
        _switch(machine, folder, unit, wait=working)
    except BaseException as error:
        with undisturbed():
            # Until it is stopped, systemd keeps starting the new version, which may yet migrate.
            with suppress(InstallError):  # Nothing may keep the old version from coming back.
                _systemctl(machine, "stop", SERVICE)
            journal.put_back(machine, journal.copies(machine) - earlier_copies)
            _switch(machine, old_folder, old_unit, wait=False)
            release.prune(machine, keep=old_folder)
        if isinstance(error, InstallError):
            raise InstallError(
                "the new version did not start, so the old one is back: "
                f"see journalctl -u {SERVICE}"
            ) from error
        raise


def _switch(machine: Machine, folder: str, unit: str, *, wait: bool) -> None:
    files.place(machine, UNIT, unit)
    machine.link(CURRENT, folder)
    _systemctl(machine, "daemon-reload")
    flags = [] if wait else ["--no-block"]
    _systemctl(machine, "restart", *flags, SERVICE)


def _systemctl(machine: Machine, *arguments: str) -> None:
    machine.run("systemctl", *arguments, failure=f"systemctl {' '.join(arguments)} failed")
