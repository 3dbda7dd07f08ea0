"""What lay in the same spot in an earlier picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.classifier import Classifier, Sighting
from vision.detector import Detection
from vision.geometry import Array, Pyramid, Spot, resized, same_place
from vision.kinds import Kind
from vision.nets import Net
from vision.tracking.alignment import camera_movement
from vision.tracking.changes import thumbnail
from vision.tracking.fitted import AGES
from vision.tracking.patches import correlation, patch_of

_LONGEST_SIDE = 2304


@dataclass(frozen=True)
class Likeness:
    """How a spot in an earlier picture compares with a piece that lies there now."""

    had_piece: bool = False
    looked_alike: bool = False
    read_alike: bool = False

    @property
    def may_be_same(self) -> bool:
        return self.read_alike or (self.had_piece and self.looked_alike)

    @property
    def is_same(self) -> bool:
        return self.read_alike and self.looked_alike


class EarlierPicture:
    """A picture of the table to compare the spots of later pictures with.

    `first` is the first frame of those later pictures, if this is not that frame itself.
    """

    def __init__(self, kind: Kind, net: Net, picture: Array, first: Array | None = None) -> None:
        self._picture = reduced(picture)
        self._classifier = Classifier(net, kind, Pyramid(self._picture))
        # The ways in which the first frame's pixels may map to this picture's.
        self._mappings = [stretch(picture if first is None else first, self._picture)]
        if first is not None:
            now = thumbnail(first)
            then = cv2.resize(thumbnail(picture), now.shape[::-1], interpolation=cv2.INTER_AREA)
            movement = camera_movement(now, then, held=True)
            if movement is not None:
                self._mappings.append(stretch(now, self._picture) @ movement @ stretch(first, now))

    def compare(self, place: Spot, picture: Array, sighting: Sighting) -> Likeness:
        """Compare `place`, in the first frame's pixels, with a sighting of it in `picture`."""
        patch = patch_of(picture, sighting.spot)
        spots = [place.mapped(mapping) for mapping in self._mappings]
        matches = {spot: correlation(patch, self._picture, spot) for spot in spots}
        spot = max(matches, key=matches.__getitem__)
        match = matches[spot]
        if match < AGES.unlike:
            return Likeness()
        for earlier in self._classifier.classify([Detection(spot, 0)]):
            is_in_place = same_place(earlier.spot, spot, AGES.same_place)
            if earlier.presence > AGES.min_presence and is_in_place:
                agrees = float(earlier.chances @ sighting.chances) > AGES.min_agreement
                return Likeness(
                    had_piece=True,
                    looked_alike=match >= AGES.alike,
                    read_alike=agrees and earlier.presence > min(0.5, sighting.presence / 2),
                )
        return Likeness()


def reduced(picture: Array) -> Array:
    """The picture, no larger than is worth keeping for comparisons."""
    return resized(picture, min(1, _LONGEST_SIDE / max(picture.shape[:2])))


def stretch(source: Array, target: Array) -> Array:
    """The 3x3 matrix from one picture's pixels to those of a resized copy."""
    return np.diag([target.shape[1] / source.shape[1], target.shape[0] / source.shape[0], 1])
