from contextlib import closing

import numpy as np
import pytest
from PIL import Image

from hardware.errors import HardwareError
from hardware.panels import Panels
from hardware.sim.bus import SimulatedBus, SimulatedPanel
from hardware.wiring import BusWiring, SeatWiring, Wiring

WIRING = Wiring(
    {1: SeatWiring((4, 17, 27), 5, "ssd1306"), 2: SeatWiring((22, 23, 24), 2, "sh1106")}
)


def speckle(seed):
    return Image.fromarray(np.random.default_rng(seed).random((64, 128)) > 0.5)


def shows(bus, seat, frame):
    return bus.panels[WIRING.seats[seat].channel].picture().tobytes() == frame.tobytes()


def test_each_frame_reaches_its_own_panel_pixel_for_pixel_and_closing_darkens_them():
    bus = SimulatedBus(WIRING)
    with closing(Panels(WIRING, bus)) as panels:
        for seat in (1, 2):
            panels.show(seat, speckle(seat))
        panels.flush()
        assert shows(bus, 1, speckle(1))
        assert shows(bus, 2, speckle(2))
    assert not any(panel.picture().getbbox() for panel in bus.panels.values())


def test_the_wrong_driver_garbles_the_picture():
    bus = SimulatedBus(WIRING)
    bus.panels[5] = SimulatedPanel("sh1106")
    with closing(Panels(WIRING, bus)) as panels:
        panels.show(1, speckle(1))
        panels.flush()
        assert not shows(bus, 1, speckle(1))


@pytest.mark.parametrize(("lost", "other"), [(1, 2), (2, 1)])
def test_an_unplugged_panel_spares_the_rest_and_wakes_when_plugged_back(lost, other):
    bus, now, seat = SimulatedBus(WIRING), [0.0], WIRING.seats[lost]
    with closing(Panels(WIRING, bus, lambda: now[0])) as panels:
        del bus.panels[seat.channel]
        for seed in (1, 2):
            panels.show(lost, speckle(seed))
            panels.show(other, speckle(seed))
            panels.flush()
        assert shows(bus, other, speckle(2))
        bus.panels[seat.channel], now[0] = SimulatedPanel(seat.panel), 3.0
        panels.maintain()
        panels.flush()
        assert shows(bus, lost, speckle(2))


def test_a_panel_replugged_between_frames_wakes_and_unchanged_frames_are_not_sent():
    bus, now = SimulatedBus(WIRING), [0.0]
    with closing(Panels(WIRING, bus, lambda: now[0])) as panels:
        panels.show(2, speckle(1))
        panels.flush()
        bus.panels[2] = fresh = SimulatedPanel("sh1106")
        fresh.command([0xAF])
        panels.show(2, speckle(1))
        panels.flush()
        assert not fresh.picture().getbbox()
        fresh.command([0xAE])
        for now[0] in (4.0, 8.0):
            panels.maintain()
            panels.flush()
        assert shows(bus, 2, speckle(1))


def test_what_is_missing_at_the_start_is_named():
    bus = SimulatedBus(WIRING)
    with pytest.raises(HardwareError, match="no TCA9548A answers at I2C address 0x71"):
        Panels(Wiring(WIRING.seats, BusWiring(mux_address=0x71)), bus)
    del bus.panels[2]
    with closing(Panels(WIRING, bus)) as panels:
        assert panels.silent == [2]
    bus.panels.clear()
    with pytest.raises(HardwareError, match="no screen answers"):
        Panels(WIRING, bus)
