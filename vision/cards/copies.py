"""Step four, for cards: turn groups of corners into pieces, given the copies that the decks hold.

Two cards that read as the same face are called twins here.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.pieces import DOUBT, JOKER, Piece, copies_of
from vision.cards.alphabets import UNKNOWN, with_partial_readings
from vision.cards.close_up import doubted_if_odd_letter, doubted_if_odd_suit
from vision.cards.corners import (
    Corners,
    are_at_missing_corners,
    are_too_close,
    could_be_split_card,
    fit_one_card,
    group_into_cards,
    has_index_between,
    is_near,
    lies_on_the_card,
    pooled_chances,
)
from vision.cards.courts import doubted_beside_picture, weighed_by_court
from vision.cards.meaning import (
    face_chances,
    has_unknown_suit,
    in_one_deck,
    meanings_in,
    printed_letter,
)
from vision.cards.overexposure import is_washed_out, raised_if_pale
from vision.cards.unknown_letters import with_shared_suspicion
from vision.classifier import Sighting
from vision.counting import GLIMPSE_LOGIT, NEEDS_COUNT_LOGIT, QUESTION_LOGIT
from vision.fitted import CARD_CONTEXT
from vision.geometry import Array
from vision.kinds import CARDS
from vision.nets import logistic
from vision.sightings import as_piece


@dataclass(eq=False)
class _Candidate:
    """A possible card: its corners, the chance of each label, and the log odds that it is a card.

    `kept` is the share of its odds that each label has kept, in the light of the other cards.
    """

    corners: Corners
    chances: Array
    logit: float
    kept: Array | float = 1

    @classmethod
    def from_corners(cls, corners: Corners) -> "_Candidate":
        best, *others = sorted((corner.logit for corner in corners), reverse=True)
        support = sum(max(0, logit + 1) for logit in others)
        chances = with_shared_suspicion(pooled_chances(corners), corners)
        chances = weighed_by_court(chances, corners)
        chances = doubted_if_odd_letter(chances, corners)
        chances = doubted_beside_picture(chances, corners)
        chances = doubted_if_odd_suit(chances, corners)
        return cls(corners, chances, raised_if_pale(best + support, chances, corners))

    @cached_property
    def likeliest(self) -> int:
        return int(self.chances.argmax())

    @property
    def may_be_covered(self) -> bool:
        """Whether it is one corner that reads as nothing known, as a half-covered index does."""
        corner, *others = self.corners
        is_illegible = UNKNOWN in CARDS.faces[corner.likeliest] or corner.top_chance < 0.5
        return is_illegible and not others

    @property
    def is_plain(self) -> bool:
        """Whether it is clear, and has a corner that rules out every other label."""
        if self.confidence <= 1 - DOUBT or UNKNOWN in CARDS.faces[self.likeliest]:
            return False
        least = 1 - CARD_CONTEXT.min_possible_chance
        return any(corner.chances[self.likeliest] > least for corner in self.corners)

    @property
    def possible_labels(self) -> set[int]:
        """The labels that all its corners may show, plainly or half covered."""
        chances = with_partial_readings(np.array([corner.chances for corner in self.corners]))
        return set(np.flatnonzero(chances.min(axis=0) > CARD_CONTEXT.min_possible_chance).tolist())

    @cached_property
    def confidence(self) -> float:
        return logistic(self.logit) * float(self.chances.max())


def merge_corners(sightings: list[Sighting], decks: int, shape: tuple[int, ...]) -> list[Piece]:
    """A piece for each card that the sighted corners may make, in a picture of that `shape`."""
    if not sightings:
        return []
    cards = _candidates(sightings, decks)
    doubts = _Doubts(cards, sightings, decks)
    meanings = meanings_in(*_as_arrays(cards))
    copies_left = np.full(len(CARDS.piece_faces), float(decks))
    copies_left[-1] = math.inf  # The last face is the joker.
    least_share = math.exp(-CARD_CONTEXT.extra_copy_cost)
    free_faces = []
    label_chances = []
    presences = []
    for i, card in enumerate(cards):
        # That a deck has one of each settles doubtful readings; a clear extra copy survives it.
        free = copies_left.clip(least_share, 1)
        # A card from another deck explains both a copy and a foreign letter, so it pays only once.
        odds = card.chances * np.maximum(meanings @ free, np.minimum(least_share / card.kept, 1))
        total = odds.sum()
        logit = min(card.logit + math.log(total), doubts.max_logit(i, int(odds.argmax())))
        presence = logistic(logit)
        presences.append(presence)
        label_chances.append(odds / total)
        free_faces.append(free)
        copies_left -= (card.chances @ meanings) * free * (presence / total)

    faces = face_chances(np.array(label_chances), np.array(presences), decks, np.array(free_faces))
    pieces = []
    for i, card in enumerate(cards):
        clearest_first = sorted(card.corners, key=lambda corner: -corner.logit)
        spots = [corner.spot for corner in clearest_first]
        piece = as_piece(CARDS, faces[i], presences[i], spots, shape)
        pieces.append(replace(piece, letter=printed_letter(label_chances[i])))
    return pieces


def _candidates(sightings: list[Sighting], decks: int) -> list[_Candidate]:
    """The possible cards, most confident first."""
    cards = [_Candidate.from_corners(corners) for corners in group_into_cards(sightings, decks)]
    # This comes before the copies are counted, or a second A would pass for the first Д.
    labels, presences = _as_arrays(cards)
    kept, out_of_place = in_one_deck(labels, presences)
    odds = labels * kept
    weighted = odds / odds.sum(axis=1, keepdims=True)
    costs = CARD_CONTEXT.out_of_place_cost * out_of_place
    cards = [
        _Candidate(card.corners, weighted[i], card.logit - costs[i], kept[i])
        for i, card in enumerate(cards)
    ]
    return sorted(cards, key=lambda card: -card.confidence)


def _as_arrays(cards: list[_Candidate]) -> tuple[Array, Array]:
    """The cards' chances of each label, and their presences."""
    labels = np.array([card.chances for card in cards])
    return labels, np.array([logistic(card.logit) for card in cards])


