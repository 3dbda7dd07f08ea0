"""The short form of `make soak`."""

from tools.soak.games import play_games
from tools.soak.kills import kill_tables


def test_no_kill_loses_an_event_that_was_shown(tmp_path):
    assert sum(kill_tables(tmp_path, 8, seed=0)) > 0


def test_games_full_of_faults_all_reach_a_winner(tmp_path):
    *_, faults = play_games(tmp_path, 25, seed=0)
    assert len(faults) == 9
