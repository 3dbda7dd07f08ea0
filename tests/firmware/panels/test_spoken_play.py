"""Spoken play on the buttons: the table hears only the challenge."""

from engine.state import Phase
from firmware.wording import say
from hardware.buttons import Key
from tests.firmware.panels.steps import on_some_page, shown


def test_in_spoken_play_the_table_hears_only_the_challenge(table):
    table.start("liars-poker", players=3, cards=1, play="spoken")
    assert on_some_page(table, table.bo, "You get one card")
    table.cy.challenges()
    assert "Seat 2 claimed" in table.cy.screen
    table.cy.claims("pair of kings")
    table.reveal("KS", "4D", "9C")
    assert table.ruling.holds is False
    assert table.state.counts == {1: 1, 2: 0, 3: 1}
    table.ann.press(Key.OK)
    assert table.state.phase == Phase.DEALING
    assert table.state.dealer == 3
    assert table.state.opener == 3


def test_spoken_play_asks_whose_claim_only_if_it_could_be_anyones(table):
    table.start("perudo", players=3, cards=1, play="spoken")
    table.ann.press(Key.OK)
    table.ann.choose("Calza")
    assert table.ann.labels == ["Seat 3", "Seat 2"]
    table.ann.choose("Seat 2")
    table.ann.claims("two fours")
    assert "CALZA!" in table.bo.screen
    table.bo.uses_table_menu("Enter verdict")
    assert "Two fours exactly?" in table.bo.screen
    shown(table, "4 1 6")
    assert "2 fours exact" in table.bo.screen
    assert table.state.counts[1] == 2
    assert table.ruling.losers == ()
    assert "rises to 2" in table.bo.screen


def test_spoken_chui_niu_asks_whether_ones_were_wild(table):
    table.start("chui-niu", cards=1, play="spoken")
    table.bo.challenges()
    table.bo.choose("2 of ?", "2 fours")
    assert "Are ones still wild?" in table.bo.screen
    table.bo.choose("No, zhai")
    shown(table, "4 1")
    assert not table.ruling.holds


def test_a_spoken_deal_can_be_voided_and_is_when_someone_sits_out(table):
    table.start("cup-dice", players=3, play="spoken")
    table.ann.uses_table_menu("Void deal", "Yes")
    table.cy.uses_table_menu("Players", "Seat 3", "Sit out")
    assert tuple(map(say, table.state.changes)) == (
        "Seat 1 voided the deal",
        "Seat 3 sits out: deal again",
    )


def test_bots_cannot_play_aloud(table):
    table.ann.press(Key.OK)
    table.ann.choose("Add a bot", "Cup Dice", "Claims: keyed", "Start")
    assert table.view.game is None
    assert "no bots" in table.ann.screen
