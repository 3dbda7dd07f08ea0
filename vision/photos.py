"""Loads photographs in the common formats, and says plainly why when it cannot."""

import io
import os
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from vision.geometry import Array

_MAX_BYTES = 100_000_000
_MAX_PIXELS = 40_000_000
# A JPEG may be larger, because it can be decoded at a half or a quarter of its size.
_MAX_JPEG_PIXELS = 200_000_000
# These two decoders hold whole copies of their own, however small a picture is asked for.
_MAX_WEBP_PIXELS = 25_000_000
_MAX_ANIMATED_WEBP_PIXELS = 20_000_000
_MAX_PROGRESSIVE_SAMPLES = 120_000_000
_MAX_UNREDUCED_PROGRESSIVE_PIXELS = 30_000_000
# A HEIC or AVIF decoder takes this much for each pixel, and for each byte of its colour planes.
_MAX_DECODER_BYTES = 360_000_000
_BYTES_PER_PIXEL = 6.6
_COPIES_OF_PLANES = 1.6
_SAMPLES_BY_CHROMA = {420: 1.5, 422: 2.0, 444: 3.0}
_AVIF_HEADER_BYTES = 65_536
# Rows cost time however narrow they are.
_MAX_SIDE = 65_535
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF")
_STRIP_PIXELS = 1_000_000
_DAMAGED = "the picture is cut off or damaged"
_WEBP_ANIMATION_FLAG = 0x02
_JPEG_START_OF_SCAN = b"\xff\xda"
_JPEG_END_OF_IMAGE = b"\xff\xd9"

# To undo an EXIF orientation: those that need the axes swapped, and then OpenCV's flip code.
_TRANSPOSED_ORIENTATIONS = (5, 6, 7, 8)
_FLIP_CODES = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}


class PhotoFlaw(Enum):
    """Why a photograph cannot be read."""

    EMPTY = auto()
    UNKNOWN_FORMAT = auto()
    DAMAGED = auto()
    TOO_MANY_BYTES = auto()
    TOO_MANY_PIXELS = auto()
    TOO_LONG = auto()
    TOO_MANY_PIECES = auto()


class PhotoError(ValueError):
    """The file cannot be read as a photograph. The message names it and the cause.

    `flaw` is the cause as a fact, and `limit` the figure in the message that was passed, if any.
    """

    def __init__(self, message: str, flaw: PhotoFlaw = PhotoFlaw.DAMAGED, limit: int = 0) -> None:
        super().__init__(message)
        self.flaw = flaw
        self.limit = limit


def load_photo(path: Path | str) -> Array:
    """The upright picture, in OpenCV's blue-green-red order. Raises PhotoError."""
    picture, _ = load_reduced(Path(path))
    return picture


def load_reduced(path: Path) -> tuple[Array, int]:
    """The upright picture, and by how many times a huge JPEG was reduced to get it."""
    with _as_photo_error(str(path)):
        if path.stat().st_size > _MAX_BYTES:
            megabytes = _MAX_BYTES // 10**6
            message = f"the file is over the limit of {megabytes} MB"
            raise PhotoError(message, PhotoFlaw.TOO_MANY_BYTES, megabytes)
        with path.open("rb") as file:
            return _decode(file)


def decode_photo(data: bytes, name: str) -> Array:
    """The upright picture in a file that is already in memory. A PhotoError calls it `name`."""
    with _as_photo_error(name):
        picture, _ = _decode(io.BytesIO(data))
    return picture


