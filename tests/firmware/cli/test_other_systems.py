"""The commands in a Python that lacks what Windows lacks."""

import json
import os
import re
import subprocess
import sys
from contextlib import closing

import httpx
import numpy as np
import pytest

from firmware.store.folder import InUseError, claimed
from tests.support.shared import ROOT
from tools.drivers.mjpeg import MjpegServer

# As sitecustomize, this runs first in every process, the camera's too.
WITHOUT_UNIX = """
import errno, os, signal, socket, sys, warnings
import shutil  # It is given its own statvfs below, as on Windows it needs none.
import types

shutil.os = types.SimpleNamespace(**vars(os))
for name in ("fcntl", "termios", "tty", "pty", "resource", "grp", "smbus2"):
    sys.modules[name] = None
sys.modules.pop("subprocess", None)
lacking = {
    os: "O_DIRECTORY statvfs fdatasync",
    socket: "MSG_DONTWAIT",  # Not AF_UNIX, which asyncio needs on Linux.
    errno: "EREMOTEIO",
    signal: "SIGHUP SIGQUIT",
}
for module, names in lacking.items():
    for name in names.split():
        delattr(module, name)
os.supports_dir_fd = set()
warnings.filterwarnings("ignore", module="filelock")
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(WITHOUT_UNIX)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])}

    def start_command(*arguments):
        command = [sys.executable, "-m", "firmware", *arguments, "--data", tmp_path / "data"]
        pipe = subprocess.PIPE
        return subprocess.Popen(command, env=environment, stdout=pipe, stderr=pipe, text=True)

    return start_command


def output_of(process):
    out, err = process.communicate(timeout=120)
    assert process.returncode == 0, out + err
    return out


def test_a_game_is_played_saved_with_its_pictures_listed_and_checked(start, tmp_path):
    output_of(start("demo", "cup-dice", "--players", "2", "--seed", "4", "--rule", "start=1"))
    assert list((tmp_path / "data" / "reveals").glob("*.jpg"))
    assert json.loads(output_of(start("history", "--json")))["finished"]
    assert "All is well" in output_of(start("doctor"))


def test_a_table_serves_a_stream_and_keeps_a_second_out_of_its_folder(start):
    with (
        closing(MjpegServer(np.full((240, 320, 3), 90, np.uint8))) as stream,
        start("play", "--port", "0", "--camera", stream.url) as table,
    ):
        try:
            address = re.search(r"http://\S+", table.stdout.readline() + table.stdout.readline())[0]
            view = httpx.get(f"{address}api/camera/view.jpg", trust_env=False, timeout=60)
            _, refusal = start("play", "--port", "0").communicate(timeout=120)
        finally:
            table.terminate()
        output_of(table)
    assert view.headers["content-type"] == "image/jpeg"
    assert "another table is using it" in refusal


def test_this_release_and_an_earlier_one_see_each_others_lock(tmp_path):
    fcntl = pytest.importorskip("fcntl")
    earlier = os.open(tmp_path, os.O_RDONLY)
    try:
        with claimed(tmp_path), pytest.raises(BlockingIOError):
            fcntl.flock(earlier, fcntl.LOCK_EX | fcntl.LOCK_NB)
        fcntl.flock(earlier, fcntl.LOCK_EX | fcntl.LOCK_NB)
        with pytest.raises(InUseError), claimed(tmp_path):
            pass
    finally:
        os.close(earlier)
