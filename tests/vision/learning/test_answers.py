"""What a player's word on one piece teaches."""

from engine import Piece, Reading
from tests.support.odd_pieces import TWO_SIGN_DICE, cards_shot, dice_shot, settled, star_is
from tests.support.pieces import open_v, read_as
from tools.accuracy.pictures import WHITE
from vision.learning.answers import after_seeing, answered
from vision.learning.letters import remembered_rank, with_letters_settled
from vision.learning.recogniser import Recogniser
from vision.learning.sets import Example, OwnPieces, Part, PieceSet

NOTHING = OwnPieces()
V_IS_A_QUEEN = OwnPieces(answers=(Example(Part.RANK, "Q", b"", "V"),))


def read_by(own, shot, kind="dice"):
    pieces = Recogniser(own, kind).renamed(shot.pieces, lambda: shot.picture)
    return Reading(tuple(pieces), len(pieces))


def answer(own, shot, index, face, kind="dice"):
    return answered(own, kind, read_by(own, shot, kind), index, face, shot.picture)


def test_one_answer_names_seven_signs_now_and_in_the_next_throw():
    own, reading = answer(NOTHING, dice_shot("111111145"), 3, "1")
    assert settled(reading.pieces) == "1 1 1 1 1 1 1 4 5"
    assert settled(read_by(own, dice_shot("1", seed=9)).pieces) == "1"


def test_an_answer_names_only_the_dice_that_look_alike():
    _, reading = answer(NOTHING, dice_shot("1224", TWO_SIGN_DICE), 1, "6")
    assert settled(reading.pieces) == "? 6 6 4"


def test_an_answer_names_a_letter_in_every_suit():
    _, reading = answer(NOTHING, cards_shot("JS JH QS 9D"), 0, "JS", "cards")
    assert settled(reading.pieces) == "JS JH ? 9D"


def test_correcting_a_taught_die_replaces_what_was_learnt():
    own, reading = answer(star_is("1"), dice_shot("1114"), 0, "6")
    assert [example.meaning for example in own.answers] == ["6"]
    assert settled(reading.pieces) == "6 6 6 4"


def test_a_player_cannot_rewrite_the_hosts_set():
    sets = (PieceSet("Perudo", star_is("1").answers),)
    own, _ = answer(OwnPieces(sets), dice_shot("1114"), 0, "6")
    assert own.sets == sets
    assert settled(read_by(own, dice_shot("114")).pieces) == "? ? 4"


def test_correcting_pips_teaches_nothing():
    own, reading = answer(NOTHING, dice_shot("555", WHITE), 0, "2")
    assert not own
    assert settled(reading.pieces) == "2 5 5"


def test_settling_a_blur_between_two_known_faces_teaches_nothing():
    own, _ = answer(NOTHING, cards_shot("JS JH QS 9D").misread(3, "9D", "6D"), 3, "9D", "cards")
    assert not own


def test_a_misreading_is_overruled_only_after_a_correction_and_then_an_answer():
    shot = dice_shot("111").misread(0, "5").misread(1, "5").misread(2, "5")
    own, reading = answer(NOTHING, shot, 0, "1")
    assert settled(reading.pieces) == "1 ? ?"
    own, reading = answered(own, "dice", reading, 1, "1", shot.picture)
    assert settled(reading.pieces) == "1 1 1"
    assert settled(read_by(own, dice_shot("1", seed=9).misread(0, "5")).pieces) == "1"


def test_siding_with_the_reader_forgets_the_answer_that_clashed():
    own, reading = answer(star_is("1"), dice_shot("11").misread(0, "5").misread(1, "5"), 0, "5")
    assert not own
    assert settled(reading.pieces) == "5 5"


def test_a_clash_among_cards_is_asked_about_once_in_each_reveal():
    shot = cards_shot("JS JH QS 9D").misread(0, "7S").misread(1, "7H")
    own, _ = answer(NOTHING, shot, 0, "JS", "cards")
    own, reading = answer(own, shot, 0, "JS", "cards")
    assert settled(reading.pieces[:2]) == "JS JH"
    assert settled(read_by(own, shot, "cards").pieces[:2]) == "? ?"


def test_one_answer_settles_every_v_with_no_picture_and_is_remembered():
    cards = Reading((open_v("S"), open_v("H"), read_as("9D")), 3)
    own, reading = answered(NOTHING, "cards", cards, 0, "QS", None)
    assert settled(reading.pieces) == "QS QH 9D"
    assert settled(with_letters_settled(own, [open_v("C")])) == "QC"


def test_correcting_a_v_changes_every_other():
    cards = with_letters_settled(V_IS_A_QUEEN, [open_v("S"), open_v("H")])
    own, reading = answered(V_IS_A_QUEEN, "cards", Reading(tuple(cards), 2), 0, "JS", None)
    assert settled(reading.pieces) == "JS JH"
    assert remembered_rank(own) == "J"


def test_saying_that_a_v_is_no_v_teaches_nothing():
    own, reading = answered(NOTHING, "cards", Reading((open_v("S"), open_v("H"))), 0, "AS", None)
    assert not own
    assert settled(reading.pieces) == "AS ?"


def test_what_is_remembered_of_v_does_not_hide_a_doubt_about_the_letter():
    maybe_an_ace = Piece({"JS": 0.4, "QS": 0.2, "AS": 0.4}, letter="V")
    [card] = with_letters_settled(V_IS_A_QUEEN, [maybe_an_ace])
    assert card.plausible == ("QS", "AS")


def test_a_v_that_the_other_cards_speak_against_is_asked_about_once_more():
    beside_a_blurred_r = [Piece({"J" + suit: 0.95, "Q" + suit: 0.05}, letter="V") for suit in "SH"]
    cards = with_letters_settled(V_IS_A_QUEEN, beside_a_blurred_r)
    assert settled(cards) == "? ?"
    _, reading = answered(V_IS_A_QUEEN, "cards", Reading(tuple(cards), 2), 0, "QS", None)
    assert settled(reading.pieces) == "QS QH"


def test_a_deck_that_settles_its_own_v_wins_over_what_was_remembered():
    beside_an_r = read_as("JS", letter="V")
    assert settled(with_letters_settled(V_IS_A_QUEEN, [beside_an_r, open_v("H")])) == "JS JH"
    assert remembered_rank(after_seeing(V_IS_A_QUEEN, [beside_an_r], None)) == "J"


def test_two_sets_that_disagree_about_v_leave_it_a_question():
    french = PieceSet("French", (Example(Part.RANK, "J", b"", "V"),))
    dutch = PieceSet("Dutch", V_IS_A_QUEEN.answers)
    assert settled(with_letters_settled(OwnPieces((french,)), [open_v("S")])) == "JS"
    assert settled(with_letters_settled(OwnPieces((french, dutch)), [open_v("S")])) == "?"
