"""The steps that are particular to dice, in the order in which they run."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import median
from typing import TYPE_CHECKING

from engine.pieces import Piece
from vision.classifier import Sighting
from vision.detector import Detection, of_about_size, without_duplicates
from vision.dice.cocked import doubt_cocked
from vision.dice.context import adjust_face_chances, adjust_presence, doubt_washed_out
from vision.fitted import LOW_VIEW
from vision.geometry import Array, Pyramid, Spot
from vision.kinds import DICE
from vision.nets import Nets
from vision.sightings import as_piece, best_sightings, usual_size

if TYPE_CHECKING:
    from vision.search import Search

# The sine of the most that a camera is taken to slant.
_MOST_LEAN = 0.92


def with_surroundings(dice: list[Sighting], _picture: Pyramid, _nets: Nets) -> list[Sighting]:
    """The dice as they are. Their surroundings are the scout's job, once all have been found."""
    return dice


def look_again(search: "Search", detections: list[Detection]) -> None:
    """Detect again round each detection that did not become a confident die.

    A real die among them was nearly always cut out off centre, or at the wrong size.
    """
    size = usual_size(DICE, search.confident)
    if size is None:
        return
    worth_retrying = [found for found in detections if found.logit > DICE.limits.retry_logit]
    unconfirmed = search.without_known_pieces(of_about_size(DICE, size, worth_retrying))
    unconfirmed = without_duplicates(unconfirmed, within=0.3)
    search.look_near([replace(found.spot, size=size) for found in unconfirmed])


def best(classified: list[Sighting]) -> list[Sighting]:
    """One sighting for each die, likeliest first."""
    overlap = partial(_dice_overlap, foreshortening=_foreshortening(classified))
    return best_sightings(DICE, classified, overlap)


def in_context(
    dice: list[Sighting], shape: tuple[int, ...], measure_leans: Callable[[Sighting], Array]
) -> list[Sighting]:
    """The dice, each judged by the others."""
    dice = adjust_presence(dice)
    dice = adjust_face_chances(dice)
    dice = doubt_washed_out(dice)
    return doubt_cocked(dice, shape, measure_leans)


def pieces(dice: list[Sighting], _decks: int, shape: tuple[int, ...]) -> list[Piece]:
    """A piece for each top face."""
    return [
        replace(
            as_piece(DICE, die.chances, die.presence, [die.spot], shape),
            cocked=die.cocked,
            too_low=die.too_low,
        )
        for die in dice
    ]


def upward_lean(dice: list[Sighting]) -> float:
    """The sine of the camera's slant, going by how the confident dice lean up the picture."""
    leans = [-die.lean[1] for die in dice if die.confident]
    return min(max(median(leans or [0]), 0), _MOST_LEAN)


def _foreshortening(dice: list[Sighting]) -> float:
    """The share of their true distance that dice in line with a low camera seem to be apart."""
    lean = upward_lean(dice)
    return 1 if lean < LOW_VIEW.low_lean else math.sqrt(1 - lean**2)


def _dice_overlap(better: Spot, worse: Spot, foreshortening: float) -> bool:
    # No two dice are nearer than a side, so anything this near is a pip or a side face.
    distance = math.hypot(better.x - worse.x, (better.y - worse.y) / foreshortening)
    return distance < DICE.limits.overlap_distance * max(better.size, worse.size)
