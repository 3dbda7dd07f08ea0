"""The table's buzzer, which is optional."""

from gpiozero import Factory

from hardware.pins import active_low_output


class Buzzer:
    """An active-low buzzer on a GPIO pin. With no pin, it does nothing."""

    def __init__(self, pin: int | None, pins: Factory | None) -> None:
        self._device = None if pin is None else active_low_output("the buzzer", pin, pins)

    def beep(self, times: int = 1) -> None:
        """Start beeping, and return at once."""
        if self._device:
            self._device.blink(on_time=0.07, off_time=0.07, n=times, background=True)

    def close(self) -> None:
        if self._device:
            self._device.close()
