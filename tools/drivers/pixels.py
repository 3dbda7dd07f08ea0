"""Reads words off a panel's pixels."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from firmware.panels.font import lettering


class PanelText:
    """`"One short" in glass` holds if each word is lit there, in any size, plain or inverted."""

    def __init__(self, image):
        self.pixels = np.asarray(image)

    def __contains__(self, text):
        return self._shows(text) or (" " in text and all(map(self._shows, text.split())))

    def _shows(self, text):
        for size in ((1, 1), (2, 2), (1, 2)):
            wanted = np.asarray(lettering(text, *size))
            if wanted.shape[1] <= self.pixels.shape[1]:
                same = sliding_window_view(self.pixels, wanted.shape) == wanted
                if same.all((2, 3)).any() or (~same).all((2, 3)).any():
                    return True
        return False

    def __repr__(self):
        return "\n" + "\n".join("".join(" #"[int(lit)] for lit in row) for row in self.pixels)
