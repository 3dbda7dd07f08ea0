"""Whether a hand is among the cards, and the findings that say why."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.facts import Fact, Finding, RuleApplied, Short
from engine.game import Verdict
from engine.games.liars_poker.hands import Flush, Hand, Sets
from engine.pieces import JOKER, UNKNOWN_FACE

WILD = "wild"
# How many cards meet each need of a claim, are WILD, or are of no use to it (None).
Tally = Mapping[str | None, int]


@dataclass(frozen=True)
class CardsFound(Finding):
    """What there was towards a claim.

    `wilds` is how many wild cards filled its gaps, or None if it had no gaps or nothing is wild.
    """

    wilds: int | None
    jokers_are_wild: bool


@dataclass(frozen=True)
class RanksFound(CardsFound):
    """The natural cards of each rank in the claim."""

    counts: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class SuitFound(CardsFound):
    """The natural cards of a flush's suit."""

    suit: str
    count: int


@dataclass(frozen=True)
class RunFound(CardsFound):
    """The ranks that a run lacks. Its `gaps` also count a 2, which only a wild card can be."""

    absent: tuple[str, ...]
    suit: str | None
    gaps: int


@dataclass(frozen=True)
class TooManyOfRank(Finding):
    """The ranks of which there are more than the claim names, and how many cards too many."""

    counts: tuple[tuple[str, int], ...]
    extra: int


@dataclass(frozen=True)
class ExactlyThere(Finding):
    """The sets are there, with none too many."""


@dataclass(frozen=True)
class HandIsThere(Finding):
    """The hand is there, and nothing more was asked of it."""


@dataclass(frozen=True)
class OneHandOverfull(Finding):
    """One player alone holds more of a rank than the claim names."""


@dataclass(frozen=True)
class DoesOneHandHold(Fact):
    """The question whether one player holds any of these, each a rank and how many."""

    counts: tuple[tuple[str, int], ...]


def overfull(hand: Hand, tally: Tally) -> list[str]:
    """The ranks that break exactness. A run or a flush only has to be present."""
    if not isinstance(hand, Sets):
        return []
    return [rank for rank, count in hand.needs.items() if tally[rank] > count]


def _gaps(hand: Hand, tally: Tally) -> int:
    return sum(max(0, count - tally[need]) for need, count in hand.needs.items())


@dataclass(frozen=True)
class Matcher:
    """Matches claims to cards, under the values of the house rules `wild` and `match`."""

    wild: str
    match: str

    @property
    def jokers_are_wild(self) -> bool:
        return self.wild == "deuces-and-jokers"

    def must_be_exact(self, claim: Hand) -> bool:
        return self.match == "exact" and isinstance(claim, Sets)

    def counts_as(self, claim: Hand, face: str) -> str | None:
        if face == UNKNOWN_FACE:
            return None
        if face == JOKER:
            return WILD if self.jokers_are_wild else None
        if face[0] == "2" and self.wild != "none":
            return WILD
        return claim.need_met_by(face)

    def tally(self, claim: Hand, faces: Sequence[str]) -> Counter[str | None]:
        return Counter(self.counts_as(claim, face) for face in faces)

    def foresee(self, claim: Hand, faces: Sequence[str], to_come: int) -> bool | None:
        tally = self.tally(claim, faces)
        short = _gaps(claim, tally) - tally[WILD]
        exact = self.must_be_exact(claim)
        if short > to_come or (exact and overfull(claim, tally)):
            return False
        if not to_come or (short <= 0 and not exact):
            return True
        return None

    def judge(self, claim: Hand, faces: Sequence[str]) -> Verdict:
        roles = [self.counts_as(claim, face) for face in faces]
        tally = Counter(roles)
        exact = self.must_be_exact(claim)
        if exact and (ranks := overfull(claim, tally)):
            counts = tuple((rank, tally[rank]) for rank in ranks)
            extra = sum(tally[rank] - claim.needs[rank] for rank in ranks)
            proof = tuple(index for index, role in enumerate(roles) if role in ranks)
            return Verdict(False, (TooManyOfRank(counts, extra),), proof)

        gaps = _gaps(claim, tally)
        short = gaps - tally[WILD]
        findings: list[Finding] = [self._found(claim, tally)]
        if short > 0:
            findings += [Short(short), RuleApplied("match", self.match)]
        elif exact:
            findings.append(ExactlyThere())
        else:
            findings += [HandIsThere(), RuleApplied("match", self.match)]
        return Verdict(short <= 0, tuple(findings), _cards_used(claim, roles, gaps))

    def _found(self, claim: Hand, tally: Tally) -> CardsFound:
        gaps = _gaps(claim, tally)
        wilds = min(tally[WILD], gaps) if gaps and self.wild != "none" else None
        jokers = self.jokers_are_wild
        if isinstance(claim, Flush):
            return SuitFound(wilds, jokers, claim.suit, tally[claim.suit])
        naturals = [rank for rank in claim.needs if rank != "2" or self.wild == "none"]
        if isinstance(claim, Sets):
            return RanksFound(wilds, jokers, tuple((rank, tally[rank]) for rank in naturals))
        absent = tuple(rank for rank in naturals if not tally[rank])
        return RunFound(wilds, jokers, absent, claim.suit, gaps)


def _cards_used(claim: Hand, roles: Sequence[str | None], gaps: int) -> tuple[int, ...]:
    """The indexes of the first cards that meet each need, and of a wild card for each gap."""
    wanted: dict[str | None, int] = {WILD: gaps}
    wanted.update(claim.needs.items())
    used = []
    for index, role in enumerate(roles):
        if wanted.get(role):
            wanted[role] -= 1
            used.append(index)
    return tuple(used)
