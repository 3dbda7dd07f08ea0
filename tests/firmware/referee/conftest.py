from contextlib import closing

import pytest

from tests.firmware.referee.room import Room


@pytest.fixture
def room():
    """A referee for real pieces."""
    with closing(Room()) as opened:
        yield opened


@pytest.fixture
def virtual_room():
    with closing(Room(virtual=True)) as opened:
        yield opened
