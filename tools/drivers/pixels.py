"""Reads words off a panel's pixels."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from firmware.panels.font import lettering


class PanelText:
    """The words on a panel. `"One short" in text` holds if each is lit, in any size or inverted."""

    def __init__(self, image: Image.Image) -> None:
        self.pixels = np.asarray(image)

    def __contains__(self, text: str) -> bool:
        return self._shows(text) or (" " in text and all(map(self._shows, text.split())))

    def _shows(self, text: str) -> bool:
        for size in ((1, 1), (2, 2), (1, 2)):
            wanted = np.asarray(lettering(text, *size))
            if wanted.shape[1] <= self.pixels.shape[1]:
                same = sliding_window_view(self.pixels, wanted.shape) == wanted
                if same.all((2, 3)).any() or (~same).all((2, 3)).any():
                    return True
        return False

    def __repr__(self) -> str:
        return "\n" + "\n".join("".join(" #"[int(lit)] for lit in row) for row in self.pixels)
