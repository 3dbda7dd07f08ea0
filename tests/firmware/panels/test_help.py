"""What the panels tell the players: counts, the claim to beat, odds and help."""

import pytest

from engine.game.words import words_for
from engine.games import GAMES
from firmware.panels.layout import Screen, compose
from hardware.buttons import Key
from tests.firmware.panels.steps import on_some_page, shown


def test_forty_dice_are_read_and_the_counts_shrink_on_every_screen(table):
    table.start("cup-dice", players=8)
    table.ann.claims("seventeen fours")
    table.bo.challenges()
    table.reveal(*["4 1 2 3 5"] * 8)
    assert table.ruling.reason.startswith("Eight fours and eight wild. One short.")
    table.ann.press(Key.OK)
    assert all(screen.counts[:2] == ((1, "4"), (2, "5")) for screen in table.wired.screens.values())
    assert "keep lost dice out" in table.cy.screen


@pytest.mark.parametrize("game", GAMES)
def test_the_claim_to_beat_is_on_the_screen_of_whoever_must_beat_it(table, game):
    table.start(game)
    claim = table.game.rules.claims(table.state, 1)[7]
    table.ann.claim(claim)
    assert claim.sign in table.bo.screen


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
