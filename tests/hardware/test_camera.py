import sys
from types import SimpleNamespace
from typing import ClassVar

import cv2
import numpy as np
import pytest

from hardware.camera import camera_for
from hardware.errors import HardwareError
from hardware.wiring import CameraWiring

RED = (0, 0, 255)


class FakePicamera2:
    """Keeps the real one's traps: reversed format names, padded rows, unknown controls."""

    made: ClassVar = []
    camera_controls: ClassVar = {"LensPosition": None, "AfMode": None}
    sensor_modes = ({"size": (384, 216), "bit_depth": 10}, {"size": (1152, 648), "bit_depth": 10})

    def __init__(self, camera_num=0):
        self.made.append(self)
        self.calls, self.held, self.hangs = [], 0, False

    def create_still_configuration(self, *, main, lores, sensor, buffer_count, controls):
        return {"main": main, "lores": lores, "sensor": sensor, "controls": controls}

    def configure(self, configuration):
        if set(configuration["controls"]) - set(self.camera_controls):
            raise RuntimeError("Control is not advertised by libcamera")
        self.configuration = configuration
        self.calls.append("configure")

    def capture_request(self, wait=None, flush=None):
        assert wait, "this could wait for ever"
        assert flush, "this could be a frame from before the challenge"
        if self.hangs:
            raise TimeoutError
        self.held += 1
        return self

    def make_array(self, name):
        stream = self.configuration[name]
        width, height = stream["size"]
        if stream["format"] == "YUV420":
            return np.zeros((height * 3 // 2, width + 32), np.uint8)
        return np.full((height, width, 3), RED if stream["format"] == "RGB888" else RED[::-1])

    def release(self):
        self.held -= 1

    def start(self):
        self.calls.append("start")

    def cancel_all_and_flush(self):
        self.calls.append("cancel")

    def close(self):
        self.calls.append("close")


@pytest.fixture
def picameras(monkeypatch):
    monkeypatch.setattr(FakePicamera2, "made", [])
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=FakePicamera2))
    return FakePicamera2.made


def test_a_pi_camera_sees_the_whole_mat_in_focus_and_red_stays_red(picameras):
    camera = camera_for(CameraWiring(size=(384, 216), height_cm=50))
    assert tuple(camera.still()[0, 0]) == RED
    assert camera.preview().shape == (54, 96)
    (device,) = picameras
    assert device.configuration["sensor"]["output_size"] == (1152, 648)
    assert device.configuration["controls"] == {"AfMode": 0, "LensPosition": 2}
    assert (device.calls, device.held) == (["configure", "start"], 0)


def test_a_pi_camera_that_hangs_is_reopened_for_the_next_look(picameras):
    camera = camera_for(CameraWiring())
    camera.preview()
    picameras[0].hangs = True
    with pytest.raises(HardwareError, match="does not answer"):
        camera.still()
    assert picameras[0].calls[-2:] == ["cancel", "close"]
    assert camera.still().shape == (648, 1152, 3)


def test_a_usb_camera_skips_queued_frames_and_reports_their_end(tmp_path):
    film = str(tmp_path / "film.avi")
    writer = cv2.VideoWriter(film, cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for level in (0, 0, 0, 0, 200):
        writer.write(np.full((48, 64, 3), level, np.uint8))
    writer.release()
    camera = camera_for(CameraWiring("usb", index=film))
    assert camera.still().mean() == pytest.approx(200, abs=5)
    with pytest.raises(HardwareError, match="does not answer"):
        camera.still()
