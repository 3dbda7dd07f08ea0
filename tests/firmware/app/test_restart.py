import signal
import subprocess
import sys
from contextlib import closing

import pytest

from engine.facts import HOST
from engine.state import Phase
from firmware.store.journal import Journal
from hardware.wiring import Wiring, standard_seats
from tests.support.samples import restore_sample
from tests.support.shared import ROOT

KILLED_IN_MID_DEAL = """
import os, signal, sys
from pathlib import Path
from tools.drivers.bar import Bar
table = Bar(data=Path(sys.argv[1]))
table.start("liars-poker", players=3)
table.ann.claims("pair of jacks")
table.bo.claims("three fours")
assert "444" in table.cy.screen
os.kill(os.getpid(), signal.SIGKILL)
"""


def test_after_a_kill_the_table_starts_again_in_the_same_deal(open_bar, tmp_path):
    run = subprocess.run(
        [sys.executable, "-c", KILLED_IN_MID_DEAL, tmp_path], cwd=ROOT, check=False
    )
    assert run.returncode == -signal.SIGKILL
    table = open_bar(data=tmp_path)
    for words in ("Seat 2 claims", "444", "Your turn"):
        assert words in table.cy.screen
    table.cy.claims("three fives")
    assert table.state.turn == 1


def test_a_restart_at_each_stage_of_a_reveal(open_bar, tmp_path):
    table = open_bar(data=tmp_path)
    table.start("liar-dice")
    table.ann.claims("6-6-6-5-5")
    table.bo.challenges()
    table = open_bar(data=tmp_path)
    assert "LIAR!  3" in table.ann.screen
    table.reveal("6 6 6 5 4")
    table = open_bar(data=tmp_path)
    assert "FALSE" in table.ann.screen
    table.ann.correct("4", "5")
    assert table.state.winner == 1
    table.ann.uses_table_menu("New game")
    assert "Join in" in open_bar(data=tmp_path).ann.screen


def test_what_cannot_be_saved_is_not_shown_and_can_be_tried_again(table):
    table.start("liars-poker", cards=1)
    table.ann.claims("a king")
    table.set_disk(writable=False)
    table.bo.claims("an ace")
    assert table.state.standing.claim == "a king"
    assert "Cannot save" in table.ann.screen
    table.set_disk(writable=True)
    table.bo.challenges()
    table.set_disk(writable=False)
    table.reveal("KS", "4D")
    assert table.state.phase is Phase.REVEALING
    table.set_disk(writable=True)
    table.bo.choose("Judge these")
    assert table.state.winner == 1


def test_a_saved_game_whose_seat_is_no_longer_wired_leaves_it_for_a_phone(open_bar, tmp_path):
    open_bar(data=tmp_path).start("liars-poker", players=3)
    table = open_bar(Wiring(standard_seats(2)), data=tmp_path)
    assert table.state.seats == (1, 2, 3)
    assert table.view.seated == [1, 2]


def test_a_format_2_journal_opens_whole(open_bar, tmp_path):
    restore_sample(tmp_path, 2)
    table = open_bar(data=tmp_path)
    assert table.state.start.names == {1: "Zoë", 2: "Seat 2", 3: "Bot 3"}
    assert [table.view.seats[seat].control for seat in table.view.seated] == [
        "phone",
        "buttons",
        "bot",
    ]
    assert table.game_choice("liars-poker").game.rules["start"] == "2"
    assert table.ruling.by == HOST
    assert len(table.ruling.evidence.outlines) == 6


def test_a_format_3_journal_opens_whole(open_bar, tmp_path):
    restore_sample(tmp_path, 3)
    table = open_bar(data=tmp_path)
    state = table.state
    assert table.game.number == 1
    assert table.journal.last_number() == 2
    assert state.paused is True
    assert state.counts == {1: 2, 2: 3, 3: 0}
    assert state.away == {3: 1}
    assert state.rulings[0].claim == "three sixes"
    assert state.rulings[0].chance == pytest.approx(1 / 27)
    assert len(state.changes) == 9
    assert table.view.seats[2].place == 5
    assert table.game_choice("perudo").presets["Quick"]["play"] == "spoken"


def test_a_format_1_journal_opens_whole(tmp_path):
    restore_sample(tmp_path, 1)
    with closing(Journal(tmp_path)) as journal:
        poker, dice = (saved.state for saved in journal.games())
    assert poker.phase == Phase.CLOSED
    assert poker.counts == {1: 1, 2: 2}
    assert [(r.claim, r.holds, r.by) for r in poker.rulings] == [("pair of kings", False, 2)]
    assert dice.standing.claim == "3-3-6-5-4"
    assert dice.turn == 2
    assert len(dice.moves) == 2
