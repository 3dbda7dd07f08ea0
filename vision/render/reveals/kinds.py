"""The things that can go wrong in a reveal, and the kinds of reveal that are named after them."""

from enum import StrEnum, auto

from numpy.random import Generator

_CHANCE_OF_EXTRA = 0.12


class Mess(StrEnum):
    """One way in which a reveal is not clean."""

    SLOW = auto()  # One player shows seconds after the others.
    WITHHELD = auto()  # One player never shows.
    HIDDEN = auto()  # A piece stays a while under another card, or under a cup's rim,
    HIDDEN_FOR_GOOD = auto()  # or to the end.
    THROWN = auto()  # Cards slide in and dice tumble in, with no hand or cup over them.
    POOL = auto()  # All throw their pieces into the middle.
    ALREADY_DOWN = auto()  # Some hands show in the first frame.
    CLOSE_HANDS = auto()  # Two neighbours' pieces nearly touch.
    SINGLE_HAND = auto()  # Only one player's five dice count.
    PASSING_ARM = auto()
    RESTING_HAND = auto()
    DRUMMING = auto()
    NUDGE = auto()
    FAINT = auto()
    LEFTOVERS = auto()  # Cards of the last deal still lie face up,
    TWIN_LEFTOVERS = auto()  # and have the faces of cards of this deal.
    STOCK = auto()
    LOST_NEAR = auto()  # A die that is nobody's lies beside a group,
    LOST_FAR = auto()  # or away from all.
    CHANGED = auto()  # Long after all is still, a die is turned or a card is added,
    CLEARED = auto()  # or the pieces are swept away.
    DRIFT = auto()  # Of the exposure.
    SHADOW = auto()
    SHAKE = auto()


_ONLY_WITH = {
    "cards": {Mess.LEFTOVERS, Mess.TWIN_LEFTOVERS, Mess.STOCK},
    "dice": {Mess.SINGLE_HAND, Mess.FAINT, Mess.LOST_NEAR, Mess.LOST_FAR},
}
# A reveal has at most one mess from each of these sets.
_EXCLUSIVE = (
    {Mess.WITHHELD, Mess.HIDDEN_FOR_GOOD, Mess.CHANGED, Mess.CLEARED},
    {Mess.POOL, Mess.HIDDEN, Mess.HIDDEN_FOR_GOOD},
    {Mess.POOL, Mess.CLOSE_HANDS, Mess.SINGLE_HAND},
    {Mess.POOL, Mess.ALREADY_DOWN},
    {Mess.SINGLE_HAND, Mess.WITHHELD},
    {Mess.LEFTOVERS, Mess.TWIN_LEFTOVERS},
)
# In these, strays make up for pieces that do not show, so that the total is the one expected.
_MATCHING_TOTALS = {
    "cards-leftovers-for-slow": {Mess.LEFTOVERS, Mess.SLOW},
    "cards-leftovers-for-withheld": {Mess.LEFTOVERS, Mess.WITHHELD},
    "cards-stock-for-hidden": {Mess.STOCK, Mess.HIDDEN},
    "cards-stock-for-hidden-for-good": {Mess.STOCK, Mess.HIDDEN_FOR_GOOD},
    "dice-lost-far-for-hidden": {Mess.LOST_FAR, Mess.HIDDEN},
    "dice-lost-near-for-hidden": {Mess.LOST_NEAR, Mess.HIDDEN},
    "dice-lost-far-for-hidden-for-good": {Mess.LOST_FAR, Mess.HIDDEN_FOR_GOOD},
    "dice-lost-far-for-faint": {Mess.LOST_FAR, Mess.FAINT},
}


def _possible_with(pieces: str) -> list[Mess]:
    other = "dice" if pieces == "cards" else "cards"
    return [mess for mess in Mess if mess not in _ONLY_WITH[other]]


def _all_kinds() -> dict[str, set[Mess]]:
    kinds: dict[str, set[Mess]] = {}
    for pieces in _ONLY_WITH:
        kinds[f"{pieces}-clean"] = set()
        for mess in _possible_with(pieces):
            kinds[f"{pieces}-{mess.replace('_', '-')}"] = {mess}
    return dict(sorted((kinds | _MATCHING_TOTALS).items()))


# The messes that each kind of reveal is sure to have. A name starts with "cards" or "dice".
KINDS = _all_kinds()


def pieces_of(kind: str) -> str:
    """Whether a kind of reveal is of "cards" or of "dice"."""
    return kind.partition("-")[0]


def choose_messes(rng: Generator, kind: str) -> frozenset[Mess]:
    """The messes of a kind and, unless it is a clean one, a few others that go with them."""
    messes = set(KINDS[kind])
    if not messes:
        return frozenset()
    extras = _possible_with(pieces_of(kind))
    for index in rng.permutation(len(extras)):
        extra = extras[index]
        clashes = any(extra in group and messes & group for group in _EXCLUSIVE)
        if rng.random() < _CHANCE_OF_EXTRA and not clashes:
            messes.add(extra)
    return frozenset(messes)
