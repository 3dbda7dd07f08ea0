"""The check that this is an operating system that the table can be installed on."""

import re

from firmware.install import packages
from firmware.install.errors import InstallError
from firmware.install.machine import Machine

_RELEASES = ("bookworm", "trixie")


def check(machine: Machine) -> None:
    """Raise InstallError if the system is unsupported, or forgets its changes at a restart."""
    found = _name_if_unsupported(machine)
    if found:
        raise InstallError(f"this needs 64-bit Raspberry Pi OS, Bookworm or Trixie, not {found}")
    if re.search(r"\b(overlayroot=tmpfs|boot=overlay)\b", machine.read("/proc/cmdline")):
        raise InstallError(
            "the overlay file system is on, so the table and its games would vanish at each "
            "restart: turn it off in raspi-config, and reboot"
        )


def _name_if_unsupported(machine: Machine) -> str | None:
    """Return the system's name if it is unsupported, and otherwise None."""
    release = dict(re.findall(r'^(\w+)="?(.*?)"?$', machine.read("/etc/os-release"), re.MULTILINE))
    name: str = release.get("PRETTY_NAME", "this system")
    # The 64-bit Raspberry Pi OS calls itself Debian, and only rpi-issue tells them apart.
    if release.get("VERSION_CODENAME") not in _RELEASES or not machine.exists("/etc/rpi-issue"):
        return name
    # The 32-bit system boots a 64-bit kernel too, so uname cannot tell.
    dpkg = packages.installed(machine).get("dpkg")
    if dpkg is None:
        return f"{name} for an unknown processor"
    if dpkg.architecture != "arm64":
        return f"{name} for {dpkg.architecture}"
    return None
