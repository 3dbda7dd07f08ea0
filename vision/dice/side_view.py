"""Notices side faces that were read as tops, in a photo from low down.

One die seen from the side looks like one seen from above, so the scout can miss it. Three things
still give it away: the face leans as no upright camera could make a top lean; its edges are
upright, where a top's lie at any angle; and the real top shows just above it.
"""

import math
from itertools import compress
from statistics import fmean

import cv2
import numpy as np

from vision.classifier import Classifier, Sighting
from vision.detector import Detection
from vision.dice.cocked import PERSPECTIVES, as_leans
from vision.fitted import LOW_VIEW
from vision.geometry import Array, Pyramid, Spot

_CROP_SHAPE = (48, 48)
_CROP_SIZE = 30
_MOST_FACES_MEASURED = 8
# From about 25 degrees above the table.
_LEAN_OF_A_LOW_TOP = 0.9
# In sides. The top of a die that touches this one lies further off.
_TOP_TOLERANCE = 0.25


def elevation_if_sides(sightings: list[Sighting], picture: Pyramid) -> float | None:
    """How many degrees above the table the camera is, if the likely sightings are side faces."""
    likely = [sighting for sighting in sightings if sighting.logit > 0]
    elevation = _elevation_by(likely, picture)
    confident = [sighting for sighting in likely if sighting.confident]
    if elevation is None and len(confident) < len(likely):
        # Clutter leans any way, and among so few it can outvote a real face.
        return _elevation_by(confident, picture)
    return elevation


def are_seen_from_above(sightings: list[Sighting], picture: Pyramid) -> bool:
    """Whether several faces lie at any angle, and lean just as tops do under an overhead camera."""
    faces = [sighting for sighting in sightings if sighting.confident]
    if len(faces) <= 2:
        return False
    distances = np.hypot(*_leans_less_perspective(faces, picture.shape))
    if distances.mean(axis=0).min() >= LOW_VIEW.side_lean_of_several:
        return False
    return _mean_squareness(faces, picture, without_grain=True) < LOW_VIEW.min_squareness


def have_tops_above(
    sightings: list[Sighting], picture: Pyramid, low_classifier: Classifier
) -> bool:
    """Whether half of the likely faces are sides, with a plainer top just where a side's lies."""
    likely = [sighting for sighting in sightings if sighting.logit > 0]
    if not likely:
        return False
    leans = _unexplained_leans(likely, picture.shape)
    suspects = list(compress(likely, leans >= LOW_VIEW.side_lean_if_upright))
    if 2 * len(suspects) < len(likely):
        return False
    sample = suspects[:_MOST_FACES_MEASURED]
    share_of_sides = fmean(_has_top_above(face, low_classifier) for face in sample)
    return 2 * share_of_sides * len(suspects) >= len(likely)


def _has_top_above(face: Sighting, low_classifier: Classifier) -> bool:
    # Each face's middle is half a side from the die's, in the direction in which it leans.
    right, down = face.lean
    place = face.spot.moved(-right / 2, -(down + _LEAN_OF_A_LOW_TOP) / 2)
    return any(
        top.confident
        and top.logit > face.logit
        and -top.lean[1] >= LOW_VIEW.low_lean
        and top.spot.distance(place) < _TOP_TOLERANCE * place.size
        for top in low_classifier.classify([Detection(place, 0)])
    )


def _elevation_by(faces: list[Sighting], picture: Pyramid) -> float | None:
    if not faces:
        return None
    downward_lean = float(np.median([face.lean[1] for face in faces]))
    lean = _unexplained_leans(faces, picture.shape).mean()
    # From level with the table, a side that is turned well away may seem to lean a little up.
    allowance = LOW_VIEW.side_lean_if_upright if lean >= LOW_VIEW.plain_side_lean else 0
    if downward_lean < -allowance:
        return None
    if lean < _min_side_lean(faces):
        return None
    min_squareness = _min_squareness(lean, len(faces))
    if _mean_squareness(faces, picture) < min_squareness:
        return None
    return math.degrees(math.asin(min(downward_lean, 1)))


def _min_side_lean(faces: list[Sighting]) -> float:
    if len(faces) > 2:
        return LOW_VIEW.side_lean_of_several
    # A faint face's lean is too rough for a slight one to mean anything.
    are_confident = all(face.confident for face in faces)
    return LOW_VIEW.side_lean_if_upright if are_confident else LOW_VIEW.side_lean


def _min_squareness(lean: float, count: int) -> float:
    # A well rounded die has no straight edges to measure.
    if count <= 2 and lean >= LOW_VIEW.plain_side_lean:
        return -1
    # A top can lean slightly by chance, but then it seldom lies quite square to the picture too.
    if lean < LOW_VIEW.side_lean:
        allowed = (1 - LOW_VIEW.upright_squareness) * lean / LOW_VIEW.side_lean_if_upright
        return 1 - allowed
    return LOW_VIEW.min_squareness


def _unexplained_leans(faces: list[Sighting], shape: tuple[int, ...]) -> Array:
    """How far each lean is from any that perspective and an upright camera could give a top."""
    right, down = _leans_less_perspective(faces, shape)
    # A camera at a seat makes tops lean up the picture by any amount.
    return np.asarray(np.hypot(right, np.maximum(down, 0)).min(axis=1))


def _leans_less_perspective(faces: list[Sighting], shape: tuple[int, ...]) -> Array:
    """The leans that are left, to the right and then down: by face, and by width of lens."""
    height, width = shape[:2]
    positions = np.array([(face.spot.x, face.spot.y) for face in faces])
    slopes = PERSPECTIVES[:, None, None] * (positions - (width / 2, height / 2)) / max(shape[:2])
    return np.asarray((np.array([face.lean for face in faces]) - as_leans(slopes)).T)


def _mean_squareness(
    faces: list[Sighting], picture: Pyramid, *, without_grain: bool = False
) -> float:
    sample = faces[:_MOST_FACES_MEASURED]
    return fmean(_squareness(face.spot, picture, without_grain) for face in sample)


def _squareness(spot: Spot, picture: Pyramid, without_grain: bool) -> float:
    """1 if the edges round the spot are upright and level, and -1 if they lie at 45 degrees.

    `without_grain` leaves out lines that have none at right angles to them, as in wood. That loses
    some of a die's edges too, so it is too rough for one or two dice.
    """
    crop = picture.cut_out(spot, _CROP_SHAPE, _CROP_SIZE).astype(np.float32)
    smooth = cv2.GaussianBlur(crop, (0, 0), 1)
    gradients = cv2.Scharr(smooth, -1, 1, 0) + 1j * cv2.Scharr(smooth, -1, 0, 1)
    strengths = np.abs(gradients)
    # Twice the angle is the same for parallel edges, and four times for all edges of a square.
    doubled = (gradients / (strengths + 1e-6)) ** 2
    square = (strengths * doubled**2).sum()
    if without_grain:
        parallel = (strengths * doubled).sum()
        square -= parallel**2 / (abs(parallel) + 1e-6)
    return math.cos(np.angle(square))
