"""Typed claims get the verdicts and the words that they did, under the same house rules."""

import pytest

from engine import load_game, parse_pieces
from tests.compatibility.recordings import differences, read_json, read_lines, releases_with

GAMES = [
    pytest.param(release, game, id=f"{release.name}-{game}")
    for release in releases_with("rules.json")
    for game in read_json(release / "rules.json")
]


def cases_of(release, game):
    cases = [case for case in read_lines(release / "verdicts.jsonl") if case["game"] == game]
    assert cases
    return cases


def described(case):
    return f"{case['typed']} on {case['pieces']} with {case['rules']}: "


def judged_by_command(cli, case, rules):
    flags = [f"--rule={key}={value}" for key, value in rules.items()]
    result = cli("judge", case["game"], case["typed"], "--pieces", case["pieces"], "--json", *flags)
    assert result.status == 0, described(case) + result.err
    (line,) = result.lines
    return line


@pytest.mark.parametrize(("release", "game"), GAMES)
def test_the_judge_command_rules_as_it_did(cli, release, game):
    found = []
    for case in cases_of(release, game):
        line = judged_by_command(cli, case, case["rules"])
        found += differences(case["json"], line, described(case))
    assert found == []


@pytest.mark.parametrize(("release", "game"), GAMES)
def test_a_loaded_game_rules_as_it_did(release, game):
    kind = "cards" if game == "liars-poker" else "dice"
    found = []
    for case in cases_of(release, game):
        printed = case["json"]
        recorded = {
            "claim": printed["claim"],
            "holds": printed["verdict"] == "true",
            "reason": printed["reason"],
            "proof": printed["proof"],
        }
        # Unlike the command, it adds no remark to a reason, and does not know who held what.
        recorded |= case.get("python", {})
        loaded = load_game(game, case["rules"])
        claim = loaded.parse(case["typed"])
        verdict = loaded.judge(claim, parse_pieces(case["pieces"], kind))
        actual = {
            "claim": str(claim),
            "holds": verdict.holds,
            "reason": verdict.reason,
            "proof": list(verdict.proof),
        }
        found += differences(recorded, actual, described(case))
        assert str(loaded.parse(printed["claim"])) == printed["claim"]
    assert found == []


@pytest.mark.parametrize(("release", "game"), GAMES)
def test_every_house_rule_is_accepted_and_has_its_default(cli, release, game):
    case = next(case for case in cases_of(release, game) if not case["rules"])
    rules = read_json(release / "rules.json")[game]
    for key, values in rules.items():
        for value in values:
            assert judged_by_command(cli, case, {key: value})["verdict"] in ("true", "false")

    defaults = {key: values[0] for key, values in rules.items()}
    assert differences(defaults, dict(load_game(game).rules)) == []
