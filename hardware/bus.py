"""The I2C bus, and the TCA9548A multiplexer (mux) that connects it to one seat at a time."""

import errno
import sys
from typing import Protocol

from gpiozero import Factory

from hardware.errors import HardwareError
from hardware.pins import active_low_output
from hardware.wiring import BusWiring

# On a Pi, a device that is absent gives EREMOTEIO. These mean that a line is being held.
_STUCK_ERRNOS = (errno.ETIMEDOUT, errno.EAGAIN, errno.EBUSY, errno.EIO)


class Bus(Protocol):
    """The part of smbus2.SMBus that the table uses."""

    def write_byte(self, address: int, value: int, /) -> None: ...

    def write_i2c_block_data(self, address: int, control: int, data: list[int], /) -> None: ...

    def close(self) -> None: ...


def open_bus(wiring: BusWiring) -> Bus:
    """Open the I2C bus that the screens are on, or raise HardwareError."""
    if sys.platform != "linux":
        raise HardwareError("no I2C bus for the screens", cure="wired seats need a Raspberry Pi")
    from smbus2 import SMBus  # It cannot be imported on Windows.

    try:
        return SMBus(wiring.port)
    except PermissionError as error:
        raise HardwareError(
            "no access to the I2C bus", cure="add this user to the i2c group"
        ) from error
    except OSError as error:
        raise HardwareError(
            f"no I2C bus {wiring.port} for the screens", cure="dtparam=i2c_arm=on in config.txt"
        ) from error


def is_stuck(error: Exception) -> bool:
    """Whether a failed transfer means that something is holding the bus's lines."""
    # luma replaces some OSErrors with an error of its own.
    cause = error if isinstance(error, OSError) else error.__context__
    return isinstance(cause, OSError) and cause.errno in _STUCK_ERRNOS


class Mux:
    """The TCA9548A multiplexer, which connects the bus to one seat's channel at a time.

    `channel` is the channel that is known to be open, if any. Opening raises HardwareError if the
    mux is missing, but not if the bus is stuck, because a stuck bus can recover.
    """

    def __init__(self, bus: Bus, wiring: BusWiring, pins: Factory | None = None) -> None:
        self._bus = bus
        self._address = wiring.mux_address
        self._reset = None
        if wiring.reset_pin is not None and pins:
            self._reset = active_low_output("the mux's RESET", wiring.reset_pin, pins)
        self.channel: int | None = None

        error = self.release()
        if error and not is_stuck(error):
            self.close()
            raise HardwareError(
                f"no TCA9548A answers at I2C address {self._address:#04x}",
                cure="check its power, SDA and SCL",
            ) from error

    def select(self, channel: int) -> None:
        """Open one channel, and close the others."""
        # One channel at a time keeps the leads' capacitance within the bus's limit.
        if channel != self.channel:
            self._bus.write_byte(self._address, 1 << channel)
            self.channel = channel

    def release(self) -> OSError | None:
        """Close every channel, and return the error if the mux cannot be reached.

        If its RESET pin is wired, this also cuts off a seat that is holding the bus.
        """
        self.channel = None
        if self._reset:
            # The pulse need only last nanoseconds, and two calls take far longer.
            self._reset.on()
            self._reset.off()
        try:
            self._bus.write_byte(self._address, 0)
        except OSError as error:
            return error
        return None

    def close(self) -> None:
        if self._reset:
            self._reset.close()
