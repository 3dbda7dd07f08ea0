"""The `Recogniser`, which renames the pieces of a reading by what the table has learnt."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.pieces import UNKNOWN_FACE, Piece, copies_of
from vision.geometry import Array
from vision.kinds import KINDS
from vision.learning.faint import as_found
from vision.learning.fitted import LIKENESS, SIGNS
from vision.learning.in_view import LooksInView
from vision.learning.letters import with_letters_settled
from vision.learning.meanings import CLASHING, is_legible, is_unknown, likeliest, renamed, untaught
from vision.learning.sets import PARTS, Example, OwnPieces, Part
from vision.learning.signs import with_signs_named

# Dice with so many different signs, and no plain pips among them, are poker dice.
_SIGNS_OF_POKER_DICE = 2
_SIGN_SHARE_AMONG_POKER_DICE = 0.6


class Recogniser:
    """Applies what was learnt to the pieces of one picture, or of one camera's frames.

    With nothing learnt of this kind of piece, it asks for no picture, unless it may be of poker
    dice. `searched_kind` is the kind to search pictures with.
    """

    def __init__(self, own: OwnPieces, kind: str, decks: int = 1) -> None:
        self._own = own
        self._kind = kind
        self._decks = decks
        self._examples = {
            part: [example for example in own.examples(part) if not example.letter]
            for part in PARTS[kind]
        }
        self._sign = own.sign if kind == "dice" else None
        self._compares = bool(self._sign) or any(self._examples.values())
        self._is_idle = not own.knows(kind)
        self._looks = LooksInView()
        # Most of a camera's frames bring the same pieces as the last.
        self._last_given: list[Piece] = []
        self._last_renamed: list[Piece] = []
        # The classifier takes many a poker die for clutter, though the detector finds it.
        self.searched_kind = replace(KINDS[kind], keeps_hopeless=self._compares and kind == "dice")

    def renamed(self, pieces: Sequence[Piece], picture: Callable[[], Array]) -> list[Piece]:
        """The pieces, in order, as what was learnt has them. `picture` gives the one they are in.

        A clear reading that clashes with an example is put in doubt, and is never just replaced.
        """
        if self._is_idle and not _sixes_beside_signs(pieces):
            return list(pieces)
        if list(pieces) != self._last_given:
            self._last_given = list(pieces)
            self._last_renamed = self._renamed(pieces, picture)
        return list(self._last_renamed)

    def _renamed(self, pieces: Sequence[Piece], picture: Callable[[], Array]) -> list[Piece]:
        result = with_letters_settled(self._own, pieces)
        if self._compares:
            places = [
                at
                for at, piece in enumerate(result)
                if piece.focus and not piece.is_given and not piece.turned_from
            ]
            compared = self._compared([result[at] for at in places], picture)
            for at, piece in zip(places, compared, strict=True):
                result[at] = piece
        if self._kind == "cards":
            return self._within_the_decks(result)
        return self._doubting_false_sixes(result, picture)

    def _doubting_false_sixes(self, dice: list[Piece], picture: Callable[[], Array]) -> list[Piece]:
        """The dice, with any 6 in doubt that may be the 9 or 10 of poker dice not yet learnt."""
        sixes = _sixes_beside_signs(dice)
        if not sixes:
            return dice
        self._looks.keep_only(dice, picture)
        if self._looks.show_plain_pips([die for die in dice if die.focus]):
            return dice
        false = [die for die in sixes if self._looks.likeness_to_pips(die) < SIGNS.like_a_true_six]
        return [_maybe_a_sign(die) if die in false else die for die in dice]

    def _compared(self, pieces: list[Piece], picture: Callable[[], Array]) -> list[Piece]:
        self._looks.keep_only(pieces, picture)
        matched = set()
        for part, examples in self._examples.items():
            if examples:
                outcomes = self._by_examples(pieces, part)
                pieces = [piece for piece, _ in outcomes]
                matched |= {piece.focus for piece, is_match in outcomes if is_match}
        if self._sign:
            outcomes = with_signs_named(pieces, self._sign, self._looks)
            pieces = [piece for piece, _ in outcomes]
            matched |= {piece.focus for piece, is_match in outcomes if is_match}
        found = [piece for piece in pieces if piece.focus in matched or piece.presence > 0.5]
        return [
            as_found(piece, self._kind, found, pieces) if piece.focus in matched else piece
            for piece in pieces
        ]

    def _by_examples(self, pieces: list[Piece], part: Part) -> list[tuple[Piece, bool]]:
        """Each piece as the examples have it, and whether they surely name this part of it."""
        have_signs = part is Part.TOP and any(die.shows_a_sign for die in pieces)
        have_pips = have_signs and self._looks.show_plain_pips(pieces)
        outcomes = [self._judged(piece, part, (), have_pips=have_pips) for piece in pieces]
        # Those that were named lie in the same light as the rest, and so make better examples.
        named = [piece for piece, is_match in outcomes if is_match and piece.presence > 0.5]
        for at, piece in enumerate(pieces if named else ()):
            if not piece.clear and not outcomes[at][1]:
                outcomes[at] = self._judged(piece, part, named, have_pips=have_pips)
        if part is Part.TOP and self._are_poker_dice([die for die, _ in outcomes]):
            return [
                (die if is_match else _maybe_a_sign(die), is_match) for die, is_match in outcomes
            ]
        return outcomes

    def _are_poker_dice(self, dice: list[Piece]) -> bool:
        signs = {die.face for die in dice if die.is_taught}
        return len(signs) >= _SIGNS_OF_POKER_DICE and not self._looks.show_plain_pips(dice)

    def _judged(
        self, piece: Piece, part: Part, named: Sequence[Piece], *, have_pips: bool
    ) -> tuple[Piece, bool]:
        examples = self._examples[part]
        scores = self._looks.likenesses(piece, part, [*examples, *named])
        meanings = [each.meaning for each in examples] + [likeliest(each, part) for each in named]
        best = max(scores)
        limits = LIKENESS[part]
        enough = SIGNS.alike_among_pips if have_pips and piece.shows_a_sign else limits.alike
        if best < min(limits.suspect, enough) or piece.cocked:
            return piece, False
        near = [at for at, score in enumerate(scores) if score > best - limits.margin]
        rivals = {meanings[at] for at in near}
        meaning = meanings[scores.index(best)]
        read = likeliest(piece, part)
        is_sure = best >= enough and len(rivals) == 1
        near_examples = [examples[at] for at in near if at < len(examples)]
        shows_print = self._shows_print(piece, part, best)
        if is_sure and shows_print and _may_settle(piece, part, meaning, near_examples):
            return renamed(piece, part, meaning), True
        if meaning == read or is_unknown(piece, part) or best < limits.suspect:
            return piece, False
        if part is Part.TOP and self._looks.likeness_to_pips(piece) > best + limits.margin / 2:
            return piece, False
        return renamed(piece, part, meaning, CLASHING), is_sure and part is Part.TOP

    def _shows_print(self, piece: Piece, part: Part, likeness: float) -> bool:
        """Whether it has its own print, or is far more like an example than it is like pips."""
        if self._looks.has_own_print(piece, part):
            return True
        is_sharp = self._looks.has_print(piece, part)
        return is_sharp and self._looks.likeness_to_pips(piece) < likeness - SIGNS.lead_over_pips

    def _within_the_decks(self, cards: list[Piece]) -> list[Piece]:
        """The cards, but as they were read if learning has made more copies than there can be."""
        named = [card for card in cards if card.presence > 0.5 and len(card.plausible) == 1]
        copies = Counter(card.face for card in named)
        too_many = {face for face in copies if copies[face] > copies_of(face, self._decks)}
        return [untaught(card) if card.face in too_many else card for card in cards]


def _may_settle(piece: Piece, part: Part, meaning: str, near: list[Example]) -> bool:
    """Whether a sure match with the `near` examples may name this part, with no question asked."""
    if part is not Part.TOP:
        # The reader knows the usual ranks and suits far better than a few examples do.
        # Between two usual suits, such as a blurred heart and a diamond, it is left to ask.
        may_be_odd = part is Part.RANK or len(set(map(part.of, piece.plausible))) > 2
        agrees = likeliest(piece, part) == meaning and not is_legible(piece, part)
        return is_unknown(piece, part) or (agrees and may_be_odd)
    is_clash = is_legible(piece, part) and piece.presence > 0.5 and piece.face != meaning
    return not is_clash or any(example.overrules == piece.face for example in near)


def _sixes_beside_signs(dice: Sequence[Piece]) -> list[Piece]:
    """The dice that the reader alone takes for sixes, if another shows a sign that is not known."""
    if not any(die.shows_a_sign and die.presence > 0.5 for die in dice):
        return []
    read = (die for die in dice if die.focus and not die.is_given and not die.is_taught)
    return [die for die in read if die.plausible == ("6",)]


def _maybe_a_sign(die: Piece) -> Piece:
    """A die that is read as pips among poker dice, which have none, and is like no example."""
    if not is_legible(die, Part.TOP):
        return die
    return renamed(die, Part.TOP, UNKNOWN_FACE, _SIGN_SHARE_AMONG_POKER_DICE)
