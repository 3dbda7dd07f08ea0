"""A camera that sees whatever picture it is given."""

import numpy as np

from hardware.camera import Frame, grey_preview
from hardware.errors import HardwareError


class SimulatedCamera:
    """Set `scene` to what lies on the table, or to None for a camera that has failed."""

    def __init__(self) -> None:
        self.scene: Frame | None = np.full((360, 640, 3), 70, np.uint8)
        self.captures = 0

    def still(self) -> Frame:
        self.captures += 1
        if self.scene is None:
            raise HardwareError("the camera does not answer")
        return self.scene

    def preview(self) -> Frame:
        return grey_preview(self.still())

    def close(self) -> None:
        self.scene = None
