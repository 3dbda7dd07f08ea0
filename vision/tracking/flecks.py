"""Doubts a die whose pips are not all of one colour, as flecks or glints may have made up its face.

The classifier goes mostly by shape, so two white flecks in line with a gold pip can pass for a 3.
"""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from vision.classifier import Sighting
from vision.geometry import Array, cut_out
from vision.kinds import DICE
from vision.tracking.fitted import FLECKS

_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
# The pips of a 6 lie too close together for their colours to be told apart.
_PIPS = {
    "2": _CORNERS[:2],
    "3": (*_CORNERS[:2], (0, 0)),
    "4": _CORNERS,
    "5": (*_CORNERS, (0, 0)),
}
# In a crop's pixels: its side, that of the face, and how far a corner pip may be from the middle.
_CROP_SIDE = 48
_FACE_SIDE = 30
_SPREADS = (6.5, 8, 9.5)
_TURNS = np.linspace(0, np.pi, 24, endpoint=False)
# How far a pip may be from its place, and the side of a square that is mostly the die's body.
_SLACK = 2
_BODY_SIDE = 13
# The probability that such a die gives to the unknown face.
_DOUBT_IF_FLECKED = 0.3


def doubt_flecked(die: Sighting, picture: Array) -> Sighting:
    """The die, with its face put in doubt if that takes marks of two colours for pips."""
    face = DICE.faces[die.likeliest]
    if face not in _PIPS or die.logit < 0:
        return die
    if not _has_two_inks(cut_out(picture, die.spot, (_CROP_SIDE, _CROP_SIDE), _FACE_SIDE), face):
        return die
    chances = die.chances * (1 - _DOUBT_IF_FLECKED)
    chances[-1] += _DOUBT_IF_FLECKED
    return replace(die, chances=chances)


def _has_two_inks(crop: Array, face: str) -> bool:
    """Whether there are clear marks for all this face's pips, but no set of them in one colour."""
    marks = cv2.GaussianBlur(crop, (5, 5), 0).astype(np.float32) - cv2.medianBlur(crop, _BODY_SIDE)
    contrast = np.linalg.norm(marks, axis=2)
    at_pips = _at_pips(contrast, face)
    best = at_pips.min(axis=1).argmax()
    if at_pips[best].min() < FLECKS.least_contrast:
        return False
    for row, column in _layouts(face)[best].tolist():
        around = np.s_[row - _SLACK : row + _SLACK + 1, column - _SLACK : column + _SLACK + 1]
        ink = marks[around].reshape(-1, 3)[contrast[around].argmax()]
        likeness = marks @ ink / (contrast * np.linalg.norm(ink) + 1)
        in_ink = np.where(likeness >= FLECKS.least_likeness, contrast, 0)
        if _at_pips(in_ink, face).min(axis=1).max() >= FLECKS.faintest_pip * at_pips[best].min():
            return False
    return True


def _at_pips(contrast: Array, face: str) -> Array:
    """For each way that the face may lie, the most contrast about the place of each pip."""
    nearby = cv2.dilate(contrast, np.ones((2 * _SLACK + 1, 2 * _SLACK + 1), np.uint8))
    layouts = _layouts(face)
    return np.asarray(nearby[layouts[..., 0], layouts[..., 1]])


@cache
def _layouts(face: str) -> Array:
    """For each way that the face may lie in a crop, the row and column of each of its pips."""
    pips = np.array([complex(*pip) for pip in _PIPS[face]])
    offsets = np.outer(np.outer(_SPREADS, np.exp(1j * _TURNS)), pips)
    places = np.dstack([offsets.imag, offsets.real]) + _CROP_SIDE / 2
    return np.asarray(places.round(), int)
