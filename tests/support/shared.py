"""The real photographs, which live outside the repository."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PHOTOS = Path(os.environ.get("LIARS_TABLE_SHARED", ROOT.parent / "shared")) / "photos"


def skip_unless(available, reason):
    """CI must never pass by skipping."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
