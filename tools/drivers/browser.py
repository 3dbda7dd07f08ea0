"""Chromium from the system, driven by Playwright."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tools.drivers.served import PATIENCE

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}


def chromium_path():
    return (
        os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    )


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=["--disable-gpu"])


def window(browser, address, size, faults):
    """A page with cookies of its own. Script errors and blocked content are added to `faults`."""
    page = browser.new_context(**size).new_page()
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(address)
    return page


def sit_down(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Sit down").tap()
    expect(page.locator("#seated")).to_be_visible()


def tap(page, *labels):
    """Each is the start of a button's words. Waits for each tap to change the menu."""
    for label in labels:
        button = page.locator("#menu button", has_text=label).first.element_handle()
        button.tap()
        button.wait_for_element_state("hidden")
