"""Lets one picture be read many times over, with small changes, for little more than one read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from unittest.mock import patch

import numpy as np

from vision.geometry import Array, Pyramid
from vision.nets import Net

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


@contextmanager
def remembering() -> Iterator[Work]:
    """Within this, no picture is resized twice and no net sees the same input twice."""
    work = Work()
    run_net = Net.__call__
    outputs: dict[tuple[Net, bytes], list[Array]] = {}
    pyramids: dict[int, Pyramid] = {}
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
        return pyramids.setdefault(id(picture), Pyramid(picture))

    with (
        patch.object(Net, "__call__", remembered_outputs),
        patch.object(Pyramid, "at", remembered_level),
        patch("vision.search.Pyramid", remembered_pyramid),
    ):
        yield work
