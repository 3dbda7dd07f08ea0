"""Fixtures that give the installer a simulated Pi to run on, as root."""

import os
import signal

import pytest

from tests.install.pi import Pi


@pytest.fixture(autouse=True)
def _sudo(monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)  # Most of these tests' time.


@pytest.fixture(autouse=True)
def _in_the_foreground():
    """Restore the usual signal handlers, which a test run in the background does not have."""
    usual = {signal.SIGINT: signal.default_int_handler, signal.SIGHUP: signal.SIG_DFL}
    before = {number: signal.signal(number, handler) for number, handler in usual.items()}
    yield
    for number, handler in before.items():
        signal.signal(number, handler)


@pytest.fixture
def pi(tmp_path):
    """A simulated Pi with nothing installed."""
    return Pi(tmp_path)


@pytest.fixture
def installed(pi, capsys):
    """A simulated Pi with a table of two seats installed, and a game saved."""
    assert pi.install("--seats", "2") == 0
    pi.write("/var/lib/liars-table/journal.sqlite3", "a night's games")
    capsys.readouterr()
    return pi
