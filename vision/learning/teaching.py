"""Sorts the pieces in the host's photos into groups of look-alikes, for the host to name."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from engine.pieces import TWO_WAY_LETTER, TWO_WAY_RANKS, Piece
from vision.geometry import Array
from vision.learning.faint import worth_showing
from vision.learning.fitted import LIKENESS
from vision.learning.in_view import LooksInView
from vision.learning.looks import Look, jpeg_of
from vision.learning.meanings import is_legible, is_unknown, likeliest, untaught
from vision.learning.sets import MOST_EXAMPLES, PARTS, Example, Part
from vision.reader import Reader

_MOST_OF_A_GROUP = 4
_SIGNS_IN_A_POKER_SET = 3


@dataclass(frozen=True, eq=False)
class Specimen:
    """One part of one piece in a photo. It `has_own_print` if it is sharp, and is not pips."""

    piece: Piece
    look: Look
    has_own_print: bool

    @property
    def read(self) -> str | None:
        """What the reader takes it for, if it is sure of that."""
        part = self.look.part
        return likeliest(self.piece, part) if is_legible(self.piece, part) else None


@dataclass(frozen=True, eq=False)
class Group:
    """Specimens that look alike."""

    part: Part
    members: tuple[Specimen, ...]

    @property
    def examples(self) -> tuple[Specimen, ...]:
        """The few members that stand for the group."""
        return self.members[:_MOST_OF_A_GROUP]

    def without(self, places: Collection[object]) -> "Group":
        """Its examples, less those at these places."""
        kept = [member for at, member in enumerate(self.examples) if at not in places]
        return Group(self.part, tuple(kept))

    @property
    def read(self) -> str | None:
        """What the reader is most often sure that they are, if it is ever sure."""
        counts = Counter(member.read for member in self.members if member.read)
        return max(counts, key=counts.__getitem__, default=None)

    @property
    def is_familiar(self) -> bool:
        """Whether the reader needs no help with these, as far as it can tell."""
        if self.part is Part.TOP:
            return not any(member.has_own_print for member in self.members)
        needs_help = any(
            is_unknown(member.piece, self.part) or member.piece.letter == TWO_WAY_LETTER
            for member in self.members
        )
        return self.read is not None and not (needs_help and self.part is Part.RANK)

    @property
    def may_overrule(self) -> bool:
        """Whether these are dice that the reader takes for pips, though they do not look it."""
        return self.part is Part.TOP and self.read is not None and not self.is_familiar


def specimens_in(reader: Reader, kind: str, picture: Array) -> list[Specimen]:
    """Each part of each piece in a photo that is sharp enough to learn from."""
    pieces = worth_showing([untaught(piece) for piece in reader.candidates(picture)])
    looks = LooksInView()
    looks.keep_only(pieces, lambda: picture)
    signs = sum(piece.shows_a_sign for piece in pieces)
    # Among poker dice, even what looks like pips is print.
    are_poker_dice = signs >= _SIGNS_IN_A_POKER_SET and not looks.show_plain_pips(pieces)
    shows_print = looks.has_print if are_poker_dice else looks.has_own_print
    specimens = []
    for piece in pieces:
        for part in PARTS[kind]:
            has_own_print = shows_print(piece, part)
            specimen = Specimen(piece, looks.look(piece, part), has_own_print)
            may_be_a_piece = piece.presence > 0.5 or (kind == "dice" and has_own_print)
            if may_be_a_piece and specimen.look.is_sharp and not piece.cocked:
                specimens.append(specimen)
    return specimens


def grouped(groups: Sequence[Group], specimens: Iterable[Specimen]) -> list[Group]:
    """The groups, each in its old place, with these specimens added to them or to new ones."""
    groups = list(groups)
    for specimen in specimens:
        part = specimen.look.part
        members = [
            (at, member)
            for at, group in enumerate(groups)
            for member in group.examples
            if group.part is part and not _are_read_apart(specimen, member)
        ]
        scores = specimen.look.likenesses([member.look for _, member in members])
        if members and scores.max() >= LIKENESS[part].one_group:
            at, _ = members[int(scores.argmax())]
            groups[at] = Group(part, (*groups[at].members, specimen))
        else:
            groups.append(Group(part, (specimen,)))
    return groups


def _are_read_apart(one: Specimen, other: Specimen) -> bool:
    """Whether the reader is sure that two cards differ. It is better at suits than looks are."""
    is_card = one.look.part is not Part.TOP
    return is_card and None not in (one.read, other.read) and one.read != other.read


def examples_from(
    named: Mapping[Group, str], overruling: Iterable[Group] = ()
) -> tuple[Example, ...]:
    """The examples that these groups make, given a meaning for each, within the limit for a set.

    The groups in `overruling` are those of which the host has said that the reader is wrong.
    """
    overruled = {group for group in overruling if group.may_overrule}
    examples = []
    # The first of every group comes before the second of any, so a limit costs no group its place.
    for nth in range(_MOST_OF_A_GROUP):
        for group, meaning in sorted(named.items(), key=lambda pair: pair[0].is_familiar):
            if nth < len(group.members):
                member = group.members[nth]
                is_v = member.piece.letter == TWO_WAY_LETTER and meaning in TWO_WAY_RANKS
                letter = TWO_WAY_LETTER if is_v and group.part is Part.RANK else None
                overrules = group.read if group in overruled and group.read != meaning else None
                jpeg = jpeg_of(member.look.crop)
                examples.append(Example(group.part, meaning, jpeg, letter, overrules))
    return tuple(examples[:MOST_EXAMPLES])
