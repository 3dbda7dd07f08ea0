import sys
from contextlib import closing
from types import SimpleNamespace

import gpiozero
import pytest

from hardware.buttons import Buttons, Edge, Key
from hardware.buzzer import Buzzer
from hardware.errors import HardwareError
from hardware.pins import open_pins
from hardware.sim.pins import SimulatedPins
from hardware.wiring import Wiring


def test_a_button_reports_its_seat_and_key_going_down_and_up():
    pins, edges = SimulatedPins(Wiring()).factory, []
    with closing(Buttons(Wiring().seats, pins, edges.append)):
        pins.pin(7).drive_low()
        pins.pin(7).drive_high()
    assert edges == [Edge(8, Key.OK, down=True), Edge(8, Key.OK, down=False)]


def test_a_busy_pin_names_its_seat_and_the_cure():
    pins = SimulatedPins(Wiring()).factory
    words = "seat 6's ok button cannot use GPIO 8.*turn off SPI"
    with gpiozero.LED(8, pin_factory=pins), pytest.raises(HardwareError, match=words):
        Buttons(Wiring().seats, pins, print)


def test_the_buzzer_rests_high_and_sounds_low():
    pins = SimulatedPins(Wiring()).factory
    with closing(Buzzer(1, pins)) as buzzer:
        assert pins.pin(1).state == 1
        pins.pin(1).clear_states()
        buzzer.beep()
        buzzer.beep()  # Starting a beep waits for the one before to stop.
    assert False in [change.state for change in pins.pin(1).states]


@pytest.mark.parametrize("header", [0, 4, 15])
def test_the_header_is_found_by_its_label(header, tmp_path, monkeypatch):
    for chip in {0, 4, 11, header}:
        (tmp_path / f"gpiochip{chip}").touch()
    lgpio = SimpleNamespace(
        error=OSError,
        gpiochip_open=lambda chip: chip,
        gpiochip_close=lambda handle: 0,
        gpio_get_chip_info=lambda h: [0, 54, "", "pinctrl-rp1" if h == header else "gpio-brcmstb"],
    )
    backend = SimpleNamespace(LGPIOFactory=lambda chip: f"chip {chip}")
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", backend)
    assert open_pins(tmp_path) == f"chip {header}"
