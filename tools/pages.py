"""python -m tools.pages FOLDER: a screenshot of every page, at the size that it is used at."""

import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from playwright.sync_api import Page

from tools.drivers.browser import LAPTOP, PHONE, TELEVISION, chromium, sit_down, tap, window
from tools.drivers.served import Served, until
from vision.render.table import RenderedTable

OpenPage = Callable[[str, Mapping[str, Any]], Page]
# Each page, with the name for its picture, at the moment when it is to be taken.
Shots = Iterator[tuple[str, Page]]


def _four_players(served: Served, open_page: OpenPage) -> Shots:
    yield "front", open_page("/", LAPTOP)
    yield "front-phone", open_page("/", PHONE)
    board = open_page("/board", TELEVISION)
    phone = open_page("/seat", PHONE)
    yield "join", phone
    sit_down(phone, "Ann")
    others = [served.visitor().joins(seat, name) for seat, name in enumerate(("Bo", "Cy", "Di"), 2)]
    tap(phone, "Add a bot")
    yield "lobby", phone
    yield "board-lobby", board
    tap(phone, "Add a bot", "Free a seat", "Seat 6", "Free a seat", "Seat 5", "Poker", "Start")
    until(lambda: others[0].board["phase"] == "claiming")
    if served.state.turn == 1:
        tap(phone, "Pair", "33")
    while served.state.turn != 1:
        player = others[served.state.turn - 2]
        until(partial(getattr, player, "labels"))
        player.taps(next(label for label in player.labels[1:] if label != "LIAR!"))
        player.taps(player.labels[0])
    yield "your-turn", phone
    yield "board-claims", board
    tap(phone, "Full house", "KKK")
    yield "half-built", phone
    tap(phone, "KKK 44")
    others[0].taps("LIAR!")
    board.get_by_text(" calls").wait_for()
    yield "board-countdown", board
    board.locator(".photo").wait_for()
    yield "board-verdict", board
    yield "verdict", phone
    host = open_page("/host", LAPTOP)
    host.get_by_label("PIN").fill(served.site.hosts.pin)
    host.keyboard.press("Enter")
    host.get_by_text("Aim the camera").click()
    yield "host", host
    host.get_by_text("Teach or forget pieces").click()
    yield "pieces", host
    tap(phone, "Table menu", "Help", "Our rules")
    yield "help", phone
    others[0].taps("more", "Overrule", "Yes")
    yield "history", open_page("/history", PHONE)
    yield "game", open_page("/history/1", LAPTOP)


def _one_player(served: Served, open_page: OpenPage) -> Shots:
    page = open_page("/", LAPTOP)
    page.get_by_role("button", name="Liar Dice").click()
    page.get_by_text("Your turn").wait_for()
    yield "play", page
    while not served.state.winner:
        page.keyboard.press("Enter", delay=800 if served.state.standing else 0)
        page.wait_for_timeout(300)
    yield "play-verdict", page
    mat = RenderedTable(np.random.default_rng(3), 2304)
    photo = served.folder / "photo.jpg"
    cv2.imwrite(str(photo), mat.cards([["KS", "KH", "7D"], ["2D", "9C", "4S"]], 30).picture)
    for name, size in (("judge", LAPTOP), ("judge-phone", PHONE)):
        page = open_page("/judge", size)
        page.get_by_label("Or type it").fill("three kings")
        page.get_by_label("Take or choose").set_input_files(photo)
        page.locator(".photo").wait_for()
        yield name, page
    page.get_by_role("button", name="king of spades").click()
    yield "judge-correcting", page


def _take_screenshots(scenario: Callable[[Served, OpenPage], Shots], out: Path) -> None:
    faults: list[str] = []
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Served(Path(folder), pace=1, lan_pages=True)) as served,
        chromium() as browser,
    ):

        def open_page(path: str, size: Mapping[str, Any]) -> Page:
            return window(browser, served.url + path, size, faults)

        for name, page in scenario(served, open_page):
            page.wait_for_timeout(600)
            page.screenshot(path=out / f"{name}.png")
    assert not faults, faults


def main(out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    for scenario in (_four_players, _one_player):
        _take_screenshots(scenario, out)


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "pages"))
