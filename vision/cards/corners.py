"""Step four, for cards: work out which corner indices belong to the same card.

A card shows up to four. Distances here are in index heights, and angles in radians. Two corners'
*agreement* is the probability that they show the same face.
"""

import math
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from engine.pieces import JOKER
from vision.cards.alphabets import LABELS
from vision.classifier import Sighting
from vision.fitted import CORNERS
from vision.geometry import Array, Spot, wrapped

# A card's left and right corners are at least this share of the other cards' width apart.
_MIN_SHARE_OF_WIDTH = 0.6
_MAX_PARALLEL_TWIST = math.radians(15)

# The sighted corners of one card.
Corners = list[Sighting]


class _Link(NamedTuple):
    """Two sightings, by their positions in a list, that may be corners of one card."""

    cost: float
    i: int
    j: int


def group_into_cards(sightings: list[Sighting], decks: int) -> list[Corners]:
    """The sightings in groups, one for each card."""
    groups = [_without_pips(group) for group in _linked_groups(sightings, decks)]
    cards: list[Corners] = []
    for group in sorted(groups, key=len, reverse=True):
        for card in cards:
            if _is_rest_of_card(group, card, sightings, decks):
                card.extend(group)
                break
        else:
            cards.append(group)
    return cards


def pooled_chances(card: Corners) -> Array:
    """The probability of each face, given all the card's corners."""
    if len(card) == 1:
        return card[0].chances
    # The corners share a design and a light, so they are not independent witnesses.
    weights = np.array([min(1.0, CORNERS.faint_weight + corner.presence) for corner in card])
    weights /= weights.max() * (weights.sum() / weights.max()) ** CORNERS.dependence
    log_odds = weights @ np.log([corner.chances + 1e-9 for corner in card])
    odds = np.exp(log_odds - log_odds.max())
    return np.asarray(odds / odds.sum())


def fit_one_card(first: Corners, second: Corners, sightings: list[Sighting]) -> bool:
    """Whether two groups lie as one card's corners would, whatever they read as."""
    card = first + second
    at_one_end = sum(not _at_opposite_ends(corner, card[0]) for corner in card)
    at_other_end = len(card) - at_one_end
    return (
        max(at_one_end, at_other_end) <= 2
        and all(_misfit(a, b) < math.inf for a, b in combinations(card, 2))
        and not _has_stray_neighbour(card)
        and not has_index_between(first, second, sightings)
    )


def are_too_close(first: Corners, second: Corners, cards: list[Corners]) -> bool:
    """Whether two groups lie side by side, nearer than the corners of such `cards` could."""
    # At a slant, a card that lies another way looks wider or narrower.
    parallel = [card for card in cards if _twist(card[0], first[0]) < _MAX_PARALLEL_TWIST]
    width = _card_width([pair for card in parallel for pair in combinations(card, 2)])
    return any(_is_too_narrow(a, b, width) for a, b in product(first, second))


def has_index_between(first: Corners, second: Corners, sightings: list[Sighting]) -> bool:
    """Whether another card's index stands in line between the two groups, as in a fan."""
    for a, b in product(first, second):
        if _at_opposite_ends(a, b):
            continue
        longest_way = a.spot.distance(b.spot) * (1 + CORNERS.max_detour)
        for other in sightings:
            if abs(other.spot.x - a.spot.x) >= longest_way:
                continue  # This rules out most, and is quick.
            to_a = a.spot.distance(other.spot)
            to_b = b.spot.distance(other.spot)
            if (
                min(to_a, to_b) > CORNERS.min_index_distance * a.spot.size
                and to_a + to_b < longest_way
                and other.presence > 0.9
                and _angle_between(a, other) < CORNERS.max_twist
            ):
                return True
    return False


def are_at_missing_corners(others: Corners, card: Corners) -> bool:
    """Whether the others lie just where the card has yet to show corners.

    At any slant, a card's diagonals cross, and a third corner is straight down a long edge.
    """
    if len(card) == 2 and len(others) == 1:
        return _is_down_a_long_edge(others[0], card)
    return _have_crossing_diagonals(card, others, CORNERS.misread_tolerance)


