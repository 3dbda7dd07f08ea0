"""The real photographs, which live outside the repository."""

import os

import pytest

from tools.paths import PHOTOS, ROOT

__all__ = ["PHOTOS", "ROOT", "skip_unless"]


def skip_unless(available, reason):
    """CI must never pass by skipping."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
