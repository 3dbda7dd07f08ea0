"""How pieces lie in groups, and which group is whose hand."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean, median

from vision.tracking.tracks import Age, TrackedPiece

Point = tuple[float, float]

# Pieces this near are in one hand: in sides of a die, or heights of a card's index.
_NEIGHBOURS = {"dice": 3.5, "cards": 4.5}
# Round a table, a hand lies at least this share as far out as the others do, and at least this
# share of the widest gap from each of its neighbours.
_AS_FAR_OUT = 0.65
_AS_FAR_APART = 0.6


@dataclass(frozen=True, eq=False)
class Group:
    """Pieces that lie together."""

    pieces: tuple[TrackedPiece, ...]

    def __len__(self) -> int:
        return len(self.pieces)

    @property
    def is_old(self) -> bool:
        """Whether any of it lay there before the reveal began."""
        return any(piece.age is not Age.ARRIVED for piece in self.pieces)

    @property
    def faces(self) -> frozenset[str]:
        return frozenset(tracked.piece.face for tracked in self.pieces)

    @property
    def centre(self) -> Point:
        places = [place for piece in self.pieces for place in piece.places]
        return fmean(place.x for place in places), fmean(place.y for place in places)

    def distance(self, other: "Group") -> float:
        return min(mine.distance(theirs) for mine in self.pieces for theirs in other.pieces)


@dataclass(frozen=True)
class Seating:
    """Groups matched by their sizes to hands. `held` is what the hands behind each group hold."""

    held: dict[Group, int]
    unseated: list[Group]
    empty_hands: list[int]

    @property
    def full(self) -> list[Group]:
        return [group for group, held in self.held.items() if len(group) == held]

    @property
    def is_complete(self) -> bool:
        """Whether every hand has a group of just its size."""
        return not self.empty_hands and len(self.full) == len(self.held)


def neighbour_distance(kind: str, pieces: Sequence[TrackedPiece]) -> float:
    """In pixels, how near two of these pieces lie if they are in one hand."""
    return _NEIGHBOURS[kind] * median(piece.size for piece in pieces)


def without(
    pieces: Sequence[TrackedPiece], chosen: Sequence[TrackedPiece]
) -> tuple[TrackedPiece, ...]:
    """The pieces that are not those very ones."""
    chosen_ids = set(map(id, chosen))
    return tuple(tracked for tracked in pieces if id(tracked) not in chosen_ids)


def grouped(pieces: Sequence[TrackedPiece], within: float) -> list[Group]:
    """The pieces in groups, largest first. Each lies `within` reach of another of its group."""
    groups: list[list[TrackedPiece]] = []
    for piece in pieces:
        joined = [piece]
        apart = []
        for group in groups:
            if any(piece.distance(other) <= within for other in group):
                joined += group
            else:
                apart.append(group)
        groups = [*apart, joined]
    return sorted((Group(tuple(group)) for group in groups), key=len, reverse=True)


def seated(groups: Sequence[Group], hands: Sequence[int]) -> Seating:
    """The groups matched to `hands`. Those that arrived during the reveal have first choice."""
    free = set(range(len(hands)))
    held: dict[Group, int] = {}
    for is_old in (False, True):
        for fits in (_whole_hand, _hands_side_by_side, _most_of_hand):
            for group in groups:
                if group.is_old is is_old and group not in held:
                    taken = fits(len(group), hands, free)
                    if taken:
                        held[group] = sum(hands[hand] for hand in taken)
                        free -= set(taken)
    unseated = [group for group in groups if group not in held]
    return Seating(held, unseated, [hands[hand] for hand in sorted(free)])


def owners(groups: Sequence[Group], hands: Sequence[int], middle: Point) -> list[dict[int, Group]]:
    """Each way to give every group a hand of its own, clockwise, with the fewest hands short."""
    ring = _clockwise(groups, middle)
    ways = [
        dict(zip(order, ring, strict=True))
        for order in _clockwise_choices(len(hands), len(ring))
        if all(len(group) <= hands[hand] for hand, group in zip(order, ring, strict=True))
    ]

    def full_hands(way: dict[int, Group]) -> int:
        return sum(len(group) == hands[hand] for hand, group in way.items())

    most = max(map(full_hands, ways), default=0)
    return [way for way in ways if full_hands(way) == most]


def lies_at_a_seat(group: Group, hands: Sequence[Group], middle: Point) -> bool:
    """Whether one of the `hands` fills its own gap in an even ring of them.

    A stray that stands in for a hand which is yet to show lies elsewhere, and leaves a gap open.
    """

    def reach(hand: Group) -> float:
        return math.hypot(hand.centre[0] / middle[0] - 1, hand.centre[1] / middle[1] - 1)

    others = [hand for hand in hands if hand is not group]
    if not others or reach(group) < _AS_FAR_OUT * median(map(reach, others)):
        return False
    ring = _clockwise(hands, middle)
    gaps = [math.dist(ring[at - 1].centre, hand.centre) for at, hand in enumerate(ring)]
    at = ring.index(group)
    widest = max(gaps)
    if len(ring) == 2:
        widest = 3 * math.dist(others[0].centre, middle)  # So that they must face each other.
    return min(gaps[at], gaps[(at + 1) % len(ring)]) >= _AS_FAR_APART * widest


def _clockwise(groups: Sequence[Group], middle: Point) -> list[Group]:
    def bearing(group: Group) -> float:
        x, y = group.centre
        return math.atan2(y - middle[1], x - middle[0])

    return sorted(groups, key=bearing)


def _clockwise_choices(count: int, chosen: int) -> Iterator[tuple[int, ...]]:
    for choice in combinations(range(count), chosen):
        for start in range(chosen):
            yield choice[start:] + choice[:start]


def _whole_hand(size: int, hands: Sequence[int], free: set[int]) -> list[int]:
    return [hand for hand in sorted(free) if hands[hand] == size][:1]


def _hands_side_by_side(size: int, hands: Sequence[int], free: set[int]) -> list[int]:
    """Free hands that together hold so many. Equal hands may have been swapped, so in any order."""
    for count in range(2, len(free) + 1):
        for choice in combinations(sorted(free), count):
            if sum(hands[hand] for hand in choice) == size:
                return list(choice)
    return []


def _most_of_hand(size: int, hands: Sequence[int], free: set[int]) -> list[int]:
    """The free hand nearest in size, of which so many pieces are half or more, or one too many."""
    near = [hand for hand in sorted(free) if hands[hand] / 2 <= size <= hands[hand] + 1]
    return sorted(near, key=lambda hand: (abs(hands[hand] - size), hands[hand] < size))[:1]
