"""The words for what the table has learnt of a bar's own pieces."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.english import say
from engine.facts import HOST
from engine.pieces import JOKER, SUIT_SIGNS, face_sign, rank_sign
from firmware.referee.news import Forgot

if TYPE_CHECKING:  # A command that only puts facts into words must not load OpenCV.
    from vision.learning.sets import Lesson

_THINGS = {"top": "sign", "rank": "letter", "suit": "suit"}
_POKER_DICE = ("9", "10", "jack", "queen", "king", "ace")
_NAMES = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_NAMES |= {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def meaning_sign(meaning: str) -> str:
    """A die's face, a rank or a suit, as people write it."""
    return "joker" if meaning == JOKER else SUIT_SIGNS.get(meaning, rank_sign(meaning))


def meaning_in_words(part: str, meaning: str) -> str:
    """The same for a list to choose from, with what a poker die would show."""
    if part == "top":
        return f"{meaning} (poker dice: {_POKER_DICE[int(meaning) - 1]})"
    name = _NAMES.get(meaning)
    return f"{meaning_sign(meaning)} {name}" if name else meaning_sign(meaning)


def lesson_in_words(lesson: "Lesson") -> str:
    """Such as "sign = 1", or "V = J"."""
    return f"{lesson.letter or _THINGS[lesson.part]} = {meaning_sign(lesson.meaning)}"


def taught_in_words(faces: Sequence[str]) -> str:
    """Says which faces of a verdict rest on what the table was taught, if any do."""
    return f"Read as I was taught: {' '.join(map(face_sign, sorted(faces)))}." if faces else ""


@say.register
def _forgot(fact: Forgot) -> str:
    who = "The host" if fact.by == HOST else f"Seat {fact.by}"
    return f"{who} had me forget: {lesson_in_words(fact.lesson)}"
