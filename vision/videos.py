"""Reads the frames of video files, and says plainly why when it cannot."""

import math
import os
from collections.abc import Iterator
from pathlib import Path

import cv2

from vision.geometry import Array

# For a file that does not say how fast it runs.
_USUAL_FRAMES_A_SECOND = 25.0
_MAX_PIXELS = 40_000_000
_SMALLEST_SIDE = 32
_FFMPEG_QUIET = "-8"
_OPENCV_SILENT = 0
# FFmpeg plays text files as pictures of their text.
_TEXT_CODECS = ("ansi", "bint", "xbin")
_NO_VIDEO = "not a video, or damaged"


class VideoError(ValueError):
    """The file cannot be read as a video. The message names it and the cause."""


def video_frames(path: Path) -> Iterator[tuple[float, Array]]:
    """Each frame, upright, with its time in seconds from the first. Raises VideoError.

    A video that is cut off ends at its last whole frame.
    """
    capture = _open(path)
    try:
        rate = capture.get(cv2.CAP_PROP_FPS)
        interval = 1 / (rate if 0 < rate < math.inf else _USUAL_FRAMES_A_SECOND)
        frames = _timed_frames(capture, interval)
        first = next(frames, None)
        second = next(frames, None)
        if first is None:
            raise VideoError(f"{path}: {_NO_VIDEO}")
        if second is None:
            raise VideoError(f"{path}: a single picture, not a video")
        if min(first[1].shape[:2]) < _SMALLEST_SIDE:
            raise VideoError(f"{path}: the frames are too small to show any piece")
        yield first
        yield second
        del first, second
        yield from frames
    finally:
        capture.release()


def _open(path: Path) -> cv2.VideoCapture:
    try:
        if path.exists() and not path.is_file():
            raise VideoError(f"{path}: not a file")
        with path.open("rb") as file:
            if not file.read(1):
                raise VideoError(f"{path}: the file is empty")
    except FileNotFoundError:
        raise VideoError(f"{path}: no such file") from None
    except OSError as error:
        raise VideoError(f"{path}: {(error.strerror or _NO_VIDEO).lower()}") from None
    # Both libraries would print complaints of their own.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", _FFMPEG_QUIET)
    cv2.setLogLevel(_OPENCV_SILENT)
    # An absolute path cannot be taken for an address. Each further thread holds more frames.
    capture = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 2])
    codec = int(capture.get(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF
    if not capture.isOpened() or codec.to_bytes(4, "little").decode("latin-1") in _TEXT_CODECS:
        raise VideoError(f"{path}: {_NO_VIDEO}")
    if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > _MAX_PIXELS:
        raise VideoError(f"{path}: the frames are over {_MAX_PIXELS // 10**6} megapixels")
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    return capture


def _timed_frames(capture: cv2.VideoCapture, interval: float) -> Iterator[tuple[float, Array]]:
    """Frames at their own times, since phones vary the rate. A bad time gives way to `interval`."""
    start = None
    at = -interval
    while True:
        is_read, frame = capture.read()
        if not is_read:
            return
        stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        start = stamp if start is None else start
        at = stamp - start if stamp - start > at else at + interval
        yield at, frame
