"""Step three, for cards: a card's two or four corners are one card, and confirm each other."""

import math
from itertools import combinations, product

import numpy as np

from engine.pieces import DOUBT
from vision.classifier import Sighting
from vision.geometry import Array, Spot, wrapped

# Distances are in index heights. From a jumbo index to a small one, they vary over fourfold.
_WIDTHS, _LENGTHS = (0.55, 6.0), (0.8, 7.5)
_USUAL_PROPORTION = 0.72
_MOST_TWIST = 0.65
_LEAST_AGREEMENT = 0.03
_GHOST = -2.0
_AT_A_CORNER, _LEAST_OF_WIDTH = 0.45, 0.6
_NEAREST_INDEX, _IN_LINE = 0.35, 1.06
_SAME_MIDDLE, _LONGEST_SKEWED, _SKEWED_TWIST = 0.25, 12.0, 0.3

Corners = list[Sighting]


def _turn_between(a: Sighting, b: Sighting) -> float:
    return abs(wrapped(a.spot.angle - b.spot.angle))


def _opposed(a: Sighting, b: Sighting) -> bool:
    """Whether one is at the card's head and the other at its foot."""
    return _turn_between(a, b) > math.pi / 2


def _misfit(a: Sighting, b: Sighting) -> float:
    """How badly two indices fit on one card: 0 at best, infinite if they cannot."""
    turn, opposed = _turn_between(a, b), _opposed(a, b)
    twist = math.pi - turn if opposed else turn
    growth = abs(math.log(a.spot.size / b.spot.size))
    (right, down), (back_right, back_down) = a.spot.offset_of(b.spot), b.spot.offset_of(a.spot)
    way = 1 if opposed else -1
    right, down = (right + way * back_right) / 2, (down + way * back_down) / 2
    if twist > _MOST_TWIST or growth > 0.6 or abs(right) > _WIDTHS[1]:
        return math.inf
    inwards = (1 - a.on_right) if right > 0 else a.on_right
    same_side = a.on_right * b.on_right + (1 - a.on_right) * (1 - b.on_right)
    if not opposed:
        if abs(right) < _WIDTHS[0] or abs(down) > 0.7 * abs(right):
            return math.inf
        # Neighbours in a fan are level too, but both are left corners.
        if same_side > 0.5 and abs(right) < 2.2:
            return math.inf
        return twist + growth + abs(down / right) + same_side + (1 - inwards) + 0.2
    if not _LENGTHS[0] < down < _LENGTHS[1] or abs(right) > 2.2 * down:
        return math.inf
    slant = abs(right) / down
    diagonal = abs(slant - _USUAL_PROPORTION) + (1 - same_side) + (1 - inwards)
    return twist + growth + min(diagonal, slant * 2 + same_side + 0.2)


def parted(first: Corners, second: Corners, sightings: list[Sighting]) -> bool:
    """Whether another card's index stands in line between two of theirs, as in a fan."""
    for a, b in product(first, second):
        if _opposed(a, b):
            continue
        reach = a.spot.distance(b.spot) * _IN_LINE
        for other in (seen for seen in sightings if abs(seen.spot.x - a.spot.x) < reach):
            ways = a.spot.distance(other.spot), b.spot.distance(other.spot)
            between = min(ways) > _NEAREST_INDEX * a.spot.size and sum(ways) < reach
            if between and other.presence > 0.9 and _turn_between(a, other) < _MOST_TWIST:
                return True
    return False


def fit_one_card(first: Corners, second: Corners, sightings: list[Sighting]) -> bool:
    """Going by where they lie alone, and not by how they read."""
    card = first + second
    upright = sum(not _opposed(corner, card[0]) for corner in card)
    return (
        max(upright, len(card) - upright) <= 2
        and all(_misfit(a, b) < math.inf for a, b in combinations(card, 2))
        and not parted(first, second, sightings)
    )


def pooled_chances(card: Corners) -> Array:
    if len(card) == 1:
        return card[0].chances
    # The corners share a design and a light, so they are not independent witnesses.
    weights = np.array([min(1.0, 0.2 + corner.presence) for corner in card])
    weights /= weights.max() * (weights.sum() / weights.max()) ** 0.35
    logs = weights @ np.log([corner.chances + 1e-9 for corner in card])
    odds = np.exp(logs - logs.max())
    return np.asarray(odds / odds.sum())


def _card_width(pairs: list[tuple[Sighting, Sighting]]) -> float:
    """From index to index, going by the cards that show two opposite corners. 0 if none does."""
    ends = [_diagonal([a, b]) for a, b in pairs if a.likeliest == b.likeliest]
    return min((abs(a.offset_of(b)[0]) for a, b in filter(None, ends)), default=0)


