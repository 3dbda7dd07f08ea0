"""How often a bot beats a plain opponent, which plays by the odds and never bluffs."""

from random import Random

from engine.bots import choose_move
from engine.games import GAMES
from tools.drivers.play import plainly, play_out

_GAMES = 1000


def report():
    for name, kind in GAMES.items():
        rng, game, players = Random(2026), kind(), {1: choose_move, 2: plainly}
        wins = sum(play_out(game, players, rng).state.winner == 1 for _ in range(_GAMES))
        yield f"{name}: the bot wins {wins} of {_GAMES}"
