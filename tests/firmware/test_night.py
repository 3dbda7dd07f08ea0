"""A whole night on the buttons: spoken play, mistakes, people, house rules and odds."""

import pytest

from engine import Piece, Reading
from engine.game.words import words_for
from engine.games import GAMES
from engine.state import Phase
from firmware.panels.layout import Screen, compose
from firmware.reveal.mat import Mat
from firmware.wording import say
from firmware.wording.history import outcome_in_words
from hardware.buttons import Key


def shown(table, faces):
    table.reveal_reading(Reading(tuple(map(Piece.known, faces.split())), len(faces.split())))


def ann_is_caught(table, faces="4D 9C"):
    table.ann.claims("a king")
    table.bo.challenges()
    shown(table, faces)


def on_some_page(table, player, words):
    for _ in range(5):
        if words in player.screen:
            return True
        table.wait(3)
    return False


def spells(player, name):
    player.choose(*name.upper(), "Done")


def test_in_spoken_play_the_table_hears_only_the_challenge(table):
    table.start("liars-poker", players=3, cards=1, play="spoken")
    assert on_some_page(table, table.bo, "You get one card")
    table.cy.challenges()
    assert "Seat 2 claimed" in table.cy.screen
    table.cy.claims("pair of kings")
    table.reveal("KS", "4D", "9C")
    assert (table.ruling.holds, table.state.counts) == (False, {1: 1, 2: 0, 3: 1})
    table.ann.press(Key.OK)
    assert (table.state.phase, table.state.dealer, table.state.opener) == (Phase.DEALING, 3, 3)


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
    assert (table.state.counts[1], table.ruling.losers) == (2, ())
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


def test_a_restart_seats_nobody_who_had_left_or_moved(open_bar, tmp_path):
    table = open_bar(data=tmp_path)
    table.start("liars-poker", players=4)
    table.ann.uses_table_menu("Players", "Seat 3", "Leave", "Yes")
    table.ann.uses_table_menu("Players", "Seat 4", "Move", "Yes")
    assert open_bar(data=tmp_path).view.seated == [1, 2]


@pytest.mark.parametrize("how", ["leave", "end"])
def test_no_undo_brings_back_a_virtual_hand_whose_seat_may_have_changed(table, how):
    for player in (table.ann, table.bo):
        player.press(Key.OK)
    table.ann.choose("Add a bot", "Cup Dice", "Start")
    table.ann.press(Key.OK)
    table.ann.claims("two fours")
    if how == "leave":
        table.bo.uses_table_menu("Players", "Seat 2", "Leave", "Yes")
        table.ann.uses_table_menu("Undo")
    else:
        table.bo.uses_table_menu("End game", "Yes")
        table.ann.choose("Last game")
    assert (table.state.phase, table.state.present) == (Phase.DEALING, [1, 2, 3])


def test_a_player_who_is_out_deals_for_no_bot_and_can_go_home(table):
    for player in (table.ann, table.bo):
        player.press(Key.OK)
    table.ann.choose("Add a bot", "Liar's Poker", "Start")
    table.bo.uses_table_menu("Players", "Seat 1", "Set count", "0")
    table.bo.uses_table_menu("Players", "Seat 1", "Leave")
    assert (table.game.acting, table.view.seated) == (2, [2, 3])


def test_bots_cannot_play_aloud(table):
    table.ann.press(Key.OK)
    table.ann.choose("Add a bot", "Cup Dice", "Claims: keyed", "Start")
    assert (table.view.game, "no bots" in table.ann.screen) == (None, True)


def test_forty_dice_are_read_and_the_counts_shrink_on_every_screen(table):
    table.start("cup-dice", players=8)
    table.ann.claims("seventeen fours")
    table.bo.challenges()
    table.reveal(*["4 1 2 3 5"] * 8)
    assert table.ruling.reason.startswith("Eight fours and eight wild. One short.")
    table.ann.press(Key.OK)
    assert all(screen.counts[:2] == ((1, "4"), (2, "5")) for screen in table.wired.screens.values())
    assert "keep lost dice out" in table.cy.screen


