"""The real shell scripts, and what the installer may import."""

import shutil
import subprocess
import sys

import pytest

from tests.support.shared import ROOT


@pytest.fixture
def clone(tmp_path):
    """A copy of only the installer, in a folder with an awkward name."""
    clone = tmp_path / "liar's table"
    caches = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "firmware/install", clone / "firmware/install", ignore=caches)
    for name in ("firmware/__init__.py", "pyproject.toml", "install.sh"):
        shutil.copy(ROOT / name, clone / name)
    return clone


def use_python(clone, script):
    """Make the clone's install.sh run a shell script in place of the system's Python."""
    python = clone.parent / "python"
    python.write_text(f"#!/bin/sh\n{script}\n")
    python.chmod(0o755)
    shim = clone / "install.sh"
    shim.write_text(shim.read_text().replace("/usr/bin/python3", str(python)))


def dry_run(clone, pi):
    command = [clone / "install.sh", "--dry-run", "--root", pi.root.name, "--seats", "4"]
    return subprocess.run(command, cwd=pi.root.parent, capture_output=True, text=True, check=False)


def test_the_shim_needs_only_the_standard_library_and_leaves_the_clone_clean(clone, pi):
    use_python(clone, f'exec "{sys.executable}" -S "$@"')
    before = sorted(clone.rglob("*"))
    result = dry_run(clone, pi)
    assert result.returncode == 0
    assert result.stderr == ""
    assert "+ dtparam=i2c_arm=on" in result.stdout
    assert sorted(clone.rglob("*")) == before


def test_a_python_too_old_to_run_it_gets_one_line(clone, pi):
    use_python(clone, "exit 1")
    result = dry_run(clone, pi)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 2
    assert "Bookworm or Trixie" in line


@pytest.mark.parametrize(
    ("name", "target", "arguments", "said"),
    [
        ("liars-table", "echo", ["judge", "a  pair"], "judge a  pair\n"),
        ("liars-table-admin", sys.executable, ["--help"], "usage: liars-table-admin"),
    ],
    ids=["liars-table", "liars-table-admin"],
)
def test_each_command_on_the_path_reaches_the_current_version(
    installed, name, target, arguments, said
):
    current = "/opt/liars-table/current"
    for program in ("python", "liars-table"):
        installed.write(f"{current}/bin/{program}", f'#!/bin/sh\nexec "{target}" "$@"\n')
        installed.path(f"{current}/bin/{program}").chmod(0o755)
    launcher = installed.path(f"/usr/local/bin/{name}")
    launcher.write_text(
        launcher.read_text().replace(current, str(installed.path(f"{current}/bin").parent))
    )
    assert subprocess.check_output([launcher, *arguments], text=True).startswith(said)
