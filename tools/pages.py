"""python -m tools.pages FOLDER [--only SCENE] [--lang CODE]: screenshots of the web pages.

Each is taken at the size that it is used at. The scene "readme" also makes the two pictures in
docs/, from a virtual table.
"""

import argparse
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image
from playwright.sync_api import Browser, Page

from engine.language import ENGLISH, LANGUAGES
from engine.state import Phase
from hardware.wiring import Wiring
from tools.drivers.browser import (
    LAPTOP,
    NARROW_PHONE,
    PHONE,
    TABLET,
    challenge,
    chromium,
    claim,
    gather,
    pick,
    sit_down,
    unlock,
    window,
)
from tools.drivers.served import Served, Visitor, until
from vision.render.table import RenderedTable

# Each page, with the name for its picture, at the moment when it is to be taken.
Shots = Iterator[tuple[str, Page]]
_SHARP_PHONE = PHONE | {"viewport": {"width": 360, "height": 720}, "device_scale_factor": 1.5}
_FULL_HD = {"viewport": {"width": 1920, "height": 1080}}
_SETTLING_MS = 450


@dataclass
class _Studio:
    """A table, and a browser to open its pages in."""

    table: Served
    browser: Browser
    language: str
    faults: list[str] = field(default_factory=list)

    def open(self, path: str, size: Mapping[str, Any]) -> Page:
        options = {**size, "locale": self.language}
        return window(self.browser, self.table.url + path, options, self.faults)

    def friends(self, *names: str) -> dict[int, Visitor]:
        """Players from seat 2 onwards, who have no browser."""
        return {seat: self.table.visitor().joins(seat, name) for seat, name in enumerate(names, 2)}

    def play_round_to_first_seat(
        self, phone: Page, friends: dict[int, Visitor], steps: int = 8
    ) -> None:
        """Have everyone raise by some steps, until seat 1 has a claim to beat."""
        until(lambda: self.table.game and self.table.state.phase is Phase.CLAIMING)
        if self.table.state.turn == 1:
            claim(phone)
        while self.table.state.turn != 1:
            friend = friends[self.table.state.turn]
            friend.claims(friend.you["picker"]["claims"][steps]["claim"])


def _cards(studio: _Studio) -> Shots:
    yield "front-phone", studio.open("/", NARROW_PHONE)
    board = studio.open("/board", _FULL_HD)
    phone = studio.open("/seat", NARROW_PHONE)
    yield "join", phone
    sit_down(phone, "Ann")
    friends = studio.friends("Bo", "Cy", "Wilhelmina")
    yield "lobby", phone
    yield "board-lobby", board
    phone.locator(".about").first.tap()
    yield "set-up", phone
    phone.locator("#main-move button").tap()
    studio.play_round_to_first_seat(phone, friends)
    yield "your-turn", phone
    yield "board-claims", board
    phone.locator("#help").tap()
    yield "guide", phone
    phone.keyboard.press("Escape")
    phone.locator("#calls .urgent").tap()
    yield "challenge", phone
    phone.locator("#calling .confirm").tap()
    yield "board-countdown", board
    board.locator(".photo").wait_for()
    yield "board-verdict", board
    yield "verdict", phone
    phone.locator("#more").tap()
    yield "table-menu", phone


def _one_cup(studio: _Studio) -> Shots:
    studio.table.host().sends("/api/host/rules", game="pass-the-cup", rules={"faces": "poker"})
    board = studio.open("/board", _FULL_HD)
    phone = studio.open("/seat", NARROW_PHONE)
    sit_down(phone, "Ann")
    friends = studio.friends("Bo", "Wilhelmina")
    yield "cup-lobby", phone
    phone.locator("[value=pass-the-cup]").tap()
    studio.play_round_to_first_seat(phone, friends, steps=50)
    yield "cup-passed", phone
    yield "cup-board", board
    phone.locator("#claim button").tap()
    phone.locator("#calls button:not(.urgent)").tap()
    yield "cup-rolling", phone
    phone.locator("#calling .confirm").tap()
    phone.locator(".picker").wait_for()
    phone.locator(".strip").first.locator("button").nth(1).tap()
    phone.locator(".strip").nth(1).locator("button").last.tap()
    phone.locator(".strip").nth(2).locator("button").last.tap()
    yield "cup-picker", phone
    claim(phone)
    friends[2].calls("challenge")
    board.locator(".verdict").wait_for()
    yield "cup-verdict", phone
    yield "cup-board-verdict", board

    studio.table.host().moves_as_host("end")
    phone.locator("[value=mia]").tap()
    studio.play_round_to_first_seat(phone, friends, steps=4)
    phone.locator("#picker .plain").tap()
    yield "mia-unseen", phone
    claim(phone)
    friends[2].calls("roll").claims("66")
    friends[3].calls("roll").claims("mia")
    yield "mia-claimed", phone
    yield "mia-board", board
    phone.locator("#calls button:not(.urgent)").tap()
    phone.locator("#calling .confirm").tap()
    yield "mia-given-up", phone
    yield "mia-board-given-up", board
    phone.locator("#help").tap()
    phone.locator("#reading .ladder").scroll_into_view_if_needed()
    yield "mia-guide", phone
    phone.goto(f"{studio.table.url}/history/1")
    phone.locator(".verdict").scroll_into_view_if_needed()
    yield "cup-history", phone


