"""The user that the table runs as, and its data folder."""

from firmware.install.layout import DATA, USER
from firmware.install.machine import Machine

_DEVICE_GROUPS = ("gpio", "i2c", "video")


def install(machine: Machine) -> None:
    """Add the user, its membership of the device groups and its folder, where they are missing."""
    groups = _read_database(machine, "/etc/group")
    users = _read_database(machine, "/etc/passwd")
    if USER not in users:
        command = ["useradd", "--system"]
        command += ["--gid", USER] if USER in groups else ["--user-group"]
        command += ["--home-dir", DATA, "--no-create-home", "--shell", "/usr/sbin/nologin", USER]
        machine.run(*command, failure=f"cannot add the user {USER}")

    missing = ",".join(group for group in _DEVICE_GROUPS if USER not in groups.get(group, []))
    if missing:
        command = ["usermod", "--append", "--groups", missing, USER]
        machine.run(*command, failure=f"cannot add {USER} to the groups {missing}")

    if not machine.exists(DATA):
        command = ["install", "--directory", "--owner", USER, "--group", USER]
        command += ["--mode", "750", DATA]
        machine.run(*command, failure=f"cannot make {DATA}")


def _read_database(machine: Machine, name: str) -> dict[str, list[str]]:
    """Return each line's last field by its first. In /etc/group, that is each group's members."""
    entries = {}
    for line in machine.read(name).splitlines():
        fields = line.split(":")
        entries[fields[0]] = fields[-1].split(",")
    return entries
