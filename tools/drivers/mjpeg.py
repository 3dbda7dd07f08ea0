"""A camera's MJPEG stream, served on loopback as a phone's camera app would serve it."""

import base64
import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2

from vision.geometry import Array


class MjpegServer:
    """A stream of whatever picture it was last told to `show`, at `url`.

    With a `login`, as "user:password", it demands that. Its front page is a web page, not video.
    Set `stalled` to keep connections open and send nothing, `offline` to turn new viewers away, and
    `greeting` to the JPEG that every new viewer gets first.

    `viewers` counts those connected now, and `connections` all so far.
    """

    def __init__(self, picture: Array, fps: float = 15, login: str = "", port: int = 0) -> None:
        self.jpeg = jpeg_of(picture)
        self.greeting: bytes | None = None
        self.stalled = False
        self.offline = False
        self.viewers = 0
        self.connections = 0
        self._interval = 1 / fps
        self._login = login
        self._hung_up = threading.Event()
        self._counting = threading.Lock()
        answer = self._answer

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                with suppress(ConnectionError):
                    answer(self)

            def log_message(self, *_: object, **__: object) -> None:
                """Log nothing."""

        self._server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
        self.port = self._server.server_port
        credentials = f"{login}@" if login else ""
        self.url = f"http://{credentials}127.0.0.1:{self.port}/video"
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.02,))
        self._thread.start()

    def show(self, picture: Array) -> None:
        self.jpeg = jpeg_of(picture)

    def hang_up(self) -> None:
        """Drop every viewer, as a gap in the Wi-Fi would. They may connect again."""
        hung_up = self._hung_up
        self._hung_up = threading.Event()
        hung_up.set()

    def close(self) -> None:
        self._server.shutdown()
        self._hung_up.set()
        self._server.server_close()
        self._thread.join()

    def _answer(self, request: BaseHTTPRequestHandler) -> None:
        demanded = f"Basic {base64.b64encode(self._login.encode()).decode()}"
        if self.offline:
            request.send_error(HTTPStatus.SERVICE_UNAVAILABLE)
        elif self._login and request.headers["Authorization"] != demanded:
            request.send_response(HTTPStatus.UNAUTHORIZED)
            request.send_header("WWW-Authenticate", 'Basic realm="camera"')
            request.end_headers()
        elif request.path.startswith("/video"):
            self._count(1)
            try:
                self._stream(request)
            finally:
                self._count(-1)
        else:
            request.send_response(HTTPStatus.OK)
            request.send_header("Content-Type", "text/html")
            request.end_headers()
            request.wfile.write(b'<!doctype html><img src="/video">')

    def _count(self, change: int) -> None:
        with self._counting:
            self.viewers += change
            self.connections += max(change, 0)

    def _stream(self, request: BaseHTTPRequestHandler) -> None:
        hung_up = self._hung_up
        request.send_response(HTTPStatus.OK)
        request.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        request.end_headers()
        jpeg = self.greeting or self.jpeg
        while not hung_up.is_set():
            if not self.stalled:
                head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
                request.wfile.write(head.encode() + jpeg + b"\r\n")
            hung_up.wait(self._interval)
            jpeg = self.jpeg


def jpeg_of(picture: Array) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()
