"""The benchmark of learning counts what it says that it counts."""

from tests.support.odd_pieces import dice_shot
from tools.own_pieces.scoring import Score
from tools.own_pieces.trials import Photo
from vision.geometry import Spot
from vision.render.scene import Mark, Scene


def test_odd_pieces_are_scored_in_their_places_and_any_wrong_piece_counts():
    faces = tuple("11145")
    shot = dice_shot("11145")
    marks = [Mark(Spot(*die.focus), face) for die, face in zip(shot.pieces, faces, strict=True)]
    reading = shot.misread(0, "1").misread(1, "4").misread(3, "1").reading
    score = Score()
    score.add_odd_pieces(reading, Photo(Scene(shot.picture, marks), faces), frozenset("1"))
    assert score == Score(right=1, asked=1, wrong=2, photos=1, sure_and_right=0)


def test_a_sure_photo_with_a_wrong_piece_is_not_counted_as_right():
    score = Score()
    score.add_all_pieces(dice_shot("4").reading, ("4",))
    score.add_all_pieces(dice_shot("4").reading, ("5",))
    assert score == Score(right=1, asked=0, wrong=1, photos=2, sure_and_right=1)
