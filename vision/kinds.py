"""What the reader and its training must agree on, for cards and for dice."""

from dataclasses import dataclass

from engine.pieces import DECK, DIE_FACES, JOKER, UNKNOWN_FACE

# A finder answers for one octave of sizes, with some overlap, on a grid of this many pixels.
FINDER_STRIDE = 4
FINDER_SMALLEST = 12.0
FINDER_LARGEST = 30.0


@dataclass(frozen=True)
class Kind:
    """A namer sees a crop of `crop_shape` (height, width) with the spot `crop_size` pixels tall.

    `even_odds` is the two nets' summed logit at which a find is as likely a piece as not.
    """

    name: str
    faces: tuple[str, ...]
    crop_shape: tuple[int, int]
    crop_size: float
    turns: bool
    even_odds: float


CARDS = Kind("cards", (*DECK, JOKER), (48, 32), 35, turns=True, even_odds=1.8)
DICE = Kind("dice", (*DIE_FACES, UNKNOWN_FACE), (40, 40), 23, turns=False, even_odds=1.2)
KINDS = {kind.name: kind for kind in (CARDS, DICE)}
