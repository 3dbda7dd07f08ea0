"""Operations on sightings of either kind: choosing the best, and turning them into pieces."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from engine.pieces import JOKER, Box, Outline, Piece
from vision.classifier import Sighting
from vision.counting import GLIMPSE_LOGIT
from vision.fitted import CARD_CONTEXT, DICE_CONTEXT
from vision.geometry import Array, Spot, suppress_overlaps
from vision.kinds import Kind

# A sighting with this logit is not forgotten, whatever its size.
_UNMISTAKABLE_LOGIT = 10.0


def usual_size(kind: Kind, sightings: list[Sighting]) -> float | None:
    """The size of this table's indices or dice: a median, weighted towards the clearest."""
    likely = [
        sighting for sighting in sightings if sighting.logit > 0 and not _is_joker(kind, sighting)
    ]
    if not likely:
        return None
    likely.sort(key=lambda sighting: sighting.spot.size)
    running_weight = np.cumsum([min(sighting.logit, 10) ** 2 for sighting in likely])
    median = int(np.searchsorted(running_weight, running_weight[-1] / 2))
    return likely[median].spot.size


def best_sightings(
    kind: Kind, sightings: list[Sighting], overlaps: Callable[[Spot, Spot], bool]
) -> list[Sighting]:
    """The best of any sightings that overlap, likeliest first. An odd size counts against one."""
    size = usual_size(kind, sightings)
    if size is not None:
        sightings = [_penalise_odd_size(kind, sighting, size) for sighting in sightings]
    ranked = sorted(sightings, key=lambda sighting: -sighting.logit)
    kept = suppress_overlaps([sighting.spot for sighting in ranked], overlaps)
    return [ranked[i] for i in kept]


def as_piece(
    kind: Kind, chances: Array, presence: float, spots: list[Spot], shape: tuple[int, ...]
) -> Piece:
    """The piece that shows at these spots, the clearest first, in a picture of that `shape`."""
    probabilities = (chances / chances.sum()).tolist()
    outline = tuple(outline_of(kind, spot) for spot in spots)
    clearest = spots[0]
    return Piece(
        chances=dict(zip(kind.piece_faces, probabilities, strict=True)),
        presence=presence,
        box=_bounding_box(outline, shape),
        focus=(clearest.x, clearest.y, clearest.size, clearest.angle),
        outline=outline,
    )


def _is_joker(kind: Kind, sighting: Sighting) -> bool:
    return kind.faces[-1] == JOKER and bool(sighting.chances[-1] > 0.5)


def _penalise_odd_size(kind: Kind, sighting: Sighting, usual: float) -> Sighting:
    context = CARD_CONTEXT if kind.name == "cards" else DICE_CONTEXT
    excess = abs(math.log(sighting.spot.size / usual)) - context.max_log_size
    if _is_joker(kind, sighting):
        excess -= CARD_CONTEXT.joker_log_size
    if excess <= 0:
        return sighting
    logit = sighting.logit - context.odd_size_cost * excess
    if sighting.logit > _UNMISTAKABLE_LOGIT:
        logit = max(logit, GLIMPSE_LOGIT)  # It may be from another set, or far nearer the camera.
    return replace(sighting, logit=logit)


def outline_of(kind: Kind, spot: Spot) -> tuple[int, ...]:
    """The four corners of a rectangle round the spot, as x, y, x, y and so on."""
    x, y = kind.outline_reach
    corners = (*spot.point(-x, -y), *spot.point(x, -y), *spot.point(x, y), *spot.point(-x, y))
    return tuple(map(round, corners))


def _bounding_box(outline: Outline, shape: tuple[int, ...]) -> Box:
    """The box round the whole outline, clipped to the picture."""
    height, width = shape[:2]
    xs = [x for rectangle in outline for x in rectangle[::2]]
    ys = [y for rectangle in outline for y in rectangle[1::2]]
    left, right = (min(max(x, 0), width) for x in (min(xs), max(xs)))
    top, bottom = (min(max(y, 0), height) for y in (min(ys), max(ys)))
    return left, top, right, bottom
