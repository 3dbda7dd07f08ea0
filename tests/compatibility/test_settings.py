"""Configuration files that a release accepted are still accepted."""

import pytest

from tests.compatibility.recordings import RELEASES
from tests.compatibility.running import playing

FILES = [
    pytest.param(path, id=f"{release.name}-{path.stem}")
    for release in RELEASES
    for path in sorted(release.glob("settings/*.toml"))
]


@pytest.mark.parametrize("path", FILES)
def test_the_doctor_accepts_the_file_and_misses_only_the_hardware(cli, tmp_path, path):
    result = cli("doctor", "--config", path, "--data", tmp_path)
    assert result.status == 1
    assert result.err == ""


def test_the_doctor_would_refuse_a_key_that_had_gone(cli, tmp_path):
    path = tmp_path / "table.toml"
    path.write_text("[camera]\nflash = true\n")
    result = cli("doctor", "--config", path, "--data", tmp_path)
    assert result.status == 2
    assert "flash" in result.err


def test_a_table_for_phones_takes_its_port_and_pin_from_the_file(tmp_path):
    path = tmp_path / "table.toml"
    path.write_text("[table]\nseats = 0\n[web]\nport = 0\npin = 4821\n")
    with playing("--config", path, "--data", tmp_path / "data") as table:
        assert table.pin == "4821"
        assert table.port != 8000
        assert table.http.get("/play").headers["location"] == "/seat"
