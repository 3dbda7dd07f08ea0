"""The reader on the real test photos must not fall below its recorded scores."""

import json
from pathlib import Path

import pytest

from engine import Piece, Reading
from tests.support.shared import ROOT
from tools.accuracy.pictures import real_pictures
from tools.accuracy.scoring import LOGO_DICE, Result, measures, read, tally
from vision import load_photo
from vision.labelled import labelled_photos

BEST = json.loads((ROOT / "tools/accuracy/best.json").read_text())
# Another processor rounds differently, which can tip a piece or a photo that was on the edge.
SLACK = {
    "pieces, no count": 0.25,
    "pieces, count": 0.25,
    "photos right": 0.6,
    "sure": 1.1,
    "ruled": 1,
}


@pytest.mark.parametrize("kind", ["cards", "dice"])
def test_accuracy_has_not_dropped(photos, readers, kind):
    pictures = real_pictures(photos, kind, "test")
    scores = measures([tally(read(readers[kind], kind, *picture)) for picture in pictures])
    assert scores["photos"] == BEST[kind]["photos"]
    for measure, slack in SLACK.items():
        assert scores[measure] >= round(BEST[kind][measure] - slack, 2), measure
    for measure in ("sure and wrong", "sure of a wrong count", "wrong verdicts"):
        assert scores[measure] <= BEST[kind][measure], measure


def test_logo_dice_are_never_sure(photos, readers):
    logos = [p for p in labelled_photos(photos, "dice", "test") if p.source == LOGO_DICE]
    readings = [readers["dice"].read(load_photo(p.path), len(p.faces)) for p in logos]
    assert len(readings) == 7
    assert not any(reading.sure for reading in readings)
    assert all("?" in reading.faces for reading in readings)


def test_missed_and_invented_pieces_both_cost():
    def result(seen, truth):
        reading = Reading(tuple(map(Piece.known, seen)))
        return tally(Result("photo", "source", "dice", tuple(truth), reading, reading, ()))

    scores = measures([result("1123", "112"), result("5", "56"), result("44", "44")])
    assert (scores["pieces, count"], scores["photos right"]) == (75.0, 33.3)
    assert scores["sure and wrong"] == 2


def test_training_never_sees_a_test_or_validation_photo(photos):
    for kind in ("cards", "dice"):
        lines = (
            Path(__file__).parents[2].joinpath(f"vision/training/located-{kind}.jsonl").read_text()
        )
        used = {json.loads(line)["photo"] for line in lines.splitlines()}
        assert used
        assert used <= {photo.name for photo in labelled_photos(photos, kind, "train")}
