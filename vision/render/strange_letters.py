"""Makes letters that no known deck prints, from which the classifier learns to say "unknown"."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np
from numpy.random import Generator

from vision.geometry import Array
from vision.render.paint import pick, trimmed

_SIDE = 64
_EDGES = ("left", "right", "top", "bottom")
# A shape that correlates better than this with a known letter is that letter, badly printed.
_MAX_LIKENESS = 0.72
# The same for a letter that has gained a whole stroke, which no printing fault gives it.
_MAX_NEAR_MISS_LIKENESS = 0.88


def _square(mask: Array, side: int = _SIDE) -> Array:
    return cv2.resize(mask, (side, side), interpolation=cv2.INTER_AREA)


def _spliced(rng: Generator, first: Array, second: Array) -> Array:
    """The left or upper part of one letter, joined to the rest of another."""
    mask = _square(first)
    cut = int(rng.uniform(0.35, 0.6) * _SIDE)
    rest = np.s_[:, cut:] if rng.random() < 0.65 else np.s_[cut:]
    mask[rest] = _square(second)[rest]
    return mask


def _with_stroke(rng: Generator, letter: Array, edges: Sequence[str] = _EDGES) -> Array:
    """A letter with one more stroke, right along one of its `edges`."""
    mask = _square(letter)
    weight = int(rng.integers(9, 15))
    near = weight // 2
    far = _SIDE - near
    strokes = {
        "left": ((near, 0), (near, _SIDE)),
        "right": ((far, 0), (far, _SIDE)),
        "top": ((0, near), (_SIDE, near)),
        "bottom": ((0, far), (_SIDE, far)),
    }
    start, end = strokes[pick(rng, edges)]
    return cv2.line(mask, start, end, (255,), weight)


def _with_second_letter(rng: Generator, first: Array, second: Array) -> Array:
    """A letter with a smaller one after it, as where a rank's word is cut short."""
    height = int(rng.uniform(0.5, 0.8) * _SIDE)
    width = int(rng.uniform(0.45, 1) * _SIDE)
    gap = int(rng.integers(2, 12))
    small = cv2.resize(second, (width, height), interpolation=cv2.INTER_AREA)
    mask = np.hstack([_square(first), np.pad(small, ((_SIDE - height, 0), (gap, 0)))])
    return cv2.resize(mask, (int(rng.uniform(0.8, 1.3) * _SIDE), _SIDE))


def _flipped(rng: Generator, letter: Array) -> Array:
    return cv2.flip(letter, pick(rng, (1, 1, 0)))


def _any_shape(rng: Generator, known: list[Array], others: list[Array]) -> Array:
    choice = rng.random()
    if others and choice < 0.45:
        return pick(rng, others)
    if choice < 0.65:
        return _spliced(rng, pick(rng, known + others), pick(rng, known))
    if choice < 0.85:
        return _with_second_letter(rng, pick(rng, known), pick(rng, known))
    change = pick(rng, (_with_stroke, _flipped))
    return change(rng, pick(rng, known))


def _outline(mask: Array) -> Array:
    """A letter's rough shape as a unit vector, so that a dot product is a correlation."""
    values = _square(mask, 10).astype(np.float32).ravel()
    values -= values.mean()
    return np.asarray(values / (np.linalg.norm(values) + 1e-6))


def strange_letter(rng: Generator, known: list[Array], others: list[Array]) -> Array:
    """The mask of a letter that is unlike all the `known` ones.

    It is one of the `others`, or is made from known letters, and so lies close to them.
    """
    return _first_unlike(known, lambda: _any_shape(rng, known, others), _MAX_LIKENESS)


def near_miss(rng: Generator, known: list[Array]) -> Array:
    """The mask of one of the `known` letters with something added, so that it is none of them."""

    def any_shape() -> Array:
        if rng.random() < 0.4:
            return _with_second_letter(rng, pick(rng, known), pick(rng, known))
        # Not along the top: many a deck prints its 3 so.
        return _with_stroke(rng, pick(rng, known), ("left", "left", "right", "bottom"))

    return _first_unlike(known, any_shape, _MAX_NEAR_MISS_LIKENESS)


def _first_unlike(known: list[Array], any_shape: Callable[[], Array], max_likeness: float) -> Array:
    known_outlines = np.array([_outline(mask) for mask in known])
    while True:
        shape = trimmed(any_shape())
        if shape.size and (known_outlines @ _outline(shape)).max() < max_likeness:
            return shape
