import pytest

from tools.drivers.journals import commit_games, finished_game, unfinished_game


@pytest.fixture
def saved(tmp_path):
    """A data folder with five finished games, a sixth in mid-deal, and two notes."""
    notes = {"house rules": {"liars-poker": {"start": "2"}}, "presets": {"perudo": {"Quick": {}}}}
    commit_games(tmp_path / "data", [*[finished_game()] * 5, unfinished_game()], notes)
    return tmp_path / "data"
