"""Runs the camera and the reader on a thread of their own, and only when asked to."""

import contextlib
import logging
import math
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from itertools import chain
from statistics import median

from engine.pieces import Reading
from firmware.reveal.mat import Mat
from firmware.reveal.readings import CameraTask, Obstacle, ReadRequest, ReadResult
from hardware.camera.interface import Camera
from hardware.errors import HardwareError
from vision.geometry import Array
from vision.reader import Reader
from vision.stillness import glance, has_moved, stacked

_BETWEEN_FRAMES_SECONDS = 0.12
_EXTRA_FRAMES = 2
_log = logging.getLogger(__name__)


class CameraWorker:
    """Carries out camera tasks, one frame at a time. It calls `wake` when a result is ready."""

    def __init__(self, camera: Camera, mat: Mat, wake: Callable[[], object]) -> None:
        self._camera = camera
        self._mat = mat
        self._wake = wake
        self._thread = ThreadPoolExecutor(1, "camera")
        self._request: ReadRequest | None = None
        self._result: Future[ReadResult] | None = None
        self._next_frame_at = -math.inf
        # Only the worker's thread uses these.
        self._reader = cache(Reader)
        self._piece_sizes = dict(mat.sizes)
        self._last_preview: tuple[ReadRequest, Array] | None = None

    def take_result(self, now: float) -> ReadResult | None:
        """The result of the last frame, once, when it is ready."""
        if self._result is None or not self._result.done():
            return None
        result = self._result.result()
        self._result = None
        self._next_frame_at = now + _BETWEEN_FRAMES_SECONDS
        return result

    def work_on(self, task: CameraTask, now: float) -> None:
        """Start on the next frame, if one is allowed and due."""
        if task.request is not self._request:
            self._request = task.request
            self._thread.submit(self._warm_up, task.request.kind)
        if task.capture and self._result is None and now >= self._next_frame_at:
            self._result = self._thread.submit(self._look_or_fail, task)
            self._result.add_done_callback(lambda _: self._wake())

    def snapshot(self) -> Future[Array]:
        """One picture, for aiming the camera. The caller must see that no deal is live."""
        return self._thread.submit(self._camera.still)

    def flush(self) -> None:
        """Wait until all the work so far is done."""
        self._thread.submit(lambda: None).result()

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    def _warm_up(self, kind: str) -> None:
        """Start the camera and load the nets. Nothing is captured."""
        with contextlib.suppress(HardwareError):  # The first frame will report it.
            self._camera.wake()
        self._reader(kind)

    def _look_or_fail(self, task: CameraTask) -> ReadResult:
        try:
            return self._look(task)
        except HardwareError as error:
            _log.warning("%s", error)
            return ReadResult(task.request, fault=Obstacle.CAMERA_FAILED)
        except Exception:  # Whatever went wrong, the players can still enter the verdict.
            _log.exception("reading the table failed")
            return ReadResult(task.request, fault=Obstacle.UNREADABLE)

    def _look(self, task: CameraTask) -> ReadResult:
        request = task.request
        moving = self._is_moving(request)
        if not task.read or (moving and not task.even_if_moving):
            return ReadResult(request, moving)
        picture = self._still()
        reading = self._read(picture, request)
        if not reading.sure and not reading.missing:
            picture = stacked(chain([picture], (self._still() for _ in range(_EXTRA_FRAMES))))
            reading = self._read(picture, request)
        return ReadResult(request, moving, reading, picture)

    def _is_moving(self, request: ReadRequest) -> bool:
        """The first frame of a request has nothing to be compared with, so counts as moving."""
        before = self._last_preview
        preview = glance(self._mat.cut_from(self._camera.preview()))
        self._last_preview = (request, preview)
        return before is None or before[0] is not request or has_moved(before[1], preview)

    def _still(self) -> Array:
        return self._mat.cut_from(self._camera.still())

    def _read(self, picture: Array, request: ReadRequest) -> Reading:
        reader = self._reader(request.kind)
        width = picture.shape[1]
        size = self._piece_sizes.get(request.kind, 0) * width
        if size:
            reading = reader.read_familiar(
                picture, request.count, size, decks=request.decks, side=request.side
            )
        else:
            reading = reader.read(picture, request.count, decks=request.decks, side=request.side)
        if reading.sure:
            size = median(piece.focus[2] for piece in reading.pieces if piece.focus)
            self._piece_sizes[request.kind] = size / width
        return reading
