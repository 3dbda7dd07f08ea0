"""A USB camera, through OpenCV."""

import cv2

from hardware.camera.interface import Frame, grey_preview
from hardware.errors import HardwareError
from hardware.wiring import CameraWiring, Optics

_QUEUE_LENGTH = 4


class UsbCamera:
    def __init__(self, wiring: CameraWiring) -> None:
        self._wiring = wiring
        cv2.setLogLevel(0)  # OpenCV would add its own lines to our one.
        self._capture = cv2.VideoCapture()

    def wake(self) -> None:
        if self._capture.isOpened():
            return
        if not self._capture.open(self._wiring.index):
            raise HardwareError(f"no USB camera {self._wiring.index}", cure="check its lead")
        # The driver gives the nearest size it has, so an absurd one asks for the largest.
        width, height = self._wiring.size or (10_000, 10_000)
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
        self._capture.grab()  # It streams only from the first grab.

    def still(self) -> Frame:
        self.wake()
        # The driver's queue holds frames from before the challenge, which must never be read.
        fresh = all(self._capture.grab() for _ in range(_QUEUE_LENGTH))
        taken, frame = self._capture.read() if fresh else (False, None)
        if not taken or frame is None:
            self.close()
            raise HardwareError("the USB camera does not answer", cure="check its lead")
        return frame

    def preview(self) -> Frame:
        return grey_preview(self.still())

    def tune(self) -> Optics:
        """Few USB cameras say what their automatic settings chose, so those are left on."""
        self.wake()
        return Optics()

    def rest(self) -> None:
        self.close()

    def close(self) -> None:
        self._capture.release()