def test_calza_out_of_turn_takes_a_deliberate_yes(table):
    table.start("perudo", players=3)
    table.ann.claims("four fours")
    table.cy.challenges()
    table.wait(3)
    table.cy.press(Key.OK)
    table.cy.choose("Calza")
    assert table.state.phase is Phase.CLAIMING
    table.cy.choose("Yes")
    assert table.state.challenge[1].call == "calza"


@pytest.mark.parametrize("game", GAMES)
def test_the_claim_to_beat_is_on_the_screen_of_whoever_must_beat_it(table, game):
    table.start(game)
    claim = table.game.rules.claims(table.state, 1)[7]
    table.ann.claim(claim)
    assert claim.sign in table.bo.screen


def test_holding_left_takes_a_claim_back_until_the_next_player_acts(table):
    table.start("liars-poker", players=3)
    table.ann.claims("a king")
    table.ann.hold(Key.LEFT)
    assert "Seat 1 took back a king" in table.cy.screen
    table.ann.claims("a four")
    table.bo.claims("a five")
    table.ann.hold(Key.LEFT)
    assert table.state.standing.claim == "a five"


def test_a_rematch_is_one_press_and_the_last_verdict_can_still_be_changed(open_bar, tmp_path):
    table = open_bar(data=tmp_path)
    table.start("liars-poker", cards=1)
    ann_is_caught(table)
    table.bo.press(Key.OK)
    assert (table.game.number, table.state.wins) == (2, {1: 0, 2: 1})
    assert [outcome_in_words(game) for game in table.firmware.history.latest_night()][
        1
    ] == "Seat 2 won"
    table.ann.press(Key.OK)
    table.ann.uses_table_menu("Last verdict", "Overrule it")
    outcomes = [outcome_in_words(game) for game in table.firmware.history.latest_night()]
    assert outcomes == ["Rematch undone", "Seat 1 won"]
    table = open_bar(data=tmp_path)
    assert (table.game.number, table.state.winner) == (1, 1)
    table.bo.press(Key.OK)
    assert (table.game.number, table.state.wins) == (3, {1: 1, 2: 0})


def test_a_game_that_was_ended_can_be_brought_back(table):
    table.start("liars-poker")
    table.ann.claims("a king")
    table.bo.uses_table_menu("End game", "Yes")
    table.ann.choose("Last game")
    assert table.state.standing.claim == "a king"
    assert "Seat 1 reopened the game" in table.bo.screen


def test_every_screen_says_who_set_a_count(table):
    table.start("liars-poker", players=3)
    table.ann.uses_table_menu("Players", "Seat 3", "Set count", "5")
    assert all("Seat 1 set seat 3 from 7 to 5" in seat.screen for seat in (table.bo, table.cy))


def test_sitting_out_and_coming_back(table):
    table.start("liars-poker", players=3)
    table.cy.uses_table_menu("Players", "Seat 3", "Sit out")
    table.wait(4)
    assert "Sitting out" in table.cy.screen
    table.cy.press(Key.OK)
    assert table.state.counts == {1: 7, 2: 7, 3: 7}


def test_when_all_but_one_have_left_that_one_wins_and_newcomers_join_the_rematch(table):
    table.start("liars-poker")
    table.cy.press(Key.OK)
    table.ann.uses_table_menu("Players", "Seat 1", "Leave", "Yes")
    table.wait(4)
    assert "You win" in table.bo.screen
    table.bo.press(Key.OK)
    assert table.state.seats == (2, 3)


