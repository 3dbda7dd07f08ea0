"""What the table learns when a player says what a piece is, and what that does to the others."""

from collections.abc import Iterable
from dataclasses import replace

from engine.pieces import DOUBT, TWO_WAY_LETTER, TWO_WAY_RANKS, Piece, Reading
from vision.geometry import Array
from vision.learning.faint import SURELY_THERE
from vision.learning.fitted import LIKENESS, SIGNS
from vision.learning.in_view import LooksInView
from vision.learning.letters import remembered_rank, settled_by_its_deck, with_letters_settled
from vision.learning.looks import crop_of, jpeg_of
from vision.learning.meanings import is_legible, is_unknown, likeliest, renamed, shares, untaught
from vision.learning.recogniser import Recogniser
from vision.learning.sets import MOST_EXAMPLES, PARTS, Deal, Example, OwnPieces, Part

_MOST_OF_A_LESSON = 6


def answered(
    own: OwnPieces,
    kind: str,
    reading: Reading,
    index: int,
    face: str,
    picture: Array | None,
    *,
    decks: int = 1,
    deal: Deal | None = None,
) -> tuple[OwnPieces, Reading]:
    """What is known, and the reading, once a player has said that a piece in it is this face.

    `index` counts the pieces and then the glimpses. With no `picture`, only a letter can be learnt.
    """
    piece = (reading.pieces + reading.glimpses)[index]
    if piece.turned_from:
        return own, reading.corrected(index, face)  # The answer is about a face that is not shown.
    answer = _Answer(piece, face, picture if piece.focus else None, deal)
    learnt = own
    for part in PARTS[kind]:
        learnt = answer.applied_to(learnt, part)
    reading = reading.corrected(index, face)
    if learnt == own and not piece.has_open_letter and not piece.is_in_clash:
        return own, reading

    has_unlearnt = not set(own.answers) <= set(learnt.answers)
    in_view = [
        untaught(each) if has_unlearnt or not each.clear else each
        for each in reading.pieces + reading.glimpses
    ]
    if picture is None:
        in_view = with_letters_settled(learnt, in_view)
    else:
        recogniser = Recogniser(learnt, kind, decks)
        in_view = recogniser.renamed(in_view, lambda: picture)
        for part in PARTS[kind]:
            in_view = [answer.settling_clash(each, part) for each in in_view]
    if not reading.missing and not reading.glimpses:
        in_view = [_confirmed(each) if each.is_taught else each for each in in_view]
    count = len(reading.pieces)
    return learnt, Reading(tuple(in_view[:count]), reading.expected, tuple(in_view[count:]))


def after_seeing(own: OwnPieces, pieces: Iterable[Piece], picture: Array | None) -> OwnPieces:
    """What is known after these cards. If their own letters give V the other meaning, that wins."""
    remembered = remembered_rank(own)
    for piece in pieces if remembered else ():
        rank = settled_by_its_deck(piece)
        if rank and rank != remembered and not piece.is_given:
            return _with_letter(own, rank, piece, picture, deal=None)
    return own


