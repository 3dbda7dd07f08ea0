"""The words that cover a screen for a moment, and how long they stay."""

from enum import Enum, auto

from engine.english import say
from engine.facts import Fact
from firmware.referee.views import Notice

_LEAST_SECONDS = 2.0
_LETTERS_A_SECOND = 11


class Hint(Fact, Enum):
    """What a seat's own buttons or phone tell its player."""

    GO_BACK_FIRST = auto()
    MENU_WITHDRAWN = auto()
    IN_NEXT_GAME = auto()


_HINTS = {
    Hint.GO_BACK_FIRST: "Hold left to go back first",
    Hint.MENU_WITHDRAWN: "The game moved on",
    Hint.IN_NEXT_GAME: "You are in the next game",
}


@say.register
def _hint(hint: Hint) -> str:
    return _HINTS[hint]


def notice_in_words(notice: Notice | None, now: float) -> str:
    """A notice's text, or nothing once there has been time to read it."""
    if notice is None:
        return ""
    text = ". ".join(say(fact) for fact in notice.facts)
    reading_seconds = max(_LEAST_SECONDS, len(text) / _LETTERS_A_SECOND)
    return text if now < notice.at + reading_seconds else ""
