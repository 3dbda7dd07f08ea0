"""Which of the pieces in view belong to this deal.

A piece that may or may not belong is set aside. Its place in the count is then unknown, so a
verdict comes only if it holds whichever piece is the real one.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from engine.pieces import Reading
from firmware.reveal.groups import (
    Group,
    Point,
    Seating,
    grouped,
    neighbour_distance,
    owners,
    seated,
)
from firmware.reveal.readings import ReadRequest, ShortHand
from vision.counting import choose_pieces
from vision.kinds import KINDS
from vision.tracking.tracks import Age, TrackedPiece

# Pieces that lay there from the start may be a quick player's. Where that is likely, and where it
# is only possible, the table must be quiet for so long, in case the real ones are yet to come.
_SHORT_WAIT_SECONDS = 1.0
_LONG_WAIT_SECONDS = 3.0
# With nothing arrived, the players may only be waiting for the countdown. This outlasts it.
_WAIT_FOR_FIRST_SECONDS = 4.0
# Players spread their hands more or less, and decks have larger or smaller indices. These
# multiply the distance of neighbours. Where several fit equally well, the first is taken.
_SPREADS = (1.0, 1.5, 2.2, 0.6)
# A piece within this many times that distance of a hand lies beside it, not in a place of its own.
_BESIDE_A_HAND = 4.0
# Players keep their hands apart if groups that fit hands hold this share of the pieces in view.
_SHARE_IN_HANDS = 0.7
# With less than this share of the deal in view, old pieces that fit no hand are not a pool.
_SHARE_OF_POOL = 0.6
# A hand lies at least this share as far from the middle as the farthest.
_OUTSIDE_MIDDLE = 0.4
# Lost dice are put aside one at a time, and seldom lie in a group this large.
_MORE_THAN_LOST_DICE = 3


@dataclass(frozen=True)
class Context:
    """What is known of a table, besides the pieces in view.

    Attributes:
        middle: The middle of the picture.
        quiet: For how many seconds nothing has happened.
        knows_leftovers: Whether the last verdict's picture was there to mark leftovers by.
        last_cards: The cards in that picture.
        places: Where seats have laid their hands before.
        full_table: The pieces that once lay quiet, if they were just as many as were dealt.
    """

    middle: Point
    quiet: float = math.inf
    knows_leftovers: bool = False
    last_cards: frozenset[str] = frozenset()
    places: Mapping[int, Point] = field(default_factory=dict)
    full_table: tuple[TrackedPiece, ...] = ()


@dataclass(frozen=True)
class Attribution:
    """The pieces of this deal that can be read now, and those that are no part of it.

    `short` are the seats that have more to show, and `places` where each seat's hand lies. Both
    are empty unless they can be told. It `is_waiting` if more will count once the table has been
    quiet for longer.
    """

    reading: Reading
    set_aside: tuple[TrackedPiece, ...] = ()
    short: tuple[ShortHand, ...] = ()
    places: Mapping[int, Point] = field(default_factory=dict)
    is_waiting: bool = False
    hands_not_shown: int = 0


def attribute(
    in_view: Sequence[TrackedPiece], request: ReadRequest, context: Context
) -> Attribution:
    """Sort the pieces in view. If the request names no seats, all of them count."""
    likely = [tracked for tracked in in_view if tracked.piece.presence > 0.5]
    faint = [tracked for tracked in in_view if tracked.piece.presence <= 0.5]
    candidates = [tracked for tracked in likely if tracked.age is not Age.LEFT_OVER]
    if not request.seats or not candidates:
        return Attribution(_reading(candidates + faint, request), _others(likely, candidates))

    near = neighbour_distance(request.kind, candidates)
    layout = _Layout(candidates, request, context, near)
    dealt = layout.dealt()
    slipped_in = _slipped_in(dealt, candidates, context, near * _BESIDE_A_HAND)
    dealt = list(_others(dealt, slipped_in))
    if len(request.seats) == 1 and _may_be_the_hand(_others(candidates, dealt), dealt, request):
        dealt = candidates  # That is too many, so the other player is asked to cover theirs.
    if not dealt and len(candidates) < request.count and context.quiet >= _WAIT_FOR_FIRST_SECONDS:
        # Too few to tell what they are. They are shown, but no verdict can rest on them.
        unsure = tuple(replace(tracked.piece, presence=0.5) for tracked in candidates)
        return Attribution(Reading(unsure, request.count), _others(likely, candidates))
    faint = [
        tracked
        for tracked in faint
        if tracked.age is not Age.LEFT_OVER
        and any(tracked.distance(other) <= near * max(_SPREADS) for other in dealt)
    ]
    reading = _reading(dealt + faint, request)
    groups = grouped(dealt, layout.within)
    ways = _ways_to_own(groups, request, context)
    short = _short_hands(ways, request, reading.missing)
    places = {}
    if len(ways) == 1 and len(groups) == len(request.seats) and not reading.missing:
        places = {seat: group.centre for seat, group in ways[0].items()}
    empty_hands = seated(groups, [held for _, held in request.seats]).empty_hands
    not_shown = len(empty_hands) if dealt and sum(empty_hands) == reading.missing else 0
    return Attribution(reading, _others(likely, dealt), short, places, layout.is_waiting, not_shown)


def _slipped_in(
    dealt: list[TrackedPiece], candidates: list[TrackedPiece], context: Context, near: float
) -> list[TrackedPiece]:
    """A single piece that has joined a hand since the table was full, and so may be a cheat's.

    It may as well have been hidden, with a stray making up the count. Neither can be judged.
    """
    if not context.full_table or len(dealt) == len(candidates):
        return []
    late = [
        tracked
        for tracked in dealt
        if all(
            tracked.piece.face != earlier.piece.face or tracked.distance(earlier) > near
            for earlier in context.full_table
        )
    ]
    if len(late) != 1:
        return []
    has_joined = any(late[0].distance(other) <= near for other in _others(candidates, late))
    return late if has_joined else []


def _may_be_the_hand(
    rest: Sequence[TrackedPiece], chosen: Sequence[TrackedPiece], request: ReadRequest
) -> bool:
    """Where one hand is judged: whether that could be the pieces that were not chosen."""
    if not chosen or 2 * len(rest) <= request.count:
        return False
    lay_there_first = min(each.age for each in rest) > max(each.age for each in chosen)
    return len(rest) >= request.count - 1 or not lay_there_first


def _others(
    pieces: Sequence[TrackedPiece], chosen: Sequence[TrackedPiece]
) -> tuple[TrackedPiece, ...]:
    chosen_ids = set(map(id, chosen))
    return tuple(tracked for tracked in pieces if id(tracked) not in chosen_ids)


def _reading(dealt: Sequence[TrackedPiece], request: ReadRequest) -> Reading:
    """The reading of the pieces that are settled. The rest count as not yet in view."""
    likely = [tracked for tracked in dealt if tracked.piece.presence > 0.5]
    if len(likely) > request.count and not all(tracked.settled for tracked in likely):
        return Reading((), request.count)  # Any of those that have settled may be one too many.
    pieces = [tracked.piece for tracked in dealt if tracked.settled]
    awaited = sum(not tracked.settled for tracked in likely)
    reading = choose_pieces(KINDS[request.kind], pieces, request.count - awaited)
    return replace(reading, expected=request.count)


class _Layout:
    """The pieces in groups, at whichever spread best fits the hands that were dealt."""

    def __init__(
        self, pieces: list[TrackedPiece], request: ReadRequest, context: Context, near: float
    ) -> None:
        self._request = request
        self._context = context
        self._hands = [held for _, held in request.seats]
        self._new = [tracked for tracked in pieces if tracked.age is Age.ARRIVED]
        self._old = [tracked for tracked in pieces if tracked.age is not Age.ARRIVED]
        self.is_waiting = False
        self._far = near * max(_SPREADS)
        seatings = {near * spread: self._seating_at(near * spread) for spread in _SPREADS}
        self.within = max(seatings, key=lambda within: self._fit(seatings[within]))
        self._seating = seatings[self.within]

    def dealt(self) -> list[TrackedPiece]:
        """The pieces that can be taken to belong to this deal."""
        doubted = [tracked for group in self._doubtful_arrivals() for tracked in group.pieces]
        old = [tracked for group in self._trusted_old_groups() for tracked in group.pieces]
        return [*_others(self._new, doubted), *_others(old, self._new)]

    def _seating_at(self, within: float) -> Seating:
        """Old pieces and new are grouped apart, unless together they make just one hand."""
        groups = []
        for group in grouped(self._new + self._old, within):
            old = _others(group.pieces, self._new)
            new = _others(group.pieces, old)
            # A hand may have covered part of a fan at first. A lost die looks like that too.
            is_mostly_old = len(old) > 1 and len(old) >= len(new)
            may_be_one_hand = self._request.kind == "cards" or is_mostly_old
            fits_only_together = len(group) in self._hands and len(new) not in self._hands
            if not old or not new or (may_be_one_hand and fits_only_together):
                groups.append(group)
            else:
                groups += grouped(old, within) + grouped(new, within)
        return seated(sorted(groups, key=len, reverse=True), self._hands)

    def _fit(self, seating: Seating) -> tuple[bool, int]:
        """How well groups fit hands. Hands that run together prove little, so they do not count."""
        in_own_hands = sum(len(group) for group in seating.full if len(group) in self._hands)
        return seating.is_complete and len(seating.full) == len(self._hands), in_own_hands

    @property
    def _hands_lie_apart(self) -> bool:
        """Whether players show their hands each in their own place, and not in a pool."""
        seating = self._seating
        in_hands = sum(map(len, seating.held))
        in_view = in_hands + sum(map(len, seating.unseated))
        hands_of_several = sum(len(group) > 1 for group in seating.held)
        return seating.is_complete or (
            hands_of_several > 1 and in_hands >= _SHARE_IN_HANDS * in_view
        )

    def _is_rival(self, group: Group) -> bool:
        """Whether an unseated group could as well be the hand that another was taken for."""
        return any(
            len(other) == len(group) and other.is_old is group.is_old
            for other in self._seating.held
        )

    def _lies_alone(self, group: Group) -> bool:
        others = [*self._seating.held, *self._seating.unseated]
        return all(group.distance(other) > self._far for other in others if other is not group)

    def _doubtful_arrivals(self) -> list[Group]:
        """The groups that came during the reveal, but may be strays that were pushed or dropped."""
        seating = self._seating
        unseated = [group for group in seating.unseated if not group.is_old]
        if seating.is_complete:
            return [g for g in unseated if self._lies_alone(g) and not self._is_rival(g)]
        if self._hands_lie_apart:
            return [group for group in unseated if self._lies_alone(group)]
        if len(self._new) < self._request.count:
            return [group for group in unseated if len(group) == 1 and self._lies_alone(group)]
        return []

    def _trusted_old_groups(self) -> list[Group]:
        if not self._old or len(self._new) >= self._request.count:
            return []
        groups, wait = self._old_among_new() if self._new else self._old_alone()
        if self._context.quiet >= wait:
            return groups
        quick = self._quick_hands()
        self.is_waiting = len(quick) < len(groups) or not (quick or self._new)
        return quick

    def _old_alone(self) -> tuple[list[Group], float]:
        """With nothing arrived: the groups that may be the deal, and how long to wait for more."""
        seating = self._seating
        if seating.is_complete:
            rivals = [group for group in seating.unseated if self._is_rival(group)]
            are_hands = len(seating.held) > 1 and all(len(group) > 1 for group in seating.held)
            if rivals:
                return [*seating.held, *rivals], _WAIT_FOR_FIRST_SECONDS
            return list(seating.held), 0 if are_hands else _SHORT_WAIT_SECONDS
        if self._hands_lie_apart:
            groups = [g for g in seating.held if len(g) > 1 or self._is_top_of_hand(g)]
            return groups, _WAIT_FOR_FIRST_SECONDS
        pool = grouped(self._old, self._far)
        if len(pool[0]) >= _SHARE_IN_HANDS * len(self._old) and len(pool) == 2:
            pool = pool[:1]  # The few that lie far from all the rest.
        size = sum(map(len, pool))
        if size < _SHARE_OF_POOL * self._request.count:
            return [], _WAIT_FOR_FIRST_SECONDS
        return pool, _SHORT_WAIT_SECONDS if size == self._request.count else _WAIT_FOR_FIRST_SECONDS

    def _is_top_of_hand(self, lone: Group) -> bool:
        """Whether a lone piece is a card that lies where a hand would, and the stock would not."""
        seating = self._seating
        if self._request.kind != "cards" or seating.empty_hands or seating.unseated:
            return False
        from_middle = {g: math.dist(g.centre, self._context.middle) for g in seating.held}
        return from_middle[lone] > max(from_middle.values()) * _OUTSIDE_MIDDLE

    def _old_among_new(self) -> tuple[list[Group], float]:
        """The old groups that may be quick players' hands, and how long to wait for slow ones."""
        groups = self._possible_quick_hands()
        # One hand may be left from the last deal, but hardly several that all fit and are in order.
        are_several = len(groups) > 1 or any(len(group) not in self._hands for group in groups)
        if are_several and self._seating.is_complete and self._is_in_order:
            return groups, 0
        return groups, _LONG_WAIT_SECONDS

    def _possible_quick_hands(self) -> list[Group]:
        """The old groups that are just the size of hands that nobody else has shown."""
        seating = self._seating
        groups = [
            group
            for group in seating.full
            if group.is_old
            and len(group) > 1  # Nothing tells a hand of one from a lost die or the stock.
            and not any(other.is_old and len(other) == len(group) for other in seating.unseated)
            and not self._is_out_of_place(group)
            and not self._was_in_last_deal(group)
        ]
        old = sum(len(_others(group.pieces, self._new)) for group in groups)
        return groups if len(self._new) + old <= self._request.count else []

    def _quick_hands(self) -> list[Group]:
        """Those of the possible quick hands that can hardly be anything else."""
        if len(self._hands) == 1 or not self._is_in_order:
            return []
        groups = self._possible_quick_hands()
        if self._context.knows_leftovers:
            return groups
        if self._request.kind == "dice" and self._hands_lie_apart and len(self._seating.held) > 1:
            return [group for group in groups if len(group) >= _MORE_THAN_LOST_DICE]
        return []

    def _was_in_last_deal(self, group: Group) -> bool:
        """Whether all its cards showed at the last verdict, if not in the same spot."""
        return all(each.piece.face in self._context.last_cards for each in group.pieces)

    def _is_out_of_place(self, group: Group) -> bool:
        """Whether it lies before a seat that holds another number, by what is known of places."""
        seat = _nearest_seat(group, self._request, self._context)
        is_one_hand = len(group) in self._hands
        return seat is not None and is_one_hand and dict(self._request.seats)[seat] != len(group)

    @property
    def _is_in_order(self) -> bool:
        """Whether the groups' sizes go clockwise as the hands' do, if each hand has its own."""
        groups = list(self._seating.held)
        if len(groups) < len(self._hands):
            return True
        return bool(owners(groups, self._hands, self._context.middle))


