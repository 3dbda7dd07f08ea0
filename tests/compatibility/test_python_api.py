"""What `engine` and `vision` offered in `__all__` is there, and takes the same arguments."""

import builtins
import inspect
import shutil
from pathlib import Path

import pytest

import engine
import vision
from engine import InputError, Piece, Reading, load_game, parse_pieces
from tests.compatibility.recordings import read_json, releases_with
from vision import PhotoError, Reader, load_photo

PACKAGES = {"engine": engine, "vision": vision}
NAMES = [
    pytest.param(name, recorded, id=f"{release.name}-{name}")
    for release in releases_with("api.json")
    for name, recorded in read_json(release / "api.json").items()
]


def offered(name):
    package_name, public_name, *members = name.split(".")
    package = PACKAGES[package_name]
    assert public_name in package.__all__
    thing = getattr(package, public_name)
    for member in members:
        thing = getattr(thing, member)
    return thing


def written(parameter):
    """A parameter as it is recorded, with a star before one that must be given by name."""
    text = parameter.name
    if parameter.kind is parameter.KEYWORD_ONLY:
        text = f"*{text}"
    if parameter.kind is parameter.POSITIONAL_ONLY:
        text = f"{text}/"
    if isinstance(parameter.default, Path):
        return f"{text}=..."
    if parameter.default is not parameter.empty:
        return f"{text}={parameter.default!r}"
    return text


def check_arguments(function, recorded):
    parameters = inspect.signature(function).parameters.values()
    actual = [written(parameter) for parameter in parameters if parameter.name != "self"]
    positional = [argument for argument in recorded if not argument.startswith("*")]
    assert actual[: len(positional)] == positional
    assert set(recorded) <= set(actual)
    newly_required = [argument for argument in set(actual) - set(recorded) if "=" not in argument]
    assert newly_required == []


@pytest.mark.parametrize(("name", "recorded"), NAMES)
def test_a_name_keeps_its_members_and_arguments(name, recorded):
    thing = offered(name)
    if "base" in recorded:
        assert issubclass(thing, getattr(builtins, recorded["base"]))
        return
    check_arguments(thing, recorded["arguments"])
    members = {*dir(thing), *getattr(thing, "__dataclass_fields__", ())}
    for attribute in recorded.get("attributes", []):
        assert attribute in members
        assert not inspect.isfunction(getattr(thing, attribute, None))


@pytest.mark.parametrize(
    "release", releases_with("photos/cards.jpg"), ids=lambda release: release.name
)
def test_the_documented_example_prints_what_it_did(capsys, monkeypatch, tmp_path, release):
    shutil.copy(release / "photos" / "cards.jpg", tmp_path / "reveal.jpg")
    monkeypatch.chdir(tmp_path)

    game = load_game("liars-poker", {"decks": "1"})
    verdict = game.judge(game.parse("three kings"), parse_pieces("KS KH 2D", "cards"))
    print(verdict.holds, verdict.reason, verdict.proof)

    reading = Reader("cards").read(load_photo("reveal.jpg"), expect=5)
    print(reading.faces, reading.sure)

    assert capsys.readouterr().out.splitlines() == [
        "True Two kings, one deuce. Exact. (0, 1, 2)",
        "('KS', 'KH', '2D') False",
    ]


def test_a_verdict_holds_its_reason_as_typed_findings():
    game = load_game("liars-poker")
    verdict = game.judge(game.parse("three kings"), parse_pieces("KS KH 2D", "cards"))
    assert [type(finding).__name__ for finding in verdict.findings] == [
        "RanksFound",
        "ExactlyThere",
    ]


def test_pieces_and_readings_mean_what_they_did():
    king = Piece.known("KS")
    doubtful = Piece({"9H": 0.29, "9D": 0.7, "6D": 0.01}, 0.5)
    assert king.face == "KS"
    assert king.confidence == 1.0
    assert king.clear is True
    assert doubtful.face == "9D"
    assert doubtful.confidence == 0.35
    assert doubtful.clear is False
    assert doubtful.likeliest == ("9D", "9H", "6D")
    assert doubtful.plausible == ("9D", "9H")
    assert not doubtful.surely_there

    reading = Reading((king, doubtful), 3)
    assert reading.faces == ("KS", "9D")
    assert reading.missing == 1
    assert reading.sure is False
    assert reading.corrected(0, None).faces == ("9D",)
    mended = reading.corrected(1, "9H").corrected(None, "KS")
    assert mended.faces == ("KS", "9H", "KS")
    assert mended.sure is True
    assert mended.doubled(1) == ("KS",)
    assert mended.doubled(2) == ()


def test_an_unknown_die_is_judged_where_it_cannot_matter():
    game = load_game("liar-dice")
    faces = ["6", "6", "6", "6", "?"]
    verdict = game.judge(game.parse("66655"), faces)
    assert verdict.holds is True
    assert verdict.reason == "6-6-6-6-? is always enough."
    verdict = game.judge(game.parse("66666"), ["1", "2", "4", "4", "?"])
    assert verdict.holds is False
    assert verdict.reason == "4-4-2-1-? is never enough."


def test_bad_input_raises_the_offered_errors(tmp_path):
    with pytest.raises(InputError, match="snap"):
        load_game("snap")
    with pytest.raises(InputError, match="decks"):
        load_game("liars-poker", {"decks": "0"})
    with pytest.raises(InputError, match="kings full of fours"):
        load_game("liars-poker").parse("kings over fours")
    with pytest.raises(InputError, match="1X"):
        parse_pieces("1X", "cards")
    with pytest.raises(PhotoError, match="absent"):
        load_photo(tmp_path / "absent.jpg")