@contextmanager
def _as_photo_error(name: str) -> Iterator[None]:
    """Turn any failure to read the file into a PhotoError that gives its name and the cause."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
        return
    except PhotoError as error:
        raise PhotoError(f"{name}: {error}", error.flaw, error.limit) from None
    except FileNotFoundError:
        cause = "no such file"
    except UnidentifiedImageError:
        cause = "not a JPEG, PNG, WebP, HEIC or AVIF picture, or cut off at its start"
        raise PhotoError(f"{name}: {cause}", PhotoFlaw.UNKNOWN_FORMAT) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError, struct.error) as error:
        cause = (getattr(error, "strerror", None) or _DAMAGED).lower()
    raise PhotoError(f"{name}: {cause}")


def _open(file: BinaryIO) -> Image.Image:
    formats: tuple[str, ...] = _FORMATS
    header = file.read(8)
    if not header:
        raise PhotoError("the file is empty", PhotoFlaw.EMPTY)
    if header[4:] == b"ftyp":
        from pi_heif import register_heif_opener

        register_heif_opener()
        formats = ("AVIF", "HEIF")
    # Pillow's own limit is below a 200-megapixel phone's; ours is checked before decoding.
    pillow_limit = Image.MAX_IMAGE_PIXELS
    Image.MAX_IMAGE_PIXELS = None
    try:
        return Image.open(file, formats=formats)
    finally:
        Image.MAX_IMAGE_PIXELS = pillow_limit


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except (struct.error, SyntaxError, ValueError, TypeError, OSError):
        return 1  # Damaged EXIF is no reason to refuse good pixels.


def _has_several_scans(image: Image.Image, file: BinaryIO) -> bool:
    """Whether it is a JPEG that is progressive, or stores each colour in turn.

    The decoder holds the whole of such a picture. Pillow tells only of the first sort.
    """
    if not isinstance(image, JpegImageFile):
        return False
    # This stops just after the first scan's header, which names each colour in the scan.
    file.seek(0)
    colours = JpegImageFile(file).layers
    length_with_every_colour = 8 + 2 * colours
    file.seek(-length_with_every_colour, os.SEEK_CUR)
    header = file.read(length_with_every_colour)
    return bool(image.info.get("progressive")) or not header.startswith(_JPEG_START_OF_SCAN)


def _is_unfinished_jpeg(file: BinaryIO) -> bool:
    """Whether a JPEG, read up to its first scan, stops part way and is padded with zeros."""
    first_scan = file.tell()
    file.seek(-64, os.SEEK_END)
    if any(file.read()):
        return False
    # A motion photo has a video after the picture's end, and a thumbnail has an end before it.
    file.seek(first_scan)
    return _JPEG_END_OF_IMAGE not in file.read()


def _avif_layout(file: BinaryIO) -> tuple[bool, int]:
    """Whether an AVIF has over eight bits a sample, and its chroma format. Pillow tells neither."""
    file.seek(0)
    _, _, configuration = file.read(_AVIF_HEADER_BYTES).partition(b"av1C")
    (flags,) = struct.unpack_from("B", configuration, 2)
    halved_across = flags & 0x08
    halved_down = flags & 0x04
    chroma = 420 if halved_down else 422 if halved_across else 444
    return bool(flags & 0x40), chroma


def _plane_bytes(image: Image.Image, file: BinaryIO) -> float:
    """How many bytes a pixel of a HEIC or AVIF takes in its colour and alpha planes."""
    if image.format == "AVIF":
        is_deep, chroma = _avif_layout(file)
    else:
        is_deep = image.info["bit_depth"] > 8
        chroma = image.info.get("chroma", 420)
    samples = _SAMPLES_BY_CHROMA[chroma]
    if image.has_transparency_data:
        samples += 1
    return 2 * samples if is_deep else samples


def _is_still_webp(image: Image.Image, file: BinaryIO) -> bool:
    """Whether it is a WebP with no animation. Pillow overlooks an animation of one frame."""
    if image.format != "WEBP":
        return False
    file.seek(0)
    chunk, flags = struct.unpack("12x4s4xB", file.read(21))
    return not (chunk == b"VP8X" and flags & _WEBP_ANIMATION_FLAG)


def _pixel_limit(image: Image.Image, file: BinaryIO, has_several_scans: bool) -> tuple[int, str]:
    """The most pixels that a file like this one may have, and what such a file is called."""
    if image.format in ("AVIF", "HEIF"):
        cost = _BYTES_PER_PIXEL + _COPIES_OF_PLANES * _plane_bytes(image, file)
        return round(_MAX_DECODER_BYTES / cost), f"{image.format} with colour like this"
    if _is_still_webp(image, file):
        return _MAX_WEBP_PIXELS, "WEBP"
    if image.format == "WEBP":
        return _MAX_ANIMATED_WEBP_PIXELS, "an animated WEBP"
    if not isinstance(image, JpegImageFile):
        return _MAX_PIXELS, str(image.format)
    if not has_several_scans:
        return _MAX_JPEG_PIXELS, "JPEG"
    samples = [across * down for _, across, down, _ in image.layer]
    if not any(samples):
        raise PhotoError(_DAMAGED)
    limit = _MAX_PROGRESSIVE_SAMPLES * max(samples) // sum(samples)
    return limit, "a progressive or multi-scan JPEG like this"


def _check_size(image: Image.Image, file: BinaryIO, has_several_scans: bool) -> None:
    width, height = image.size
    limit, kind = _pixel_limit(image, file, has_several_scans)
    too_large = f"{width}x{height} is over the limit of"
    if width * height > limit:
        megapixels = limit // 10**6
        message = f"{too_large} {megapixels} megapixels for {kind}"
        raise PhotoError(message, PhotoFlaw.TOO_MANY_PIXELS, megapixels)
    if max(width, height) > _MAX_SIDE:
        raise PhotoError(f"{too_large} {_MAX_SIDE:,} pixels a side", PhotoFlaw.TOO_LONG, _MAX_SIDE)


def _decode(file: BinaryIO) -> tuple[Array, int]:
    """What `load_reduced` returns, from an open file."""
    with _open(file) as image:
        width, height = image.size
        has_several_scans = _has_several_scans(image, file)
        _check_size(image, file, has_several_scans)
        if isinstance(image, JpegImageFile) and _is_unfinished_jpeg(file):
            raise PhotoError(_DAMAGED)
        if _is_still_webp(image, file):
            return _as_upright_array(_decoded_webp(file), _orientation(image)), 1
        divisor = _reduction(image, has_several_scans)
        if divisor > 1:
            image.draft(None, (width // divisor, height // divisor))
        image.load()
        return _as_upright_array(image, _orientation(image)), round(width / image.width)


def _reduction(image: Image.Image, has_several_scans: bool) -> int:
    """By how many times a JPEG must be reduced as it is decoded, to bound the memory."""
    pixels = image.width * image.height
    if pixels > _MAX_PIXELS * 2:
        return 4
    most_pixels = _MAX_UNREDUCED_PROGRESSIVE_PIXELS if has_several_scans else _MAX_PIXELS
    return 2 if pixels > most_pixels else 1


def _decoded_webp(file: BinaryIO) -> Image.Image:
    """A still WebP's pixels, by OpenCV's decoder, since Pillow's holds four copies at once.

    OpenCV must not be given an animation: it does not check that a frame was decoded.
    """
    file.seek(0)
    pixels = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_UNCHANGED)
    if pixels is None:
        raise PhotoError(_DAMAGED)
    has_alpha = pixels.shape[2] == 4
    cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGBA if has_alpha else cv2.COLOR_BGR2RGB, dst=pixels)
    return Image.fromarray(pixels)


def _as_upright_array(image: Image.Image, orientation: int) -> Array:
    """The image's pixels with its EXIF orientation undone.

    They are converted and turned a strip at a time, so that only one whole copy is made.
    """
    width, height = image.size
    is_transposed = orientation in _TRANSPOSED_ORIENTATIONS
    picture = np.empty((width, height, 3) if is_transposed else (height, width, 3), np.uint8)
    rows = _STRIP_PIXELS // width
    for top in range(0, height, rows):
        bottom = min(top + rows, height)
        strip = _blue_green_red(image.crop((0, top, width, bottom)))
        if is_transposed:
            picture[:, top:bottom] = cv2.transpose(strip)
        else:
            picture[top:bottom] = strip
    if orientation in _FLIP_CODES:
        cv2.flip(picture, _FLIP_CODES[orientation], dst=picture)
    return picture


def _blue_green_red(image: Image.Image) -> Array:
    if image.mode.startswith("I"):  # Pillow would clip sixteen-bit grey, not scale it.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        white = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(white, image.convert("RGBA"))
    return cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)
