"""Chooses the letters that training prints on cards: English, foreign, or of no known alphabet."""

from collections.abc import Collection

from numpy.random import Generator

from engine.pieces import RANKS
from vision.cards.alphabets import FOREIGN_LETTERS, LETTERED_RANKS, UNKNOWN, ranks_of
from vision.geometry import Array
from vision.render.paint import pick
from vision.render.scene import Materials
from vision.render.strange_letters import near_miss, strange_letter

_FOREIGN_SHARE = 0.33
_UNKNOWN_SHARE = 0.13
_NEAR_MISS_SHARE = 0.14


class LetterMix:
    """A source of random letters. Those `left_out` are never shown, even as unknown ones.

    With `near_misses`, more are unknown, and some of those are only one stroke from a known letter.
    """

    def __init__(
        self,
        rng: Generator,
        materials: Materials,
        left_out: Collection[str] = (),
        near_misses: bool = False,
    ):
        self._near_misses = near_misses
        self._rng = rng
        self._other_letters = materials.other_letters
        self._foreign = [letter for letter in FOREIGN_LETTERS if letter not in left_out]
        self.left_out = left_out

    def any_letter(self, lettering: dict[str, Array]) -> tuple[str, Array]:
        """A letter, and its mask in that lettering."""
        known = [lettering[letter] for letter in (*RANKS, *self._foreign)]
        if self._near_misses and self._rng.random() < _NEAR_MISS_SHARE:
            return UNKNOWN, near_miss(self._rng, known)
        choice = self._rng.random()
        if choice < _UNKNOWN_SHARE:
            return UNKNOWN, strange_letter(self._rng, known, self._other_letters)
        is_foreign = self._foreign and choice < _UNKNOWN_SHARE + _FOREIGN_SHARE
        letter = pick(self._rng, self._foreign if is_foreign else RANKS)
        return letter, lettering[letter]

    def any_rank(self, letter: str) -> str:
        """The rank of a card that could bear the letter."""
        return pick(self._rng, LETTERED_RANKS if letter == UNKNOWN else ranks_of(letter))
