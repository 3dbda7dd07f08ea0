"""A stand-in for the lgpio module, with the real one's pitfalls.

It reports a level only once that has held for the debounce time. It calls back from one thread,
which an exception ends. It refuses a pin that something else has claimed.
"""

import queue
import threading
from types import SimpleNamespace

_OUTPUT = 2


class FakeLgpio:
    """The lgpio module, with switches that a test can close. Time passes only in `wait`.

    `chips` maps each GPIO chip's number to its label. `busy` holds the pins that cannot be claimed,
    and `edges_to_lose` is how many of the next edges will go unreported.
    """

    SET_PULL_UP = 32
    SET_PULL_DOWN = 64
    SET_PULL_NONE = 128
    RISING_EDGE = 1
    FALLING_EDGE = 2
    BOTH_EDGES = 3

    class error(Exception):  # noqa: N801, N818
        """lgpio's only exception, under its real name."""

    def __init__(self, chips):
        self.chips = chips
        self.busy = set()
        self.edges_to_lose = 0
        self.now = 0.0
        self._grounded = set()
        self._modes = {}
        self._debounce_seconds = {}
        self._callbacks = {}
        self._alerting = set()
        # For each pin that is being debounced: when it last changed, and its level before that.
        self._changed_at = {}
        self._settled_level = {}
        self._alerts = queue.SimpleQueue()
        self._notify_thread = threading.Thread(target=self._notify, daemon=True)
        self._notify_thread.start()

    def _notify(self):
        try:
            for alert in iter(self._alerts.get, None):
                alert()
        except Exception:  # The real one prints a traceback, and is gone.
            return

    def stop(self):
        """End the thread that calls back."""
        self._alerts.put(None)
        self._notify_thread.join()

    def set(self, gpio, *, closed):
        """Close or open the switch between a pin and ground."""
        self._settled_level.setdefault(gpio, self.gpio_read(None, gpio))
        if closed:
            self._grounded.add(gpio)
        else:
            self._grounded.discard(gpio)
        self._changed_at[gpio] = self.now

    def wait(self, seconds):
        """Let time pass, and report in order each change that has now held for long enough."""
        end = self.now + seconds
        pending = [
            (changed_at + self._debounce_seconds.get(gpio, 0), gpio)
            for gpio, changed_at in self._changed_at.items()
        ]
        for settles_at, gpio in sorted(pending):
            if settles_at > end:
                break
            self.now = settles_at
            del self._changed_at[gpio]
            old_level = self._settled_level.pop(gpio)
            level = self.gpio_read(None, gpio)
            if level != old_level and gpio in self._alerting:
                self._alert(gpio, level)
        self.now = end

    def _alert(self, gpio, level):
        """Call the pin's callback on lgpio's thread, and wait until it returns or kills that."""
        if self.edges_to_lose:
            self.edges_to_lose -= 1
            return
        done = threading.Event()

        def call_back():
            self._callbacks[gpio](0, gpio, level, self.now * 1e9)
            done.set()

        self._alerts.put(call_back)
        while self._notify_thread.is_alive() and not done.is_set():
            done.wait(0.01)

    def gpiochip_open(self, chip):
        if chip not in self.chips:
            raise self.error("can not open gpiochip")
        return chip

    def gpiochip_close(self, handle):
        return 0

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle}", self.chips[handle]]

    def _claim(self, handle, gpio, mode):
        if gpio in self.busy or not self.chips[handle].startswith("pinctrl"):
            raise self.error("GPIO busy")
        self._modes[gpio] = mode
        self._alerting.discard(gpio)

    def gpio_claim_input(self, handle, gpio, flags=0):
        self._claim(handle, gpio, flags)

    def gpio_claim_output(self, handle, gpio, level=0):
        self._claim(handle, gpio, _OUTPUT)
        self.gpio_write(handle, gpio, level)

    def gpio_claim_alert(self, handle, gpio, edges, flags=0):
        assert edges == self.BOTH_EDGES
        self._claim(handle, gpio, flags)
        self._alerting.add(gpio)

    def gpio_free(self, handle, gpio):
        del self._modes[gpio]

    def gpio_get_mode(self, handle, gpio):
        return self._modes[gpio]

    def gpio_read(self, handle, gpio):
        """Return the level, without debouncing. With no pull-up, an open switch reads low."""
        mode = self._modes.get(gpio, self.SET_PULL_UP)
        can_be_high = mode & (self.SET_PULL_UP | _OUTPUT)
        return 1 if can_be_high and gpio not in self._grounded else 0

    def gpio_write(self, handle, gpio, level):
        if level:
            self._grounded.discard(gpio)
        else:
            self._grounded.add(gpio)

    def gpio_set_debounce_micros(self, handle, gpio, micros):
        self._debounce_seconds[gpio] = micros / 1e6

    def callback(self, handle, gpio, edges, function):
        self._callbacks[gpio] = function
        return SimpleNamespace(cancel=lambda: self._callbacks.pop(gpio))
