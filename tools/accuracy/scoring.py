"""Scores readings against their labels. Labels give no positions, so faces are only counted."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from engine import Reading, load_game
from engine.doubt import assess
from engine.game import Claim, Verdict
from engine.pieces import DIE_FACES
from tools.accuracy.pictures import Sample
from vision import Reader

_GAMES = {"cards": load_game("liars-poker"), "dice": load_game("liar-dice")}
# Each picture is tried with up to this many true claims, and as many false ones.
_CLAIMS_EACH_WAY = 3

# The counts that one picture, or the sum of several, adds to the scores.
Tally = Counter[str]
# A row of the model card's tables, by column heading. A share of nothing is None.
Scores = dict[str, float | None]


@dataclass(frozen=True)
class Result:
    """One picture's true faces, and its readings with no count, the right one and wrong ones."""

    name: str
    source: str
    kind: str
    truth: tuple[str, ...]
    uncounted: Reading
    counted: Reading
    miscounted: tuple[Reading, ...]


def read_sample(reader: Reader, kind: str, sample: Sample) -> Result:
    """Read the sample without its count, with it, and with a count one too high and too low."""
    count = len(sample.faces)
    wrong_counts = [count + 1, count - 1] if count else [1]
    uncounted, counted, *miscounted = reader.readings(sample.picture, [None, count, *wrong_counts])
    return Result(
        sample.name, sample.source, kind, sample.faces, uncounted, counted, tuple(miscounted)
    )


def tally_of_faces(result: Result) -> Tally:
    """The counts that one picture adds to the scores, but for those of claims, which are slow."""
    counts = Counter(photos=1)
    truth = Counter(result.truth)
    for mode, reading in (("uncounted", result.uncounted), ("counted", result.counted)):
        seen = Counter(reading.faces)
        counts[f"{mode} right"] = (seen & truth).total()
        counts[f"{mode} pieces"] = max(seen.total(), truth.total())
        if reading.sure and seen != truth:
            counts["sure and wrong"] = 1
    counts["photos right"] = int(Counter(result.counted.faces) == truth)
    counts["sure"] = int(result.counted.sure)
    counts["sure of a wrong count"] = int(any(reading.sure for reading in result.miscounted))
    return counts


def tally(result: Result) -> Tally:
    """The counts that one picture adds to the scores."""
    counts = tally_of_faces(result)
    for claim, holds in _claims_to_try(result.kind, result.truth, Random(result.name)):
        counts["claims"] += 1
        outcome = assess(_GAMES[result.kind], claim, result.counted)
        if isinstance(outcome, Verdict):
            counts["ruled"] += 1
            if outcome.holds != holds:
                counts["wrong verdicts"] += 1
    return counts


def scores_of(tallies: Iterable[Tally]) -> Scores:
    """The scores of a group of pictures. The model card explains each."""
    total: Tally = sum(tallies, Counter())

    def percent(part: str, whole: str) -> float | None:
        return round(100 * total[part] / total[whole], 1) if total[whole] else None

    return {
        "photos": total["photos"],
        "pieces, no count": percent("uncounted right", "uncounted pieces"),
        "pieces, count": percent("counted right", "counted pieces"),
        "photos right": percent("photos right", "photos"),
        "sure": percent("sure", "photos"),
        "sure and wrong": total["sure and wrong"],
        "sure of a wrong count": total["sure of a wrong count"],
        "claims": total["claims"],
        "ruled": percent("ruled", "claims"),
        "wrong verdicts": total["wrong verdicts"],
    }


def _claims_to_try(kind: str, truth: tuple[str, ...], rng: Random) -> list[tuple[Claim, bool]]:
    """Claims that are true and as many that are one piece from true, each with whether it holds."""
    game = _GAMES[kind]
    if not truth or (game.hand_size and len(truth) != game.hand_size):
        return []
    ladder = game.ladder(len(truth))
    true_claims = [claim for claim in ladder if game.foresee(claim, truth, 0)]
    if kind == "dice":
        nearby_claims = {game.parse("".join(hand)) for hand in _with_one_die_changed(truth)}
        false_claims = sorted(nearby_claims - set(true_claims), key=str)
        true_claims = true_claims[-_CLAIMS_EACH_WAY * 3 :]  # Only the highest are tried.
    else:
        with_a_wild_card = (*truth, "2C")
        false_claims = [
            claim
            for claim in ladder
            if claim not in true_claims and game.foresee(claim, with_a_wild_card, 0)
        ]
    count = min(_CLAIMS_EACH_WAY, len(true_claims), len(false_claims))
    chosen = [(claim, True) for claim in rng.sample(true_claims, count)]
    chosen += [(claim, False) for claim in rng.sample(false_claims, count)]
    return chosen


def _with_one_die_changed(hand: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [(*hand[:i], face, *hand[i + 1 :]) for i in range(len(hand)) for face in DIE_FACES]
