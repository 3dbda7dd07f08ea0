"""What becomes of a menu that is open while the table changes."""

import pytest

from engine.state import Phase
from firmware.referee import commands
from firmware.referee.actors import Buttons
from hardware.buttons import Key


@pytest.fixture
def bot_is_thinking(table):
    """Ann has claimed, and the bot in seat 2 is about to answer."""
    table.ann.press(Key.OK)
    table.ann.choose("Add a bot", "Cup Dice", "Start")
    table.ann.press(Key.OK)
    table.ann.claims("one two")
    return table


def test_a_bots_move_leaves_a_menu_and_its_cursor_where_they_were(bot_is_thinking):
    table = bot_is_thinking
    table.ann.hold(Key.RIGHT)
    table.ann.point_at("Players")
    table.wait(3)
    assert len(table.state.moves) == 2
    assert table.ann.pointed_at.label == "Players"
    for _ in range(2):
        table.ann.press(Key.OK)
    assert "Sit out" in table.ann.labels
    assert len(table.state.moves) == 2


def test_a_game_among_busy_bots_can_be_ended_at_leisure(table):
    table.ann.press(Key.OK)
    table.ann.choose(*["Add a bot"] * 5, "Cup Dice", "Start")
    table.ann.press(Key.OK)
    table.ann.claims("one two")
    table.ann.uses_table_menu("End game")
    table.wait(4)
    assert len(table.state.moves) > 2
    table.ann.press(Key.OK)
    assert table.view.game is None


def test_presses_meant_for_a_menu_that_had_to_close_place_no_bid(table):
    table.start("perudo", players=3)
    table.ann.claims("two fours")
    table.cy.press(Key.OK)
    table.cy.choose("Calza")
    table.bo.claims("three fours")
    assert "The game moved on" in table.cy.screen
    for _ in range(6):
        table.cy.press(Key.OK)
        table.wait(0.5)
    assert table.state.phase is Phase.CLAIMING
    assert table.state.standing.claim == "three fours"
    table.cy.claims("four fours")
    assert table.state.standing.seat == 3


def test_a_cursor_whose_item_has_gone_moves_to_back(table):
    table.start("liars-poker")
    table.ann.claims("a king")
    table.ann.hold(Key.RIGHT)
    table.ann.point_at("Pause")
    table.bo.challenges()
    assert table.ann.pointed_at.label == "Back"


def test_a_confirmation_closes_when_what_it_was_about_changes(table):
    table.start("liars-poker")
    table.ann.claims("a king")
    table.bo.challenges()
    table.ann.uses_table_menu("Enter verdict", "TRUE")
    table.ann.uses_table_menu("Overrule")
    table.bo.uses_table_menu("Overrule", "Yes")
    table.ann.press(Key.OK)
    assert table.ann.at_home
    assert not table.ruling.holds


def test_rules_that_the_host_saves_show_in_an_open_set_up_menu_beside_the_players_own(table):
    table.ann.press(Key.OK)
    table.bo.press(Key.OK)
    table.ann.choose("Liar's Poker", "Decks: 1")
    table.ann.point_at("Wild: deuces")
    table.as_host(commands.SetHouseRules("liars-poker", {"wild": "none"}))
    assert table.ann.pointed_at.label == "Wild: none"
    table.ann.choose("Start")
    assert table.state.start.rules["wild"] == "none"
    assert table.state.start.rules["decks"] == "2"


@pytest.mark.parametrize(("answer", "decks"), [("No", "3"), ("Yes", "2")])
def test_saving_over_a_preset_asks_first(table, answer, decks):
    table.ann.press(Key.OK)
    assert table.submit(Buttons(1), commands.SavePreset("liars-poker", "A", {"decks": "3"})) is None
    table.ann.choose("Liar's Poker", "Decks: 1", "Presets", "Save these", "A", "Done")
    assert "Replace the preset A?" in table.ann.screen
    table.ann.choose(answer)
    assert table.game_choice("liars-poker").presets["A"]["decks"] == decks
    assert "Decks: 2" in table.ann.labels


def test_no_run_of_oks_judges_with_pieces_missing_that_could_matter(table):
    table.start("liars-poker", cards=2)
    table.ann.claims("pair of kings")
    table.bo.challenges()
    table.reveal("KS KH", "9D")
    table.bo.choose("What I see")
    assert "9♦ K♥ K♠" in table.bo.screen
    table.bo.choose("Back", "Judge these")
    assert "Judge 3 of 4? It may be wrong" in table.bo.screen
    table.bo.press(Key.OK)
    assert table.state.phase is Phase.REVEALING


def test_the_table_menu_opens_though_a_bot_moves_during_the_hold(bot_is_thinking):
    table = bot_is_thinking
    table.wait(0.8)
    table.ann.hold(Key.RIGHT)
    assert len(table.state.moves) == 2
    assert "Players" in table.ann.labels


def test_the_cursor_leaves_undo_when_a_bots_move_changes_what_it_would_undo(bot_is_thinking):
    table = bot_is_thinking
    table.ann.hold(Key.RIGHT)
    assert table.ann.pointed_at.label == "Undo"
    table.wait(3)
    assert table.ann.pointed_at.label == "Back"


def test_a_turn_never_opens_on_a_call_that_could_be_made_before_it(table):
    table.start("cup-dice", 3, challenger="anyone")
    table.ann.claims("one two")
    table.bo.claims("one three")
    assert not table.cy.pointed_at.urgent


def test_a_hold_does_not_take_back_a_seat_that_was_freed_under_it(table):
    table.start("cup-dice", 3)
    table.ann.claims("one two")
    table.pins.set_button(2, Key.OK, down=True)
    table.wait(0.25)
    table.as_host(commands.FreeSeat(2))
    table.wait(1)
    assert table.view.seats[2].vacant


def test_a_stranger_who_presses_ok_twice_takes_nobodys_seat(table):
    table.start("cup-dice", 3)
    table.as_host(commands.FreeSeat(2))
    table.wait(8)
    for _ in range(2):
        table.seats[5].press(Key.OK)
    assert table.view.seats[2].vacant
    assert 5 in table.view.seated
