"""The camera's child process, which CameraProcess starts.

It receives a CameraWiring on its standard input, and then answers one request after another until
the table closes that. A request is the name of one of Driver's methods.
"""

import contextlib
import io
import os
import queue
import sys
import threading

from hardware.camera.interface import Driver
from hardware.camera.link import receive, send
from hardware.errors import HardwareError
from hardware.wiring import CameraWiring

_REST_SECONDS = 20


def _driver_for(wiring: CameraWiring) -> Driver:
    """Return the configured driver. The others are not imported, as their libraries cost memory."""
    if wiring.driver == "usb":
        from hardware.camera.usb import UsbCamera

        return UsbCamera(wiring)
    if wiring.driver == "stream":
        from hardware.camera.stream import StreamCamera

        return StreamCamera(wiring)
    from hardware.camera.pi import PiCamera

    return PiCamera(wiring)


def _answer(camera: Driver, request: object) -> object:
    """Return the result of the method that is named, or the HardwareError that it raises."""
    try:
        return getattr(camera, str(request))()
    except HardwareError as error:
        return error


def _queue_requests(pipe: io.RawIOBase, requests: queue.SimpleQueue[object]) -> None:
    """Queue each request, and None after the last. Windows cannot wait on a pipe with a timeout."""
    with contextlib.suppress(OSError):
        while True:
            requests.put(receive(pipe))
    requests.put(None)


def serve(
    from_table: io.RawIOBase, to_table: io.RawIOBase, rest_seconds: float = _REST_SECONDS
) -> None:
    """Answer requests, and stop the camera streaming when none has come for `rest_seconds`."""
    wiring = receive(from_table)
    assert isinstance(wiring, CameraWiring)
    requests: queue.SimpleQueue[object] = queue.SimpleQueue()
    with contextlib.closing(_driver_for(wiring)) as camera:
        threading.Thread(target=_queue_requests, args=(from_table, requests), daemon=True).start()
        while True:
            try:
                request = requests.get(timeout=rest_seconds)
            except queue.Empty:
                _answer(camera, "rest")
                request = requests.get()
            if request is None:
                return
            send(to_table, _answer(camera, request))


def _take_over(descriptor: int, mode: str) -> io.FileIO:
    """Return a standard stream's pipe, and point the stream at nothing, out of libraries' reach."""
    pipe = io.FileIO(os.dup(descriptor), mode)
    with io.FileIO(os.devnull, mode) as nothing:
        os.dup2(nothing.fileno(), descriptor)
    return pipe


if __name__ == "__main__":
    with contextlib.suppress(BrokenPipeError):
        serve(_take_over(sys.stdin.fileno(), "r"), _take_over(sys.stdout.fileno(), "w"))
