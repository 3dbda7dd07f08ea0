"""The history pages and exports of a damaged journal."""

import re

from tools.drivers.journals import tamper, write_games

DAMAGE = "DELETE FROM events WHERE game = 2 OR game = 3 AND revision > 20"


def exported_numbers(reader):
    games = reader.http.get("/history.json").json()
    rows = reader.http.get("/history.csv").text.splitlines()[1:]
    numbers = [game["number"] for game in games]
    assert sorted({int(row.split(",")[0]) for row in rows}) == numbers
    return numbers


def test_damage_under_a_running_table_is_named_and_the_sound_games_are_served(serve, tmp_path):
    write_games(tmp_path, 5)
    reader = serve().visitor()
    assert "damaged" not in reader.http.get("/history").text.lower()
    tamper(tmp_path, DAMAGE)
    page = reader.http.get("/history").text
    assert re.findall(r'href="/history/(\d+)"', page) == ["5", "4", "1"]
    assert "game 2, 3." in page
    assert "Game 3 is damaged" in reader.http.get("/history/3").text
    assert exported_numbers(reader) == [1, 4, 5]
    assert "without-damaged-games" in reader.http.get("/history.csv").headers["content-disposition"]


def test_after_a_start_the_pages_still_say_what_damage_took(serve, tmp_path):
    write_games(tmp_path, 5)
    tamper(tmp_path, DAMAGE)
    reader = serve().visitor()
    page = reader.http.get("/history").text
    assert re.findall(r'href="/history/(\d+)"', page) == ["5", "4", "3", "1"]
    assert "damaged: game 2." in page
    assert page.count("some moves were lost") == 1
    assert "Game 2 was lost" in reader.http.get("/history/2").text
    assert "moves were lost" in reader.http.get("/history/3").text
    assert exported_numbers(reader) == [1, 3, 4, 5]


def test_a_virtual_table_does_not_bury_a_real_game_that_was_damaged(cli, serve, tmp_path):
    real = serve(camera="none")
    opener, _ = real.start("Liar's Poker", real.seat("Ann", "Bo"))
    opener.taps("One card", "A")
    tamper(tmp_path, "UPDATE events SET at = 'x' WHERE revision = 3")
    virtual = serve()
    virtual.start("Liar Dice", virtual.seat("Ann", "Bo"))
    (game,) = cli("history", "--data", tmp_path, "--json").lines
    assert game["game"] == "liars-poker"
    assert game["cut"]
