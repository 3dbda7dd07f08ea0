"""Counts every die that shows a sign or a logo as one face, with no example to go by."""

from collections.abc import Sequence

from engine.pieces import DOUBT, UNKNOWN_FACE, Piece
from vision.learning.fitted import LIKENESS, SIGNS
from vision.learning.in_view import LooksInView
from vision.learning.meanings import CLASHING, SETTLING, renamed
from vision.learning.sets import Part

# So many dice are enough to show what this table's sign looks like.
_ENOUGH_TO_KNOW = 3
# A die that only may show a sign is named for it, but keeps this much doubt.
_SHARE_IN_DOUBT = 0.4


def with_signs_named(
    dice: Sequence[Piece], face: str, looks: LooksInView
) -> list[tuple[Piece, bool]]:
    """Each die, as this face if it shows a sign, and whether it looks just like one that does."""
    possible = [
        die
        for die in dice
        if die.shows_a_sign and die.presence > 0.5 and looks.has_own_print(die, Part.TOP)
    ]
    # Glare and thumbs never print the same thing twice.
    twins = [die for die in possible if _nearest(die, possible, looks) >= LIKENESS[Part.TOP].alike]
    least = SIGNS.unlike if len(twins) >= _ENOUGH_TO_KNOW else 0
    signs = twins + [
        die
        for die in possible
        if die.chances[UNKNOWN_FACE] > 1 - DOUBT and _nearest(die, possible, looks) >= least
    ]

    def named(die: Piece) -> tuple[Piece, bool]:
        if die.cocked or die.is_taught:
            return die, False
        if _nearest(die, signs, looks) >= LIKENESS[Part.TOP].alike:
            is_clash = die.clear and die.face != face
            return renamed(die, Part.TOP, face, CLASHING if is_clash else SETTLING), not is_clash
        if die in signs:
            return renamed(die, Part.TOP, face), False
        if die in possible:
            return renamed(die, Part.TOP, face, 1 - _SHARE_IN_DOUBT), False
        return die, False

    return [named(die) for die in dice]


def _nearest(die: Piece, others: Sequence[Piece], looks: LooksInView) -> float:
    rest = [other for other in others if other is not die]
    return max(looks.likenesses(die, Part.TOP, rest), default=0)