class _Answer:
    """A player's word that a piece, as it stood in the reading, is this face."""

    def __init__(self, piece: Piece, face: str, picture: Array | None, deal: Deal | None) -> None:
        self._piece = piece
        self._read = piece.as_read or piece
        self._face = face
        self._picture = picture
        self._deal = deal
        self._looks = LooksInView()

    def applied_to(self, own: OwnPieces, part: Part) -> OwnPieces:
        """What is known once this is, of one part of the piece."""
        meaning = part.of(self._face)
        if part is Part.RANK and self._read.has_open_letter:
            is_news = meaning in TWO_WAY_RANKS and meaning != remembered_rank(own)
            piece = self._piece
            return _with_letter(own, meaning, piece, self._picture, self._deal) if is_news else own
        if not meaning or self._picture is None or not self._says_something(part):
            return own
        self._cut_out()
        own = own.without_answers(self._contradicted(own, part))
        # Among poker dice, even what looks like pips may be a sign.
        is_among_signs = self._piece.shows_a_sign and not self._read.shows_a_sign
        has_own_print = self._looks.has_print if is_among_signs else self._looks.has_own_print
        has_print = has_own_print(self._piece, part)
        read = likeliest(self._read, part)
        if meaning == read and not is_unknown(self._read, part):
            # The reader was right. Only an example of the host's can now raise the question again.
            is_worth_keeping = bool(self._contradicted(own, part, of_the_hosts=True))
        else:
            is_worth_keeping = has_print and self._is_news_to_the_reader(part)
        if not is_worth_keeping:
            return own
        was_asked = self._was_clash(part) and meaning != read and self._was_offered(part)
        overrules = read if part is Part.TOP and was_asked else None
        jpeg = jpeg_of(self._looks.look(self._piece, part).crop)
        return _with_example(own, Example(part, meaning, jpeg, None, overrules, self._deal))

    def settling_clash(self, other: Piece, part: Part) -> Piece:
        """Another piece, named as this one was if both were in the same clash."""
        read = other.as_read
        if not (self._was_clash(part) and self._picture is not None and read and other.focus):
            return other
        if is_legible(other, part) or likeliest(read, part) != likeliest(self._read, part):
            return other
        self._cut_out(other)
        (likeness,) = self._looks.likenesses(other, part, [self._piece])
        if other.cocked or likeness < LIKENESS[part].alike:
            return other
        return renamed(other, part, part.of(self._face))

    def _cut_out(self, *others: Piece) -> None:
        picture = self._picture
        assert picture is not None
        self._looks.keep_only([self._piece, *others], lambda: picture)

    def _says_something(self, part: Part) -> bool:
        """Whether it says anything but that the reader, unaided, was right about this part."""
        return self._piece.as_read is not None or self._is_news_to_the_reader(part)

    def _is_news_to_the_reader(self, part: Part) -> bool:
        """Whether the part is unknown to it, or is what it had ruled out. Blur is neither."""
        chance = shares(self._read, part).get(part.of(self._face), 0)
        return is_unknown(self._read, part) or chance < DOUBT

    def _was_clash(self, part: Part) -> bool:
        return is_legible(self._read, part) and not is_legible(self._piece, part)

    def _was_offered(self, part: Part) -> bool:
        return self._piece.shows_a_sign or part.of(self._face) in map(
            part.of, self._piece.plausible
        )

    def _contradicted(
        self, own: OwnPieces, part: Part, *, of_the_hosts: bool = False
    ) -> list[Example]:
        """The answers, or the host's examples, that look like this piece and mean another thing."""
        examples = [
            example
            for example in own.examples(part)
            if not example.letter
            and example.meaning != part.of(self._face)
            and (example not in own.answers) == of_the_hosts
        ]
        offered = set(map(part.of, self._piece.plausible))
        if not of_the_hosts and not is_unknown(self._piece, part):
            examples = [example for example in examples if example.meaning in offered]
        limits = LIKENESS[part]
        least = limits.suspect if self._was_clash(part) else limits.alike
        if self._piece.as_read and is_legible(self._piece, part):
            # Whatever can have named it, even by way of a neighbour, is wrong.
            least = min(least, SIGNS.alike_among_pips if part is Part.TOP else limits.suspect)
        scores = self._looks.likenesses(self._piece, part, examples)
        return [example for example, score in zip(examples, scores, strict=True) if score >= least]


def _with_letter(
    own: OwnPieces, rank: str, piece: Piece, picture: Array | None, deal: Deal | None
) -> OwnPieces:
    own = own.without_answers(each for each in own.answers if each.letter == TWO_WAY_LETTER)
    jpeg = jpeg_of(crop_of(picture, piece)) if picture is not None and piece.focus else b""
    return _with_example(own, Example(Part.RANK, rank, jpeg, TWO_WAY_LETTER, deal=deal))


def _with_example(own: OwnPieces, new: Example) -> OwnPieces:
    """With one more answer. Past the limits, the oldest go."""
    same = [each for each in own.answers if each.lesson == new.lesson]
    own = own.without_answers([new, *same[: 1 - _MOST_OF_A_LESSON]])
    return replace(own, answers=(*own.answers, new)[-MOST_EXAMPLES:])


def _confirmed(piece: Piece) -> Piece:
    """A piece that looks like an example, where the count comes out right with it."""
    return replace(piece, presence=max(piece.presence, SURELY_THERE))
