"""The messages between the table and its camera's child process, which travel through pipes.

A message is two lengths, a pickle, and a picture's pixels if it has one. The pixels travel outside
the pickle, so that pickling does not copy them.
"""

import io
import pickle
import struct

import numpy as np

_LENGTHS = struct.Struct("<QQ")


def send(pipe: io.RawIOBase, message: object) -> None:
    """Send one message, which may hold one array at most."""
    if isinstance(message, np.ndarray):
        message = np.ascontiguousarray(message)
    buffers: list[pickle.PickleBuffer] = []
    pickled = pickle.dumps(message, protocol=5, buffer_callback=buffers.append)
    pixels = memoryview(b"")
    if buffers:
        (buffer,) = buffers
        pixels = buffer.raw()
    _write_all(pipe, memoryview(_LENGTHS.pack(len(pickled), len(pixels)) + pickled))
    _write_all(pipe, pixels)


def receive(pipe: io.RawIOBase) -> object:
    """Return the next message. It is unpickled, so the sender must be this program's own."""
    pickle_length, pixels_length = _LENGTHS.unpack(_read_exactly(pipe, _LENGTHS.size))
    pickled = _read_exactly(pipe, pickle_length)
    pixels = _read_exactly(pipe, pixels_length)
    return pickle.loads(pickled, buffers=[pixels])


def _write_all(pipe: io.RawIOBase, data: memoryview) -> None:
    while data:
        written = pipe.write(data)
        data = data[written:]


def _read_exactly(pipe: io.RawIOBase, length: int) -> memoryview:
    buffer = np.empty(length, np.uint8).data
    filled = 0
    while filled < length:
        count = pipe.readinto(buffer[filled:])
        if not count:
            raise BrokenPipeError
        filled += count
    return buffer