def _is_down_a_long_edge(index: Sighting, card: Corners) -> bool:
    diagonal = _diagonal(card)
    beside = [corner for corner in card if not _at_opposite_ends(corner, index)]
    if diagonal is None or len(beside) != 1 or _same_side_chance(beside[0], index) > 0.5:
        return False
    far_end = max(diagonal, key=lambda spot: abs(wrapped(spot.angle - index.spot.angle)))
    if math.pi - abs(wrapped(far_end.angle - index.spot.angle)) > CORNERS.max_twist:
        return False
    right, down = _mean_offset(far_end, index.spot, opposite_ends=True)
    return abs(right) < CORNERS.max_edge_slant * down and _is_as_far_out(index, diagonal)


def lies_on_the_card(index: Sighting, card: Corners) -> bool:
    """Whether the index is within reach of a card that lacks a corner, and could be that one."""
    diagonal = _diagonal(card)
    if diagonal is None or len(card) >= 4:
        return False
    is_within = _radius_of(index, diagonal) < CORNERS.max_covered_radius
    return is_within and any(_misfit(index, corner) < math.inf for corner in card)


def could_be_split_card(first: Corners, second: Corners, sightings: list[Sighting]) -> bool:
    """Whether a steep view or a tiny index could have split one card's corners into these two."""
    if len(first + second) > 4 or (_diagonal(first) and _diagonal(second)):
        return False
    if not _all_within(CORNERS.max_skewed_length, first, second):
        return False
    if has_index_between(first, second, sightings) or _are_two_jokers(first, second):
        return False
    for a, b in product(first, second):
        _, down = a.spot.offset_of(b.spot)
        if math.pi - _angle_between(a, b) < CORNERS.max_skewed_twist and down > -0.5:
            return True
    return False


def is_near(first: Corners, second: Corners) -> bool:
    """Whether all of `second` lies within a card's length of the first corner of `first`."""
    spot = first[0].spot
    return all(spot.distance(corner.spot) < CORNERS.max_length * spot.size for corner in second)


def _linked_groups(sightings: list[Sighting], decks: int) -> list[Corners]:
    """Groups of corners that read alike and fit one card, made by joining the best links first."""
    if not sightings:
        return []
    links = _links(sightings)
    if decks > 1:
        links = _without_narrow_links(links, sightings)
    group_of = {i: [i] for i in range(len(sightings))}
    for _, i, j in sorted(links):
        if group_of[i] is group_of[j]:
            continue
        first = [sightings[member] for member in group_of[i]]
        second = [sightings[member] for member in group_of[j]]
        if _read_alike(first, second) and fit_one_card(first, second, sightings):
            joined = group_of[i] + group_of[j]
            for member in joined:
                group_of[member] = joined
    groups = [group for i, group in group_of.items() if group[0] == i]
    return [[sightings[member] for member in group] for group in groups]


def _links(sightings: list[Sighting]) -> list[_Link]:
    """Every pair of sightings that may be corners of one card."""
    chances = np.array([sighting.chances for sighting in sightings])
    agreements = chances @ chances.T
    links = []
    for i, j in np.argwhere(np.triu(agreements > CORNERS.min_agreement, 1)).tolist():
        a = sightings[i]
        b = sightings[j]
        misfit = _misfit(a, b)
        # The less alike two corners read, the better they must fit: a fan offers many loose fits.
        if misfit < CORNERS.max_misfit + CORNERS.agreement_misfit * agreements[i, j] ** 2:
            cost = misfit - math.log(agreements[i, j]) - math.log(a.presence * b.presence)
            links.append(_Link(cost, i, j))
    return links


def _without_narrow_links(links: list[_Link], sightings: list[Sighting]) -> list[_Link]:
    """The links, less those between corners that lie side by side and too close for one card.

    Two copies of a card that are neighbours in a fan look like one card's left and right corners.
    """
    pairs = [(sightings[link.i], sightings[link.j]) for link in links]
    width = _card_width(pairs)
    return [
        link for link, (a, b) in zip(links, pairs, strict=True) if not _is_too_narrow(a, b, width)
    ]


def _is_too_narrow(a: Sighting, b: Sighting, width: float) -> bool:
    """Whether two indices lie side by side, too close for the corners of a card of that width."""
    min_distance = _MIN_SHARE_OF_WIDTH * width * a.spot.size
    return not _at_opposite_ends(a, b) and a.spot.distance(b.spot) <= min_distance


