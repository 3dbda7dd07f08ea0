"""How long a verdict's odds take, with nothing cached, for every claim at the fullest tables."""

from collections.abc import Iterator
from typing import Any

from engine import load_game
from engine.game import Claim, Game
from engine.games.cups import common
from engine.games.liar_dice import rolls
from engine.games.liars_poker import game as poker
from engine.games.liars_poker.odds import chance_to_complete
from firmware.wording.play import house_rules_in_words
from tools.benchmarks.timing import median_ms

_CACHED = (
    chance_to_complete,
    poker._tally_of_stock,
    rolls.chances_of_one_roll,
    rolls.all_rolls,
    common._chance_of,
)
_RICHEST = {"decks": "3", "wild": "deuces-and-jokers", "flush": "below-full-house"}
# Each is a game, its house rules, and the size of every hand.
_TABLES: tuple[tuple[str, dict[str, str], list[int]], ...] = (
    ("liars-poker", {}, [5] * 5),
    ("liars-poker", _RICHEST, [9] * 8),
    ("liars-poker", _RICHEST | {"match": "exact-per-hand"}, [9] * 8),
    ("liar-dice", {}, [5]),
    ("perudo", {}, [5] * 8),
)


def _cold_ms(game: Game[Any], claim: Claim, hands: list[int]) -> float:
    def count() -> None:
        for function in _CACHED:
            function.cache_clear()
        chance = game.odds(claim, hands)
        assert chance is not None
        assert 0 <= chance <= 1 + 1e-9

    return median_ms(count, repeats=3)


def report() -> Iterator[str]:
    """The lines of the report."""
    for name, rules, hands in _TABLES:
        game = load_game(name, rules)
        worst = max(_cold_ms(game, claim, hands) for claim in game.ladder(sum(hands)))
        house_rules = house_rules_in_words(game)
        yield f"odds, {name} {house_rules}, {sum(hands)} pieces: at worst {worst:.1f} ms"
