"""A simulated camera."""

import numpy as np

from hardware.camera.interface import Frame, grey_preview
from hardware.errors import HardwareError
from hardware.wiring import Optics


class SimulatedCamera:
    """A `Camera` that sees whatever picture it is given.

    Set `scene` to what lies on the table, or to None for a camera that has failed. `optics` is what
    `tune` returns, and `captures` counts the pictures that have been asked for.
    """

    def __init__(self) -> None:
        self.scene: Frame | None = np.full((360, 640, 3), 70, np.uint8)
        self.optics = Optics()
        self.captures = 0

    def _scene_or_error(self) -> Frame:
        scene = self.scene
        if scene is None:
            raise HardwareError("the camera does not answer")
        return scene

    def wake(self) -> None:
        self._scene_or_error()

    def still(self) -> Frame:
        self.captures += 1
        return self._scene_or_error()

    def preview(self) -> Frame:
        return grey_preview(self.still())

    def tune(self) -> Optics:
        self._scene_or_error()
        return self.optics

    def close(self) -> None:
        self.scene = None
