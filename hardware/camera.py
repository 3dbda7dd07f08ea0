"""The overhead camera: a Pi camera through picamera2, or a USB one through OpenCV."""

import contextlib
import os
from typing import Any, Protocol

import cv2
import numpy as np
from numpy.typing import NDArray

from hardware.errors import HardwareError
from hardware.wiring import CameraWiring

Frame = NDArray[Any]

_TIMEOUT_SECONDS = 2.0
_PREVIEW_SHRINK = 4
_USB_QUEUE_LENGTH = 4


class Camera(Protocol):
    """Both captures are fresh, and raise HardwareError rather than wait for ever.

    A camera is opened by its first capture, and again by the first after a failure.
    """

    def preview(self) -> Frame:
        """A small grey picture, for telling when the table is still."""

    def still(self) -> Frame:
        """A full-size picture in blue, green, red order."""

    def close(self) -> None: ...


def grey_preview(frame: Frame) -> Frame:
    return cv2.cvtColor(frame[::_PREVIEW_SHRINK, ::_PREVIEW_SHRINK], cv2.COLOR_BGR2GRAY)


class PiCamera:
    def __init__(self, wiring: CameraWiring) -> None:
        self._wiring = wiring
        self._camera: Any = None

    def _open(self) -> None:
        os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
        try:
            from picamera2 import Picamera2
        except (ImportError, ValueError) as error:  # ValueError: pip has replaced apt's numpy.
            raise HardwareError(
                'no picamera2 (sudo apt install python3-picamera2, or set camera.driver = "usb")'
            ) from error
        try:
            self._camera = Picamera2(self._wiring.index)
            self._configure()
            self._camera.start()
        except (IndexError, RuntimeError, OSError) as error:
            self.close()
            raise HardwareError("no Pi camera can be opened (check its ribbon)") from error

    def _configure(self) -> None:
        """Once for each opening: switching modes fragments camera memory until it runs out."""
        camera, wiring = self._camera, self._wiring
        # Unless the mode is named, a small picture silently gets a cropped view.
        mode = max(camera.sensor_modes, key=lambda mode: (mode["size"][0], mode["bit_depth"]))
        size = wiring.size or mode["size"]
        self._preview_size = tuple(side // _PREVIEW_SHRINK // 2 * 2 for side in size)
        wanted = {
            "AfMode": 0,  # Manual: a hand over the mat must not pull the focus.
            "LensPosition": 100 / wiring.height_cm,
            "AeFlickerMode": 1,
            "AeFlickerPeriod": round(1e6 / (2 * wiring.mains_hz)),
        }
        configuration = camera.create_still_configuration(
            main={"size": size, "format": "RGB888"},  # picamera2's name for blue, green, red.
            lores={"size": self._preview_size, "format": "YUV420"},
            sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
            buffer_count=2,
            controls={key: value for key, value in wanted.items() if key in camera.camera_controls},
        )
        camera.configure(configuration)

    def _capture(self, stream: str) -> Frame:
        if self._camera is None:
            self._open()
        try:
            request = self._camera.capture_request(flush=True, wait=_TIMEOUT_SECONDS)
        except (RuntimeError, OSError) as error:  # TimeoutError is an OSError.
            self._camera.cancel_all_and_flush()
            self.close()
            raise HardwareError("the camera does not answer (check its ribbon)") from error
        try:
            return np.asarray(request.make_array(stream))
        finally:
            request.release()

    def preview(self) -> Frame:
        planes = self._capture("lores")
        width, height = self._preview_size
        return planes[:height, :width]

    def still(self) -> Frame:
        return self._capture("main")

    def close(self) -> None:
        camera, self._camera = self._camera, None
        if camera is not None:
            with contextlib.suppress(RuntimeError, OSError):
                camera.close()


class UsbCamera:
    def __init__(self, wiring: CameraWiring) -> None:
        self._wiring = wiring
        cv2.setLogLevel(0)  # OpenCV would add its own lines to our one.
        self._capture = cv2.VideoCapture()

    def _open(self) -> None:
        if not self._capture.open(self._wiring.index):
            raise HardwareError(f"no USB camera {self._wiring.index} (check its lead)")
        # The driver gives the nearest size it has, so an absurd one asks for the largest.
        width, height = self._wiring.size or (10_000, 10_000)
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)

    def still(self) -> Frame:
        if not self._capture.isOpened():
            self._open()
        # The driver's queue holds frames from before the challenge, which must never be read.
        fresh = all(self._capture.grab() for _ in range(_USB_QUEUE_LENGTH))
        taken, frame = self._capture.read() if fresh else (False, None)
        if not taken or frame is None:
            self.close()
            raise HardwareError("the USB camera does not answer (check its lead)")
        return frame

    def preview(self) -> Frame:
        return grey_preview(self.still())

    def close(self) -> None:
        self._capture.release()


def camera_for(wiring: CameraWiring) -> Camera:
    return UsbCamera(wiring) if wiring.driver == "usb" else PiCamera(wiring)
