"""Step three, for cards: a card's two or four corners are one card, and confirm each other."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product

import numpy as np

from engine.pieces import DOUBT, JOKER, Piece
from vision.geometry import Array, Spot, wrapped
from vision.kinds import CARDS
from vision.namer import Sighting
from vision.nets import logistic
from vision.sightings import as_piece

# Distances are in index heights. From a jumbo index to a small one, they vary over fourfold.
_WIDTHS, _LENGTHS = (0.55, 6.0), (0.8, 7.5)
_USUAL_PROPORTION = 0.72
_MOST_TWIST = 0.65
_LEAST_AGREEMENT = 0.03
_AT_A_CORNER, _LEAST_OF_WIDTH = 0.45, 0.6
_NEAREST_INDEX, _CROWDING_INDEX, _IN_LINE = 0.35, 0.8, 1.06
_JOKERS_A_DECK = 2
# How much less likely a card is when the decks' copies of it are already on the table.
_EXTRA_COPY = 0.02

_Card = list[Sighting]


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


def _parted(first: _Card, second: _Card, sightings: list[Sighting]) -> bool:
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


def _chances(card: _Card) -> Array:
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


def _grouped(sightings: list[Sighting], decks: int) -> list[_Card]:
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
        upright = sum(not _opposed(corner, card[0]) for corner in card)
        fits = all(_misfit(a, b) < math.inf for a, b in combinations(card, 2))
        first, second = card[: len(groups[i])], card[len(groups[i]) :]
        alike = all(corner.likeliest == card[0].likeliest for corner in card)
        agree = alike or _chances(first) @ _chances(second) > _LEAST_AGREEMENT
        room = max(upright, len(card) - upright) <= 2
        if fits and agree and room and not _parted(first, second, sightings):
            groups.update(dict.fromkeys(joined, joined))
    return [[sightings[i] for i in group] for index, group in groups.items() if group[0] == index]


def _diagonal(card: _Card) -> tuple[Spot, Spot] | None:
    """Two opposite corners, if the card shows them."""
    for a, b in combinations(card, 2):
        right, down = a.spot.offset_of(b.spot)
        if _opposed(a, b) and abs(right) > 0.25 * down and (a.on_right > 0.5) == (b.on_right > 0.5):
            return a.spot, b.spot
    return None


def _is_misread_corner(stray: Sighting, card: _Card) -> bool:
    """Whether an unclear index lies just where this card has a corner. A clear one never is."""
    if stray.presence * stray.top_chance > 1 - DOUBT or not (diagonal := _diagonal(card)):
        return False
    if any(_misfit(stray, corner) == math.inf for corner in card):
        return False
    (right, down), (x, y) = diagonal[0].offset_of(diagonal[1]), diagonal[0].offset_of(stray.spot)
    return min(math.hypot(x - right, y), math.hypot(x, y - down)) < _AT_A_CORNER


def _are_halves(a: _Card, b: _Card) -> bool:
    """Whether two groups that read alike are one card, which a steep view or a bend has skewed."""
    if not 3 <= len(a + b) <= 4 or not any(x.likeliest == y.likeliest for x, y in product(a, b)):
        return False
    size = max(corner.spot.size for corner in a + b)
    near = all(x.spot.distance(y.spot) < _LENGTHS[1] * size for x, y in product(a, b))
    if not near or _chances(a) @ _chances(b) < 0.5:
        return False
    for whole, other in ((a, b), (b, a)):
        if ends := _diagonal(whole):
            centre = (ends[0].x + ends[1].x) / 2, (ends[0].y + ends[1].y) / 2
            reach = [math.dist(centre, (c.spot.x, c.spot.y)) for c in (whole[0], *other)]
            return all(0.55 < distance / reach[0] < 1.5 for distance in reach[1:])
    return True


@dataclass
class _Candidate:
    corners: _Card
    chances: Array
    logit: float

    @cached_property
    def likeliest(self) -> int:
        return int(self.chances.argmax())

    def is_near(self, other: "_Candidate") -> bool:
        spot = self.corners[0].spot
        return all(spot.distance(c.spot) < _LENGTHS[1] * spot.size for c in other.corners)


def _candidate(card: _Card) -> _Candidate:
    best, *others = sorted((corner.logit for corner in card), reverse=True)
    return _Candidate(card, _chances(card), best + sum(max(0, logit + 1) for logit in others))


def _cards(sightings: list[Sighting], decks: int) -> list[_Card]:
    cards: list[_Card] = []
    for group in sorted(_grouped(sightings, decks), key=len, reverse=True):
        for card in cards:
            misread_corner = (
                len(group) == 1 and len(card) < 4 and _is_misread_corner(group[0], card)
            )
            halves = len(card) > 1 and decks == 1 and _are_halves(card, group)
            if misread_corner or (halves and not _parted(card, group, sightings)):
                card.extend(group)
                break
        else:
            cards.append(group)
    return cards


def _most_logit_as_extra(
    card: _Candidate, twins: list[_Candidate], sightings: list[Sighting]
) -> float:
    """How far to trust one corner that says there is a copy too many."""
    if any(card.is_near(t) and not _parted(card.corners, t.corners, sightings) for t in twins):
        return -0.5  # More likely a corner of its twin, on a bent card.
    spot = card.corners[0].spot
    others = (other for other in sightings if other.presence > 0.9 and other.spot is not spot)
    crowded = any(spot.distance(other.spot) < _CROWDING_INDEX * spot.size for other in others)
    return 2.0 if crowded else math.inf  # A half-covered 8 makes a perfect 3.


def merge_corners(sightings: list[Sighting], decks: int, shape: tuple[int, ...]) -> list[Piece]:
    candidates = [_candidate(card) for card in _cards(sightings, decks)]
    candidates.sort(key=lambda card: -logistic(card.logit) * card.chances.max())
    pieces, taken = [], np.zeros(len(CARDS.faces))
    for rank, card in enumerate(candidates):
        # That a deck has one of each settles doubtful readings; a clear extra copy survives it.
        spare = np.clip(decks - taken, _EXTRA_COPY, 1)
        spare[-1] = 1
        chances = card.chances * spare
        logit = card.logit + math.log(chances.sum())
        face = chances.argmax()
        twins = [other for other in candidates[:rank] if other.likeliest == face]
        copies = decks * (_JOKERS_A_DECK if CARDS.faces[face] == JOKER else 1)
        if len(card.corners) == 1 and len(twins) >= copies:
            logit = min(logit, _most_logit_as_extra(card, twins, sightings))
        taken += logistic(logit) * chances / chances.sum()
        spots = [corner.spot for corner in sorted(card.corners, key=lambda c: -c.logit)]
        pieces.append(as_piece(CARDS, chances, logistic(logit), spots, shape))
    return pieces
