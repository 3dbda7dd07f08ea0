"""Chromium from the system, driven by Playwright."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, ConsoleMessage, Page, expect, sync_playwright

from tools.drivers.served import PATIENCE

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}


def chromium_path() -> str | None:
    return (
        os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    )


@contextmanager
def chromium() -> Iterator[Browser]:
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=["--disable-gpu"])


def window(browser: Browser, address: str, size: Mapping[str, Any], faults: list[str]) -> Page:
    """A page with cookies of its own. Script errors and blocked content are added to `faults`."""

    def note_blocked_content(message: ConsoleMessage) -> None:
        if "Security Policy" in message.text:
            faults.append(message.text)

    page = browser.new_context(**size).new_page()
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", note_blocked_content)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(address)
    return page


def sit_down(page: Page, name: str) -> None:
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Sit down").tap()
    expect(page.locator("#seated")).to_be_visible()


def tap(page: Page, *labels: str) -> None:
    """Tap the buttons whose words start with these, waiting for each to change the menu."""
    for label in labels:
        button = page.locator("#menu button", has_text=label).first.element_handle()
        button.tap()
        button.wait_for_element_state("hidden")
