"""The installer keeps apt's numpy, because numpy 2 from pip stops picamera2 importing.

See raspberrypi/picamera2#1088.
"""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

from firmware.install import probe
from tests.install.pi import Pi


def metadata(name, version, *needs):
    lines = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {version}"]
    lines += [f"Requires-Dist: {need}" for need in needs]
    return "\n".join(lines) + "\n"


def wheel(folder, name, version, *needs):
    """Write a wheel that has only metadata, and return its path."""
    path = folder / f"{name}-{version}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(f"{name}-{version}.dist-info/METADATA", metadata(name, version, *needs))
        archive.writestr(f"{name}-{version}.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    return path


@pytest.mark.parametrize(
    ("release", "numpy", "opencv"), [("bookworm", "1.24.2", "1"), ("trixie", "2.2.4", "2")]
)
def test_the_real_pip_keeps_apts_numpy_when_a_dependency_wants_a_newer(
    tmp_path, release, numpy, opencv
):
    pi = Pi(tmp_path, release)
    pi.install()
    (command,) = [command for command in pi.commands if "pip" in command]
    flags = command[command.index("install") + 1 : -1]
    flags = [pi.path(word) if word.startswith("/") else word for word in flags]

    # Each version of this stand-in for OpenCV needs a newer numpy.
    index = tmp_path / "index"
    apt = tmp_path / "apt"
    index.mkdir()
    wheel(index, "numpy", "2.9.0")
    for version, least in (("1", "1.21"), ("2", "2"), ("3", "2.3")):
        wheel(index, "opencv", version, f"numpy>={least}")
    table = wheel(index, "table", "1", "numpy>=1.24", "opencv")
    (apt / f"numpy-{numpy}.dist-info").mkdir(parents=True)
    (apt / f"numpy-{numpy}.dist-info/METADATA").write_text(metadata("numpy", numpy))

    offline = ["--dry-run", "--quiet", "--report", "-", "--no-index", "--find-links", index]
    report = subprocess.check_output(
        [sys.executable, "-m", "pip", "--isolated", "install", *flags, *offline, table],
        env=os.environ | {"PYTHONPATH": str(apt), "PIP_CONFIG_FILE": os.devnull},
    )
    chosen = [package["metadata"] for package in json.loads(report)["install"]]
    assert {each["name"]: each["version"] for each in chosen} == {"table": "1", "opencv": opencv}


@pytest.fixture
def camera_library(tmp_path, monkeypatch):
    """Return the file that `import picamera2` runs, and the folder that numpy is in."""
    (tmp_path / "lgpio.py").touch()
    (tmp_path / "picamera2.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    for name in ("lgpio", "picamera2"):
        monkeypatch.setitem(sys.modules, name, None)  # So that the stand-in goes afterwards.
        del sys.modules[name]
    return tmp_path / "picamera2.py", Path(np.__file__).parents[1]


def test_the_probe_passes_only_on_apts_numpy(camera_library, tmp_path):
    _, packages = camera_library
    assert probe.fault(packages) is None
    assert probe.fault(tmp_path).startswith(f"{packages}/numpy hides apt's numpy")


def test_the_probe_names_a_library_that_does_not_import(camera_library):
    library, packages = camera_library
    library.write_text("raise ValueError('numpy.dtype size changed')")
    assert probe.fault(packages) == "picamera2 does not import: numpy.dtype size changed"
