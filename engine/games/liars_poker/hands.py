"""The hands that can be claimed in Liar's Poker, and their order."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, permutations

from engine.game import BLANK
from engine.pieces import RANKS, SUIT_SIGNS, SUITS, rank_sign
from engine.words import RANK_WORDS, SUIT_WORDS, number_word, plural

LONGEST_SET_PER_DECK = 8
SHORTEST_RUN = 5
RUN_RANKS = "A" + RANKS

_LEVELS = {(1,): 0, (2,): 1, (2, 2): 2, (3,): 3, (3, 2): 5, (4,): 6}
_STRAIGHT_LEVEL = 4
_STRAIGHT_FLUSH_LEVEL = 7
_CATEGORIES = {(1,): "One card", (2,): "Pair", (2, 2): "Two pairs", (3, 2): "Full house"}


def _group_sign(rank: str, count: int) -> str:
    """As in KKK, 10 10, or 5xK where that would be too wide."""
    if count > 4 or (rank == "T" and count > 2):
        return f"{count}x{rank_sign(rank)}"
    gap = " " if rank == "T" else ""
    return gap.join([rank_sign(rank)] * count)


@dataclass(frozen=True)
class Sets:
    """One or two groups of a rank, as (rank, how many), the one that counts most first."""

    groups: tuple[tuple[str, int], ...]

    @property
    def _shape(self) -> tuple[int, ...]:
        return tuple(count for _, count in self.groups)

    @cached_property
    def needs(self) -> dict[str, int]:
        return dict(self.groups)

    @cached_property
    def size(self) -> int:
        return sum(self._shape)

    def need_met_by(self, face: str) -> str | None:
        return face[0] if face[0] in self.needs else None

    @cached_property
    def order(self) -> tuple[int, ...]:
        level = _LEVELS.get(self._shape, _STRAIGHT_FLUSH_LEVEL + self._shape[0] - 4)
        return level, *(RANKS.index(rank) for rank, _ in self.groups)

    @cached_property
    def _signs(self) -> list[str]:
        return [_group_sign(rank, count) for rank, count in self.groups]

    @property
    def sign(self) -> str:
        return " ".join(self._signs)

    @cached_property
    def steps(self) -> tuple[str, ...]:
        category = _CATEGORIES.get(self._shape, f"{self._shape[0]} of a kind")
        halfway = [f"{self._signs[0]} {BLANK}{BLANK}"] if len(self.groups) > 1 else []
        return category, *halfway, self.sign

    def __str__(self) -> str:
        first, *second = (plural(RANK_WORDS[rank]) for rank, _ in self.groups)
        match self._shape:
            case (1,):
                rank = self.groups[0][0]
                return f"{'an' if rank in 'A8' else 'a'} {RANK_WORDS[rank]}"
            case (2,):
                return f"pair of {first}"
            case (2, 2):
                return f"two pairs, {first} and {second[0]}"
            case (3, 2):
                return f"{first} full of {second[0]}"
        return f"{number_word(self._shape[0])} {first}"


@dataclass(frozen=True)
class Run:
    """Consecutive ranks from low to high, all in one suit if it names one."""

    ranks: str
    suit: str | None = None

    @cached_property
    def needs(self) -> dict[str, int]:
        return dict.fromkeys(self.ranks, 1)

    @property
    def size(self) -> int:
        return len(self.ranks)

    def need_met_by(self, face: str) -> str | None:
        return face[0] if face[0] in self.ranks and self.suit in (None, face[1]) else None

    @cached_property
    def order(self) -> tuple[int, ...]:
        return _STRAIGHT_FLUSH_LEVEL if self.suit else _STRAIGHT_LEVEL, RANKS.index(self.ranks[-1])

    @property
    def _span(self) -> str:
        return f"{rank_sign(self.ranks[0])} to {rank_sign(self.ranks[-1])}"

    @property
    def sign(self) -> str:
        return f"{self._span} {SUIT_SIGNS[self.suit]}" if self.suit else self._span

    @cached_property
    def steps(self) -> tuple[str, ...]:
        if len(self.ranks) == SHORTEST_RUN:
            steps = ["Str. flush" if self.suit else "Straight", self._span]
        else:
            category = "Str. flush 6+" if self.suit else "Straight 6+"
            steps = [category, f"{BLANK} to {rank_sign(self.ranks[-1])}", self._span]
        return (*steps, self.sign) if self.suit else tuple(steps)

    def __str__(self) -> str:
        ends = self.ranks[0], self.ranks[-1]
        span = " to ".join(RANK_WORDS[end] if end in "JQKA" else rank_sign(end) for end in ends)
        if ends == ("A", "T"):
            span = f"low {span}"  # Or it would sound like the top straight, said backwards.
        return f"{span} of {SUIT_WORDS[self.suit]}" if self.suit else f"straight {span}"


@dataclass(frozen=True)
class Flush:
    """Any five of a suit. `rule` is that house rule's value, which gives its place."""

    suit: str
    rule: str
    size = SHORTEST_RUN

    @cached_property
    def needs(self) -> dict[str, int]:
        return {self.suit: self.size}

    def need_met_by(self, face: str) -> str | None:
        return self.suit if face[1] == self.suit else None

    @property
    def order(self) -> tuple[int, ...]:
        beaten = _LEVELS[3, 2] if self.rule == "above-full-house" else _STRAIGHT_LEVEL
        return beaten, len(RANKS)

    @property
    def sign(self) -> str:
        return f"Flush {SUIT_SIGNS[self.suit]}"

    @property
    def steps(self) -> tuple[str, ...]:
        return "Flush", self.sign

    def __str__(self) -> str:
        return f"flush of {SUIT_WORDS[self.suit]}"


Hand = Sets | Run | Flush


def _runs(lengths: range) -> list[Hand]:
    return [
        Run(RUN_RANKS[low : low + length], suit)
        for length in lengths
        for low in range(len(RUN_RANKS) - length + 1)
        for suit in (None, *SUITS)
    ]


@cache
def all_hands(longest_set: int, flush: str) -> tuple[Hand, ...]:
    """Every claim from low to high, and then the long runs, out of the usual raise's way."""
    sizes = range(1, longest_set + 1)
    usual: list[Hand] = [Sets(((rank, count),)) for count in sizes for rank in RANKS]
    usual += [Sets(((high, 2), (low, 2))) for low, high in combinations(RANKS, 2)]
    usual += [Sets(((three, 3), (two, 2))) for three, two in permutations(RANKS, 2)]
    usual += _runs(range(SHORTEST_RUN, SHORTEST_RUN + 1))
    usual += [Flush(suit, flush) for suit in SUITS if flush != "off"]
    long = _runs(range(SHORTEST_RUN + 1, len(RANKS) + 1))
    return tuple(hand for hands in (usual, long) for hand in sorted(hands, key=lambda h: h.order))
