"""Each heuristic of `vision`, and how the ablation switches it off."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple
from unittest.mock import patch

from vision.learning.fitted import LIKENESS
from vision.learning.sets import Part


class Switch(NamedTuple):
    """How to switch a heuristic off: a name within `vision`, and what to put in its place."""

    target: str
    replacement: object


def _always(result: object) -> Callable[..., object]:
    return lambda *_, **__: result


def _argument(position: int) -> Callable[..., object]:
    return lambda *arguments: arguments[position]


_COMMON = {
    "further views": Switch("classifier.Classifier._needs_more_looks", _always(False)),
    "second try when off centre": Switch("classifier.Classifier._may_have_missed", _always(False)),
    "closer scale for small pieces": Switch("search.Search._closer_scales", _always([])),
    "further search if too few": Switch("reader._has_too_few", _always(False)),
    "odd size": Switch("sightings._penalise_odd_size", _argument(1)),
    "count confirms": Switch("counting._confirmed_by_count", _argument(0)),
}
SWITCHES = {
    "cards": {
        **_COMMON,
        "look in a fan's gaps": Switch("cards.fans.Fans.empty_places", _always([])),
        "faint index in a fan": Switch("cards.fans.Fans.adjust", _argument(1)),
        "suit contrast": Switch("cards.steps.adjust_suits", _argument(0)),
        "picture or pips": Switch("cards.copies.weighed_by_court", _argument(0)),
        "ace or 8 beside a picture": Switch("cards.copies.doubted_beside_picture", _argument(0)),
        "suspect ace or 8 needs pips": Switch(
            "fitted.CARD_CONTEXT.suspect_letter_chance", math.inf
        ),
        "suspicion of a letter": Switch(
            "cards.unknown_letters.with_unknown_at_least", _argument(0)
        ),
        "odd letter": Switch("cards.copies.doubted_if_odd_letter", _argument(0)),
        "odd suit sign": Switch("cards.copies.doubted_if_odd_suit", _argument(0)),
        "narrow index widened": Switch("fitted.WIDENING.min_doubt", 1),
        "faint pips": Switch("cards.corners._without_pips", _argument(0)),
        "index in between": Switch("fitted.CORNERS.max_detour", -1),
        "corners off a long edge": Switch("cards.corners._has_stray_neighbour", _always(False)),
        "skewed card": Switch("cards.corners._are_one_skewed_card", _always(False)),
        "crossing diagonals": Switch("fitted.CORNERS.midpoint_tolerance", 0),
        "one of each card": Switch("fitted.CARD_CONTEXT.extra_copy_cost", 0),
        "doubt of an extra copy": Switch("cards.copies._Doubts._if_extra_copy", _always(math.inf)),
        "doubt of a split card": Switch("cards.copies.could_be_split_card", _always(False)),
        "doubt of a neighbour's corner": Switch("cards.copies.fit_one_card", _always(False)),
        "too close for one card": Switch("cards.copies.are_too_close", _always(False)),
        "misread corner": Switch("cards.copies.are_at_missing_corners", _always(False)),
        "half-covered corner": Switch("cards.copies.lies_on_the_card", _always(False)),
        "one alphabet to a deck": Switch("fitted.CARD_CONTEXT.least_letter_weight", 1),
        "four suits to a deck": Switch("fitted.CARD_CONTEXT.unknown_suit_weight", 1),
        "doubt of what the deck lacks": Switch("fitted.CARD_CONTEXT.out_of_place_cost", 0),
        "doubt of pale ink": Switch("fitted.CARD_CONTEXT.paleness_cost", 0),
        "pale ink is likelier a card": Switch("fitted.CARD_CONTEXT.paleness_gain", 0),
        "washed-out cards need a count": Switch("cards.copies.is_washed_out", _always(False)),
        "doubt of a joker among odd suits": Switch("cards.copies.has_unknown_suit", _always(False)),
        "distrust of an impossible deck": Switch("cards.meaning._distrusted", _argument(0)),
    },
    "dice": {
        **_COMMON,
        "search round a doubtful die": Switch("dice.steps.look_again", _always(None)),
        "likeness to the other dice": Switch("dice.steps.adjust_presence", _argument(0)),
        "doubt among doubtful dice": Switch("dice.steps.adjust_face_chances", _argument(0)),
        "washed-out dice need a count": Switch("dice.steps.doubt_washed_out", _argument(0)),
        "foreshortening": Switch("dice.steps._foreshortening", _always(1)),
        "low nets": Switch("fitted.LOW_VIEW.low_elevation", 0),
        "one view may fall short of a tilt": Switch("fitted.COCKED.plain_tilt_ratio", math.inf),
        "a side is no top": Switch(
            "dice.photo_search.PhotoSearch._tops_other_than", lambda search, _: search.confident
        ),
        "usual nets if they read more": Switch("fitted.LOW_VIEW.either_elevation", 90),
        "side faces": Switch("dice.photo_search.elevation_if_sides", _always(None)),
        "a top above a side": Switch("dice.photo_search.have_tops_above", _always(False)),
        "upright side faces": Switch("fitted.LOW_VIEW.upright_squareness", math.inf),
        "faint marks show no height": Switch("dice.scout._without_clutter", _argument(0)),
        "rounded side faces": Switch("fitted.LOW_VIEW.plain_side_lean", math.inf),
        "a plain top among squared dice": Switch(
            "dice.photo_search.PhotoSearch._has_top_from_above", _always(False)
        ),
        "leans of an overhead view": Switch(
            "dice.photo_search.are_seen_from_above", _always(False)
        ),
        "a plain lookalike among dice": Switch("fitted.LOOKALIKES.plain_logit", math.inf),
        "plain dice among lookalikes": Switch("fitted.LOOKALIKES.plain_die_logit", -math.inf),
        "a close look at a lookalike": Switch("dice.scout._CLEARED_LOGIT", math.inf),
        "lookalikes": Switch("dice.scout.Scout.without_lookalikes", _argument(1)),
    },
    "videos": {
        "camera movement": Switch("tracking.changes.camera_movement", _always(None)),
        "exposure drift": Switch("tracking.fitted.CHANGES.max_gain", 1),
        "allowance for noise": Switch("tracking.fitted.CHANGES.noise_factor", 0),
        "allowance for edges": Switch("tracking.fitted.CHANGES.edge_allowance", 0),
        "further looks": Switch("tracking.tracks._MOST_TRIES", 1),
        "closer search": Switch("tracking.stillness._SEARCH_AGAIN_SECONDS", math.inf),
        "restless places": Switch("tracking.stillness._RESTLESS_SECONDS", math.inf),
        "restless tracks": Switch(
            "tracking.stillness.Stillness.check_restless_tracks", _always(None)
        ),
        "seen in a later frame": Switch("tracking.fitted.TRACKS.still_there", -1),
        "flecks": Switch("tracking.tracker.doubt_flecked", _argument(0)),
        "moved old pieces": Switch("tracking.old_pieces.OldPieces._aged", _argument(1)),
        "twin of a left-over card": Switch("tracking.tracker._MAYBE_A_TWIN", 1),
    },
    "learning": {
        "slant taken out": Switch("learning.looks._STEPS", 1),
        "sharp looks only": Switch("learning.looks.Look.is_sharp", replacement=True),
        "faint matches": Switch("learning.recogniser.as_found", _argument(0)),
        "faint pieces shown": Switch("learning.faint._MOST_FAINT_TO_SHOW", 0),
        "one sign among pips": Switch(
            "learning.fitted.SIGNS.alike_among_pips", LIKENESS[Part.TOP].alike
        ),
        "pips among poker dice": Switch(
            "learning.recogniser.Recogniser._are_poker_dice", _always(False)
        ),
        "false sixes": Switch("learning.recogniser._sixes_beside_signs", _always([])),
        "within the decks": Switch(
            "learning.recogniser.Recogniser._within_the_decks", _argument(1)
        ),
    },
}


def switched_off(switch: Switch) -> Any:  # noqa: ANN401
    """A context manager within which the heuristic does nothing."""
    return patch(f"vision.{switch.target}", switch.replacement)