def _grouped(sightings: list[Sighting], decks: int) -> list[Corners]:
    if not sightings:
        return []
    chances = np.array([sighting.chances for sighting in sightings])
    agreement = chances @ chances.T
    links = [
        (misfit - math.log(agreement[i, j]) - math.log(a.presence * b.presence), i, j)
        for i, j in np.argwhere(np.triu(agreement > _LEAST_AGREEMENT, 1)).tolist()
        # The less alike two corners read, the better they must fit: a fan offers many loose fits.
        if (misfit := _misfit(a := sightings[i], b := sightings[j]))
        < 0.7 + 4 * agreement[i, j] ** 2
    ]
    if decks > 1:  # Twins side by side in a fan look like one card's left and right corners.
        least = _LEAST_OF_WIDTH * _card_width([(sightings[i], sightings[j]) for _, i, j in links])
        links = [
            (cost, i, j)
            for cost, i, j in links
            if _opposed(a := sightings[i], b := sightings[j])
            or a.spot.distance(b.spot) > least * a.spot.size
        ]
    groups = {index: [index] for index in range(len(sightings))}
    for _, i, j in sorted(links):
        if groups[i] is groups[j]:
            continue
        joined = groups[i] + groups[j]
        card = [sightings[index] for index in joined]
        first, second = card[: len(groups[i])], card[len(groups[i]) :]
        alike = all(corner.likeliest == card[0].likeliest for corner in card)
        agree = alike or pooled_chances(first) @ pooled_chances(second) > _LEAST_AGREEMENT
        if agree and fit_one_card(first, second, sightings):
            groups.update(dict.fromkeys(joined, joined))
    return [[sightings[i] for i in group] for index, group in groups.items() if group[0] == index]


def _diagonal(card: Corners) -> tuple[Spot, Spot] | None:
    """Two opposite corners, if the card shows them."""
    for a, b in combinations(card, 2):
        right, down = a.spot.offset_of(b.spot)
        if _opposed(a, b) and abs(right) > 0.25 * down and (a.on_right > 0.5) == (b.on_right > 0.5):
            return a.spot, b.spot
    return None


def _is_misread_corner(stray: Sighting, card: Corners) -> bool:
    """Whether an unclear index lies just where this card has a corner. A clear one never is."""
    if stray.presence * stray.top_chance > 1 - DOUBT or not (diagonal := _diagonal(card)):
        return False
    if any(_misfit(stray, corner) == math.inf for corner in card):
        return False
    (right, down), (x, y) = diagonal[0].offset_of(diagonal[1]), diagonal[0].offset_of(stray.spot)
    return min(math.hypot(x - right, y), math.hypot(x, y - down)) < _AT_A_CORNER


def _within(heights: float, a: Corners, b: Corners) -> bool:
    reach = heights * max(corner.spot.size for corner in a + b)
    return all(x.spot.distance(y.spot) < reach for x, y in product(a, b))


def _cross(a: Corners, b: Corners) -> bool:
    """Whether two pairs share a middle. A card's diagonals do, however steep the view."""
    if not all(len(pair) == 2 and _opposed(*pair) for pair in (a, b)):
        return False
    middles = [np.mean([(c.spot.x, c.spot.y) for c in pair], 0) for pair in (a, b)]
    shorter = min(head.spot.distance(foot.spot) for head, foot in (a, b))
    return math.dist(*middles) < _SAME_MIDDLE * shorter


def _are_halves(a: Corners, b: Corners) -> bool:
    """Whether two groups that read alike are one card, which a steep view or a bend has skewed."""
    if not 3 <= len(a + b) <= 4 or not any(x.likeliest == y.likeliest for x, y in product(a, b)):
        return False
    if pooled_chances(a) @ pooled_chances(b) < 0.5:
        return False
    if _cross(a, b):
        return True
    if not _within(_LENGTHS[1], a, b):
        return False
    for whole, other in ((a, b), (b, a)):
        if ends := _diagonal(whole):
            centre = (ends[0].x + ends[1].x) / 2, (ends[0].y + ends[1].y) / 2
            reach = [math.dist(centre, (c.spot.x, c.spot.y)) for c in (whole[0], *other)]
            return all(0.55 < distance / reach[0] < 1.5 for distance in reach[1:])
    return True


def _without_ghosts(card: Corners) -> Corners:
    """A pip that faintly reads like its card's plain index must not take a real corner's place."""
    plain = any(corner.plain for corner in card)
    return [corner for corner in card if not plain or corner.logit > _GHOST]


def cards_among(sightings: list[Sighting], decks: int) -> list[Corners]:
    cards: list[Corners] = []
    for group in sorted(map(_without_ghosts, _grouped(sightings, decks)), key=len, reverse=True):
        for card in cards:
            misread_corner = (
                len(group) == 1 and len(card) < 4 and _is_misread_corner(group[0], card)
            )
            halves = len(card) > 1 and decks == 1 and _are_halves(card, group)
            if misread_corner or (halves and not parted(card, group, sightings)):
                card.extend(group)
                break
        else:
            cards.append(group)
    return cards


def could_be_one(a: Corners, b: Corners, sightings: list[Sighting]) -> bool:
    """Whether a steep view or a tiny index could have split one card's corners into these two."""
    if len(a + b) > 4 or (_diagonal(a) and _diagonal(b)) or not _within(_LONGEST_SKEWED, a, b):
        return False
    across = [(x, y) for x, y in product(a, b) if _opposed(x, y)]
    return not parted(a, b, sightings) and any(
        math.pi - _turn_between(x, y) < _SKEWED_TWIST and x.spot.offset_of(y.spot)[1] > -0.5
        for x, y in across
    )


def is_near(a: Corners, b: Corners) -> bool:
    spot = a[0].spot
    return all(spot.distance(corner.spot) < _LENGTHS[1] * spot.size for corner in b)