class _Doubts:
    """The reasons why a candidate may not be a card of its own. Each puts a limit on its logit."""

    def __init__(self, cards: list[_Candidate], sightings: list[Sighting], decks: int) -> None:
        self._cards = cards
        self._sightings = sightings
        self._decks = decks
        self._clear = [card for card in cards if card.confidence > 1 - DOUBT]
        labels, presences = _as_arrays(cards)
        self._has_unknown_suit = has_unknown_suit(labels * presences[:, None])

    def max_logit(self, position: int, label: int) -> float:
        """The highest logit allowed to the card at that position, if it bears that label."""
        card = self._cards[position]
        surer = self._cards[:position]
        twins = [other.corners for other in surer if other.likeliest == label]
        limits = [self._if_misread(card, surer)]
        if len(card.corners) == 1 and len(twins) >= self._copies_held(CARDS.faces[label]):
            limits.append(self._if_extra_copy(card, twins))
        if any(could_be_split_card(card.corners, twin, self._sightings) for twin in twins):
            limits.append(QUESTION_LOGIT)
        if self._has_unknown_suit and CARDS.faces[label] == JOKER:
            limits.append(QUESTION_LOGIT)  # That suit's big pips can pass for a joker's emblem.
        if is_washed_out(card.corners):
            limits.append(NEEDS_COUNT_LOGIT)
        return min(limits)

    def _copies_held(self, label: str) -> float:
        return math.inf if UNKNOWN in label else copies_of(label, self._decks)

    def _if_extra_copy(self, card: _Candidate, twins: list[Corners]) -> float:
        """The limit for a single corner that would be one copy too many."""
        sightings = self._sightings
        near_twins = [twin for twin in twins if is_near(card.corners, twin)]
        if any(not has_index_between(card.corners, twin, sightings) for twin in near_twins):
            return -0.5  # More likely a corner of its twin, on a bent card.
        spot = card.corners[0].spot
        others = (other for other in sightings if other.presence > 0.9 and other.spot is not spot)
        reach = CARD_CONTEXT.crowded_distance * spot.size
        crowded = any(spot.distance(other.spot) < reach for other in others)
        # A half-covered 8 makes a perfect 3, and a tight fan can pair a foot with the wrong head.
        return QUESTION_LOGIT if crowded or near_twins else math.inf

    def _if_misread(self, card: _Candidate, surer: list[_Candidate]) -> float:
        """The limit for what a red lamp, or a card on top, may have made of another's corners."""
        if card.is_plain:
            return math.inf  # This settles most, and is quick.
        corners = card.corners
        is_unclear = card.confidence <= 1 - DOUBT or card.may_be_covered
        others = [other for other in self._clear if other is not card]
        owners = dict.fromkeys(surer + others)  # Most are in both lists.
        if is_unclear and any(are_at_missing_corners(corners, owner.corners) for owner in owners):
            return GLIMPSE_LOGIT
        labels = card.possible_labels
        if not card.may_be_covered:
            labels.discard(card.likeliest)
        rivals = [other.corners for other in others if other.likeliest in labels]
        fitting = [rival for rival in rivals if fit_one_card(corners, rival, self._sightings)]
        if card.may_be_covered:
            is_on_a_rival = fitting or any(lies_on_the_card(corners[0], rival) for rival in rivals)
            return GLIMPSE_LOGIT if is_on_a_rival else math.inf
        clear = [other.corners for other in others]
        if all(are_too_close(corners, rival, clear) for rival in fitting):
            return math.inf
        return QUESTION_LOGIT