def _card_width(pairs: list[tuple[Sighting, Sighting]]) -> float:
    """The width of the narrowest card that shows two diagonal corners. 0 if none does."""
    widths = []
    for a, b in pairs:
        if a.likeliest == b.likeliest and _diagonal([a, b]):
            right, _ = a.spot.offset_of(b.spot)
            widths.append(abs(right))
    return min(widths, default=0)


def _read_alike(first: Corners, second: Corners) -> bool:
    if all(corner.likeliest == first[0].likeliest for corner in first + second):
        return True
    return bool(pooled_chances(first) @ pooled_chances(second) > CORNERS.min_agreement)


def _without_pips(card: Corners) -> Corners:
    """The card's corners, less any pip that faintly reads like its confident index."""
    if not any(corner.confident for corner in card):
        return card
    return [corner for corner in card if corner.logit > CORNERS.pip_logit]


def _is_rest_of_card(group: Corners, card: Corners, sightings: list[Sighting], decks: int) -> bool:
    """Whether a group that was not linked to the card belongs to it all the same."""
    return (
        len(card) > 1
        and decks == 1
        and _are_one_skewed_card(card, group)
        and not _are_two_jokers(card, group)
        and not _has_stray_neighbour(card + group)
        and not has_index_between(card, group, sightings)
    )


def _has_stray_neighbour(card: Corners) -> bool:
    """Whether two corners at one end both lie well to the side of one at the other end.

    At any slant, one of them would be straight down a long edge from it, if all were one card's.
    """
    for a, b in combinations(card, 2):
        if _at_opposite_ends(a, b):
            continue
        width, _ = _mean_offset(a.spot, b.spot, opposite_ends=False)
        for far in card:
            if not _at_opposite_ends(a, far):
                continue
            offsets = [_mean_offset(far.spot, near.spot, opposite_ends=True) for near in (a, b)]
            if all(abs(right) > abs(width) for right, _ in offsets):
                return True
    return False


def _are_two_jokers(first: Corners, second: Corners) -> bool:
    """Whether they are neighbours in a fan, and of the one face that a deck has twice."""
    if LABELS[first[0].likeliest] != JOKER:
        return False
    return any(_are_neighbours_in_a_fan(a, b) for a, b in product(first, second))


def _are_neighbours_in_a_fan(a: Sighting, b: Sighting) -> bool:
    """Whether two indices are side by side like one card's, but close, and both left or right."""
    if _at_opposite_ends(a, b) or _same_side_chance(a, b) <= 0.5:
        return False
    right, down = _mean_offset(a.spot, b.spot, opposite_ends=False)
    return abs(right) < CORNERS.fan_spacing and abs(down) <= CORNERS.max_slope * abs(right)


def _same_side_chance(a: Sighting, b: Sighting) -> float:
    """The chance that both are left corners, or both right."""
    return a.on_right * b.on_right + (1 - a.on_right) * (1 - b.on_right)


def _are_one_skewed_card(first: Corners, second: Corners) -> bool:
    """Whether two groups that read alike are one card, which a steep view or a bend has skewed."""
    if len(first + second) not in (3, 4):
        return False
    if not any(a.likeliest == b.likeliest for a, b in product(first, second)):
        return False
    if pooled_chances(first) @ pooled_chances(second) < 0.5:
        return False
    if _have_crossing_diagonals(first, second, CORNERS.midpoint_tolerance):
        return True
    if not _all_within(CORNERS.max_length, first, second):
        return False
    for group, other in ((first, second), (second, first)):
        diagonal = _diagonal(group)
        if diagonal is not None:
            return all(_is_as_far_out(corner, diagonal) for corner in other)
    return True


def _is_as_far_out(corner: Sighting, diagonal: tuple[Spot, Spot]) -> bool:
    """Whether the corner is about as far from a card's centre as the ends of its diagonal."""
    return CORNERS.min_radius < _radius_of(corner, diagonal) < CORNERS.max_radius


def _radius_of(corner: Sighting, diagonal: tuple[Spot, Spot]) -> float:
    """How far a corner is from a card's centre, in shares of half its diagonal."""
    distance = math.dist(_midpoint(*diagonal), (corner.spot.x, corner.spot.y))
    return 2 * distance / Spot.distance(*diagonal)


def _have_crossing_diagonals(first: Corners, second: Corners, tolerance: float) -> bool:
    return any(_share_a_midpoint(*pairs, tolerance) for pairs in _as_two_pairs(first, second))


