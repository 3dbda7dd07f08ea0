import json
from types import SimpleNamespace

import pytest

from firmware.cli.main import main
from tests.support.shared import PHOTOS, skip_unless
from tools.drivers.bar import Bar
from vision import Reader


@pytest.fixture(scope="session")
def photos():
    skip_unless(PHOTOS.is_dir(), f"needs the real photographs in {PHOTOS}")
    return PHOTOS


@pytest.fixture(scope="session")
def readers():
    return {kind: Reader(kind) for kind in ("cards", "dice")}


@pytest.fixture
def open_bar():
    """Opens a table. Opening another first stops the last, as a restart would."""
    bars = []

    def opener(*args, **kwargs):
        if bars:
            bars.pop().close()
        bars.append(Bar(*args, **kwargs))
        return bars[0]

    yield opener
    for bar in bars:
        bar.close()


@pytest.fixture
def table(open_bar):
    return open_bar()


@pytest.fixture
def cli(capfd, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capfd.readouterr()
        lines = [json.loads(line) for line in out.splitlines()] if "--json" in arguments else []
        return SimpleNamespace(status=status, out=out, err=err, lines=lines)

    return run
