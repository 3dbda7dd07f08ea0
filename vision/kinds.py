"""What the reader and its training must agree on, for cards and for dice."""

from dataclasses import dataclass

from engine.pieces import DECK, DIE_FACES, JOKER, UNKNOWN_FACE

# A finder answers for one octave of sizes, with some overlap, on a grid of this many pixels.
FINDER_STRIDE = 4
FINDER_SMALLEST = 12.0
FINDER_LARGEST = 30.0


@dataclass(frozen=True)
class Kind:
    """A namer sees a crop of `crop_shape` (height, width) with the spot `crop_size` pixels tall."""

    name: str
    faces: tuple[str, ...]
    crop_shape: tuple[int, int]
    crop_size: float
    turns: bool


CARDS = Kind("cards", (*DECK, JOKER), (48, 32), 35, turns=True)
DICE = Kind("dice", (*DIE_FACES, UNKNOWN_FACE), (40, 40), 23, turns=False)
KINDS = {kind.name: kind for kind in (CARDS, DICE)}
