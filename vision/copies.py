"""Step four, for cards: how far to believe each one, given the copies that the decks hold."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.pieces import DOUBT, JOKER, Piece
from vision.classifier import Sighting
from vision.corners import (
    Corners,
    cards_among,
    could_be_one,
    fit_one_card,
    is_near,
    parted,
    pooled_chances,
)
from vision.geometry import Array
from vision.kinds import CARDS
from vision.nets import logistic
from vision.sightings import as_piece

_JOKERS_A_DECK = 2
# How much less likely a card is when the decks' copies of it are already on the table.
_EXTRA_COPY = 0.02
_CROWDING_INDEX = 0.8
# A logit that counts as a card, but that no count can make sure.
_WORTH_A_QUESTION = 2.0
_CONCEIVABLE = 0.005


@dataclass
class _Candidate:
    corners: Corners
    chances: Array
    logit: float

    @cached_property
    def likeliest(self) -> int:
        return int(self.chances.argmax())

    @cached_property
    def confidence(self) -> float:
        return logistic(self.logit) * float(self.chances.max())


def _candidate(card: Corners) -> _Candidate:
    best, *others = sorted((corner.logit for corner in card), reverse=True)
    return _Candidate(card, pooled_chances(card), best + sum(max(0, logit + 1) for logit in others))


def _most_logit_as_extra(
    card: _Candidate, twins: list[Corners], sightings: list[Sighting]
) -> float:
    """How far to trust one corner that says there is a copy too many."""
    near = [twin for twin in twins if is_near(card.corners, twin)]
    if any(not parted(card.corners, twin, sightings) for twin in near):
        return -0.5  # More likely a corner of its twin, on a bent card.
    spot = card.corners[0].spot
    others = (other for other in sightings if other.presence > 0.9 and other.spot is not spot)
    crowded = any(spot.distance(other.spot) < _CROWDING_INDEX * spot.size for other in others)
    # A half-covered 8 makes a perfect 3, and a tight fan can pair a foot with the wrong head.
    return _WORTH_A_QUESTION if crowded or near else math.inf


def _may_belong_to(card: _Candidate, other: _Candidate, sightings: list[Sighting]) -> bool:
    """A red lamp or a half-covered suit sign can make one card's corners read as two cards."""
    return (
        card.likeliest != other.likeliest
        and all(corner.chances[other.likeliest] > _CONCEIVABLE for corner in card.corners)
        and fit_one_card(card.corners, other.corners, sightings)
    )


def merge_corners(sightings: list[Sighting], decks: int, shape: tuple[int, ...]) -> list[Piece]:
    candidates = [_candidate(card) for card in cards_among(sightings, decks)]
    candidates.sort(key=lambda card: -card.confidence)
    clear = [card for card in candidates if card.confidence > 1 - DOUBT]
    pieces, taken = [], np.zeros(len(CARDS.faces))
    for rank, card in enumerate(candidates):
        # That a deck has one of each settles doubtful readings; a clear extra copy survives it.
        spare = np.clip(decks - taken, _EXTRA_COPY, 1)
        spare[-1] = 1
        chances = card.chances * spare
        logit = card.logit + math.log(chances.sum())
        face = chances.argmax()
        twins = [other.corners for other in candidates[:rank] if other.likeliest == face]
        copies = decks * (_JOKERS_A_DECK if CARDS.faces[face] == JOKER else 1)
        if len(card.corners) == 1 and len(twins) >= copies:
            logit = min(logit, _most_logit_as_extra(card, twins, sightings))
        split = any(could_be_one(card.corners, twin, sightings) for twin in twins)
        if split or any(_may_belong_to(card, other, sightings) for other in clear):
            logit = min(logit, _WORTH_A_QUESTION)
        taken += logistic(logit) * chances / chances.sum()
        spots = [corner.spot for corner in sorted(card.corners, key=lambda c: -c.logit)]
        pieces.append(as_piece(CARDS, chances, logistic(logit), spots, shape))
    return pieces
