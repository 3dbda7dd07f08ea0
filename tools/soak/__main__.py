"""python -m tools.soak: kills, then games full of faults. It stops at the first thing amiss."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.soak.games import play_games, resident_mb
from tools.soak.kills import kill_tables

_MOST_GROWTH_MB = 5


def _soak_with_kills(folder: Path, kills: int, seed: int) -> None:
    found = sum(kill_tables(folder, kills, seed))
    print(f"{kills} kills: all {found} states that had been shown were in the journal")


def _soak_with_faults(folder: Path, games: int, seed: int) -> None:
    sizes = []
    for number, faults in enumerate(play_games(folder, games, seed), 1):
        if number % max(1, games // 10) == 0:
            sizes.append(resident_mb())
            print(f"{number} games, {faults.total()} faults, {sizes[-1]:.1f} MB", flush=True)
    # By a fifth of the way, the caches are full.
    if len(sizes) > 2:
        assert sizes[-1] - sizes[1] < _MOST_GROWTH_MB, "memory keeps growing"
    print(f"{games} games: no crash and no dead end")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.soak", description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        _soak_with_kills(Path(folder), options.kills, options.seed)
    with TemporaryDirectory() as folder:
        _soak_with_faults(Path(folder), options.games, options.seed)


if __name__ == "__main__":
    main()
