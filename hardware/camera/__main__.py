"""The camera's child process, which CameraProcess starts.

Its standard input is a socket. It receives a CameraWiring, and then answers one request after
another until the table closes the socket. A request is the name of one of Driver's methods.
"""

import contextlib
import select
import socket
import sys

from hardware.camera.interface import Driver
from hardware.camera.link import receive, send
from hardware.errors import HardwareError
from hardware.wiring import CameraWiring

_REST_SECONDS = 20


def _driver_for(wiring: CameraWiring) -> Driver:
    """Return the configured driver. The other is not imported, as its libraries cost memory."""
    if wiring.driver == "usb":
        from hardware.camera.usb import UsbCamera

        return UsbCamera(wiring)
    from hardware.camera.pi import PiCamera

    return PiCamera(wiring)


def _answer(camera: Driver, request: object) -> object:
    """Return the result of the method that is named, or the HardwareError that it raises."""
    try:
        return getattr(camera, str(request))()
    except HardwareError as error:
        return error


def serve(link: socket.socket, rest_seconds: float = _REST_SECONDS) -> None:
    """Answer requests, and stop the camera streaming when none has come for `rest_seconds`."""
    wiring = receive(link)
    assert isinstance(wiring, CameraWiring)
    with contextlib.closing(_driver_for(wiring)) as camera:
        while True:
            readable, _, _ = select.select([link], [], [], rest_seconds)
            if not readable:
                _answer(camera, "rest")
            request = receive(link)
            send(link, _answer(camera, request))


if __name__ == "__main__":
    with contextlib.suppress(ConnectionError), socket.socket(fileno=sys.stdin.fileno()) as table:
        serve(table)
