"""Chromium from the system, driven by Playwright."""

import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, ConsoleMessage, Page, expect, sync_playwright

from tools.drivers.served import PATIENCE

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
NARROW_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
TABLET = PHONE | {"viewport": {"width": 1024, "height": 768}}
# The scoreboard scales with its screen, so a small one shows the same and is quicker to draw.
TELEVISION = {"viewport": {"width": 960, "height": 540}}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
# The shell is the same engine with no windows of its own, and takes a third less time.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
_FLAGS = ("--disable-gpu", "--disable-software-rasterizer", "--in-process-gpu")


def chromium_path() -> str | None:
    installed = filter(None, map(shutil.which, _PROGRAMS))
    return os.environ.get("CHROMIUM") or next(installed, None)


@contextmanager
def chromium() -> Iterator[Browser]:
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=_FLAGS)


def window(
    browser: Browser, address: str, size: Mapping[str, Any], faults: list[str], script: str = ""
) -> Page:
    """A page with cookies of its own, in which `script` runs first.

    Script errors and blocked content are added to `faults`.
    """

    def note_blocked_content(message: ConsoleMessage) -> None:
        if "Security Policy" in message.text:
            faults.append(message.text)

    page = browser.new_context(**size).new_page()
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", note_blocked_content)
    page.on("dialog", lambda dialog: dialog.accept())
    page.add_init_script(script)
    page.goto(address)
    return page


def unlock(page: Page, pin: str) -> None:
    """Give the host's PIN, and wait until the page behind it has loaded."""
    page.locator("#unlock [name=pin]").fill(pin)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def sit_down(page: Page, name: str) -> None:
    page.locator("#join [name=player]").fill(name)
    page.locator("#join button").tap()
    expect(page.locator("#seated")).to_be_visible()


def gather(page: Page, *names: str) -> None:
    """Add players to a shared screen."""
    for name in names:
        page.locator("#adding input").fill(name)
        page.locator("#adding button").tap()
        expect(page.locator("#players")).to_contain_text(name)


def tap(page: Page, *labels: str) -> None:
    """Tap the menu's buttons that have these words, waiting for each to change the menu."""
    for label in labels:
        if label == "Table menu":
            page.locator("#more").tap()
            expect(page.locator("body.in-menu")).to_be_attached()
            continue
        buttons = page.locator("#main-move button, #menu button")
        button = buttons.filter(has_text=re.compile(re.escape(label))).first.element_handle()
        button.tap()
        button.wait_for_element_state("hidden")


def pick(page: Page, *options: str) -> None:
    """Tap these options in the rows of the picker that is in front."""
    for row, option in enumerate(options):
        rows = page.locator(".picker:visible").last.locator(".strip:visible")
        rows.nth(row).get_by_role("button", name=option, exact=True).tap()


def claim(page: Page, *options: str) -> None:
    """Pick a claim, or with no options take the smallest, and confirm it."""
    pick(page, *options)
    button = page.locator("#claim button").element_handle()
    button.tap()
    button.wait_for_element_state("hidden")


def challenge(page: Page) -> None:
    """Call the claim that was keyed in a lie, and confirm that."""
    page.locator("#calls .urgent:not(:has(small))").tap()
    page.locator("#calling .confirm").tap()
