"""A camera's H.264 stream, served on loopback over RTSP as a security camera would serve it.

OpenCV's wheels have no H.264 encoder, so each frame is a key frame of uncompressed macroblocks.
"""

import base64
import socket
import struct
import threading
from contextlib import suppress
from http.client import parse_headers
from itertools import count
from socketserver import StreamRequestHandler, ThreadingTCPServer

import cv2
import numpy as np

from vision.geometry import Array

_FRAMES_A_SECOND = 30
_TICKS_A_SECOND = 90_000
_PAYLOAD_TYPE = 96
_LAST_OF_FRAME = 0x80
_MACROBLOCK = 16
_DESCRIPTION = (
    "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=camera\r\nt=0 0\r\n"
    f"m=video 0 RTP/AVP {_PAYLOAD_TYPE}\r\n"
    f"a=rtpmap:{_PAYLOAD_TYPE} H264/{_TICKS_A_SECOND}\r\na=control:video\r\n"
)
_DEFAULT_PICTURE_PARAMETERS = bytes.fromhex("68ce3880")


class RtspServer:
    """A stream of its `picture`, at `url`, for viewers who give the `login`, as "user:password".

    A frame must fit one packet: 160x128 pixels does. Each side must be a multiple of 16.
    Set `stalled` to keep connections open and send nothing. `connections` counts all viewers.
    """

    def __init__(self, picture: Array, login: str) -> None:
        self.picture = picture
        self.stalled = False
        self.connections = 0
        self._authorization = f"Basic {base64.b64encode(login.encode()).decode()}"
        self._closed = threading.Event()
        answer = self._answer

        class Handler(StreamRequestHandler):
            def handle(self) -> None:
                with suppress(ConnectionError):
                    answer(self)

        self._server = ThreadingTCPServer(("127.0.0.1", 0), Handler)
        self.port = self._server.server_address[1]
        self.url = f"rtsp://{login}@127.0.0.1:{self.port}/main"
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.02,))
        self._thread.start()

    def close(self) -> None:
        self._server.shutdown()
        self._closed.set()
        self._server.server_close()
        self._thread.join()

    def _answer(self, viewer: StreamRequestHandler) -> None:
        while request := viewer.rfile.readline():
            method = request.split()[0]
            headers = parse_headers(viewer.rfile)
            status = "200 OK"
            extra = "Session: 1"
            body = ""
            is_known = headers["Authorization"] == self._authorization
            if not is_known:
                status = "401 Unauthorized"
                extra = 'WWW-Authenticate: Basic realm="camera"'
            elif method == b"DESCRIBE":
                extra = "Content-Type: application/sdp"
                body = _DESCRIPTION
            elif method == b"SETUP" and "/TCP" not in headers["Transport"]:
                status = "461 Unsupported Transport"
            elif method == b"SETUP":
                extra += "\r\nTransport: RTP/AVP/TCP;unicast;interleaved=0-1"
            head = [f"RTSP/1.0 {status}", f"CSeq: {headers['CSeq']}", extra]
            lines = [*head, f"Content-Length: {len(body)}", "", body]
            viewer.wfile.write("\r\n".join(lines).encode())
            if is_known and method == b"PLAY":
                self.connections += 1
                self._stream(viewer.connection)
                return

    def _stream(self, viewer: socket.socket) -> None:
        packets = count()
        for frame in count():
            if self._closed.wait(1 / _FRAMES_A_SECOND):
                return
            if self.stalled:
                continue
            ticks = frame * _TICKS_A_SECOND // _FRAMES_A_SECOND
            units = _key_frame(self.picture, frame)
            for unit in units:
                kind = _PAYLOAD_TYPE | (_LAST_OF_FRAME if unit is units[-1] else 0)
                packet = struct.pack(">BBHII", 0x80, kind, next(packets) % 2**16, ticks, 1) + unit
                viewer.sendall(struct.pack(">cBH", b"$", 0, len(packet)) + packet)


def _key_frame(picture: Array, number: int) -> list[bytes]:
    """The sequence parameters, picture parameters and slice of one baseline H.264 frame."""
    height, width = picture.shape[:2]
    rows = height // _MACROBLOCK
    columns = width // _MACROBLOCK
    # No reference frames and no reordering; then the size; then whole frames, uncropped; the end.
    sequence = _golomb(0, 0, 2, 0) + "0" + _golomb(columns - 1, rows - 1) + "1100" + "1"

    # Video levels are never below 16, so no run of bytes can look like a start code.
    planes = cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420)
    blue, red = planes[height:].reshape(2, height // 2, width // 2)
    blocks = [_blocks(plane, rows, columns) for plane in (planes[:height], blue, red)]
    uncompressed = _golomb(25)
    # The first macroblock and the slice's type; frame 0; unlike the last; no marking; no quantiser.
    head = _golomb(0, 7, 0) + "0000" + _golomb(number % 2) + "00" + _golomb(0)
    samples = _packed(uncompressed).join(block.tobytes() for block in np.hstack(blocks))
    return [
        bytes.fromhex("6742001e") + _packed(sequence),
        _DEFAULT_PICTURE_PARAMETERS,
        b"\x65" + _packed(head + uncompressed) + samples + _packed("1"),
    ]


def _blocks(plane: Array, rows: int, columns: int) -> Array:
    """The samples of each macroblock in one plane, a block to a row."""
    side = len(plane) // rows
    return plane.reshape(rows, side, columns, side).swapaxes(1, 2).reshape(rows * columns, -1)


def _golomb(*numbers: int) -> str:
    """The bits of these numbers in the exponential Golomb code."""
    codes = [f"{number + 1:b}" for number in numbers]
    return "".join("0" * (len(code) - 1) + code for code in codes)


def _packed(bits: str) -> bytes:
    return np.packbits([int(bit) for bit in bits]).tobytes()
