"""The settings that take effect at boot: the pins, the I2C driver and the hardware watchdog."""

from collections.abc import Callable
from difflib import ndiff

from firmware.install import cmdline_txt, config_txt, files
from firmware.install.errors import InstallError
from firmware.install.layout import BACKUP_SUFFIX, template
from firmware.install.machine import Machine

# Takes a file's text and its backup's, and returns the text without the installer's edits.
_Restorer = Callable[[str, str], str]

# Where each template is installed.
_FILES = {
    "modules.conf": "/etc/modules-load.d/liars-table.conf",
    # Numbered low, so that a release with a watchdog setting of its own keeps it.
    "watchdog.conf": "/etc/systemd/system.conf.d/10-liars-table.conf",
}


def partition(machine: Machine) -> str:
    """Return the folder that has config.txt and cmdline.txt, or raise InstallError."""
    # A system upgraded from Bullseye still uses /boot. A new one has only notes by these names.
    for folder in ("/boot/firmware", "/boot"):
        has_real_cmdline = "root=" in machine.read(f"{folder}/cmdline.txt")
        if has_real_cmdline and machine.exists(f"{folder}/config.txt"):
            return folder
    raise InstallError("no config.txt and cmdline.txt in /boot/firmware: is it mounted?")


def country(machine: Machine) -> str | None:
    """Return the Wi-Fi country that the Pi boots with, if it has one."""
    return cmdline_txt.country(machine.read(f"{partition(machine)}/cmdline.txt"))


def install(machine: Machine, new_country: str | None) -> None:
    """Edit config.txt and cmdline.txt, keeping backups, and add the other boot settings."""
    config, cmdline = _boot_files(machine)
    new_config = config_txt.edited(machine.read(config))
    _edit(machine, config, new_config, config_txt.restored)
    new_cmdline = cmdline_txt.edited(machine.read(cmdline), new_country)
    _edit(machine, cmdline, new_cmdline, cmdline_txt.restored)
    for name, path in _FILES.items():
        files.place(machine, path, template(name))


def uninstall(machine: Machine) -> None:
    """Undo `install`, keeping whatever else has been changed in those files since."""
    config, cmdline = _boot_files(machine)
    _undo_edit(machine, config, config_txt.restored)
    _undo_edit(machine, cmdline, cmdline_txt.restored)
    for path in _FILES.values():
        files.withdraw(machine, path)


def _boot_files(machine: Machine) -> tuple[str, str]:
    folder = partition(machine)
    return f"{folder}/config.txt", f"{folder}/cmdline.txt"


def _edit(machine: Machine, name: str, wanted: str, restored: _Restorer) -> None:
    text = machine.read(name)
    if text == wanted:
        return
    # The backup is beside the file, where any computer can reach it if the Pi will not boot.
    backup = name + BACKUP_SUFFIX
    machine.write(backup, restored(text, machine.read(backup)))
    _write_and_show_diff(machine, name, wanted)


def _undo_edit(machine: Machine, name: str, restored: _Restorer) -> None:
    backup = name + BACKUP_SUFFIX
    original = restored(machine.read(name), machine.read(backup))
    _write_and_show_diff(machine, name, original)
    machine.remove(backup)


def _write_and_show_diff(machine: Machine, name: str, text: str) -> None:
    before = machine.read(name)
    machine.write(name, text)
    for line in ndiff(before.splitlines(), text.splitlines()):
        if line.startswith(("+", "-")):
            printable = line.encode("ascii", errors="replace").decode()
            machine.say(f"      {printable}")
