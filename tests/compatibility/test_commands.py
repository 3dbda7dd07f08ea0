"""Commands, flags, exit statuses, JSON keys and seeded demos are as they were."""

import shlex
import shutil

import pytest

from tests.compatibility.recordings import (
    RELEASES,
    differences,
    facts_in,
    missing_in_order,
    read_lines,
)

COMMANDS = [
    pytest.param(release, recorded, id=f"{release.name}: {recorded['command']}")
    for release in RELEASES
    for recorded in read_lines(release / "commands.jsonl")
]


def test_every_release_is_among_the_recordings():
    assert {"95ff64f", "c9722cb"} <= {release.name for release in RELEASES}


@pytest.mark.parametrize(("release", "recorded"), COMMANDS)
def test_a_command_answers_as_it_did(cli, monkeypatch, tmp_path, release, recorded):
    (tmp_path / "work").mkdir()
    if (release / "photos").is_dir():
        shutil.copytree(release / "photos", tmp_path / "work", dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path / "work")
    result = cli(*shlex.split(recorded["command"]))

    assert result.status == recorded["status"], result.err
    assert differences(recorded.get("json", []), result.lines) == []
    assert missing_in_order(facts_in(recorded.get("prints", [])), result.out) == []
    if recorded["status"] == 2:
        assert len(result.err.splitlines()) == 1
    # A command that needs hardware shows that it took its flags by going on to open its file.
    if "error names" in recorded:
        assert recorded["error names"] in result.err
        assert "--help" not in result.err
    if "writes" in recorded:
        assert (tmp_path / "work" / recorded["writes"]).is_file()
