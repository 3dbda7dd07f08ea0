"""Step one: the detector finds corner indices or top faces, at several scales of the picture."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from vision.geometry import Array, Pyramid, Spot, same_place, suppress_overlaps
from vision.kinds import DETECTOR_SMALLEST, DETECTOR_STRIDE, Kind
from vision.nets import Net

# The sizes of a piece, in pixels, at which the detector is quickest and at which it misses least.
QUICKEST_SIZE = 16
BEST_SIZE = 25

_MAX_DETECTIONS = 400
# `detect_near` searches a square of this many pixels, and keeps what is within this many sizes.
_PATCH_SIDE = 80
_NEAR_DISTANCE = 0.6
# The detector works in cells of 8 pixels, and sees 35 pixels to each side.
_CELL_SIDE = 8
_BAND_MARGIN = 40
_BAND_PIXELS = 1280 * 1280


@dataclass(frozen=True)
class Detection:
    """A spot that may be a piece, and the detector's log odds that it is."""

    spot: Spot
    logit: float


def detect(net: Net, kind: Kind, picture: Pyramid, scales: Iterable[float]) -> list[Detection]:
    """Everything that might be a piece at any of the scales, likeliest first."""
    detections = []
    for scale in scales:
        level = picture.at(scale)
        y_ratio = picture.shape[0] / level.shape[0]
        x_ratio = picture.shape[1] / level.shape[1]
        for peak in _peaks(_output_maps(net, level), kind):
            detections.append(Detection(peak.spot.scaled(x_ratio, y_ratio), peak.logit))
    return without_duplicates(detections, kind.limits.duplicate_distance)


def detect_near(net: Net, kind: Kind, picture: Pyramid, places: list[Spot]) -> list[Detection]:
    """What might be a piece close to each place and of about its size, searched at `BEST_SIZE`."""
    centre = Spot(_PATCH_SIDE / 2, _PATCH_SIDE / 2, BEST_SIZE)
    detections = []
    for place in places:
        patch = picture.cut_out(place, (_PATCH_SIDE, _PATCH_SIDE), BEST_SIZE)
        for peak in _peaks(_output_maps(net, patch), kind):
            if same_place(centre, peak.spot, _NEAR_DISTANCE):
                right, down = centre.offset_of(peak.spot)
                detections.append(Detection(place.moved(right, down), peak.logit))
    return without_duplicates(detections, kind.limits.duplicate_distance)


def without_duplicates(detections: list[Detection], within: float) -> list[Detection]:
    """The detections, likeliest first, less any that is `within` so many sizes of a likelier."""
    ranked = sorted(detections, key=lambda detection: -detection.logit)[: _MAX_DETECTIONS * 2]
    spots = [detection.spot for detection in ranked]
    kept = suppress_overlaps(spots, partial(same_place, within=within))
    return [ranked[i] for i in kept[:_MAX_DETECTIONS]]


def of_about_size(kind: Kind, size: float, detections: list[Detection]) -> list[Detection]:
    """The detections that could be of pieces that are `size` pixels across."""
    most = kind.limits.max_log_size
    return [found for found in detections if abs(math.log(found.spot.size / size)) < most]


def spot_at(maps: Array, row: int, column: int, turns: bool) -> Spot:
    """The spot that the detector's six output maps describe at one cell."""
    _, right, down, log_size, cos, sin = maps[:, row, column].tolist()
    return Spot(
        x=(column + 0.5 + right) * DETECTOR_STRIDE,
        y=(row + 0.5 + down) * DETECTOR_STRIDE,
        size=DETECTOR_SMALLEST * math.exp(min(max(log_size, -0.5), 1.5)),
        angle=math.atan2(sin, cos) if turns else 0.0,
    )


def _output_maps(net: Net, level: Array) -> Array:
    """The detector's six maps. A large level is taken in overlapping bands, to bound the memory."""
    band_height = max(1, _BAND_PIXELS // level.shape[1] // _CELL_SIDE) * _CELL_SIDE
    bands = []
    for top in range(0, len(level), band_height):
        start = max(0, top - _BAND_MARGIN)
        stop = top + band_height + _BAND_MARGIN
        pixels = cv2.cvtColor(level[start:stop], cv2.COLOR_BGR2BGRA)
        (maps,) = net(pixels[None])
        first_row = (top - start) // DETECTOR_STRIDE
        bands.append(maps[0, :, first_row : first_row + band_height // DETECTOR_STRIDE])
    return np.concatenate(bands, axis=1)


def _peaks(maps: Array, kind: Kind) -> Iterator[Detection]:
    """A detection for each cell whose logit is high enough, and is a local maximum."""
    logits = maps[0]
    is_peak = (logits > kind.limits.min_logit) & (logits == cv2.dilate(logits, np.ones((3, 3))))
    for position in np.flatnonzero(is_peak).tolist():
        row, column = divmod(position, logits.shape[1])
        yield Detection(spot_at(maps, row, column, kind.turns), float(logits[row, column]))
