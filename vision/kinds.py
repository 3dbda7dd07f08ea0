"""What the reader and its training must agree on, for cards and for dice."""

from dataclasses import dataclass

from engine.pieces import DECK, DIE_FACES, JOKER, UNKNOWN_FACE
from vision.geometry import Spot

# A detector answers for one octave of sizes, with some overlap, on a grid of this many pixels.
DETECTOR_STRIDE = 4
DETECTOR_SMALLEST = 12.0
DETECTOR_LARGEST = 30.0


@dataclass(frozen=True)
class View:
    """Another way to cut out the same spot. A reading that changes with it was never certain."""

    right: float = 0
    down: float = 0
    log_zoom: float = 0
    turn: float = 0
    mirrored: bool = False

    def of(self, spot: Spot) -> Spot:
        return spot.moved(self.right, self.down, self.log_zoom, self.turn)


@dataclass(frozen=True)
class Trust:
    """How the nets' logits become the log odds of a piece. Fitted on validation pictures.

    Clutter tends to read as nothing clearly, or as the odd face: a joker, or a die with no pips.
    """

    classifier: float
    detector: float
    even_odds: float
    vagueness_cost: float
    odd_face_cost: float


@dataclass(frozen=True)
class Kind:
    """The classifier sees `crop_shape` (height, width) with the spot `crop_size` pixels tall.

    Training dwells on hard pieces, which leaves a classifier too modest: `sharpening` undoes that.
    A face whose first few views reach `settled_chance` is spared the rest.
    A find beyond the known count puts the count in doubt if it passes `surplus_presence`.
    """

    name: str
    faces: tuple[str, ...]
    crop_shape: tuple[int, int]
    crop_size: float
    turns: bool
    views: tuple[View, ...]
    trust: Trust
    sharpening: float
    settled_chance: float
    surplus_presence: float


_INDEX_VIEWS = (
    View(0, 0.03, -0.1, 0.08),
    View(0, 0, 0.04, -0.08),
    View(0.04, 0.05, -0.16, -0.05),
    View(-0.04, -0.03, -0.05, 0.05),
)
# Not so far round that a slanted photo's side faces come to look like tops.
_FACE_VIEWS = tuple(
    View(log_zoom=-0.04, turn=turn, mirrored=mirrored)
    for turn, mirrored in (
        (0.4, True), (-0.4, False), (0, True), (0.75, False), (-0.75, True), (0.2, False),
    )
)  # fmt: skip

CARDS = Kind(
    "cards",
    (*DECK, JOKER),
    crop_shape=(48, 32),
    crop_size=35,
    turns=True,
    views=_INDEX_VIEWS,
    trust=Trust(classifier=1.0, detector=1.5, even_odds=1.8, vagueness_cost=1.0, odd_face_cost=3.0),
    sharpening=1.3,
    settled_chance=0.997,
    surplus_presence=0.3,
)
DICE = Kind(
    "dice",
    (*DIE_FACES, UNKNOWN_FACE),
    crop_shape=(48, 48),
    crop_size=30,
    turns=False,
    views=_FACE_VIEWS,
    trust=Trust(
        classifier=1.33, detector=1.3, even_odds=2.0, vagueness_cost=0.0, odd_face_cost=0.5
    ),
    sharpening=1.1,
    settled_chance=0.99,
    surplus_presence=0.12,
)
KINDS = {kind.name: kind for kind in (CARDS, DICE)}
