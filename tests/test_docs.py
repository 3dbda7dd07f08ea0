"""The manual points only at things that exist."""

import re

import pytest

from tests.support.shared import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# The pages leave out `firmware/` where the reader is already there.
SOURCE_FOLDERS = [ROOT, ROOT / "firmware", ROOT / "vision", ROOT / "hardware"]


def anchors_in(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text()):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_in(target), link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_source_file_that_is_named_exists(page):
    for name in re.findall(r"`(\w+/[\w/]+\.py)`", page.read_text()):
        assert any((folder / name).exists() for folder in SOURCE_FOLDERS), name
