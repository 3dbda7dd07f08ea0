"""The reader on the real test photos must not fall below its recorded scores."""

import json

import pytest

from engine import Piece, Reading
from tools.accuracy.pictures import LOGO_DICE, real_pictures
from tools.accuracy.scoring import Result, read_sample, scores_of, tally
from tools.paths import MORE_PHOTOS, ROOT
from vision import load_photo
from vision.labelled import labelled_photos

RECORDED = json.loads((ROOT / "tools/accuracy/best.json").read_text())
# Another processor rounds differently, which can tip a piece or a photo that was on the edge.
SLACK = {
    "pieces, no count": 0.25,
    "pieces, count": 0.25,
    "photos right": 0.6,
    "sure": 1.1,
    "ruled": 1,
}


@pytest.mark.parametrize("table", RECORDED)
def test_accuracy_has_not_dropped(photos, readers, table):
    kind = table.removeprefix("more ")
    samples = real_pictures(photos if table == kind else MORE_PHOTOS, kind, "test")
    scores = scores_of(tally(read_sample(readers[kind], kind, sample)) for sample in samples)
    recorded = RECORDED[table]
    assert scores["photos"] == recorded["photos"]
    one_photo = 100 / scores["photos"] + 0.1
    for measure, slack in SLACK.items():
        if recorded[measure] is not None:
            least = recorded[measure] - (slack if table == kind else one_photo)
            assert scores[measure] >= round(least, 2), measure
    for measure in ("sure and wrong", "sure of a wrong count", "wrong verdicts"):
        assert scores[measure] <= recorded[measure], measure


def test_logo_dice_are_never_sure(photos, readers):
    test_photos = labelled_photos(photos, "dice", "test")
    logos = [photo for photo in test_photos if photo.source == LOGO_DICE]
    readings = [readers["dice"].read(load_photo(photo.path), len(photo.faces)) for photo in logos]
    assert len(readings) == 7
    assert not any(reading.sure for reading in readings)
    assert all("?" in reading.faces for reading in readings)


def tally_of(seen, truth):
    """The tally of a photo of dice that is surely read as `seen`, with or without its count."""
    reading = Reading(tuple(map(Piece.known, seen)))
    return tally(Result("photo", "source", "dice", tuple(truth), reading, reading, ()))


def test_missed_and_invented_pieces_both_cost():
    invented = tally_of(seen="1123", truth="112")
    missed = tally_of(seen="5", truth="56")
    right = tally_of(seen="44", truth="44")
    scores = scores_of([invented, missed, right])
    assert scores["pieces, count"] == 75.0
    assert scores["photos right"] == 33.3
    assert scores["sure and wrong"] == 2


@pytest.mark.parametrize("kind", ["cards", "dice"])
def test_training_never_sees_a_test_or_validation_photo(photos, kind):
    lines = (ROOT / f"vision/training/located-{kind}.jsonl").read_text().splitlines()
    used = {json.loads(line)["photo"] for line in lines}
    assert used
    assert used <= {photo.name for photo in labelled_photos(photos, kind, "train")}
