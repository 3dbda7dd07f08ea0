"""A simulated OLED panel: an SSD1306 or SH1106 controller's commands and memory."""

import numpy as np
from PIL import Image

from hardware.oled import HEIGHT, WIDTH

_PAGES = HEIGHT // 8
_SH1106_MARGIN = 2  # Its memory has two hidden columns on each side of the picture.

# These are not shared with hardware.oled, so that a wrong number there shows in the picture.
_SET_CONTRAST = 0x81
_CHARGE_PUMP = 0x8D
_ADDRESSING_MODE = 0x20
_COLUMN_RANGE = 0x21
_PAGE_RANGE = 0x22
_DISPLAY_OFF = 0xAE
_DISPLAY_ON = 0xAF
# Each of these has its value in the command's low bits.
_SET_COLUMN_LOW = range(0x10)
_SET_COLUMN_HIGH = range(0x10, 0x20)
_SET_PAGE = range(0xB0, 0xB8)
# These take one argument, and set timings and voltages that are not modelled.
_OTHER_SETTINGS = (0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB)

# How many bytes of arguments follow a command, if any do.
_SH1106_ARGUMENT_COUNTS = dict.fromkeys((_SET_CONTRAST, *_OTHER_SETTINGS), 1)
_SSD1306_ARGUMENT_COUNTS = _SH1106_ARGUMENT_COUNTS | {
    _ADDRESSING_MODE: 1,
    _COLUMN_RANGE: 2,
    _PAGE_RANGE: 2,
    _CHARGE_PUMP: 1,
}


class SimulatedPanel:
    """One panel, whose `controller` is "ssd1306" or "sh1106".

    Like a real one, it powers on dark, with noise in its memory, and in page addressing.
    """

    def __init__(self, controller: str) -> None:
        if controller == "sh1106":
            self._argument_counts = _SH1106_ARGUMENT_COUNTS
            self._margin = _SH1106_MARGIN
            self._charge_pump_on = True
        else:
            self._argument_counts = _SSD1306_ARGUMENT_COUNTS
            self._margin = 0
            self._charge_pump_on = False
        width = WIDTH + 2 * self._margin
        self._memory = np.random.default_rng(0).integers(256, size=(_PAGES, width), dtype=np.uint8)
        self._display_on = False
        self.contrast = 0x7F

        self._horizontal_addressing = False
        self._page = 0
        self._column = 0
        self._page_range = (0, _PAGES - 1)
        self._column_range = (0, width - 1)
        self._unfinished_command: list[int] = []

    def command(self, data: list[int]) -> None:
        """Take command bytes. A command's arguments may come in a later call."""
        for byte in data:
            self._unfinished_command.append(byte)
            code, *arguments = self._unfinished_command
            if len(arguments) == self._argument_counts.get(code, 0):
                self._unfinished_command = []
                if arguments:
                    self._run_with_arguments(code, arguments)
                else:
                    self._run_single_byte(code)

    def _run_with_arguments(self, code: int, arguments: list[int]) -> None:
        if code == _SET_CONTRAST:
            self.contrast = arguments[0]
        elif code == _CHARGE_PUMP:
            self._charge_pump_on = bool(arguments[0] & 0b100)
        elif code == _ADDRESSING_MODE:
            self._horizontal_addressing = (arguments[0] & 0b11) == 0
        elif code == _COLUMN_RANGE and self._horizontal_addressing:
            self._column_range = (arguments[0] % WIDTH, arguments[1] % WIDTH)
            self._column = self._column_range[0]
        elif code == _PAGE_RANGE and self._horizontal_addressing:
            self._page_range = (arguments[0] % _PAGES, arguments[1] % _PAGES)
            self._page = self._page_range[0]

    def _run_single_byte(self, code: int) -> None:
        if code in (_DISPLAY_OFF, _DISPLAY_ON):
            self._display_on = code == _DISPLAY_ON
        elif self._horizontal_addressing:
            return  # The rest work only in page addressing.
        elif code in _SET_PAGE:
            self._page = code & 0x07
        elif code in _SET_COLUMN_LOW:
            self._column = (self._column & 0xF0) | code
        elif code in _SET_COLUMN_HIGH:
            self._column = (self._column & 0x0F) | ((code & 0x0F) << 4)

    def write(self, data: list[int]) -> None:
        """Store pixel bytes at the cursor, which moves on after each."""
        width = self._memory.shape[1]
        first_column, last_column = self._column_range
        for byte in data:
            self._memory[self._page, self._column % width] = byte
            if self._column != last_column:
                self._column = (self._column + 1) % width
                continue
            self._column = first_column
            if self._horizontal_addressing:
                self._move_to_next_page()

    def _move_to_next_page(self) -> None:
        first_page, last_page = self._page_range
        if self._page == last_page:
            self._page = first_page
        else:
            self._page = (self._page + 1) % _PAGES

    def picture(self) -> Image.Image:
        """Return what a player sees, as a one-bit image."""
        if not (self._display_on and self._charge_pump_on):
            return Image.new("1", (WIDTH, HEIGHT))
        visible = self._memory[:, self._margin : self._margin + WIDTH]
        rows = np.unpackbits(visible, axis=0, bitorder="little")
        return Image.fromarray(rows.astype(bool))
