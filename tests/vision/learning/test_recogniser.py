"""What examples and --sign make of a reading."""

import math
from dataclasses import replace

import pytest

from tests.support.odd_pieces import (
    HOOK,
    STAR,
    TWO_SIGN_DICE,
    cards_shot,
    dice_shot,
    settled,
    star_is,
    with_signs,
)
from tools.accuracy.pictures import WHITE
from vision.kinds import DICE
from vision.learning.recogniser import Recogniser
from vision.learning.sets import OwnPieces, Part, PieceSet


def recognised(own, shot, kind="dice", decks=1):
    return Recogniser(own, kind, decks).renamed(shot.pieces, lambda: shot.picture)


def hook_is_a_jack():
    return OwnPieces(answers=(cards_shot("JC 5D", seed=9).example(0, "J", Part.RANK),))


def test_with_nothing_learnt_no_picture_is_asked_for():
    pieces = dice_shot("1145").pieces
    assert Recogniser(OwnPieces(), "dice").renamed(pieces, pytest.fail) == pieces
    assert Recogniser(hook_is_a_jack(), "dice").renamed(pieces, pytest.fail) == pieces


def test_a_table_that_lies_still_is_cut_out_once():
    shot = dice_shot("1145")
    recogniser = Recogniser(star_is("1"), "dice")
    recogniser.renamed(shot.pieces, lambda: shot.picture)
    assert settled(recogniser.renamed(shot.pieces[1:], pytest.fail)) == "1 4 5"


def test_one_example_names_that_sign_at_any_turn_and_says_that_it_did():
    dice = recognised(star_is("6"), dice_shot("111111145"))
    assert settled(dice) == "6 6 6 6 6 6 6 4 5"
    assert [die.is_taught for die in dice] == [True] * 7 + [False] * 2


def test_a_sign_is_known_in_other_colours():
    black = replace(with_signs(one=STAR), body=(30, 30, 30), ink=(60, 200, 230))
    assert settled(recognised(star_is("1"), dice_shot("114", black))) == "1 1 4"


def test_another_sign_stays_a_question():
    assert settled(recognised(star_is("1"), dice_shot("1224", TWO_SIGN_DICE))) == "1 ? ? 4"


def test_a_sign_with_two_meanings_stays_a_question():
    own = replace(star_is("1"), sets=(PieceSet("Other dice", star_is("6").answers),))
    assert settled(recognised(own, dice_shot("114"))) == "? ? 4"


@pytest.mark.parametrize("own", [star_is("6"), OwnPieces(sign="6")], ids=["example", "sign"])
def test_pips_are_left_as_they_were_read(own):
    shot = dice_shot("123456", WHITE)
    assert recognised(own, shot) == shot.pieces


@pytest.mark.parametrize("own", [star_is("1"), OwnPieces(sign="1")], ids=["example", "sign"])
def test_a_clear_reading_is_put_in_doubt_and_never_replaced(own):
    *_, die = recognised(own, dice_shot("111").misread(2, "5"))
    assert die.plausible == ("5", "1")
    assert die.is_in_clash


@pytest.mark.parametrize(("read", "outcome"), [("5", "1"), ("3", "?")])
def test_an_example_overrules_only_the_reading_that_someone_was_asked_about(read, outcome):
    own = OwnPieces(answers=(replace(star_is("1").answers[0], overrules="5"),))
    dice = recognised(own, dice_shot("1").misread(0, read))
    assert settled(dice) == outcome
    assert dice[0].is_taught == (outcome == "1")


def test_an_example_that_shows_pips_never_overrules_pips():
    mistake = dice_shot("5", WHITE, seed=9).example(0, "1", overrules="5")
    assert settled(recognised(OwnPieces(answers=(mistake,)), dice_shot("555", WHITE))) == "? ? ?"


@pytest.mark.parametrize("own", [star_is("1"), OwnPieces(sign="1")], ids=["example", "sign"])
def test_a_cocked_die_is_not_named(own):
    assert settled(recognised(own, dice_shot("11").misread(0, "?", cocked=True))) == "? 1"


@pytest.mark.parametrize("own", [star_is("1"), OwnPieces(sign="1")], ids=["example", "sign"])
def test_pips_that_the_reader_cannot_make_out_are_no_sign(own):
    assert settled(recognised(own, dice_shot("14").misread(1, "?"))) == "1 ?"


def test_sign_names_every_die_with_a_sign():
    assert settled(recognised(OwnPieces(sign="6"), dice_shot("1114"))) == "6 6 6 4"


def test_sign_leaves_the_one_that_is_unlike_the_rest():
    dice = recognised(OwnPieces(sign="6"), dice_shot("1112", TWO_SIGN_DICE))
    assert settled(dice) == "6 6 6 ?"


@pytest.mark.parametrize(("faces", "outcome"), [("126", "1 2 ?"), ("1264", "1 2 6 4")])
def test_pips_among_poker_dice_are_a_question_unless_others_show_plain_pips(faces, outcome):
    shown = dice_shot("12", TWO_SIGN_DICE, seed=9)
    own = OwnPieces(answers=(shown.example(0, "1"), shown.example(1, "2")))
    assert settled(recognised(own, dice_shot(faces, TWO_SIGN_DICE))) == outcome


@pytest.mark.parametrize(("faces", "outcome"), [("126", "? ? 6"), ("124", "? 6 4")])
def test_a_six_that_is_unlike_pips_is_a_question_beside_an_unknown_sign(faces, outcome):
    shot = dice_shot(faces, TWO_SIGN_DICE).misread(1, "6")
    assert settled(recognised(OwnPieces(), shot)) == outcome


def test_a_faint_die_that_looks_like_an_example_is_likely_but_not_sure():
    _, die = recognised(star_is("1"), dice_shot("41").misread(1, "?", presence=0.01))
    assert die.face == "1"
    assert 0.5 < die.presence < 0.98


def test_a_reader_that_knows_a_sign_finds_dice_that_its_classifier_rejects(readers, monkeypatch):
    monkeypatch.setattr(DICE.limits, "hopeless_logit", math.inf)
    picture = dice_shot("111", with_signs(one=HOOK)).picture
    own = OwnPieces(answers=(dice_shot("1", with_signs(one=HOOK), seed=9).example(0, "1"),))
    assert readers["dice"].read(picture, 3).faces == ()
    assert readers["dice"].knowing(own).read(picture, 3).faces == ("1", "1", "1")


def test_a_letter_is_known_in_every_suit_and_no_other_letter_is():
    cards = recognised(hook_is_a_jack(), cards_shot("JS JH QS 9D"), "cards")
    assert settled(cards) == "JS JH ? 9D"


def test_a_clear_card_is_put_in_doubt_and_never_replaced():
    card, *_ = recognised(hook_is_a_jack(), cards_shot("JS JH QS 9D").misread(0, "7S"), "cards")
    assert card.plausible == ("7S", "JS")


@pytest.mark.parametrize(("decks", "outcome"), [(1, "? JH ? JS"), (2, "JS JH ? JS")])
def test_learning_never_makes_a_copy_that_the_decks_do_not_hold(decks, outcome):
    shot = cards_shot("JS JH QS 9D").misread(3, "JS")
    assert settled(recognised(hook_is_a_jack(), shot, "cards", decks)) == outcome


def test_an_unknown_suit_is_named_and_its_rank_is_kept():
    own = OwnPieces(answers=(cards_shot("JC 5D", seed=9).example(1, "D", Part.SUIT),))
    shot = cards_shot("JS JH QS 9D").misread(3, "9C", "9D", "9H", "9S")
    assert settled(recognised(own, shot, "cards")[3:]) == "9D"
