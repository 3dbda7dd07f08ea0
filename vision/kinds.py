"""The settings for each kind of piece, cards and dice, which the reader and its training share."""

from dataclasses import dataclass, replace

from engine.pieces import DECK, DIE_FACES, JOKER, UNKNOWN_FACE
from vision.cards.alphabets import LABELS
from vision.fitted import CALIBRATIONS, COUNTING, SEARCH_LIMITS, Calibration, Counting, SearchLimits
from vision.geometry import Spot

# The detector answers on a grid of this many pixels.
DETECTOR_STRIDE = 4
# It finds pieces between these sizes in pixels: a factor of two, with some overlap.
DETECTOR_SMALLEST = 12.0
DETECTOR_LARGEST = 30.0


@dataclass(frozen=True)
class View:
    """Another way to cut out the same spot: shifted, zoomed, turned or mirrored.

    A reading that changes with the view was never certain.
    """

    right: float = 0
    down: float = 0
    log_zoom: float = 0
    turn: float = 0
    mirrored: bool = False

    def applied_to(self, spot: Spot) -> Spot:
        """The spot to cut out for this view. Mirroring is left to the caller."""
        return spot.moved(self.right, self.down, self.log_zoom, self.turn)


@dataclass(frozen=True)
class Kind:
    """The settings for reading one kind of piece.

    Attributes:
        nets: How the names of its weights' files begin.
        faces: What the classifier can answer: a die's faces, or the labels of `cards.alphabets`.
            The last is the joker, or a die's unknown face.
        piece_faces: The faces that a piece can have, once its label has been given a meaning.
        crop_shape: The height and width of the crops that the classifier sees.
        crop_size: The spot's height in such a crop, in pixels.
        turns: Whether a spot has an angle. A card's index does, and a die's top face does not.
        outline_reach: How far a spot's outline reaches to each side, and up and down, in sizes.
        views: The further views from which an unclear spot is read.
        keeps_hopeless: Whether detections that the classifier rejects are kept, as very faint ones.
    """

    name: str
    nets: str
    faces: tuple[str, ...]
    piece_faces: tuple[str, ...]
    crop_shape: tuple[int, int]
    crop_size: float
    turns: bool
    outline_reach: tuple[float, float]
    views: tuple[View, ...]
    keeps_hopeless: bool = False

    @property
    def calibration(self) -> Calibration:
        return CALIBRATIONS[self.nets]

    @property
    def limits(self) -> SearchLimits:
        return SEARCH_LIMITS[self.name]

    @property
    def counting(self) -> Counting:
        return COUNTING[self.name]


CARDS = Kind(
    name="cards",
    nets="cards",
    faces=LABELS,
    piece_faces=(*DECK, JOKER),
    crop_shape=(48, 32),
    crop_size=35,
    turns=True,
    outline_reach=(0.36, 0.62),
    views=(
        View(down=0.03, log_zoom=-0.1, turn=0.08),
        View(log_zoom=0.04, turn=-0.08),
        View(right=0.04, down=0.05, log_zoom=-0.16, turn=-0.05),
        View(right=-0.04, down=-0.03, log_zoom=-0.05, turn=0.05),
    ),
)
DICE = Kind(
    name="dice",
    nets="dice",
    faces=(*DIE_FACES, UNKNOWN_FACE),
    piece_faces=(*DIE_FACES, UNKNOWN_FACE),
    crop_shape=(48, 48),
    crop_size=30,
    turns=False,
    outline_reach=(0.58, 0.58),
    # None is turned so far that a slanted photo's side faces come to look like tops.
    views=(
        View(log_zoom=-0.04, turn=0.4, mirrored=True),
        View(log_zoom=-0.04, turn=-0.4),
        View(log_zoom=-0.04, mirrored=True),
        View(log_zoom=-0.04, turn=0.75),
        View(log_zoom=-0.04, turn=-0.75, mirrored=True),
        View(log_zoom=-0.04, turn=0.2),
    ),
)
# From low down, which way is up is all that tells a top from a side, so no view is turned far.
LOW_DICE = replace(
    DICE,
    nets="dice-low",
    views=(
        View(log_zoom=-0.1, turn=0.08, mirrored=True),
        View(down=0.04, log_zoom=-0.04, turn=-0.12),
        View(log_zoom=0.04, mirrored=True),
        View(right=0.04, log_zoom=-0.14, turn=0.14),
        View(down=-0.04, log_zoom=-0.06, turn=-0.14, mirrored=True),
        View(right=-0.04, log_zoom=0.06),
    ),
)
KINDS = {kind.name: kind for kind in (CARDS, DICE)}
