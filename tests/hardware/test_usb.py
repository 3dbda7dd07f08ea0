"""The USB camera's driver, against a model of a webcam and the system's queue of its frames."""

import time
from collections import deque
from contextlib import closing

import cv2
import numpy as np
import pytest

from hardware.camera import usb
from hardware.errors import HardwareError
from hardware.wiring import CameraWiring


class Webcam:
    """Stands in for cv2.VideoCapture. Each frame is one pixel, and four frames behind `scene`."""

    def __init__(self):
        self.scene = 0
        self.plugged_in = True
        self.is_open = False
        self.retrieved = 0
        self._queue = deque([0] * 4, maxlen=4)
        self._grabbed = None

    def open(self, index):
        self.is_open = self.plugged_in
        return self

    def isOpened(self):  # noqa: N802 - OpenCV's name.
        return self.is_open

    def set(self, setting, value):
        return True

    def grab(self):
        time.sleep(0.005)
        self._grabbed = self._queue[0]
        self._queue.append(self.scene)
        return self.plugged_in

    def retrieve(self):
        self.retrieved += 1
        return True, np.full((1, 1, 3), self._grabbed, np.uint8)

    def release(self):
        self.is_open = False


@pytest.fixture
def webcam(monkeypatch):
    webcam = Webcam()
    monkeypatch.setattr(cv2, "VideoCapture", webcam.open)
    monkeypatch.setattr(usb, "_EXPOSURE_SECONDS", 0)
    return webcam


@pytest.fixture
def camera(webcam):
    with closing(usb.UsbCamera(CameraWiring("usb"))) as opened:
        yield opened


def test_no_frame_is_from_before_a_wake_or_from_a_rest(webcam, camera):
    for scene in range(1, 10):
        webcam.scene = scene
        camera.wake()
        assert camera.still().max() == scene
    camera.rest()
    assert not webcam.is_open
    webcam.scene = 99
    assert camera.still().max() == 99


def test_only_the_frames_that_are_asked_for_are_decoded(webcam, camera):
    camera.wake()
    for _ in range(3):
        camera.still()
    camera.close()
    assert webcam.retrieved == 3


def test_a_webcam_that_is_unplugged_is_named_and_then_found_again(webcam, camera):
    camera.still()
    webcam.plugged_in = False
    with pytest.raises(HardwareError, match="USB camera"):
        _ = [camera.still() for _ in range(2)]
    with pytest.raises(HardwareError, match="no USB camera 0"):
        camera.wake()
    webcam.plugged_in = True
    assert camera.still().shape == (1, 1, 3)