def test_a_player_moves_from_a_failed_seat_with_their_name_and_side(open_bar, tmp_path):
    mat = Mat(sides={1: "left", 2: "right", 5: "right"})
    table = open_bar(data=tmp_path, mat=mat)
    table.ann.press(Key.OK)
    table.ann.choose("My name", "Spell it")
    spells(table.ann, "Ann")
    table.bo.press(Key.OK)
    table.bo.choose("Liar Dice", "Start")
    table.ann.press(Key.OK)
    table.bo.uses_table_menu("Players", "Seat 1", "Move", "Yes")
    table.seats[5].press(Key.OK)
    table.seats[5].choose("Seat 1")
    table = open_bar(data=tmp_path, mat=mat)
    table.ann.press(Key.OK)
    assert "Moved" in table.ann.screen
    table.seats[5].claims("6-6-6-5-5")
    assert "Ann claims" in table.bo.screen
    table.bo.challenges()
    assert table.camera_task.request.side is None
    table.bo.uses_table_menu("End game", "Yes")
    assert {n: table.view.seats[n].name for n in table.view.seated} == {
        2: "Seat 2",
        5: "Ann",
    }


def test_a_pause_holds_bots_and_the_timer_only_nudges(table):
    table.ann.press(Key.OK)
    table.ann.choose("Add a bot", "Cup Dice", "Timer: off", "Start")
    table.ann.press(Key.OK)
    table.wait(21)
    assert ("Time's up" in table.ann.screen, table.state.moves) == (True, ())
    table.ann.claims("one two")
    table.ann.uses_table_menu("Pause")
    table.wait(30)
    assert ("Paused" in table.ann.screen, len(table.state.moves)) == (True, 1)
    table.ann.press(Key.OK)
    table.wait(2)
    assert len(table.state.moves) == 2


def test_a_preset_is_saved_by_name_and_its_rules_show_before_the_first_deal(open_bar, tmp_path):
    table = open_bar(data=tmp_path)
    table.ann.press(Key.OK)
    table.ann.choose("Liar's Poker", "Match: exact", "Hands: shrink", "Presets", "Save these")
    spells(table.ann, "Bull")
    table = open_bar(data=tmp_path)
    for player in (table.ann, table.bo):
        player.press(Key.OK)
    table.ann.choose("Liar's Poker", "Presets", "Bull", "Start")
    assert all(words in table.bo.screen for words in ("House rules", "at least", "grow"))


@pytest.mark.parametrize(("answer", "holds"), [("Yes", False), ("No", True)])
def test_exact_per_hand_asks_the_players(table, answer, holds):
    table.start("liars-poker", cards=2, match="exact-per-hand")
    ann_is_caught(table, "KS KH 4D 9C")
    assert "hold two kings?" in table.bo.screen
    table.bo.choose(answer)
    assert table.ruling.holds == holds


def test_odds_follow_the_verdict_and_make_the_nights_summary(table):
    table.start("liars-poker", cards=2)
    table.ann.claims("four kings")
    assert not any("%" in str(screen) for screen in table.wired.screens.values())
    table.bo.challenges()
    shown(table, "KS KH 2D 2C")
    assert on_some_page(table, table.bo, "under 1% claim")
    table.next_deal()
    table.bo.claims("a king")
    table.ann.challenges()
    shown(table, "3S 4H 5D")
    table.ann.uses_table_menu("New game")
    table.ann.choose("Tonight")
    assert table.ann.labels == ["Boldest claim", "Best call", "Seat 1", "Seat 2", "Back"]
    assert table.ann.menu.items[2].hint == "won 1, calls 2-0"
    table.ann.choose("Best call")
    assert "Seat 1 caught Seat 2" in table.ann.screen


def test_a_first_timer_reads_the_ladder_and_the_rules_in_mid_deal(table):
    table.start("liars-poker", wild="none")
    table.bo.uses_table_menu("Help", "Ladder")
    assert table.bo.labels[:3] == ["One card", "Pair", "Two pairs"]
    table.bo.hold(Key.LEFT)
    table.bo.choose("Our rules")
    table.bo.point_at("Wild: none")
    assert "nothing is wild" in table.bo.screen


@pytest.mark.parametrize("kind", GAMES.values())
def test_every_rule_and_rung_fits_a_panel(kind):
    lines = [(kind.title, words_for(kind()).blurb), *words_for(kind()).rungs()]
    lines += [
        (o.words(value), words) for o in kind.all_options() for value, words in o.meanings.items()
    ]
    assert [
        text for pair in lines for text in compose(Screen(choice=pair[0], hint=pair[1])).cramped
    ] == []
