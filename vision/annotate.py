"""Pictures that show people what was read: labelled photos, close-ups and small JPEGs."""

import cv2
import numpy as np

from engine.pieces import Box, Piece, Reading
from vision.geometry import Array, Spot, cut_out, resized

_CLEAR_COLOUR = (230, 160, 0)
_DOUBTFUL_COLOUR = (0, 170, 255)
_TEXT_COLOUR = (20, 20, 20)
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def annotated(picture: Array, reading: Reading) -> Array:
    """A copy with each piece boxed and named. A doubtful one is amber and gives its chance."""
    canvas = picture.copy()
    for piece in reading.glimpses + reading.pieces:
        if piece.box is None:
            continue
        label = piece.face.replace("T", "10")
        if piece.clear:
            _draw_box(canvas, piece.box, label, _CLEAR_COLOUR)
        else:
            _draw_box(canvas, piece.box, f"{label} {piece.confidence:.0%}", _DOUBTFUL_COLOUR)
    return canvas


def _draw_box(canvas: Array, box: Box, label: str, colour: tuple[int, int, int]) -> None:
    """Draw the box, with its label on a filled tag at the top left."""
    font_scale = max(0.45, max(canvas.shape[:2]) / 1700)
    thickness = max(1, round(font_scale * 2))
    left, top, right, bottom = box
    cv2.rectangle(canvas, (left, top), (right, bottom), colour, thickness)

    (text_width, text_height), padding = cv2.getTextSize(label, _FONT, font_scale, thickness)
    tag_height = text_height + 2 * padding
    tag_bottom = max(top, tag_height)
    tag_right = left + text_width + 2 * padding
    cv2.rectangle(canvas, (left, tag_bottom - tag_height), (tag_right, tag_bottom), colour, -1)
    origin = (left + padding, tag_bottom - padding)
    cv2.putText(canvas, label, origin, _FONT, font_scale, _TEXT_COLOUR, thickness, cv2.LINE_AA)


def as_jpeg(picture: Array, longest: int) -> bytes:
    """The picture as a JPEG file, shrunk until no side is over `longest` pixels."""
    small = resized(picture, min(1, longest / max(picture.shape[:2])))
    _, jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 82])
    return jpeg.tobytes()


def ink_mask(picture: Array) -> Array:
    """A mask that is 255 where there is print, and 0 elsewhere."""
    # Red ink is pale in grey, but dark in its lowest channel.
    lowest_channel = picture.min(axis=2)
    _, mask = cv2.threshold(lowest_channel, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    return np.asarray(mask)


def close_up(picture: Array, piece: Piece, shape: tuple[int, int]) -> Array | None:
    """The piece's index or top face, upright, in black and white, `shape` pixels high and wide."""
    if piece.focus is None:
        return None
    crop = cut_out(picture, Spot(*piece.focus), shape, shape[0] * 0.85)
    return ~ink_mask(crop)
