from dataclasses import replace

import pytest

from engine.games import GAMES
from firmware.panels.layout import Screen, compose, draw
from tools.drivers.pixels import PanelText
from tools.screens import contact_sheet, every_screen


def test_every_screen_fits_and_reaches_its_panel_intact():
    screens = list(every_screen())
    for name, screen, pixels in screens:
        canvas = compose(screen)
        assert canvas.cramped == [], name
        assert pixels.tobytes() == canvas.image.tobytes(), name
    assert len({pixels.tobytes() for *_, pixels in screens}) == len(screens)
    assert contact_sheet(screens).height > len(screens) / 6 * 128


@pytest.mark.parametrize("kind", GAMES.values())
def test_every_claim_fits_wherever_it_is_shown(kind):
    for claim in kind().ladder(52):
        screen = Screen(top=f"S8: {claim.sign}", tag="Your turn", big=claim.sign)
        for step in claim.steps:
            assert compose(replace(screen, choice=step)).cramped == []


def test_a_long_reason_is_shown_a_page_at_a_time():
    screen = Screen(big="FALSE", text="Three kings, one four, no deuce. One short.\n" + "K♠ " * 9)
    first, second = (PanelText(draw(replace(screen, page=page))) for page in (0, 1))
    assert "One short" in first
    assert "K♠" not in first
    assert "K♠" in second
