"""Weeds the sightings of one picture, and turns them into pieces."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from engine.pieces import JOKER, Box, Outline, Piece
from vision.classifier import Sighting
from vision.detector import same_place
from vision.geometry import Array, Spot, unhidden
from vision.kinds import Kind

# Pieces on one table differ in size by perspective alone, which stays within this ratio.
_USUAL_SIZE_RATIO = 1.45
_ODD_SIZE_COST = 14.0


def _hides(kind: Kind, better: Spot, worse: Spot) -> bool:
    if kind.turns:
        right, down = better.offset_of(worse)
        # A suit sign and the big pip beside it can pass for a larger index.
        swallows = worse.size > better.size * 1.3 and better.distance(worse) < worse.size * 0.5
        return swallows or same_place(better, worse, 0.3) or (abs(right) < 0.2 and abs(down) < 0.6)
    # No two dice are nearer than a side; what is, is a pip or a side face.
    return better.distance(worse) < 0.62 * max(better.size, worse.size)


def usual_size(kind: Kind, sightings: list[Sighting]) -> float | None:
    """The size of this table's indices or dice: a median, weighted towards the clearest."""
    sized = [s for s in sightings if not _is_joker(kind, s) and s.logit > 0]
    if not sized:
        return None
    sized.sort(key=lambda sighting: sighting.spot.size)
    weight = np.cumsum([min(sighting.logit, 10) ** 2 for sighting in sized])
    return sized[int(np.searchsorted(weight, weight[-1] / 2))].spot.size


def _is_joker(kind: Kind, sighting: Sighting) -> bool:
    return kind.faces[-1] == JOKER and bool(sighting.chances[-1] > 0.5)


def weeded(kind: Kind, sightings: list[Sighting]) -> list[Sighting]:
    """Keep the best of any that overlap, and distrust those of an odd size."""
    if usual := usual_size(kind, sightings):
        sightings = [_sized_up(kind, sighting, usual) for sighting in sightings]
    ranked = sorted(sightings, key=lambda sighting: -sighting.logit)
    return [ranked[i] for i in unhidden([s.spot for s in ranked], partial(_hides, kind))]


def _sized_up(kind: Kind, sighting: Sighting, usual: float) -> Sighting:
    # A joker's index is letters or an emblem, of any size.
    allowed = _USUAL_SIZE_RATIO * (1.5 if _is_joker(kind, sighting) else 1)
    oddness = max(0.0, abs(math.log(sighting.spot.size / usual)) - math.log(allowed))
    return (
        replace(sighting, logit=sighting.logit - _ODD_SIZE_COST * oddness) if oddness else sighting
    )


def _frame_round(kind: Kind, spot: Spot) -> tuple[int, ...]:
    x, y = (0.36, 0.62) if kind.turns else (0.58, 0.58)
    corners = (-x, -y), (x, -y), (x, y), (-x, y)
    return tuple(round(value) for corner in corners for value in spot.point(*corner))


def _box_round(outline: Outline, shape: tuple[int, ...]) -> Box:
    xs = [min(max(x, 0), shape[1]) for frame in outline for x in frame[::2]]
    ys = [min(max(y, 0), shape[0]) for frame in outline for y in frame[1::2]]
    return min(xs), min(ys), max(xs), max(ys)


def as_piece(
    kind: Kind, chances: Array, presence: float, spots: list[Spot], shape: tuple[int, ...]
) -> Piece:
    """One piece from its spots, the clearest first."""
    shares = (chances / chances.sum()).tolist()
    outline, best = tuple(_frame_round(kind, spot) for spot in spots), spots[0]
    named, focus = (
        dict(zip(kind.faces, shares, strict=True)),
        (best.x, best.y, best.size, best.angle),
    )
    return Piece(named, presence, _box_round(outline, shape), focus, outline)
