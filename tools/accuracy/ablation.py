"""python -m tools.accuracy.ablation: score the reader with each heuristic switched off in turn.

It prints a table of what gets worse. A heuristic whose row shows nothing should be deleted, unless
some test shows a case that it guards against.
"""

import argparse
import math
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple
from unittest.mock import patch

from tools.accuracy import tuning
from tools.accuracy.pictures import Sample
from tools.accuracy.remembering import remembering
from tools.accuracy.scoring import Tally, read_sample, tally_of_faces
from vision import Reader
from vision.kinds import KINDS

_COLUMNS = ("pieces wrong", "photos wrong", "unsure", "sure and wrong", "sure of a wrong count")


class Switch(NamedTuple):
    """How to switch a heuristic off: a name within `vision`, and what to put in its place."""

    target: str
    replacement: object


def _always(result: object) -> Callable[..., object]:
    return lambda *_: result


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
        "suspicion of a letter": Switch("cards.unknown_letters._with_at_least", _argument(0)),
        "faint pips": Switch("cards.corners._without_pips", _argument(0)),
        "index in between": Switch("fitted.CORNERS.max_detour", -1),
        "skewed card": Switch("cards.corners._are_one_skewed_card", _always(False)),
        "crossing diagonals": Switch("cards.corners._have_crossing_diagonals", _always(False)),
        "one of each card": Switch("fitted.CARD_CONTEXT.extra_copy_cost", 0),
        "doubt of an extra copy": Switch(
            "cards.copies._max_logit_of_extra_copy", _always(math.inf)
        ),
        "doubt of a split card": Switch("cards.copies.could_be_split_card", _always(False)),
        "doubt of a neighbour's corner": Switch("cards.copies.fit_one_card", _always(False)),
        "misread last corners": Switch("cards.copies.complete_the_card", _always(False)),
        "half-covered corner": Switch("cards.copies.lies_on_the_card", _always(False)),
        "one alphabet to a deck": Switch("fitted.CARD_CONTEXT.least_letter_weight", 1),
        "four suits to a deck": Switch("fitted.CARD_CONTEXT.unknown_suit_weight", 1),
        "doubt of what the deck lacks": Switch("fitted.CARD_CONTEXT.out_of_place_cost", 0),
        "doubt of pale ink": Switch("cards.steps.doubt_if_pale", _argument(0)),
        "washed-out cards need a count": Switch("cards.copies.is_washed_out", _always(False)),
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
        "side faces": Switch("dice.photo_search.elevation_if_sides", _always(None)),
        "lookalikes": Switch("dice.scout.Scout.without_lookalikes", _argument(1)),
    },
}


def switched_off(switch: Switch) -> Any:  # noqa: ANN401
    """A context manager within which the heuristic does nothing."""
    return patch(f"vision.{switch.target}", switch.replacement)


def _faults(reader: Reader, kind: str, sample: Sample) -> Tally:
    """What is wrong in the readings of one picture, by column."""
    counts = tally_of_faces(read_sample(reader, kind, sample))
    counts["pieces wrong"] = counts["uncounted pieces"] - counts["uncounted right"]
    counts["photos wrong"] = 1 - counts["photos right"]
    counts["unsure"] = 1 - counts["sure"]
    return counts


def _print_table(kind: str, options: argparse.Namespace) -> None:
    reader = Reader(kind, threads=1)
    with_all: Tally = Counter()
    without: dict[str, Tally] = defaultdict(Counter)
    for sample in tuning.all_pictures(kind, options):
        with remembering():
            with_all.update(_faults(reader, kind, sample))
            for name, switch in SWITCHES[kind].items():
                with switched_off(switch):
                    without[name].update(_faults(reader, kind, sample))

    print(f"\n| {kind}, {with_all['photos']} pictures |", " | ".join(_COLUMNS), "|")
    print("|" + "---|" * (len(_COLUMNS) + 1))
    print("| **with all** |", " | ".join(str(with_all[column]) for column in _COLUMNS), "|")
    for name, faults in without.items():
        changes = [faults[column] - with_all[column] for column in _COLUMNS]
        print(f"| {name} |", " | ".join(f"{change:+}" if change else "" for change in changes), "|")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.accuracy.ablation", description=__doc__)
    tuning.add_arguments(parser)
    options = parser.parse_args()
    for kind in [options.kind] if options.kind else KINDS:
        _print_table(kind, options)


if __name__ == "__main__":
    main()