def _nearest_seat(group: Group, request: ReadRequest, context: Context) -> int | None:
    """The seat before which a group lies, or None unless every seat's place is known."""
    seats = [seat for seat, _ in request.seats]
    if not all(seat in context.places for seat in seats):
        return None
    return min(seats, key=lambda seat: math.dist(context.places[seat], group.centre))


def _ways_to_own(
    groups: list[Group], request: ReadRequest, context: Context
) -> list[dict[int, Group]]:
    """Each way to give seats their groups that the order of the counts, and places, allow."""
    seats = [seat for seat, _ in request.seats]
    hands = [held for _, held in request.seats]
    ways = [
        {seats[hand]: group for hand, group in way.items()}
        for way in owners(groups, hands, context.middle)
    ]
    by_place = {_nearest_seat(group, request, context): group for group in groups}
    return [way for way in ways if way == by_place] or ways


def _short_hands(
    ways: list[dict[int, Group]], request: ReadRequest, missing: int
) -> tuple[ShortHand, ...]:
    """The seats that are short, if every way agrees on them and they explain what is missing."""
    answers = set()
    for way in ways:
        hands = [ShortHand(seat, len(way.get(seat, ())), held) for seat, held in request.seats]
        answers.add(tuple(hand for hand in hands if hand.shown < hand.held))
    if len(answers) != 1:
        return ()
    (short,) = answers
    return short if sum(hand.held - hand.shown for hand in short) == missing else ()
