"""How long the engine takes to say whether doubt matters: 25 cards, five of them doubtful."""

import statistics
from collections.abc import Iterator
from functools import partial
from random import Random

from engine import Piece, Reading, load_game
from engine.doubt import assess
from engine.game import Verdict
from engine.pieces import DECK
from tools.benchmarks.timing import median_ms


def report() -> Iterator[str]:
    """The lines of the report."""
    game = load_game("liars-poker")
    rng = Random(0)
    for rivals, words in ((3, "three faces"), (52, "any face")):
        times = []
        for _ in range(4):
            cards = rng.sample(DECK, 25)
            options = [{card, *rng.sample(DECK, rivals)[1:]} for card in cards[:5]]
            doubtful = [Piece(dict.fromkeys(sorted(faces), 1 / len(faces))) for faces in options]
            reading = Reading((*doubtful, *map(Piece.known, cards[5:])), 25)
            for claim in game.ladder(25):
                outcome = assess(game, claim, reading)
                if isinstance(outcome, Verdict) and rivals < len(DECK):
                    assert outcome.holds == game.judge(claim, cards).holds
                times.append(median_ms(partial(assess, game, claim, reading), 1))
        yield (
            f"doubt, five cards that may each be {words}, {len(times)} claims: "
            f"median {statistics.median(times):.2f} ms, worst {max(times):.1f} ms"
        )
