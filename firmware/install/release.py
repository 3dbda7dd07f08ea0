"""Releases: each version in a virtual environment of its own, beside the one that is running."""

import hashlib
import tomllib
from pathlib import Path

from firmware.install import packages
from firmware.install.errors import InstallError
from firmware.install.layout import CURRENT, RELEASES, SYSTEM_PYTHON
from firmware.install.machine import Machine

_PROBE = ("-I", "-B", "-m", "firmware.install.probe")


def build(machine: Machine, source: Path) -> str:
    """Return the folder of a working environment for the clone at `source`, built if need be."""
    from_apt = packages.installed(machine)
    python = from_apt["python3"].version if "python3" in from_apt else ""
    numpy = from_apt["python3-numpy"].version if "python3-numpy" in from_apt else ""
    fingerprint = _fingerprint(source, f"{python} {numpy}")
    folder = f"{RELEASES}/{fingerprint}"
    current = machine.target(CURRENT)
    if current and current.startswith(folder) and _works(machine, current):
        return current
    if current == folder:  # Even a damaged one stays until its replacement is ready.
        folder += "-repaired"
    machine.remove(folder)  # A power cut may have left it half built.
    try:
        _create_environment(machine, folder, source, numpy)
    except BaseException:
        machine.remove(folder)
        raise
    return folder


def prune(machine: Machine, *, keep: str | None) -> None:
    """Remove every release but the one in the folder `keep`."""
    for path in sorted(machine.path(RELEASES).glob("*")):
        folder = f"{RELEASES}/{path.name}"
        if folder != keep:
            machine.remove(folder)


def _works(machine: Machine, folder: str) -> bool:
    if not machine.exists(f"{folder}/bin/liars-table"):
        return False
    return machine.dry_run or machine.succeeds(f"{folder}/bin/python", *_PROBE)


def _create_environment(machine: Machine, folder: str, source: Path, numpy: str) -> None:
    python = f"{folder}/bin/python"
    constraints = f"{folder}/constraints.txt"
    venv = [SYSTEM_PYTHON, "-I", "-m", "venv", "--system-site-packages", folder]
    machine.run(*venv, failure=f"cannot make an environment in {folder}")

    # picamera2's compiled parts were built for apt's numpy, and do not import under another.
    machine.write(constraints, f"numpy=={numpy}\n")
    pip = [python, "-I", "-m", "pip", "install", "--no-cache-dir", "--only-binary=:all:"]
    pip += ["--constraint", constraints, str(source)]
    machine.run(
        *pip, failure="pip could not install this version: is the Pi online, with its clock right?"
    )
    machine.run(
        python,
        *_PROBE,
        failure="this version does not load, for the reason above, so it was not installed",
    )
    machine.run("sync", failure="cannot write to the SD card")


def _fingerprint(source: Path, versions: str) -> str:
    """Return a short digest of everything that goes into the environment."""
    project = source / "pyproject.toml"
    try:
        build_settings = tomllib.loads(project.read_text(encoding="utf-8"))["tool"]["hatch"]
        folders = build_settings["build"]["targets"]["wheel"]["packages"]
    except (FileNotFoundError, KeyError, ValueError) as error:
        raise InstallError(f"{project} is missing or damaged: clone the project again") from error
    digest = hashlib.sha256(versions.encode())
    packaged = sorted(path for folder in folders for path in (source / folder).rglob("*"))
    for path in [project, *packaged]:
        name = path.relative_to(source)
        if path.is_file() and "__pycache__" not in name.parts:
            digest.update(bytes(name) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]
