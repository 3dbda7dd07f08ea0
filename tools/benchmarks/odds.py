"""How long a verdict's odds take, with nothing cached, for every claim at the fullest tables."""

from engine import load_game
from engine.games import liar_dice, liars_poker
from engine.games.cups import common
from tools.benchmarks.timing import median_ms

_CACHED = (
    liars_poker.chance_to_complete, liars_poker._in_stock, liar_dice._chances_of_one_roll,
    liar_dice._all_rolls, common._chance_of,
)  # fmt: skip
_RICHEST = {"decks": "3", "wild": "deuces-and-jokers", "flush": "below-full-house"}
_TABLES = (
    ("liars-poker", {}, [5] * 5),
    ("liars-poker", _RICHEST, [9] * 8),
    ("liars-poker", _RICHEST | {"match": "exact-per-hand"}, [9] * 8),
    ("liar-dice", {}, [5]),
    ("perudo", {}, [5] * 8),
)


def _cold_ms(game, claim, hands):
    def count():
        for function in _CACHED:
            function.cache_clear()
        assert 0 <= game.odds(claim, hands) <= 1 + 1e-9

    return median_ms(count, repeats=3)


def report():
    for name, rules, hands in _TABLES:
        game = load_game(name, rules)
        worst = max(_cold_ms(game, claim, hands) for claim in game.ladder(sum(hands)))
        yield f"odds, {name} {game.house_rules}, {sum(hands)} pieces: at worst {worst:.1f} ms"
