"""How long a verdict's odds take, with nothing cached, for every claim at the fullest tables."""

from engine import load_game
from engine.games.cups import common
from engine.games.liar_dice import rolls
from engine.games.liars_poker import game as poker
from firmware.wording.play import house_rules_in_words
from tools.benchmarks.timing import median_ms

_CACHED = (
    poker.chance_to_complete,
    poker._tally_of_stock,
    rolls.chances_of_one_roll,
    rolls.all_rolls,
    common._chance_of,
)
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
        house_rules = house_rules_in_words(game)
        yield f"odds, {name} {house_rules}, {sum(hands)} pieces: at worst {worst:.1f} ms"
