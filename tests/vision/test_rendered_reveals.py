"""The rendered videos of reveals are seeded, and their truth is what their frames show."""

from collections import Counter
from functools import cache
from itertools import islice

import numpy as np
import pytest

from vision import Reader
from vision.render.reveals.camera import Camera
from vision.render.reveals.kinds import KINDS, Mess, choose_messes, pieces_of
from vision.render.reveals.props import arm, cup
from vision.render.reveals.reveal import make_reveal
from vision.render.reveals.sprites import place
from vision.render.reveals.visibility import Visibility


@cache
def reader(pieces):
    return Reader(pieces, threads=1)


def frame_of(reveal, number):
    _, picture = next(islice(reveal.frames(), number, None))
    return picture


def faces_in(picture, kind):
    return Counter(reader(pieces_of(kind)).read(picture).faces)


def plain_reveal(kind):
    """The first reveal of a kind that has no other mess."""
    reveals = (make_reveal(seed, kind) for seed in range(200) if has_no_extras(seed, kind))
    return next(reveals)


def has_no_extras(seed, kind):
    return choose_messes(np.random.default_rng([seed, *kind.encode()]), kind) == KINDS[kind]


@pytest.mark.parametrize("kind", ["cards-leftovers", "dice-thrown"])
def test_a_seed_always_gives_the_same_video(kind):
    first = make_reveal(1, kind)
    other = make_reveal(2, kind)
    again = make_reveal(1, kind)
    assert first.pieces == again.pieces
    assert np.array_equal(frame_of(first, 8), frame_of(again, 8))
    assert first.hands != other.hands


@pytest.mark.parametrize(
    "kind",
    [
        "cards-stock-for-hidden",
        "cards-hidden-for-good",
        "cards-leftovers-for-withheld",
        "cards-pool",
        "dice-lost-far-for-hidden-for-good",
        "dice-withheld",
        "dice-thrown",
        "dice-single-hand",
    ],
)
def test_the_reader_finds_in_the_last_frame_what_the_truth_says_is_in_view(kind):
    reveal = plain_reveal(kind)
    in_view = [piece.face for piece in reveal.pieces if piece.settled_at is not None]
    last = frame_of(reveal, reveal.frame_count - 1)
    assert faces_in(last, kind) == Counter([*in_view, *reveal.strays])


@pytest.mark.parametrize("kind", ["cards-hidden", "dice-hidden"])
def test_a_hidden_piece_is_not_in_the_picture_until_the_truth_says_so(kind):
    reveal = plain_reveal(kind)
    (hidden,) = [piece for piece in reveal.pieces if piece.awkward]
    others = [piece for piece in reveal.pieces if not piece.awkward]
    frame = max(
        frame
        for frame, visibility in enumerate(hidden.visibility)
        if visibility is Visibility.HIDDEN
        and all(piece.visibility[frame] is Visibility.CLEAR for piece in others)
    )
    assert faces_in(frame_of(reveal, frame), kind) == Counter(piece.face for piece in others)
    assert hidden.settled_at > frame / 10


@pytest.mark.parametrize("kind", ["cards-changed", "dice-changed"])
def test_a_change_leaves_the_faces_that_the_truth_gives(kind):
    reveal = plain_reveal(kind)
    assert Counter(reveal.change.faces) != Counter(piece.face for piece in reveal.pieces)
    assert faces_in(frame_of(reveal, reveal.frame_count - 1), kind) == Counter(reveal.change.faces)


def test_leftovers_are_in_the_last_verdicts_picture_and_as_many_as_the_slow_player_holds():
    reveal = plain_reveal("cards-leftovers-for-slow")
    assert len(reveal.strays) == sum(piece.awkward for piece in reveal.pieces)
    assert faces_in(frame_of(reveal, 0), reveal.kind) == Counter(reveal.strays)
    assert faces_in(reveal.before, reveal.kind) >= Counter(reveal.strays)


def test_pieces_that_are_never_shown_are_never_changed_or_cleared():
    for seed in range(100):
        messes = choose_messes(np.random.default_rng(seed), "dice-withheld")
        assert not messes & {Mess.CHANGED, Mess.CLEARED}


def test_drawing_only_what_moved_gives_the_same_picture_as_drawing_everything():
    camera = Camera(seed=0, mat=0, noise=0)
    standing = place(cup(0), np.array([200, 200]))
    moments = [[standing, place(arm(0, 1), np.array([x, 200]))] for x in (-50, 180, 260)]
    *_, (_, stepwise) = camera.film(moments)
    ((_, at_once),) = camera.film(moments[-1:])
    assert np.array_equal(stepwise, at_once)
