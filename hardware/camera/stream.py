"""The driver for a camera on the network: MJPEG over HTTP, or RTSP, through OpenCV's FFmpeg."""

import os

import cv2

from hardware.camera.address import stream_name
from hardware.camera.grabber import FrameGrabber
from hardware.camera.interface import Frame, grey_preview
from hardware.errors import HardwareError
from hardware.wiring import CameraWiring, Optics

_TIMEOUT_SECONDS = 4.0
# Many cameras greet a new viewer with their last frame, or with a burst of recent ones.
_GREETING_FRAMES = 2
_GREETING_SECONDS = 0.3
_FFMPEG_OPTIONS = {
    # A lost UDP packet smears the picture, and a smeared index can read as another.
    "rtsp_transport": "tcp",
    # In microseconds. Left alone, FFmpeg studies a stream for five seconds first.
    "analyzeduration": "100000",
    "fpsprobesize": "0",
    # A playlist must not lead it to this computer's files.
    "protocol_whitelist": "http,https,rtsp,rtsps,rtp,tcp,tls",
}
_FFMPEG_QUIET = "-8"
_UNDECODED = -1
_DAMAGED_FRAMES_ALLOWED = 5


class StreamCamera:
    """A camera at a URL. Its methods are described in `Driver`.

    A connection that drops is made again, once, before the stream is given up for dead.
    """

    def __init__(self, wiring: CameraWiring, timeout: float = _TIMEOUT_SECONDS) -> None:
        self._url = wiring.url
        self._name = stream_name(wiring.url)
        self._timeout = timeout
        self._grabber: FrameGrabber | None = None
        self._gives_jpegs = False
        cv2.setLogLevel(0)
        os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", _FFMPEG_QUIET)
        options = "|".join(f"{key};{value}" for key, value in _FFMPEG_OPTIONS.items())
        os.environ["OPENCV_FFMPEG_CAPTURE_OPTIONS"] = options

    def wake(self) -> None:
        """Connect afresh: nothing says how old the frames queued in an open connection are."""
        self.close()
        milliseconds = round(self._timeout * 1000)
        settings = {
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: milliseconds,
            cv2.CAP_PROP_READ_TIMEOUT_MSEC: milliseconds,
            cv2.CAP_PROP_N_THREADS: 1,  # Each further thread holds a frame back.
        }
        flat = [number for setting in settings.items() for number in setting]
        capture = cv2.VideoCapture(self._url, cv2.CAP_FFMPEG, flat)
        if not capture.isOpened():
            cure = "check that it is on, and that the address and any password are the video's own"
            raise HardwareError(f"{self._name} cannot be opened", cure)
        # JPEGs stand alone, so those that are dropped need not be decoded, and no backlog grows.
        is_mjpeg = capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"MJPG")
        self._gives_jpegs = is_mjpeg and capture.set(cv2.CAP_PROP_FORMAT, _UNDECODED)
        self._grabber = FrameGrabber(
            capture, skip_frames=_GREETING_FRAMES, skip_seconds=_GREETING_SECONDS
        )

    def still(self) -> Frame:
        picture = self._next_picture()
        if picture is None:
            self.wake()
            picture = self._next_picture()
        if picture is None:
            self.close()
            cure = "check the camera and its network, and that the address is live video"
            raise HardwareError(f"{self._name} sends no pictures", cure)
        return picture

    def _next_picture(self) -> Frame | None:
        """Return the next picture, or None if there is no connection or it gives none."""
        if self._grabber is None:
            return None
        for _ in range(_DAMAGED_FRAMES_ALLOWED):
            frame = self._grabber.next_frame(self._timeout)
            if frame is None or not self._gives_jpegs:
                return frame
            picture = cv2.imdecode(frame, cv2.IMREAD_COLOR)
            if picture is not None:
                return picture
        return None

    def preview(self) -> Frame:
        return grey_preview(self.still())

    def tune(self) -> Optics:
        """Lock nothing: a stream has no controls."""
        return Optics()

    def rest(self) -> None:
        self.close()

    def close(self) -> None:
        if self._grabber:
            self._grabber.close(timeout=0)  # A new connection need not wait for the old to end.
            self._grabber = None
