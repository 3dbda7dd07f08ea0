"""The driver for a USB camera or a laptop's own, through OpenCV."""

import cv2

from hardware.camera.grabber import FrameGrabber
from hardware.camera.interface import Frame, grey_preview
from hardware.errors import HardwareError
from hardware.wiring import CameraWiring, Optics

# The system's queue can hold this many frames from before a challenge, which must never be read.
_QUEUE_LENGTH = 4
# A webcam's first frames are dark: about 25 of them.
_EXPOSURE_SECONDS = 0.8
_TIMEOUT_SECONDS = 4.0


class UsbCamera:
    """A USB camera. Its methods are described in `Driver`."""

    def __init__(self, wiring: CameraWiring) -> None:
        self._wiring = wiring
        cv2.setLogLevel(0)  # OpenCV would print its own errors beside ours.
        self._grabber: FrameGrabber | None = None

    def _streaming(self) -> FrameGrabber:
        """Return the grabber, having opened the camera if need be."""
        if self._grabber and not self._grabber.ended:
            return self._grabber
        capture = cv2.VideoCapture(self._wiring.index)
        if not capture.isOpened():
            cure = "check its lead, that no other program has it, and that this one may use it"
            raise HardwareError(f"no USB camera {self._wiring.index}", cure)
        # The driver gives the nearest size it has, so an absurd one asks for the largest.
        width, height = self._wiring.size or (10_000, 10_000)
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
        self._grabber = FrameGrabber(
            capture, skip_frames=_QUEUE_LENGTH, skip_seconds=_EXPOSURE_SECONDS
        )
        return self._grabber

    def wake(self) -> None:
        self._streaming().skip(_QUEUE_LENGTH)

    def still(self) -> Frame:
        frame = self._streaming().next_frame(_TIMEOUT_SECONDS)
        if frame is None:
            self.close()
            raise HardwareError("the USB camera does not answer", cure="check its lead")
        return frame

    def preview(self) -> Frame:
        return grey_preview(self.still())

    def tune(self) -> Optics:
        """Lock nothing, because few USB cameras say what their automatic settings chose."""
        self.wake()
        return Optics()

    def rest(self) -> None:
        self.close()

    def close(self) -> None:
        if self._grabber:
            self._grabber.close(_TIMEOUT_SECONDS)
            self._grabber = None
