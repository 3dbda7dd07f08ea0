"""A simulated I2C bus with a TCA9548A mux and the seats' panels on it."""

import errno
import os
from collections.abc import Callable

from PIL import Image

from hardware.sim.panel import SimulatedPanel
from hardware.wiring import Wiring

# What a Pi gives for an absent device. Only on Linux does errno have it.
_EREMOTEIO = 121

_PIXEL_DATA = 0x40  # The control byte before pixels. Any other comes before commands.
_BIT_SECONDS = 1 / 100_000
_TIMEOUT_SECONDS = 1.0


def _os_error(code: int) -> OSError:
    return OSError(code, os.strerror(code))


class SimulatedBus:
    """A `Bus` that models the mux, the panels, the time that transfers take, and faults.

    `panels` maps each mux channel to what is plugged in there. `seconds` is the total time of all
    transfers, and `wait` is called with the time of each. Set these to cause faults:

    - `holding`: the channels that hold SDA low while they are open.
    - `wedged`: whether the Pi's I2C controller times out on everything.
    - `unplugging`: for a channel, how many more bytes its panel takes before it is unplugged.
    - `stuck_error`: the errno of a transfer on a held or wedged bus. A Pi 4 can give EIO.
    """

    def __init__(self, wiring: Wiring, wait: Callable[[float], object] = lambda _: None) -> None:
        self._wiring = wiring.bus
        self._seats = wiring.seats
        self._wait = wait
        self._open_channels: list[int] = []
        self.panels = {seat.channel: SimulatedPanel(seat.panel) for seat in wiring.seats.values()}
        self.seconds = 0.0
        self.holding: set[int] = set()
        self.wedged = False
        self.unplugging: dict[int, int] = {}
        self.stuck_error = errno.ETIMEDOUT

    def seen_from(self, seat: int) -> Image.Image:
        """Return the picture on a seat's panel."""
        return self.panels[self._seats[seat].channel].picture()

    def reset_mux(self) -> None:
        """Close every channel, as a pulse on the mux's RESET pin does."""
        self._open_channels = []

    def _transfer(self, length: int) -> None:
        """Spend the time that `length` bytes take, or time out if the bus is stuck."""
        if self.wedged or any(channel in self.holding for channel in self._open_channels):
            self._spend(_TIMEOUT_SECONDS)
            raise _os_error(self.stuck_error)
        # A start, the address and each byte with its acknowledgement, and a stop.
        bits = 2 + 9 * (1 + length)
        self._spend(bits * _BIT_SECONDS)

    def _spend(self, seconds: float) -> None:
        self.seconds += seconds
        self._wait(seconds)

    def write_byte(self, address: int, value: int) -> None:
        self._transfer(1)
        if address != self._wiring.mux_address:
            raise _os_error(_EREMOTEIO)
        self._open_channels = [channel for channel in range(8) if value & (1 << channel)]

    def write_i2c_block_data(self, address: int, control: int, data: list[int]) -> None:
        if len(data) > 32:
            raise ValueError("an SMBus block holds 32 bytes at most")
        self._transfer(1 + len(data))
        panels = self.panels.copy()  # Another thread may unplug one at any moment.
        reached = [channel for channel in self._open_channels if channel in panels]
        if address != self._wiring.panel_address or not reached:
            raise _os_error(_EREMOTEIO)
        for channel in reached:
            self._deliver(channel, panels[channel], control, data)

    def _deliver(self, channel: int, panel: SimulatedPanel, control: int, data: list[int]) -> None:
        """Give a panel its bytes, or as many as it takes before it is unplugged."""
        bytes_left = self.unplugging.get(channel, len(data))
        if control == _PIXEL_DATA:
            panel.write(data[:bytes_left])
        else:
            panel.command(data[:bytes_left])
        if bytes_left < len(data):
            self.unplugging.pop(channel, None)
            self.panels.pop(channel, None)
            raise _os_error(_EREMOTEIO)
        if channel in self.unplugging:
            self.unplugging[channel] = bytes_left - len(data)

    def close(self) -> None:
        """Do nothing: a real mux keeps its channels open when the program ends."""