def _as_two_pairs(first: Corners, second: Corners) -> list[tuple[Corners, Corners]]:
    """The ways to pair off four corners without parting a pair, since two cards make two pairs."""
    if len(first) == 3 and len(second) == 1:
        return [([first[i], second[0]], first[:i] + first[i + 1 :]) for i in range(3)]
    return [(first, second)]


def _share_a_midpoint(first: Corners, second: Corners, tolerance: float) -> bool:
    """Whether two pairs share a midpoint. A card's diagonals do, however steep the view."""
    pairs = (first, second)
    if not all(len(pair) == 2 and _at_opposite_ends(*pair) for pair in pairs):
        return False
    midpoints = [_midpoint(head.spot, foot.spot) for head, foot in pairs]
    shorter = min(head.spot.distance(foot.spot) for head, foot in pairs)
    return math.dist(*midpoints) < tolerance * shorter


def _misfit(a: Sighting, b: Sighting) -> float:
    """How badly two indices fit on one card: 0 at best, infinite if they cannot."""
    opposite_ends = _at_opposite_ends(a, b)
    twist = _twist(a, b)
    size_mismatch = abs(math.log(a.spot.size / b.spot.size))
    right, down = _mean_offset(a.spot, b.spot, opposite_ends)
    if twist > CORNERS.max_twist or size_mismatch > CORNERS.max_size_mismatch:
        return math.inf
    if abs(right) > CORNERS.max_width:
        return math.inf
    # The chance that b lies towards the inside of a's card.
    inwards = (1 - a.on_right) if right > 0 else a.on_right
    same_side = _same_side_chance(a, b)

    if not opposite_ends:
        if abs(right) < CORNERS.min_width or abs(down) > CORNERS.max_slope * abs(right):
            return math.inf
        if _are_neighbours_in_a_fan(a, b):
            return math.inf
        as_short_edge = abs(down / right) + same_side + (1 - inwards) + CORNERS.edge_misfit
        return twist + size_mismatch + as_short_edge

    if not CORNERS.min_length < down < CORNERS.max_length or abs(right) > CORNERS.max_slant * down:
        return math.inf
    slant = abs(right) / down
    as_diagonal = abs(slant - CORNERS.width_to_length) + (1 - same_side) + (1 - inwards)
    as_long_edge = slant * 2 + same_side + CORNERS.edge_misfit
    return twist + size_mismatch + min(as_diagonal, as_long_edge)


def _mean_offset(a: Spot, b: Spot, opposite_ends: bool) -> tuple[float, float]:
    """How far right of `a` and down from it `b` lies: the mean of what the two spots measure."""
    right, down = a.offset_of(b)
    back_right, back_down = b.offset_of(a)
    sign = 1 if opposite_ends else -1
    return (right + sign * back_right) / 2, (down + sign * back_down) / 2


def _diagonal(card: Corners) -> tuple[Spot, Spot] | None:
    """Two diagonally opposite corners, if the card shows them."""
    for a, b in combinations(card, 2):
        right, down = a.spot.offset_of(b.spot)
        same_side = (a.on_right > 0.5) == (b.on_right > 0.5)
        if _at_opposite_ends(a, b) and abs(right) > CORNERS.min_diagonal_slant * down and same_side:
            return a.spot, b.spot
    return None


def _all_within(heights: float, first: Corners, second: Corners) -> bool:
    """Whether each corner of one group is within so many index heights of each of the other."""
    limit = heights * max(corner.spot.size for corner in first + second)
    return all(a.spot.distance(b.spot) < limit for a, b in product(first, second))


def _at_opposite_ends(a: Sighting, b: Sighting) -> bool:
    """Whether one is upside down to the other, as at a card's head and foot."""
    return _angle_between(a, b) > math.pi / 2


def _twist(a: Sighting, b: Sighting) -> float:
    """How far two indices are from parallel, whichever way up they are."""
    angle = _angle_between(a, b)
    return min(angle, math.pi - angle)


def _angle_between(a: Sighting, b: Sighting) -> float:
    return abs(wrapped(a.spot.angle - b.spot.angle))


def _midpoint(a: Spot, b: Spot) -> tuple[float, float]:
    return (a.x + b.x) / 2, (a.y + b.y) / 2
