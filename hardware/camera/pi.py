"""A Raspberry Pi camera, through picamera2."""

import contextlib
import os
from collections.abc import Iterator
from typing import Any

import numpy as np

from hardware.camera.interface import PREVIEW_SHRINK, Frame
from hardware.errors import HardwareError
from hardware.wiring import CameraWiring, Optics

_TIMEOUT_SECONDS, _FOCUS_SECONDS = 2.0, 8.0
_FRAMES_TO_BALANCE = 25
_MANUAL_FOCUS, _MANUAL_FLICKER = 0, 1


class PiCamera:
    def __init__(self, wiring: CameraWiring) -> None:
        self._wiring, self._optics = wiring, wiring.optics
        self._camera: Any = None
        self._streaming = False

    def _open(self) -> None:
        os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
        try:
            from picamera2 import Picamera2
        except ImportError as error:
            raise HardwareError(
                "no picamera2",
                cure='sudo apt install python3-picamera2, or set camera.driver = "usb"',
            ) from error
        except ValueError as error:
            raise HardwareError(
                "picamera2 was built for another numpy",
                cure="run install.sh again, to restore apt's",
            ) from error
        try:
            self._camera = Picamera2(self._wiring.index)
            self._configure()
        except (IndexError, RuntimeError, OSError) as error:
            self.close()
            if isinstance(error, HardwareError):
                raise
            raise HardwareError("no Pi camera can be opened", cure="check its ribbon") from error

    def _configure(self) -> None:
        """Once for each opening: switching modes fragments camera memory until it runs out."""
        camera = self._camera
        # Unless the mode is named, a small picture silently gets a cropped view.
        modes = [mode for mode in camera.sensor_modes if "size" in mode]
        if not modes:
            raise HardwareError("this is no Pi camera", cure='set camera.driver = "usb"')
        mode = max(modes, key=lambda mode: (mode["size"][0], mode["bit_depth"]))
        size = self._wiring.size or mode["size"]
        self._preview_size = tuple(side // PREVIEW_SHRINK // 2 * 2 for side in size)
        configuration = camera.create_still_configuration(
            main={"size": size, "format": "RGB888"},  # picamera2's name for blue, green, red.
            lores={"size": self._preview_size, "format": "YUV420"},
            sensor={"output_size": mode["size"], "bit_depth": mode["bit_depth"]},
            buffer_count=2,
        )
        camera.configure(configuration)

    def _set(self, **wanted: object) -> None:
        """A camera with no focus motor refuses those controls, and everything sent with them."""
        offered = self._camera.camera_controls
        self._camera.set_controls({key: value for key, value in wanted.items() if key in offered})

    def _hold_optics(self) -> None:
        focus, gains = self._optics.focus, self._optics.gains
        # A hand over the mat must pull neither the focus nor the colours.
        self._set(
            AfMode=_MANUAL_FOCUS,
            LensPosition=100 / self._wiring.height_cm if focus is None else focus,
            AeFlickerMode=_MANUAL_FLICKER,
            AeFlickerPeriod=round(1e6 / (2 * self._wiring.mains_hz)),
            **({"AwbEnable": False, "ColourGains": gains} if gains else {}),
        )

    @contextlib.contextmanager
    def _streaming_camera(self) -> Iterator[Any]:
        if self._camera is None:
            self._open()
        try:
            if not self._streaming:
                self._hold_optics()  # picamera2 forgets its controls at each start.
                self._camera.start()
                self._streaming = True
            yield self._camera
        except (RuntimeError, OSError) as error:  # TimeoutError is an OSError.
            self._camera.cancel_all_and_flush()
            self.close()
            raise HardwareError("the camera does not answer", cure="check its ribbon") from error

    def _capture(self, stream: str) -> Frame:
        with self._streaming_camera() as camera:
            request = camera.capture_request(flush=True, wait=_TIMEOUT_SECONDS)
            try:
                return np.asarray(request.make_array(stream))
            finally:
                request.release()

    def wake(self) -> None:
        with self._streaming_camera():
            pass

    def preview(self) -> Frame:
        planes = self._capture("lores")
        width, height = self._preview_size
        return planes[:height, :width]

    def still(self) -> Frame:
        return self._capture("main")

    def tune(self) -> Optics:
        with self._streaming_camera() as camera:
            self._set(AwbEnable=True)
            found = "AfMode" in camera.camera_controls and camera.autofocus_cycle(_FOCUS_SECONDS)
            for _ in range(_FRAMES_TO_BALANCE):
                settled = camera.capture_metadata(wait=_TIMEOUT_SECONDS)
            gains = settled.get("ColourGains")
            self._optics = Optics(
                settled.get("LensPosition") if found else None,
                (float(gains[0]), float(gains[1])) if gains else None,
            )
            self._hold_optics()
        return self._optics

    def rest(self) -> None:
        if self._streaming:
            with self._streaming_camera() as camera:
                camera.stop()
            self._streaming = False

    def close(self) -> None:
        camera, self._camera, self._streaming = self._camera, None, False
        if camera is not None:
            with contextlib.suppress(RuntimeError, OSError):
                camera.close()
