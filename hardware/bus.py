"""The I2C bus, and the TCA9548A that connects it to one seat at a time."""

from typing import Protocol

from smbus2 import SMBus

from hardware.errors import HardwareError
from hardware.wiring import BusWiring


class Bus(Protocol):
    """The part of smbus2.SMBus that the table uses."""

    def write_byte(self, address: int, value: int, /) -> None: ...

    def write_i2c_block_data(self, address: int, control: int, data: list[int], /) -> None: ...

    def close(self) -> None: ...


def open_bus(wiring: BusWiring) -> Bus:
    try:
        return SMBus(wiring.port)
    except PermissionError as error:
        raise HardwareError("no access to the I2C bus (add this user to the i2c group)") from error
    except OSError as error:
        raise HardwareError(
            f"no I2C bus {wiring.port} for the screens (dtparam=i2c_arm=on in config.txt)"
        ) from error


class Mux:
    def __init__(self, bus: Bus, address: int) -> None:
        self.bus, self._address = bus, address
        try:
            bus.write_byte(address, 0)
        except OSError as error:
            raise HardwareError(
                f"no TCA9548A answers at I2C address {address:#04x} (check its power, SDA and SCL)"
            ) from error

    def select(self, channel: int) -> None:
        # One channel at a time keeps the leads' capacitance within the bus's limit.
        self.bus.write_byte(self._address, 1 << channel)
