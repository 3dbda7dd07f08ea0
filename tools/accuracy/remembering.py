"""Lets a picture or a video be read many times over, with small changes, for little more work."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from unittest.mock import patch

import numpy as np

from vision.geometry import Array, Pyramid
from vision.nets import Net
from vision.tracking.changes import thumbnail

_DETECTOR_CHANNELS = 4


@dataclass
class Work:
    """What has been asked of the nets, whether or not the answer was remembered."""

    detected_pixels: int = 0
    crops: int = 0

    def add(self, pictures: Array) -> None:
        count, height, width, channels = pictures.shape
        if channels == _DETECTOR_CHANNELS:
            self.detected_pixels += count * height * width
        else:
            self.crops += count


def _place_in_memory(picture: Array) -> Hashable:
    """A key that is the same for two views of the same pixels, for as long as one is kept."""
    return picture.ctypes.data, picture.shape, picture.strides


@contextmanager
def remembering() -> Iterator[Work]:
    """Within this, no picture is resized twice and no net sees the same input twice."""
    work = Work()
    run_net = Net.__call__
    outputs: dict[tuple[Net, bytes], list[Array]] = {}
    pyramids: dict[Hashable, Pyramid] = {}
    thumbnails: dict[Hashable, tuple[Array, Array]] = {}
    levels: dict[tuple[Pyramid, float], Array] = {}
    level_at = Pyramid.at

    def remembered_outputs(net: Net, pictures: Array) -> list[Array]:
        work.add(pictures)
        keys = [(net, picture.tobytes()) for picture in pictures]
        new = [i for i, key in enumerate(keys) if key not in outputs]
        if new:
            for i, *own in zip(new, *run_net(net, pictures[new]), strict=True):
                outputs[keys[i]] = own
        return [np.stack(rows) for rows in zip(*(outputs[key] for key in keys), strict=True)]

    def remembered_level(pyramid: Pyramid, scale: float) -> Array:
        if (pyramid, scale) not in levels:
            levels[pyramid, scale] = level_at(pyramid, scale)
        return levels[pyramid, scale]

    def remembered_pyramid(picture: Array) -> Pyramid:
        return pyramids.setdefault(_place_in_memory(picture), Pyramid(picture))

    def remembered_thumbnail(picture: Array, full_side: int) -> Array:
        key = (_place_in_memory(picture), full_side)
        if key not in thumbnails:
            thumbnails[key] = (picture, thumbnail(picture, full_side))
        return thumbnails[key][1]

    with (
        patch.object(Net, "__call__", remembered_outputs),
        patch.object(Pyramid, "at", remembered_level),
        patch("vision.search.Pyramid", remembered_pyramid),
        patch("vision.tracking.tracker.thumbnail", remembered_thumbnail),
    ):
        yield work
