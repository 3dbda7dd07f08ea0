"""What a table has learnt, as values: small pictures with their meanings, in named sets."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from engine.pieces import DECK, DIE_FACES, JOKER, RANKS, SUITS

# A crop is square, with the index's height or the top face's side this many pixels, in its middle.
# Stored sets hold such crops, so these never change.
CROP_SIDE = 64
SPOT_PIXELS = 48

MOST_SETS = 8
MOST_EXAMPLES = 64
LONGEST_SET_NAME = 24
# The name under which what players have answered is listed. No set of the host's can have it.
ANSWERS = "answers"

# Names one deal at a table. A later one's is greater.
Deal = tuple[int, ...]


class Part(StrEnum):
    """What is compared: a die's top face, or the rank or the suit of a card's index."""

    TOP = "top"
    RANK = "rank"
    SUIT = "suit"

    @property
    def kind(self) -> str:
        return "dice" if self is Part.TOP else "cards"

    @property
    def meanings(self) -> tuple[str, ...]:
        if self is Part.TOP:
            return DIE_FACES
        return (*RANKS, JOKER) if self is Part.RANK else tuple(SUITS)

    def of(self, face: str) -> str:
        """What this part of a face means. A joker has no suit, and gives the empty string."""
        if face in DECK:
            return face[0] if self is Part.RANK else face[1]
        return "" if self is Part.SUIT else face


PARTS = {"dice": (Part.TOP,), "cards": (Part.RANK, Part.SUIT)}


@dataclass(frozen=True)
class Example:
    """One crop, and what one part of it means.

    Attributes:
        letter: If set, it speaks for every card with that printed letter, whatever its look.
        overrules: For a die, the pips that the reader takes it for, if someone was asked about
            that and said that the reader is wrong.
        deal: The deal in which a player taught it. It is not stored.
    """

    part: Part
    meaning: str
    jpeg: bytes = field(repr=False)
    letter: str | None = None
    overrules: str | None = None
    deal: Deal | None = field(default=None, compare=False)

    @property
    def lesson(self) -> "Lesson":
        return Lesson(self.part, self.meaning, self.letter)


@dataclass(frozen=True)
class Lesson:
    """What some examples teach between them, such as that a sign is a 1."""

    part: Part
    meaning: str
    letter: str | None = None


@dataclass(frozen=True)
class PieceSet:
    """A deck or a set of dice that the host has shown and named, or the players' answers."""

    name: str
    examples: tuple[Example, ...] = ()

    @property
    def kinds(self) -> list[str]:
        return sorted({example.part.kind for example in self.examples})

    @property
    def lessons(self) -> list[Lesson]:
        """Each lesson once, in the order of the faces."""

        def place(lesson: Lesson) -> tuple[int, int]:
            return list(Part).index(lesson.part), lesson.part.meanings.index(lesson.meaning)

        return sorted(dict.fromkeys(example.lesson for example in self.examples), key=place)


@dataclass(frozen=True)
class OwnPieces:
    """All that a reader is told of a bar's own pieces. With nothing in it, it is false.

    `sign` is the face that any die with a sign counts as, if no example says otherwise.
    """

    sets: tuple[PieceSet, ...] = ()
    answers: tuple[Example, ...] = ()
    sign: str | None = None

    def __bool__(self) -> bool:
        return bool(self.sets or self.answers or self.sign)

    @property
    def listed(self) -> tuple[PieceSet, ...]:
        """The sets, and then the answers as one more, if there are any."""
        return (*self.sets, PieceSet(ANSWERS, self.answers)) if self.answers else self.sets

    def named(self, name: str) -> PieceSet | None:
        wanted = name.strip().casefold()
        return next((each for each in self.listed if each.name.casefold() == wanted), None)

    def examples(self, part: Part) -> list[Example]:
        return [each for listed in self.listed for each in listed.examples if each.part is part]

    def knows(self, kind: str) -> bool:
        """Whether it has anything to say of cards, or of dice."""
        return bool(self.sign and kind == "dice") or any(map(self.examples, PARTS[kind]))

    def with_set(self, new: PieceSet) -> "OwnPieces":
        """With a set added, in place of any that has its name."""
        return replace(self, sets=(*self.without_set(new.name).sets, new))

    def without_set(self, name: str) -> "OwnPieces":
        gone = self.named(name)
        if gone and gone.name == ANSWERS:
            return replace(self, answers=())
        return replace(self, sets=tuple(each for each in self.sets if each is not gone))

    def without_answers(self, gone: Iterable[Example]) -> "OwnPieces":
        unwanted = set(gone)
        if not unwanted:
            return self
        return replace(self, answers=tuple(each for each in self.answers if each not in unwanted))
