"""python -m tools.soak: kills, then games full of faults. It stops at the first thing amiss."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.soak.games import play_games, resident_mb
from tools.soak.kills import kill_tables

_MOST_GROWTH_MB = 5

parser = argparse.ArgumentParser(prog="python -m tools.soak", description=__doc__)
parser.add_argument("--kills", type=int, default=200)
parser.add_argument("--games", type=int, default=1000)
parser.add_argument("--seed", type=int, default=1)
options = parser.parse_args()

with TemporaryDirectory() as folder:
    found = sum(kill_tables(Path(folder), options.kills, options.seed))
    print(f"{options.kills} kills: all {found} states that had been shown were in the journal")

with TemporaryDirectory() as folder:
    sizes = []
    for number, faults in enumerate(play_games(Path(folder), options.games, options.seed), 1):
        if number % max(1, options.games // 10) == 0:
            sizes.append(resident_mb())
            print(f"{number} games, {faults.total()} faults, {sizes[-1]:.1f} MB", flush=True)
    # By a fifth of the way, the caches are full.
    assert not sizes[2:] or sizes[-1] - sizes[1] < _MOST_GROWTH_MB, "memory keeps growing"
    print(f"{options.games} games: no crash and no dead end")
