"""Compares readings with their labels, as multisets."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from engine import Reading, load_game
from engine.doubt import assess
from engine.game import Verdict

LOGO_DICE = "fudw-logo-faces"
_GAMES = {"cards": load_game("liars-poker"), "dice": load_game("liar-dice")}
_CLAIMS_EACH_WAY = 3


@dataclass(frozen=True)
class Result:
    """One picture, read without its count, with it, and with a count one too high and too low."""

    name: str
    source: str
    kind: str
    truth: tuple[str, ...]
    free: Reading
    counted: Reading
    miscounted: tuple[Reading, ...]


def read(reader, kind, name, source, picture, truth):
    count = len(truth)
    wrong_counts = [count + 1, count - 1] if count else [1]
    free, counted, *miscounted = reader.readings(picture, [None, count, *wrong_counts])
    return Result(name, source, kind, tuple(truth), free, counted, tuple(miscounted))


def plausible_claims(kind, truth, rng):
    """Claims that are true, and as many that are one piece from true."""
    game = _GAMES[kind]
    if not truth or (game.hand_size and len(truth) != game.hand_size):
        return []
    ladder = game.ladder(len(truth))
    true = [claim for claim in ladder if game.foresee(claim, truth, 0)]
    if kind == "dice":
        swaps = [(*truth[:i], face, *truth[i + 1 :]) for i in range(5) for face in "123456"]
        near = sorted({game.parse("".join(swap)) for swap in swaps} - set(true), key=str)
        true = true[-_CLAIMS_EACH_WAY * 3 :]
    else:
        near = [c for c in ladder if c not in true and game.foresee(c, (*truth, "2C"), 0)]
    size = min(_CLAIMS_EACH_WAY, len(true), len(near))
    return [(c, True) for c in rng.sample(true, size)] + [
        (c, False) for c in rng.sample(near, size)
    ]


def tally(result):
    counts, truth = Counter(photos=1), Counter(result.truth)
    for mode, reading in (("free", result.free), ("counted", result.counted)):
        seen = Counter(reading.faces)
        counts[f"{mode} right"] = (seen & truth).total()
        counts[f"{mode} pieces"] = max(seen.total(), truth.total())
        counts["sure and wrong"] |= reading.sure and seen != truth
    counts["photos right"] = int(Counter(result.counted.faces) == truth)
    counts["sure"] = int(result.counted.sure)
    counts["sure of a wrong count"] = int(any(reading.sure for reading in result.miscounted))
    for claim, holds in plausible_claims(result.kind, result.truth, Random(result.name)):
        outcome = assess(_GAMES[result.kind], claim, result.counted)
        counts["claims"] += 1
        counts["ruled"] += isinstance(outcome, Verdict)
        counts["wrong verdicts"] += isinstance(outcome, Verdict) and outcome.holds != holds
    return counts


def measures(tallies):
    total = sum(tallies, Counter())

    def percent(part, whole):
        return round(100 * total[part] / total[whole], 1) if total[whole] else None

    return {
        "photos": total["photos"],
        "pieces, no count": percent("free right", "free pieces"),
        "pieces, count": percent("counted right", "counted pieces"),
        "photos right": percent("photos right", "photos"),
        "sure": percent("sure", "photos"),
        "sure and wrong": total["sure and wrong"],
        "sure of a wrong count": total["sure of a wrong count"],
        "claims": total["claims"],
        "ruled": percent("ruled", "claims"),
        "wrong verdicts": total["wrong verdicts"],
    }
