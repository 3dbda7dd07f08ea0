"""Step four, for cards: turn groups of corners into pieces, given the copies that the decks hold.

Two cards that read as the same face are called twins here.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.pieces import DOUBT, Piece, copies_of
from vision.cards.alphabets import UNKNOWN, with_partial_readings
from vision.cards.corners import (
    Corners,
    are_at_missing_corners,
    could_be_split_card,
    fit_one_card,
    group_into_cards,
    has_index_between,
    is_near,
    lies_on_the_card,
    pooled_chances,
)
from vision.cards.courts import weighed_by_court
from vision.cards.meaning import face_chances, in_one_deck, meanings_in, printed_letter
from vision.cards.overexposure import is_washed_out
from vision.cards.unknown_letters import with_shared_suspicion
from vision.classifier import Sighting
from vision.counting import GLIMPSE_LOGIT, NEEDS_COUNT_LOGIT, QUESTION_LOGIT
from vision.fitted import CARD_CONTEXT
from vision.geometry import Array
from vision.kinds import CARDS
from vision.nets import logistic
from vision.sightings import as_piece


@dataclass
class _Candidate:
    """A possible card: its corners, the chance of each face, and the log odds that it is a card."""

    corners: Corners
    chances: Array
    logit: float

    @classmethod
    def from_corners(cls, corners: Corners) -> "_Candidate":
        best, *others = sorted((corner.logit for corner in corners), reverse=True)
        support = sum(max(0, logit + 1) for logit in others)
        chances = with_shared_suspicion(pooled_chances(corners), corners)
        return cls(corners, weighed_by_court(chances, corners), best + support)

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
    clear_cards = [card for card in cards if card.confidence > 1 - DOUBT]
    meanings = meanings_in(*_as_arrays(cards))
    copies_left = np.full(len(CARDS.piece_faces), float(decks))
    copies_left[-1] = math.inf  # The last face is the joker.
    free_faces = []
    label_chances = []
    presences = []
    for i, card in enumerate(cards):
        # That a deck has one of each settles doubtful readings; a clear extra copy survives it.
        free = copies_left.clip(math.exp(-CARD_CONTEXT.extra_copy_cost), 1)
        chances = card.chances * (meanings @ free)
        logit = card.logit + math.log(chances.sum())

        label = chances.argmax()
        twins = [other.corners for other in cards[:i] if other.likeliest == label]
        if len(card.corners) == 1 and len(twins) >= _copies_held(CARDS.faces[label], decks):
            logit = min(logit, _max_logit_of_extra_copy(card, twins, sightings))
        if any(could_be_split_card(card.corners, twin, sightings) for twin in twins):
            logit = min(logit, QUESTION_LOGIT)
        if not card.is_plain:  # Most are, which saves comparing them with every other.
            logit = min(logit, _max_logit_if_misread(card, cards[:i], clear_cards, sightings))
        if is_washed_out(card.corners):
            logit = min(logit, NEEDS_COUNT_LOGIT)

        presence = logistic(logit)
        presences.append(presence)
        label_chances.append(chances / chances.sum())
        free_faces.append(free)
        copies_left -= (card.chances @ meanings) * free * (presence / chances.sum())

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
    weighted, out_of_place = in_one_deck(*_as_arrays(cards))
    costs = CARD_CONTEXT.out_of_place_cost * out_of_place
    cards = [
        _Candidate(card.corners, weighted[i], card.logit - costs[i]) for i, card in enumerate(cards)
    ]
    return sorted(cards, key=lambda card: -card.confidence)


def _as_arrays(cards: list[_Candidate]) -> tuple[Array, Array]:
    """The cards' chances of each label, and their presences."""
    labels = np.array([card.chances for card in cards])
    return labels, np.array([logistic(card.logit) for card in cards])


def _copies_held(label: str, decks: int) -> float:
    return math.inf if UNKNOWN in label else copies_of(label, decks)


def _max_logit_of_extra_copy(
    card: _Candidate, twins: list[Corners], sightings: list[Sighting]
) -> float:
    """The highest logit allowed to a single corner that would be one copy too many."""
    near_twins = [twin for twin in twins if is_near(card.corners, twin)]
    if any(not has_index_between(card.corners, twin, sightings) for twin in near_twins):
        return -0.5  # More likely a corner of its twin, on a bent card.
    spot = card.corners[0].spot
    others = (other for other in sightings if other.presence > 0.9 and other.spot is not spot)
    reach = CARD_CONTEXT.crowded_distance * spot.size
    crowded = any(spot.distance(other.spot) < reach for other in others)
    # A half-covered 8 makes a perfect 3, and a tight fan can pair a foot with the wrong head.
    return QUESTION_LOGIT if crowded or near_twins else math.inf


def _max_logit_if_misread(
    card: _Candidate, surer: list[_Candidate], clear: list[_Candidate], sightings: list[Sighting]
) -> float:
    """The highest logit allowed to what may be misread corners of another card.

    A red lamp or a half-covered index can make one card's corners read as two cards.
    """
    is_unclear = card.confidence <= 1 - DOUBT or card.may_be_covered
    if is_unclear and any(are_at_missing_corners(card.corners, other.corners) for other in surer):
        return GLIMPSE_LOGIT
    labels = card.possible_labels
    if not card.may_be_covered:
        labels.discard(card.likeliest)
    rivals = [other.corners for other in clear if other.likeliest in labels and other is not card]
    if any(fit_one_card(card.corners, rival, sightings) for rival in rivals):
        return GLIMPSE_LOGIT if card.may_be_covered else QUESTION_LOGIT
    if card.may_be_covered and any(lies_on_the_card(card.corners[0], rival) for rival in rivals):
        return GLIMPSE_LOGIT
    return math.inf
