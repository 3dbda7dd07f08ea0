"""Reads a Liar's Poker claim as people type it."""

import re
from collections import Counter
from functools import lru_cache

from engine.errors import AmbiguousError, NotOnLadderError, UnparsableError
from engine.games.liars_poker.hands import (
    LONGEST_SET_PER_DECK,
    RUN_RANKS,
    SHORTEST_RUN,
    Flush,
    Hand,
    Run,
    Sets,
)
from engine.pieces import RANKS, SUIT_SIGNS
from engine.typed_text import tidied
from engine.words import NUMBER, RANK_WORDS, SUIT_WORDS, listed, number_of, number_word

_RANK_OF = (
    {word: rank for rank, word in RANK_WORDS.items()}
    | {rank.lower(): rank for rank in RANKS}
    | {"10": "T", "deuce": "2", "trey": "3", "knave": "J"}
)
_SUIT_OF = {sign: suit for suit, sign in SUIT_SIGNS.items()} | {
    name: suit for suit, word in SUIT_WORDS.items() for name in (word, word[:-1])
}
_RANK = f"(?:{'|'.join(sorted(_RANK_OF, key=len, reverse=True))})"
_RANKS = f"({_RANK})(?:e?s)?"
_SIZE_WORDS = {"pair": 2, "trip": 3, "trips": 3, "triple": 3, "set": 3, "quad": 4, "quads": 4}
_SIZE_WORDS |= dict.fromkeys(("a", "an", "single", "a single", "high card", "single card"), 1)
_SIZE = rf"(?:a |(?:one|1) (?=pair))?({NUMBER}|{'|'.join(_SIZE_WORDS)})"
_GROUP = rf"{_SIZE}(?: of a kind| ?x)?(?: of| in)? ?\b{_RANKS}"
_SHAPES = {"full house": (3, 2), "full boat": (3, 2), "two pair": (2, 2), "2 pair": (2, 2)}

_ROYAL = RUN_RANKS[-SHORTEST_RUN:]

_Groups = list[tuple[str, int]]


@lru_cache(maxsize=4096)
def parse_hand(text: str, decks: int, flush: str) -> Hand:
    """The hand that the text names, under those two house rules. Raises InputError."""
    plain = re.sub(r"\s*[&+]\s*", " and ", tidied(text))
    plain = re.sub(rf"\b(\d+)x(?={_RANK})", r"\1 x ", plain)
    if hand := _run(plain) or _sets(plain.replace("-", " "), decks):
        return hand
    if "flush" in plain and "straight" not in plain and "royal" not in plain:
        if flush == "off":
            raise NotOnLadderError(
                f"{text!r} is not on the ladder: there is no flush without that house rule"
            )
        return _flush(plain, flush)
    raise UnparsableError(
        f"cannot read the claim {text!r}: name its ranks, as in 'pair of kings', "
        "'kings full of fours' or '5 to 9 of hearts'"
    )


def _flush(plain: str, rule: str) -> Flush:
    rest = re.sub(r"\b(?:a|flush|of|in)\b| ", "", plain)
    if rest not in _SUIT_OF:
        suits = listed(SUIT_WORDS.values(), "or")
        raise AmbiguousError(f"a flush names its suit and nothing more: {suits}")
    return Flush(_SUIT_OF[rest], rule)


def _run(plain: str) -> Run | None:
    suit_name = rf"(?:\b(?:of|in) )?({'|'.join(_SUIT_OF)})(?!\w)"
    suits = {_SUIT_OF[name] for name in re.findall(suit_name, plain)}
    category = r"(?:^a )?\b(straight flush|royal flush|straight|flush|run)\b(?: from| of)?"
    plain = re.sub(suit_name, " ", plain)
    found = re.search(category, plain)
    kind = found[1] if found else ""
    rest = " ".join(re.sub(category, " ", plain).split())
    if len(suits) > 1:
        return None
    ranks = _run_ranks(rest, kind)
    if ranks is None:
        return None
    if not SHORTEST_RUN <= len(ranks) <= len(RANKS):
        raise NotOnLadderError(
            f"{rest!r} is not on the ladder: a run goes upwards, has 5 to 13 cards, "
            "and does not wrap past the ace"
        )
    if kind == "royal flush" and ranks != _ROYAL:
        raise UnparsableError("a royal flush runs from 10 to ace")
    if "flush" in kind and not suits:
        raise AmbiguousError(
            f"a straight flush needs its suit: {listed(SUIT_WORDS.values(), 'or')}"
        )
    return Run(ranks, suits.pop() if suits else None)


