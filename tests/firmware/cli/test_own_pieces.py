"""--sign, --set and liars-table sets."""

import shutil
from contextlib import closing

import cv2
import numpy as np
import pytest

from firmware.doctor.data import learnt_pieces
from firmware.store.folder import DataFolder
from tests.support.odd_pieces import dice_shot
from tests.support.samples import SAMPLES


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    """A photo of three stars, a 4 and a 5, and a data folder whose set Perudo has the star as 1."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "stars.jpg").write_bytes(dice_shot("11145").jpeg)
    (tmp_path / "bar").mkdir()
    shutil.copy(SAMPLES / "sets-format-1.json", tmp_path / "bar" / "sets.json")


def faces(line):
    return "".join(sorted(piece["face"] for piece in line["pieces"]))


def test_scan_counts_signs_as_it_is_told_and_says_which_they_were(cli):
    [untold] = cli("scan", "dice", "stars.jpg", "--expect", 5, "--data", "bar", "--json").lines
    assert faces(untold) == "45???"
    [told] = cli("scan", "dice", "stars.jpg", "--expect", 5, "--sign", 6, "--json").lines
    assert faces(told) == "45666"
    assert told["sure"]
    assert [piece.get("read_as") for piece in told["pieces"]].count("?") == 3
    assert cli("scan", "dice", "stars.jpg", "--expect", 5, "--sign", 6).out.count("6*") == 3


def test_judge_names_the_flag_and_then_rules_by_it(cli):
    judge = ("judge", "perudo", "4x4", "--photo", "stars.jpg", "--expect", 5, "--json")
    [untold] = cli(*judge).lines
    assert untold["verdict"] == "unsure"
    assert "--sign" in untold["reason"]
    assert cli(*judge, "--sign", 1).lines[0]["verdict"] == "true"
    assert cli(*judge, "--sign", 6).lines[0]["verdict"] == "false"
    assert cli(*judge, "--set", "perudo", "--data", "bar").lines[0]["verdict"] == "true"


def test_a_verdict_says_which_faces_were_read_as_taught(cli):
    judged = cli("judge", "perudo", "4x4", "--photo", "stars.jpg", "--expect", 5, "--sign", 6)
    assert "Read as I was taught: 6 6 6." in judged.out.splitlines()


def test_replay_rules_by_a_sign(cli):
    shown = dice_shot("11145").picture
    video = cv2.VideoWriter("stars.avi", cv2.VideoWriter.fourcc(*"MJPG"), 5, shown.shape[1::-1])
    for frame in np.repeat(shown[None], 15, axis=0):
        video.write(frame)
    video.release()
    lines = cli(
        "replay", "liar-dice", "66654", "stars.avi", "--hands", 5, "--sign", 6, "--json"
    ).lines
    assert lines[-2]["verdict"] == "true"
    assert faces(lines[-2]) == "45666"


def test_sets_are_listed_and_forgotten(cli):
    assert cli("sets", "--data", "bar").out.splitlines() == [
        "Perudo (dice): sign = 1, sign = 6",
        "Großes Blatt (cards): letter = J, suit = ♦",
        "answers (cards): V = Q",
    ]
    assert cli("sets", "--data", "bar", "--forget", "PERUDO").out == "Forgot Perudo.\n"
    cli("sets", "--data", "bar", "--forget", "answers")
    assert cli("sets", "--data", "bar", "--json").lines == [
        {
            "name": "Großes Blatt",
            "kinds": ["cards"],
            "lessons": ["letter = J", "suit = ♦"],
            "examples": 2,
        }
    ]


def test_listing_makes_no_folder(cli, tmp_path):
    assert "Nothing has been learnt" in cli("sets", "--data", "new").out
    assert not (tmp_path / "new").exists()


def test_a_running_tables_sets_are_not_changed_behind_its_back(cli, tmp_path):
    with closing(DataFolder(tmp_path / "bar", 1)):
        result = cli("sets", "--data", "bar", "--forget", "Perudo")
    assert result.status == 2
    assert "host's page" in result.err
    assert "Perudo" in cli("sets", "--data", "bar").out


def test_damage_is_named_and_left_alone(cli, tmp_path):
    (tmp_path / "bar" / "sets.json").write_text("{")
    result = cli("sets", "--data", "bar")
    assert result.status == 2
    assert "sets.json: damaged" in result.err
    [finding] = learnt_pieces(tmp_path / "bar")
    assert "teach the pieces again" in finding.cure
    assert (tmp_path / "bar" / "sets.json").read_text() == "{"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("scan dice stars.jpg --sign 7", "--sign"),
        ("scan cards stars.jpg --sign 1", "--sign is for dice"),
        ("judge perudo 2x3 --pieces 33 --sign 1", "go with --photo"),
        ("scan dice stars.jpg --set Dudo --data bar", "no set is called 'Dudo'"),
        ("scan cards stars.jpg --set Perudo --data bar", "has no cards"),
        ("sets --forget Dudo --data bar", "has 'Perudo'"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(cli, arguments, cause):
    result = cli(*arguments.split())
    assert result.status == 2
    assert result.err.count("\n") == 1
    assert cause in result.err