def _shared_screen(studio: _Studio) -> Shots:
    tablet = studio.open("/shared", TABLET)
    gather(tablet, "Ann", "Bo", "Cy")
    yield "shared-lobby", tablet
    tablet.locator("[value=perudo]").tap()
    yield "shared-rolling", tablet
    tablet.locator("#main-move button").tap()
    claim(tablet, "3\u00d7", "4")
    yield "shared-turn", tablet
    tablet.locator("#calls .urgent").tap()
    tablet.locator("#calling .choices button").last.tap()
    tablet.locator("#calling .picker").wait_for()
    pick(tablet, "6\u00d7", "5")
    yield "shared-spoken", tablet
    tablet.locator("#calling .confirm").tap()
    yield "shared-photo", tablet
    mat = RenderedTable(np.random.default_rng(3), 2304, harshness=0.1)
    photo = studio.table.folder / "photo.jpg"
    cv2.imwrite(str(photo), mat.dice(["55123", "16442", "53326"]).picture)
    tablet.locator("#photos .whole input").set_input_files(photo)
    tablet.locator(".verdict").wait_for()
    yield "shared-verdict", tablet


def _other_pages(studio: _Studio) -> Shots:
    page = studio.open("/", LAPTOP)
    yield "front", page
    page.locator("#play-now [value=liar-dice]").click()
    page.locator(".yours").wait_for()
    yield "play", page
    page.goto(f"{studio.table.url}/seat")
    page.set_viewport_size({"width": 320, "height": 568})
    page.locator("#claim button").click()
    page.locator("#calls .urgent, .verdict").first.wait_for()
    yield "liar-dice", page
    host = studio.open("/host", LAPTOP)
    unlock(host, studio.table.site.hosts.pin)
    for name in ("host", "pieces", "camera", "judge", "history", "league"):
        host.goto(f"{studio.table.url}/{name}")
        yield name, host


def _readme(studio: _Studio) -> Shots:
    board = studio.open("/board", _FULL_HD)
    phone = studio.open("/seat", _SHARP_PHONE)
    sit_down(phone, "Ann")
    friends = studio.friends("Bo", "Cy", "Di")
    phone.locator("[value=perudo]").tap()
    studio.play_round_to_first_seat(phone, friends)
    for _round in range(2):
        claim(phone)
        studio.play_round_to_first_seat(phone, friends, steps=3)
    yield "readme-turn", phone
    phone.locator("#calls .urgent").tap()
    yield "readme-challenge", phone
    phone.keyboard.press("Escape")
    challenge(phone)
    board.locator(".photo").wait_for()
    yield "readme-verdict", phone
    yield "readme-board", board


def _make_readme_pictures(out: Path) -> None:
    """Write scoreboard.jpg and phones.jpg, for copying into docs/."""
    with Image.open(out / "readme-board.png") as board:
        board.convert("RGB").resize((1600, 900)).save(out / "scoreboard.jpg", quality=85)
    names = ("turn", "challenge", "verdict")
    phones = [cv2.imread(str(out / f"readme-{name}.png")) for name in names]
    framed = [cv2.copyMakeBorder(phone, 12, 12, 12, 12, cv2.BORDER_CONSTANT) for phone in phones]
    cv2.imwrite(str(out / "phones.jpg"), np.hstack(framed), [cv2.IMWRITE_JPEG_QUALITY, 85])


# Each scene, and the camera of its table.
_SCENES: dict[str, tuple[Callable[[_Studio], Shots], str]] = {
    "cards": (_cards, "virtual"),
    "one-cup": (_one_cup, "virtual"),
    "shared": (_shared_screen, "phone"),
    "others": (_other_pages, "virtual"),
    "readme": (_readme, "virtual"),
}


def _take_screenshots(browser: Browser, name: str, language: str, out: Path) -> None:
    scene, camera = _SCENES[name]
    wiring = Wiring(seats={}, language=language)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Served(Path(folder), wiring, pace=1, lan_pages=True, camera=camera)) as table,
    ):
        studio = _Studio(table, browser, language)
        for title, page in scene(studio):
            page.wait_for_timeout(_SETTLING_MS)
            page.screenshot(path=out / f"{title}.png")
        for context in browser.contexts:
            context.close()
    assert not studio.faults, studio.faults
    if scene is _readme:
        _make_readme_pictures(out)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.pages", description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("pages"))
    parser.add_argument("--only", choices=_SCENES, action="append")
    parser.add_argument("--lang", choices=LANGUAGES, default=ENGLISH)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with chromium() as browser:
        for name in options.only or _SCENES:
            _take_screenshots(browser, name, options.lang, options.folder)


if __name__ == "__main__":
    main()
