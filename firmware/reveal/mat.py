"""Where in the picture the game is played."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from vision.geometry import Array

OPPOSITE = {"left": "right", "right": "left", "top": "bottom", "bottom": "top"}


@dataclass(frozen=True)
class Mat:
    """The part of the camera's picture that the pieces lie in.

    `area` is its left, top, right and bottom, as shares of the picture.
    `sizes` give an index or a die, by kind, as a share of the area's width.
    `sides` give seats their halves of the area.
    """

    area: tuple[float, float, float, float] = (0, 0, 1, 1)
    sizes: Mapping[str, float] = field(default_factory=dict)
    sides: Mapping[int, str] = field(default_factory=dict)

    def cut_from(self, picture: Array) -> Array:
        height, width = picture.shape[:2]
        left, top, right, bottom = self.area
        rows = slice(round(top * height), round(bottom * height))
        return picture[rows, round(left * width) : round(right * width)]

    def side_of(self, claimant: int, challenger: int) -> str | None:
        """The claimant's half of the mat, or None if the challenger's dice may lie there too."""
        side = self.sides.get(claimant)
        apart = side and self.sides.get(challenger, OPPOSITE[side]) == OPPOSITE[side]
        return side if apart else None
