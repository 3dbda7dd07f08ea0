"""What the table asks about a doubtful piece, and the answers that it offers."""

import pytest

from engine import Piece, Reading
from firmware.panels.layout import compose
from firmware.panels.screens import screen_for
from tests.support.pieces import open_v, read_as, sign, unknown_rank, unknown_suit

FOCUS = (100, 100, 40, 0)


def ask(table, game, claim, piece, other):
    """Challenge a claim that depends on the piece. Gives the answers that are offered."""
    table.start(game, cards=1)
    table.lay_out(other)
    table.ann.claims(claim)
    table.bo.challenges()
    table.reveal_reading(Reading((piece, read_as(other)), 2))
    table.bo.pause()
    assert compose(screen_for(table.bo.controller)).cramped == []
    return table.bo.labels[: table.bo.labels.index("Not there")]


@pytest.mark.parametrize(
    ("chances", "opens_at"),
    [({"?": 0.9, "5": 0.1}, "1"), ({"5": 0.6, "3": 0.4}, "5"), ({"3": 0.6, "5": 0.4}, "3")],
)
def test_a_die_is_always_offered_as_one_to_six(table, chances, opens_at):
    answers = ask(table, "cup-dice", "one five", Piece(chances, focus=FOCUS), "2")
    assert answers == list("123456")
    assert table.bo.pointed_at.label == opens_at


@pytest.mark.parametrize(("likelier", "other"), [("KS", "4S"), ("4S", "KS")])
def test_a_doubtful_cards_answers_come_in_the_decks_order(table, likelier, other):
    card = Piece({likelier: 0.6, other: 0.4}, focus=FOCUS)
    assert ask(table, "liars-poker", "a king", card, "9D") == ["4♠", "K♠", "Another"]
    assert table.bo.pointed_at.target.face == likelier


def test_a_v_is_offered_as_a_jack_or_a_queen(table):
    answers = ask(table, "liars-poker", "a jack", open_v("H", focus=FOCUS), "9D")
    assert answers == ["J♥", "Q♥", "Another"]
    assert "What is V in this deck?" in table.bo.screen


def test_an_unknown_letter_is_offered_as_every_rank_of_its_suit(table):
    answers = ask(table, "liars-poker", "a jack", unknown_rank("H", focus=FOCUS), "9D")
    assert answers[:5] == ["A♥", "K♥", "Q♥", "J♥", "10♥"]
    assert answers[12:] == ["2♥", "Another"]


def test_a_sign_is_called_a_sign(table):
    ask(table, "cup-dice", "one five", sign(focus=FOCUS), "2")
    assert "What does this sign count as?" in table.bo.screen


def test_a_clash_with_what_was_taught_names_both_faces(table):
    die = Piece({"6": 0.55, "3": 0.45}, focus=FOCUS, as_read=read_as("6"))
    ask(table, "cup-dice", "one six", die, "2")
    assert "Is this 6, or 3 as I was taught?" in table.bo.screen


def test_an_unknown_suit_is_not_asked_about_when_only_ranks_matter(table):
    table.start("liars-poker", cards=1)
    table.ann.claims("a king")
    table.bo.challenges()
    table.reveal_reading(Reading((unknown_suit("K"), read_as("9D")), 2))
    assert table.ruling.holds
