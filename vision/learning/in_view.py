"""The looks of the pieces on one table. Each is cut out, and each pair compared, only once."""

from collections.abc import Callable, Hashable, Sequence

from engine.pieces import Piece
from vision.geometry import Array
from vision.learning.fitted import SIGNS
from vision.learning.looks import Look, crop_of, look_of
from vision.learning.pips import likeness_to_pips
from vision.learning.sets import Example, Part


class LooksInView:
    """Knows pieces by their `focus`, which stays the same for as long as one lies untouched."""

    def __init__(self) -> None:
        self._crops: dict[Hashable, Array] = {}
        self._looks: dict[tuple[Hashable, Part], Look] = {}
        self._to_pips: dict[Hashable, float] = {}
        self._scores: dict[tuple[Hashable, Part], dict[Hashable, float]] = {}

    def keep_only(self, pieces: Sequence[Piece], picture: Callable[[], Array]) -> None:
        """Cut out the pieces that are new, and forget those that have gone."""
        here = {piece.focus: piece for piece in pieces if piece.focus}
        new = [piece for focus, piece in here.items() if focus not in self._crops]
        if not new:
            return
        whole = picture()
        self._crops = {focus: crop for focus, crop in self._crops.items() if focus in here}
        self._crops |= {piece.focus: crop_of(whole, piece) for piece in new}
        self._looks = {key: look for key, look in self._looks.items() if key[0] in here}
        self._to_pips = {focus: score for focus, score in self._to_pips.items() if focus in here}
        self._scores = {key: scores for key, scores in self._scores.items() if key[0] in here}

    def look(self, piece: Piece, part: Part) -> Look:
        key = (piece.focus, part)
        if key not in self._looks:
            self._looks[key] = Look(self._crops[piece.focus], part)
        return self._looks[key]

    def likeness_to_pips(self, die: Piece) -> float:
        if die.focus not in self._to_pips:
            self._to_pips[die.focus] = likeness_to_pips(self.look(die, Part.TOP))
        return self._to_pips[die.focus]

    def show_plain_pips(self, dice: Sequence[Piece]) -> bool:
        """Whether any of the dice surely has pips."""
        # Nine or ten suit signs can pass for a 5 or a 6, and a lone one for a 1.
        plain = (die for die in dice if die.clear and die.face in "234" and not die.is_taught)
        return any(self.likeness_to_pips(die) >= SIGNS.like_pips for die in plain)

    def has_print(self, piece: Piece, part: Part) -> bool:
        """Whether this part is sharp and flat enough to be told by its look."""
        return not piece.cocked and self.look(piece, part).is_sharp

    def has_own_print(self, piece: Piece, part: Part) -> bool:
        """Whether it has print, and that is not pips."""
        if not self.has_print(piece, part):
            return False
        return part is not Part.TOP or self.likeness_to_pips(piece) < SIGNS.like_pips

    def likenesses(
        self, piece: Piece, part: Part, others: Sequence[Piece | Example]
    ) -> list[float]:
        """How alike a part of a piece is to that of each of the others."""
        scores = self._scores.setdefault((piece.focus, part), {})
        keys = [other.focus if isinstance(other, Piece) else other for other in others]
        new = {key: other for key, other in zip(keys, others, strict=True) if key not in scores}
        if new:
            looks = [
                self.look(other, part) if isinstance(other, Piece) else look_of(other)
                for other in new.values()
            ]
            scores.update(zip(new, self.look(piece, part).likenesses(looks).tolist(), strict=True))
        return [scores[key] for key in keys]