def _run_ranks(rest: str, kind: str) -> str | None:
    if kind == "royal flush" and not rest:
        return _ROYAL
    if ends := re.fullmatch(
        rf"(?:an? |(low) )?({_RANK})(?: to | through | thru | ?- ?)({_RANK})", rest
    ):
        low = _RANK_OF[ends[2]]
        high = _RANK_OF[ends[3]]
        if not kind and low == high and "-" in rest:
            return None  # K-K is a pair.
        if (low, high) == ("A", "T") and not ends[1]:
            raise AmbiguousError(
                f"{rest!r} is ambiguous: say '10 to ace', or 'low ace to 10' for all ten cards"
            )
        return _span(low, high)
    top = re.fullmatch(rf"(?:an? )?({_RANK})[ -]high|to (?:the )?({_RANK})", rest)
    if top and kind not in ("", "flush"):
        end = RUN_RANKS.rindex(_RANK_OF[top[1] or top[2]]) + 1
        return RUN_RANKS[max(0, end - SHORTEST_RUN) : end]
    spelt = "".join(_spelt_out(rest.replace("-", " ")))
    ranks = spelt if spelt in RUN_RANKS else spelt[::-1]
    return ranks if len(ranks) >= SHORTEST_RUN and ranks in RUN_RANKS else None


def _span(low: str, high: str) -> str:
    # "9 to 5" is refused: it may be a run said backwards, or one that wraps.
    return RUN_RANKS[RUN_RANKS.index(low) : RUN_RANKS.rindex(high) + 1]


def _spelt_out(plain: str) -> list[str]:
    """The ranks in "K K 4 4" or "kk44", or none if there is anything else."""
    if not re.fullmatch(r"(?:(?:10|[2-9tjqka]) ?)+", plain):
        return []
    return [_RANK_OF[rank] for rank in re.findall(r"10|\S", plain)]


def _sets(plain: str, decks: int) -> Sets | None:
    shape = None
    if named := re.search(rf"(?:^a )?\b({'|'.join(_SHAPES)})s?\b(?: of| with)?", plain):
        shape = _SHAPES[named[1]]
        plain = plain.replace(named[0], " ", 1).strip()
    if not (groups := _groups(plain, shape)):
        return None
    groups.sort(key=lambda group: (group[1], RANKS.index(group[0])), reverse=True)
    sizes = tuple(count for _, count in groups)
    longest = LONGEST_SET_PER_DECK * decks
    if shape and sizes != shape:
        raise UnparsableError(f"{plain!r} does not make the hand it is called")
    if len(dict(groups)) < len(groups):
        raise NotOnLadderError(f"{plain!r} is not on the ladder: the two ranks must differ")
    if len(sizes) > 1 and sizes not in _SHAPES.values():
        raise NotOnLadderError(f"{plain!r} is not on the ladder: hands have no kickers")
    if not 1 <= sizes[0] <= longest:
        raise NotOnLadderError(
            f"{plain!r} is not on the ladder: sets go from one to {number_word(longest)} of a kind"
        )
    return Sets(tuple(groups))


def _groups(plain: str, shape: tuple[int, int] | None) -> _Groups:
    if shape:
        plain = re.sub(rf"^({_RANK}e?s) ({_RANK}e?s)$", r"\1 and \2", plain)
    if both := re.fullmatch(rf"{_RANKS} (full of|full over|over|and|on) {_RANKS}", plain):
        ranks = _RANK_OF[both[1]], _RANK_OF[both[3]]
        if "full" not in both[2] and not shape:
            choices = (Sets(((ranks[0], size), (ranks[1], 2))) for size in (2, 3))
            raise _ambiguous(plain, *choices)
        if shape == (3, 2) and both[2] == "and" and ranks[0] != ranks[1]:
            raise _ambiguous(plain, *(Sets(((a, 3), (b, 2))) for a, b in (ranks, ranks[::-1])))
        return list(zip(ranks, (3, 2) if "full" in both[2] else shape or (), strict=True))
    if one := re.fullmatch(rf"({_RANK})(?: high)?", plain):
        return [(_RANK_OF[one[1]], 1)]
    if several := re.fullmatch(rf"({_RANK})e?s", plain):
        raise _ambiguous(plain, *(Sets(((_RANK_OF[several[1]], size),)) for size in (2, 3, 4)))
    if twice := re.fullmatch(r"([3-9]) \1", plain):
        raise _ambiguous(plain, *(Sets(((twice[1], size),)) for size in (2, int(twice[1]))))
    if (counts := Counter(_spelt_out(plain))) and max(counts.values()) > 1:
        return list(counts.items())
    if re.search(r"\b\d+ \d+\b", plain):
        return []  # "3 4" may be three fours, or two cards.
    if found := re.fullmatch(rf"{_GROUP}(?: (?:and |over |with )?{_GROUP})?", plain):
        pairs = (found[1], found[2]), (found[3], found[4])
        return [(_RANK_OF[r], _SIZE_WORDS.get(size) or number_of(size)) for size, r in pairs if r]
    return []


def _ambiguous(plain: str, *choices: Sets) -> AmbiguousError:
    return AmbiguousError(
        f"{plain!r} is ambiguous: say {listed((f'{str(c)!r}' for c in choices), 'or')}"
    )
