"""The command that runs the check on emulated Arm.

python -m tools.aarch64 WORK --photo FILE --claim TEXT
"""

import argparse
import json
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from firmware.install import packages, release
from firmware.install.errors import InstallError
from firmware.install.layout import PROGRAM, SYSTEM_PYTHON
from firmware.install.machine import Machine
from tools.aarch64 import debian
from tools.paths import ROOT

RELEASES = ("bookworm", "trixie")


def runner_under(root: Path) -> Callable[[Sequence[str], str], int]:
    """Return a runner for the installer's commands that uses the files under `root`."""

    def inside(word: str) -> str:
        return f"{root}{word}" if word.startswith((PROGRAM, SYSTEM_PYTHON)) else word

    def run(command: Sequence[str], folder: str) -> int:
        if command[0] == "sync":
            return 0
        quicker = ["--no-compile", "--quiet"] if "pip" in command else []
        return subprocess.call([*map(inside, command), *quicker], cwd=inside(folder))

    return run


def wheels(environment: Path) -> Iterator[tuple[str, list[str]]]:
    """Yield each package that pip installed, with the platforms that its wheel is for."""
    for path in sorted(environment.glob("lib/*/site-packages/*.dist-info/WHEEL")):
        tags = [line for line in path.read_text().splitlines() if line.startswith("Tag: ")]
        yield path.parent.stem, sorted({tag.split("-")[-1] for tag in tags})


def judge(
    program: Sequence[str | Path], options: argparse.Namespace, folder: Path
) -> tuple[str, list[str]]:
    """Return the verdict that a liars-table program gives on the photo, and the faces it read."""
    command = [*program, "judge", "liars-poker", options.claim, "--photo", options.photo, "--json"]
    ruling = json.loads(subprocess.check_output(command, cwd=folder))
    return ruling["verdict"], sorted(piece["face"] for piece in ruling["pieces"])


def check(name: str, options: argparse.Namespace) -> None:
    """Install on one Debian release, and exit unless it reads the photo as this computer does."""
    root = debian.system(options.work / name, name, options.mirror)
    machine = Machine(root, runner_under(root))
    environment = machine.path(release.build(machine, ROOT))
    installed = dict(wheels(environment))
    for package, platforms in installed.items():
        print(f"  {package:40} {' '.join(platforms)}")
    compiled = [platforms for platforms in installed.values() if platforms != ["any"]]
    if not all(platform.endswith("_aarch64") for each in compiled for platform in each):
        sys.exit(f"{name}: a wheel is not for aarch64")
    here = judge([sys.executable, "-m", "firmware"], options, ROOT)
    there = judge([environment / "bin/liars-table"], options, environment)
    verdict, faces = there
    if there != here or not faces:
        sys.exit(f"{name}: the emulator read {there}, and this computer {here}")
    from_apt = packages.installed(machine)
    print(
        f"{name}: Python {from_apt['python3'].version}, apt's numpy "
        f"{from_apt['python3-numpy'].version}, {len(installed)} packages of which {len(compiled)} "
        f"are for aarch64. The verdict is {verdict} on {' '.join(faces)}, as on this computer.",
        flush=True,
    )


def main() -> None:
    def absolute(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser(prog="python -m tools.aarch64")
    parser.add_argument("work", type=absolute, help="a folder for the two systems")
    parser.add_argument("--photo", type=absolute, required=True, help="of playing cards")
    parser.add_argument("--claim", default="pair of kings", help="default: %(default)s")
    parser.add_argument("--only", choices=RELEASES)
    parser.add_argument("--mirror", default=debian.MIRROR, help="of Debian's packages")
    options = parser.parse_args()
    if not options.photo.is_file():
        sys.exit(f"{options.photo}: no such photo")
    for tool in (debian.QEMU, "apt-get"):
        if not shutil.which(tool):
            sys.exit(f"no {tool}: this needs Debian, with its qemu-user-static package")
    releases = [options.only] if options.only else RELEASES
    for name in releases:
        try:
            check(name, options)
        except (InstallError, subprocess.CalledProcessError) as error:
            sys.exit(f"{name}: {error}")


if __name__ == "__main__":
    main()
