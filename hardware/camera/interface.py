"""The interface that every camera has, real or simulated."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from hardware.wiring import Optics

Frame = NDArray[Any]
PREVIEW_SHRINK = 4


class Camera(Protocol):
    """A camera that looks down on the mat.

    `preview` and `still` never return a frame from before the call, and raise HardwareError rather
    than wait for ever. A camera is opened by its first use, and again by the first after a failure.
    """

    def wake(self) -> None:
        """Start streaming, so that the exposure has settled by the first capture.

        No later picture is from before this call, whatever has been buffered on the way.
        """

    def preview(self) -> Frame:
        """Return a small grey picture, for telling when the table is still."""

    def still(self) -> Frame:
        """Return a full-size picture in blue, green, red order."""

    def tune(self) -> Optics:
        """Set the focus and white balance from what is in view, and return what could be locked."""

    def close(self) -> None: ...


class Driver(Camera, Protocol):
    """A real camera's driver, which runs in the child process."""

    def rest(self) -> None:
        """Stop streaming until the next use. Streaming is most of an idle table's work."""


def grey_preview(frame: Frame) -> Frame:
    """Return a preview made from a full-size picture. Its green channel stands in for grey."""
    return np.ascontiguousarray(frame[::PREVIEW_SHRINK, ::PREVIEW_SHRINK, 1])
