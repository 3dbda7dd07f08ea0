"""The command must work from a wheel and from a git URL, away from the checkout."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support.shared import ROOT, skip_unless


def pip(*arguments):
    """With the build backend and dependencies that are here already, so as to need no network."""
    flags = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir"]
    subprocess.run([sys.executable, "-m", "pip", *map(str, arguments), *flags], check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_plays_a_game(tmp_path, source):
    if source == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
        (requirement,) = tmp_path.glob("*.whl")
    else:
        skip_unless(shutil.which("git") and (ROOT / ".git").exists(), "needs git and a clone")
        requirement = f"git+{ROOT.as_uri()}"
    target = tmp_path / "installed"
    pip("install", requirement, "--target", target)
    assert len(list(target.glob("vision/weights/*.onnx"))) == 10
    for shipped in ("engine/locale/*/*/*.mo", "firmware/panels/fonts/*"):
        assert len(list(target.glob(shipped))) == len(list(ROOT.glob(shipped))) > 0
    for part in ("templates", "static"):
        assert sorted(path.name for path in target.glob(f"firmware/web/{part}/*")) == sorted(
            path.name for path in ROOT.glob(f"firmware/web/{part}/*")
        )
    for game in (["liar-dice"], ["liars-poker", "--players", "2", "--rule", "start=1"]):
        out = subprocess.check_output(
            [target / "bin" / "liars-table", "demo", *game, "--seed", "1", "--json"],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(target)},
        )
        reveal, end = map(json.loads, out.splitlines())
        assert sorted(reveal["read"]) == sorted(reveal["dealt"])
        assert end["winner"] in (1, 2)
