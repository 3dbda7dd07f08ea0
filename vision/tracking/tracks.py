"""What is known of one index or top face over time, and the pieces that such tracks make."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import product, starmap
from statistics import fmean

import numpy as np

from engine.pieces import DOUBT, Piece
from vision.classifier import Sighting
from vision.geometry import Array, Spot

_MOST_TRIES = 3
_LOOKS_KEPT = 8
# Below this logit a sighting is clutter, and not worth another look.
_CLUTTER_LOGIT = -3.0

# Some rows and columns of a `ChangeMap`.
Cells = tuple[slice, slice]


class Age(IntEnum):
    """How long a piece has lain where it is. A greater value is older."""

    ARRIVED = 0
    # The first frame lacks it, but the picture from before that has its like in the same spot.
    # Only a track has this age: its piece is taken to have arrived, or to have been covered.
    AS_BEFORE = 1
    # It was there in the first frame.
    AT_START = 2
    # It was there in the first frame, and in the picture from before that.
    LEFT_OVER = 3


@dataclass(frozen=True)
class TrackedPiece:
    """A piece as it stands in the latest frame.

    `places` are its indices or its top face, in the first frame's pixels, so they stay the same
    when the camera moves. It is `settled` if it has been read, and lies still and uncovered.
    """

    piece: Piece
    places: tuple[Spot, ...]
    age: Age = Age.ARRIVED
    settled: bool = True

    @classmethod
    def lying_still(cls, piece: Piece) -> "TrackedPiece":
        """A piece that was read in a single picture."""
        assert piece.focus
        size = piece.focus[2]
        places = [Spot(sum(part[0::2]) / 4, sum(part[1::2]) / 4, size) for part in piece.outline]
        return cls(piece, tuple(places), Age.AT_START)

    @property
    def size(self) -> float:
        return self.places[0].size

    def distance(self, other: "TrackedPiece") -> float:
        """The gap between the nearest of the two pieces' places, in pixels."""
        return min(starmap(Spot.distance, product(self.places, other.places)))


@dataclass(eq=False)
class Track:
    """One index or top face that stays in one place, and the evidence about it.

    Attributes:
        looks: What was read there in each frame, with spots in the first frame's pixels.
        cells: The cells that it covers.
        patch: How it looked when it was first read, which was at `seen_since`.
        still_since: When its cells had last moved before that.
        may_be_rolling: True of a die until a later frame has shown it there too.
        holds_still: Whether it still looks so, although its cells have changed.
        tries: How often it has been looked for since it last changed.
        leans: For a die that was suspected of being cocked, its lean in each view so far.
        seems_cocked: Whether those have not cleared it.
    """

    looks: list[Sighting]
    cells: Cells
    age: Age
    patch: Array
    still_since: float
    seen_since: float
    read_at: float
    may_be_rolling: bool
    tries: int = 1
    holds_still: bool = False
    leans: list[Array] = field(default_factory=list)
    seems_cocked: bool = False
    sighting: Sighting = field(init=False)

    def __post_init__(self) -> None:
        self.sighting = self.looks[0]

    @property
    def is_clear(self) -> bool:
        is_read_well = self.sighting.confident and self.sighting.top_chance > 1 - DOUBT / 2
        return is_read_well and not self.seems_cocked

    @property
    def wants_another_look(self) -> bool:
        is_doubtful = not self.is_clear and self.sighting.logit > _CLUTTER_LOGIT
        return is_doubtful and self.tries < _MOST_TRIES

    def add(self, look: Sighting) -> None:
        """Take in one more look. Looks at one thing err alike, so they are averaged, not summed."""
        self.looks = [*self.looks[1 - _LOOKS_KEPT :], look]
        odds = np.exp(np.mean([np.log(each.chances + 1e-12) for each in self.looks], axis=0))
        # A die's last face is the unknown one. One sure look must not outweigh two that doubt it.
        odds[-1] = max(odds[-1], np.median([each.chances[-1] for each in self.looks]))
        logit = fmean(each.logit for each in self.looks)
        self.sighting = replace(
            self.sighting,
            logit=logit,
            chances=odds / odds.sum(),
            court_logit=fmean(each.court_logit for each in self.looks),
            odd_letter_logit=fmean(each.odd_letter_logit for each in self.looks),
            odd_suit_logit=fmean(each.odd_suit_logit for each in self.looks),
        )
