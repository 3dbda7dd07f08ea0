"""The steps that are particular to cards, in the order in which they run."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.pieces import Piece
from vision.cards.close_up import with_oddness
from vision.cards.copies import merge_corners
from vision.cards.courts import with_court_logits
from vision.cards.fans import Fans
from vision.cards.overexposure import doubt_if_pale
from vision.cards.suit_contrast import adjust_suits
from vision.cards.unknown_letters import with_suspicion_kept
from vision.classifier import Sighting
from vision.detector import Detection
from vision.geometry import Array, Pyramid, Spot, same_place
from vision.kinds import CARDS
from vision.nets import Nets
from vision.sightings import best_sightings

if TYPE_CHECKING:
    from vision.search import Search

# The logit given to an empty place in a fan, where the detector found nothing.
_EMPTY_PLACE_LOGIT = -1.0


def with_surroundings(indices: list[Sighting], picture: Pyramid, nets: Nets) -> list[Sighting]:
    """Indices that were just classified, with the opinions of the close-up and court nets."""
    indices = with_oddness(indices, picture, nets.close_up)
    return with_court_logits(indices, picture, nets.surroundings)


def look_again(search: "Search", _detections: list[Detection]) -> None:
    """Search for cards that the detector missed among the others of a fan."""
    # The detector cannot tell which way up a joker's star is, but its neighbours can.
    places = Fans(best(search.confident)).empty_places()
    places = [place for place in places if search.covers(place)]
    search.classify([Detection(place, _EMPTY_PLACE_LOGIT) for place in places])


def best(classified: list[Sighting]) -> list[Sighting]:
    """One sighting for each index, likeliest first."""
    return best_sightings(CARDS, classified, _indices_overlap)


def in_context(
    indices: list[Sighting], _shape: tuple[int, ...], _leans: Callable[[Sighting], Array]
) -> list[Sighting]:
    """The indices, each judged by the others."""
    fans = Fans([index for index in indices if index.confident])
    indices = [index if index.confident else fans.adjust(index) for index in indices]
    return adjust_suits([doubt_if_pale(with_suspicion_kept(index)) for index in indices])


def pieces(indices: list[Sighting], decks: int, shape: tuple[int, ...]) -> list[Piece]:
    """A piece for each card that the indices may make."""
    return merge_corners(indices, decks, shape)


def _indices_overlap(better: Spot, worse: Spot) -> bool:
    # A suit sign and the big pip beside it can pass for a larger index.
    encloses = worse.size > better.size * 1.3 and better.distance(worse) < worse.size * 0.5
    right, down = better.offset_of(worse)
    just_above_or_below = abs(right) < 0.2 and abs(down) < 0.6
    is_same = same_place(better, worse, CARDS.limits.overlap_distance)
    return encloses or just_above_or_below or is_same
