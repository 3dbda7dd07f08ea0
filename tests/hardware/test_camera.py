import importlib
import inspect
import os
import signal
import socket
import sys
import threading
from contextlib import closing, suppress
from pathlib import Path
from unittest import mock

import cv2
import numpy as np
import pytest

from hardware.camera.__main__ import serve
from hardware.camera.link import receive, send
from hardware.camera.pi import PiCamera
from hardware.camera.process import CameraProcess
from hardware.camera.usb import UsbCamera
from hardware.errors import HardwareError
from hardware.wiring import CameraWiring, Optics
from tests.support.fakes import picamera2 as fake
from tests.support.served import until
from tests.support.shared import ROOT, skip_unless

SMALL = CameraWiring(size=(384, 216), height_cm=50)
ONLY_ON_A_PI = (
    "libcamera", "videodev2", "prctl", "piexif", "simplejpeg", "pidng", "pidng.camdefs",
    "pidng.core", "pykms", "av",
)  # fmt: skip


@pytest.fixture
def fault(monkeypatch, tmp_path):
    """The file that says what is wrong with the camera, here or in a child process."""
    monkeypatch.setitem(sys.modules, "picamera2", fake)
    monkeypatch.setenv("PYTHONPATH", str(Path(fake.__file__).parent))
    monkeypatch.setenv("FAKE_CAMERA", str(tmp_path / "fault"))
    (tmp_path / "fault").touch()
    return tmp_path / "fault"


def calls(fault):
    return fault.with_name("calls").read_text().split()


def test_a_pi_camera_sees_the_whole_mat_in_focus_and_red_stays_red(fault):
    camera = PiCamera(SMALL)
    assert tuple(camera.still()[0, 0]) == fake.RED
    assert camera.preview().shape == (54, 96)
    assert camera._camera.controls == {
        "AfMode": 0, "LensPosition": 2, "AeFlickerMode": 1, "AeFlickerPeriod": 10_000,
    }  # fmt: skip


def test_a_night_of_reveals_configures_once_and_keeps_what_set_up_locked(fault):
    camera = PiCamera(SMALL)
    assert camera.tune() == Optics(1.625, (1.5, 2.25))
    for _ in range(20):
        camera.rest()
        camera.preview()
        camera.still()
    locked = {"AfMode": 0, "LensPosition": 1.625, "AwbEnable": False, "ColourGains": (1.5, 2.25)}
    assert locked.items() <= camera._camera.controls.items()
    assert (camera._camera.configured, camera._camera.held) == (1, 0)


def test_a_camera_with_no_focus_motor_still_locks_its_colours(fault, monkeypatch):
    monkeypatch.setattr(fake.Picamera2, "camera_controls", dict.fromkeys(fake.CONTROLS))
    assert PiCamera(SMALL).tune() == Optics(None, (1.5, 2.25))


def test_a_webcam_under_the_wrong_driver_names_the_right_one(fault, monkeypatch):
    monkeypatch.setattr(fake.Picamera2, "sensor_modes", [{"format": "MJPEG"}])
    with pytest.raises(HardwareError, match='driver = "usb"'):
        PiCamera(SMALL).still()


@pytest.fixture
def real_picamera2():
    folder = ROOT / ".venv/picamera2"
    skip_unless(folder.is_dir(), "needs the real picamera2's source, which make test fetches")
    absent = {name: mock.MagicMock() for name in ONLY_ON_A_PI}
    with mock.patch.dict(sys.modules, absent), mock.patch("sys.path", [str(folder), *sys.path]):
        sys.modules.pop("picamera2", None)
        return importlib.import_module("picamera2")


def test_every_call_fits_the_real_picamera2s_signatures(real_picamera2, fault, monkeypatch):
    checked = set()

    def held_to(real, own):
        def call(*args, **kwargs):
            inspect.signature(real).bind(*args, **kwargs)
            checked.add(real)
            return own(*args, **kwargs)

        return call

    reals = set()
    for name in ("Picamera2", "CompletedRequest"):
        ours, theirs = getattr(fake, name), getattr(real_picamera2, name)
        for member, own in vars(ours).copy().items():
            if not member.startswith("_") or (name, member) == ("Picamera2", "__init__"):
                real = getattr(theirs, member)
                if callable(own):
                    reals.add(real)
                    monkeypatch.setattr(ours, member, held_to(real, own))
    camera = PiCamera(SMALL)
    for use in (camera.tune, camera.rest, camera.still):
        use()
    fault.write_text("timeout")
    with pytest.raises(HardwareError):
        camera.still()
    assert checked == reals


def test_a_picamera2_broken_by_pips_numpy_names_the_cure(monkeypatch, tmp_path):
    (tmp_path / "picamera2.py").write_text("raise ValueError('numpy.dtype size changed')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(HardwareError, match="another numpy"):
        PiCamera(SMALL).still()


@pytest.mark.parametrize("what", ["timeout", "hang", "crash", "frozen"])
def test_a_camera_that_fails_in_any_way_is_replaced_for_the_next_look(fault, what):
    with closing(CameraProcess(SMALL, patience=2)) as camera:
        camera.tune()
        child = camera._child.process
        fault.write_text(what)
        if what == "frozen":
            os.kill(child.pid, signal.SIGSTOP)
        with pytest.raises(HardwareError, match="does not answer"):
            camera.still()
        assert child.poll() is not None
        fault.write_text("")
        assert np.array_equal(camera.still(), np.full((216, 384, 3), fake.RED))
        assert camera.preview().shape == (54, 96)
        assert camera._wiring.optics.focus == 1.625
    assert calls(fault)[-1] == "close"


def test_a_camera_that_was_missing_is_found_when_it_is_back(fault):
    fault.write_text("gone")
    with closing(CameraProcess(SMALL)) as camera:
        with pytest.raises(HardwareError, match="check its ribbon"):
            camera.wake()
        fault.write_text("")
        camera.wake()
    assert "capture" not in calls(fault)


def test_an_error_from_the_child_process_keeps_its_cause_and_its_cure(fault):
    fault.write_text("gone")
    with closing(CameraProcess(SMALL)) as camera, pytest.raises(HardwareError) as raised:
        camera.wake()
    assert raised.value.cause == "no Pi camera can be opened"
    assert raised.value.cure == "check its ribbon"
    assert str(raised.value) == "no Pi camera can be opened (check its ribbon)"


def test_a_camera_left_alone_stops_streaming_and_its_process_goes_with_the_table(fault):
    def serving():
        with far_end, suppress(ConnectionError):
            serve(far_end, rest_seconds=0.01)

    link, far_end = socket.socketpair()
    (child := threading.Thread(target=serving)).start()
    with link:
        send(link, SMALL)
        send(link, "wake")
        receive(link)
        until(lambda: "stop" in calls(fault))
    child.join()
    assert calls(fault) == ["open", "start", "stop", "close"]


def test_a_usb_camera_skips_queued_frames_and_reports_their_end(tmp_path):
    film = str(tmp_path / "film.avi")
    writer = cv2.VideoWriter(film, cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for level in (0, 0, 0, 0, 0, 200):
        writer.write(np.full((48, 64, 3), level, np.uint8))
    writer.release()
    camera = UsbCamera(CameraWiring("usb", index=film))
    assert camera.still().mean() == pytest.approx(200, abs=5)
    with pytest.raises(HardwareError, match="does not answer"):
        camera.still()
