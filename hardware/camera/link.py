"""The messages between the table and its camera's child process.

A message is two lengths, a pickle, and a picture's pixels if it has one. The pixels travel outside
the pickle, so that pickling does not copy them.
"""

import pickle
import socket
import struct

import numpy as np

_LENGTHS = struct.Struct("<QQ")


def send(link: socket.socket, message: object) -> None:
    """Send one message, which may hold one array at most."""
    if isinstance(message, np.ndarray):
        message = np.ascontiguousarray(message)
    buffers: list[pickle.PickleBuffer] = []
    pickled = pickle.dumps(message, protocol=5, buffer_callback=buffers.append)
    pixels = memoryview(b"")
    if buffers:
        (buffer,) = buffers
        pixels = buffer.raw()
    link.sendall(_LENGTHS.pack(len(pickled), len(pixels)) + pickled)
    if pixels:
        link.sendall(pixels)


def receive(link: socket.socket) -> object:
    """Return the next message. It is unpickled, so the sender must be this program's own."""
    pickle_length, pixels_length = _LENGTHS.unpack(_read_exactly(link, _LENGTHS.size))
    pickled = _read_exactly(link, pickle_length)
    pixels = _read_exactly(link, pixels_length)
    return pickle.loads(pickled, buffers=[pixels])


def _read_exactly(link: socket.socket, length: int) -> memoryview:
    buffer = np.empty(length, np.uint8).data
    filled = 0
    while filled < length:
        count = link.recv_into(buffer[filled:])
        if count == 0:
            raise ConnectionResetError
        filled += count
    return buffer
