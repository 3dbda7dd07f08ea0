"""Unpacks Debian's arm64 Python into a folder, to run under qemu with no chroot and no root."""

import shlex
import subprocess
from pathlib import Path

MIRROR = "http://deb.debian.org/debian"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
QEMU = "qemu-aarch64-static"
# picamera2 brings the first two with it on a Pi.
PACKAGES = ("python3-numpy", "python3-pil", "python3-venv", "libstdc++6")
# onnxruntime reads this as it loads, and crashes on another processor's.
CPUINFO = """\
processor\t: 0
Features\t: fp asimd evtstrm crc32 cpuid
CPU implementer\t: 0x41
CPU architecture: 8
CPU variant\t: 0x0
CPU part\t: 0xd08
CPU revision\t: 3

"""


def system(folder: Path, release: str, mirror: str) -> Path:
    """Return the root of an arm64 Debian release, unpacking it the first time."""
    root = folder / "root"
    status = root / "var/lib/dpkg/status"
    if not status.exists():
        archives = _download(folder / "apt", release, mirror)
        _unpack(archives, root)
        _emulate(root)
        status.parent.mkdir(parents=True, exist_ok=True)
        status.write_text("\n".join(map(_record, archives)))
    return root


def _download(folder: Path, release: str, mirror: str) -> list[Path]:
    for part in ("lists/partial", "archives/partial", "empty"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    (folder / "status").touch()
    (folder / "sources.list").write_text(f"deb [signed-by={KEYRING}] {mirror} {release} main\n")
    settings = {
        "APT::Architecture": "arm64",
        "APT::Architectures": "arm64",
        "Acquire::Languages": "none",
        "Dir::Cache": folder,
        "Dir::Etc::SourceList": folder / "sources.list",
        "Dir::Etc::SourceParts": folder / "empty",
        "Dir::State": folder,
        "Dir::State::status": folder / "status",
        "Debug::NoLocking": "true",
    }
    apt = ["apt-get", "-qq", *(f"-o{key}={value}" for key, value in settings.items())]
    subprocess.run([*apt, "update", "--error-on=any"], check=True)
    subprocess.run(
        [*apt, "install", "--download-only", "--no-install-recommends", *PACKAGES], check=True
    )
    return sorted(folder.glob("archives/*.deb"))


def _unpack(archives: list[Path], root: Path) -> None:
    (root / "usr/lib").mkdir(parents=True, exist_ok=True)
    if not (root / "lib").exists():
        (root / "lib").symlink_to("usr/lib")
    for archive in archives:
        contents = subprocess.check_output(["dpkg-deb", "--fsys-tarfile", archive])
        subprocess.run(["tar", "-xC", root, "--keep-directory-symlink"], input=contents, check=True)


def _record(archive: Path) -> str:
    """Return a package's entry for dpkg's list of what is installed."""
    fields = ["dpkg-deb", "--field", str(archive), "Package", "Version", "Architecture"]
    return subprocess.check_output(fields, text=True) + "Status: install ok installed\n"


def _emulate(root: Path) -> None:
    """Make the unpacked Python run under qemu."""
    libraries = root / "usr/lib/aarch64-linux-gnu"
    for name in ("blas", "lapack"):  # As update-alternatives would.
        (libraries / f"lib{name}.so.3").unlink(missing_ok=True)
        (libraries / f"lib{name}.so.3").symlink_to(f"{name}/lib{name}.so.3")
    (root / "proc").mkdir(exist_ok=True)
    (root / "proc/cpuinfo").write_text(CPUINFO)
    for name in ("picamera2", "lgpio"):  # Only Raspberry Pi OS has these.
        (root / f"usr/lib/python3/dist-packages/{name}.py").touch()
    # ensurepip asks for its wheel's attributes, which qemu does not look for under the root.
    wheels = "/usr/share/python-wheels"
    for path in {path.resolve() for path in root.glob("usr/lib/python3.*/_sysconfigdata*.py")}:
        path.write_text(path.read_text().replace(f"'{wheels}", f"'{root}{wheels}"))
    # A script in Python's place lets venv and pip start it again, with no binfmt handler.
    python = (root / "usr/bin/python3").resolve()
    binary = python.replace(python.with_name("python.arm64"))
    qemu = shlex.join([QEMU, "-cpu", "cortex-a72", "-L", str(root)])
    python.write_text(f'#!/bin/sh\nexec {qemu} -0 "$0" {shlex.quote(str(binary))} "$@"\n')
    python.chmod(0o755)
