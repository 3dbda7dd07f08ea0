"""How often a bot beats a plain opponent, which plays by the odds and never bluffs."""

from collections.abc import Iterator
from random import Random

from engine.bots import choose_move
from engine.games import GAMES
from tools.drivers.play import Strategy, plainly, play_out

_GAMES = 1000


def report() -> Iterator[str]:
    """The lines of the report."""
    for name, kind in GAMES.items():
        rng = Random(2026)
        game = kind()
        players: dict[int, Strategy] = {1: choose_move, 2: plainly}
        wins = sum(play_out(game, players, rng).state.winner == 1 for _ in range(_GAMES))
        yield f"{name}: the bot wins {wins} of {_GAMES}"
