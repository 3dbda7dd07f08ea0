"""Games that a release saved open whole: in the command, on the pages and in the exports."""

import csv
import html
import io
import re
import time
from pathlib import Path

import pytest

from tests.compatibility.recordings import (
    FOLDERS,
    differences,
    facts_in,
    folder_name,
    missing_in_order,
    read_json,
    releases_with,
    restore,
)
from tests.compatibility.running import playing

WITH_GAMES = releases_with("folders/finished")
WITH_ONLY_ROUTES = [path for path in releases_with("routes.json") if path not in WITH_GAMES]


@pytest.fixture
def in_utc(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize("folder", FOLDERS, ids=folder_name)
def test_the_history_command_prints_what_it_did(cli, in_utc, tmp_path, folder):
    recorded = read_json(folder / "recorded.json")
    data = restore(folder, tmp_path / "data")

    # The first opening may migrate the journal, and the later ones read what that left.
    for _ in range(2):
        result = cli("history", "--data", data, "--json")
        assert result.status == 0
        assert result.err == ""
        assert differences(recorded["history"], result.lines) == []

    result = cli("history", "--data", data)
    assert result.status == 0
    assert missing_in_order(facts_in(recorded["printed"]), result.out) == []


@pytest.fixture(scope="module", params=WITH_GAMES, ids=lambda release: release.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def finished(release):
    return release / "folders" / "finished"


@pytest.fixture(scope="module")
def site(finished, tmp_path_factory):
    data = restore(finished, tmp_path_factory.mktemp("finished") / "data")
    with playing("--port", 0, "--data", data) as table:
        yield table.http


def words_on(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def check_routes(release, site):
    recorded = read_json(release / "routes.json")
    actual = {}
    for route in recorded:
        # Only the headers are read, because a feed never ends.
        with site.stream("GET", route) as response:
            kind = response.headers["content-type"].partition(";")[0]
        actual[route] = {"status": response.status_code, "kind": kind}
    assert differences(recorded, actual) == []


def test_every_documented_route_answers_with_its_kind_of_content(release, site):
    check_routes(release, site)


@pytest.mark.parametrize("later", WITH_ONLY_ROUTES, ids=lambda release: release.name)
def test_routes_recorded_with_no_folder_answer_on_the_first_games(tmp_path, later):
    data = restore(Path(__file__).with_name("95ff64f") / "folders" / "finished", tmp_path / "data")
    with playing("--port", 0, "--data", data) as table:
        check_routes(later, table.http)


def test_the_json_export_holds_every_game(finished, site):
    recorded = read_json(finished / "recorded.json")["history"]
    assert differences(recorded, site.get("/history.json").json()) == []


def test_the_csv_export_has_its_columns_in_order_and_every_verdict(finished, site):
    recorded = read_json(finished / "recorded.json")["csv"]
    text = site.get("/history.csv").content.decode("utf-8-sig")
    columns = len(recorded[0])
    rows = [row[:columns] for row in csv.reader(io.StringIO(text))]
    assert differences(recorded, rows) == []


def test_each_game_has_its_page_with_every_move_verdict_and_change(finished, site):
    listing = site.get("/history").text
    for route, phrases in read_json(finished / "recorded.json")["pages"].items():
        assert f'"{route}"' in listing
        assert missing_in_order(phrases, words_on(site.get(route).text)) == [], route


def test_the_pictures_are_still_on_their_pages(finished, site):
    served = set()
    for route in read_json(finished / "recorded.json")["pages"]:
        for address in re.findall(r"/pictures/[\w.-]+", site.get(route).text):
            served.add(site.get(address).content)
    saved = {path.read_bytes() for path in finished.glob("reveals/*.jpg")}
    assert saved
    assert served == saved
