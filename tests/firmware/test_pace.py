"""The pace benchmark counts the presses that the real buttons take."""

from random import Random

import pytest

from engine.games import GAMES
from engine.state import Phase
from hardware.buttons import Key
from tools.benchmarks.pace import presses_for_a_spoken_deal, presses_to_raise


@pytest.fixture
def presses(table, monkeypatch):
    made, set_button = [], table.pins.set_button

    def counting(seat, key, *, down):
        made.extend([key] * down)
        set_button(seat, key, down=down)

    monkeypatch.setattr(table.pins, "set_button", counting)
    return made


@pytest.mark.parametrize("name", GAMES)
def test_a_raise_takes_the_counted_presses_a_challenge_one_and_the_next_deal_two(
    table, presses, name
):
    table.start(name)
    game, rng = table.referee.game, Random(1)
    for _ in range(3):
        claim = rng.choice(game.claims(table.state, table.state.turn)[:15])
        counted, presses[:] = presses_to_raise(game, table.state, claim), []
        table.seats[table.state.turn].claim(claim)
        assert len(presses) == counted
    table.seats[table.state.turn].challenges()
    assert (presses[counted:], table.state.phase) == ([Key.OK], Phase.REVEALING)
    table.ann.uses_table_menu("Enter verdict", "TRUE")
    presses.clear()
    while table.state.phase is not Phase.CLAIMING:
        table.seats[table.evening.acting].press(Key.OK)
    assert len(presses) == 2


@pytest.mark.parametrize("name", GAMES)
def test_a_spoken_deal_takes_the_counted_presses(table, presses, name):
    table.start(name, play="spoken")
    claim = table.referee.game.ladder_for(table.state)[30]
    presses.clear()
    table.bo.challenges()
    table.bo.claim(claim)
    assert len(presses) + 1 == presses_for_a_spoken_deal(table.referee.game, table.state)
