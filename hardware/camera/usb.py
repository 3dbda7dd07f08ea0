"""The driver for a USB camera, through OpenCV."""

import cv2

from hardware.camera.interface import Frame, grey_preview
from hardware.errors import HardwareError
from hardware.wiring import CameraWiring, Optics

_QUEUE_LENGTH = 4


class UsbCamera:
    """A USB camera. Its methods are described in `Driver`."""

    def __init__(self, wiring: CameraWiring) -> None:
        self._wiring = wiring
        cv2.setLogLevel(0)  # OpenCV would print its own errors beside ours.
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
        queue_emptied = all(self._capture.grab() for _ in range(_QUEUE_LENGTH))
        if queue_emptied:
            succeeded, frame = self._capture.read()
            if succeeded and frame is not None:
                return frame
        self.close()
        raise HardwareError("the USB camera does not answer", cure="check its lead")

    def preview(self) -> Frame:
        return grey_preview(self.still())

    def tune(self) -> Optics:
        """Lock nothing, because few USB cameras say what their automatic settings chose."""
        self.wake()
        return Optics()

    def rest(self) -> None:
        self.close()

    def close(self) -> None:
        self._capture.release()
