"""Draws card ranks stroke by stroke, in the narrow slab-serif style that no text font has."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.cards.alphabets import DE, TE
from vision.geometry import Array
from vision.render.paint import pick, trimmed

# Strokes are lists of points in a unit box, x rightwards and y downwards.
_Stroke = list[tuple[float, float]]
_HEIGHT = 96


class _Pen:
    """The strokes of each character, with a random boxiness of curve and length of serif."""

    def __init__(self, rng: Generator) -> None:
        self.rng = rng
        self.boxiness = rng.uniform(0.55, 1)
        self.serif = pick(rng, (0, rng.uniform(0.1, 0.22), rng.uniform(0.12, 0.22)))

    def arc(self, top: float, bottom: float, start: int, end: int, inset: float = 0) -> _Stroke:
        """Part of an oval as wide as the box. Degrees run clockwise from three o'clock."""
        turn = np.radians(np.linspace(start, end, 24))
        x, y = (np.sign(v) * np.abs(v) ** self.boxiness for v in (np.cos(turn), np.sin(turn)))
        middle = (top + bottom) / 2
        half_height = (bottom - top) / 2
        return list(zip(0.5 + x * (0.5 - inset), middle + y * half_height, strict=True))

    def slab(self, x: float, y: float) -> _Stroke:
        """A horizontal serif, centred on a point."""
        return [(x - self.serif, y), (x + self.serif, y)]

    def tick(self, x: float, y: float, way: int) -> _Stroke:
        """A vertical serif from a point: downwards if `way` is 1, and upwards if it is -1."""
        return [(x, y), (x, y + way * self.serif * 0.7)]

    def ring(self) -> _Stroke:
        """The outline of an O."""
        cap = self.rng.uniform(0.45, 1)
        return self.arc(0, cap, 180, 360) + self.arc(1 - cap, 1, 0, 180) + [(0, cap / 2)]

    def two(self) -> list[_Stroke]:
        knee = pick(self.rng, ([], [(0.12, 0.76)]))
        hook = self.arc(0, self.rng.uniform(0.4, 0.55), 170, 395)
        return [[*hook, *knee, (0, 1), (1, 1)], self.tick(1, 1, -1)]

    def three(self) -> list[_Stroke]:
        waist = self.rng.uniform(0.36, 0.48)
        belly = self.arc(waist, 1, 255, 525)
        if self.rng.random() < 0.65:
            return [[(0.05, 0), (0.95, 0), *belly], self.tick(0.05, 0, 1)]
        return [self.arc(0, waist, 195, 460, 0.05), belly]

    def four(self) -> list[_Stroke]:
        stem = self.rng.uniform(0.68, 0.8)
        bar = self.rng.uniform(0.64, 0.76)
        return [[(stem, 1), (stem, 0), (-0.05, bar), (1.05, bar)], self.slab(stem, 1)]

    def five(self) -> list[_Stroke]:
        return [[(0.92, 0), (0.1, 0), *self.arc(self.rng.uniform(0.3, 0.42), 1, 215, 520)]]

    def six(self) -> list[_Stroke]:
        waist = self.rng.uniform(0.34, 0.46)
        neck = self.arc(0, self.rng.uniform(0.5, 1), 180, int(self.rng.integers(275, 335)))
        return [self.arc(waist, 1, 0, 360), [(0, (1 + waist) / 2), *neck]]

    def seven(self) -> list[_Stroke]:
        foot = self.rng.uniform(0.25, 0.45)
        bend = self.rng.uniform(0, 0.12)
        return [[(0, 0), (1, 0), ((1 + foot) / 2 - bend, 0.5), (foot, 1)], self.tick(0, 0, 1)]

    def eight(self) -> list[_Stroke]:
        waist = self.rng.uniform(0.42, 0.5)
        return [self.arc(0, waist, 0, 360, self.rng.uniform(0, 0.1)), self.arc(waist, 1, 0, 360)]

    def ten(self) -> list[_Stroke]:
        flag = pick(self.rng, ([], [], [(-0.16, 0.14)]))
        return [[*flag, (0, 0), (0, 1)], [(0.46 + x * 0.72, y) for x, y in self.ring()]]

    def jack(self) -> list[_Stroke]:
        hook = [(x * 0.8, y) for x, y in self.arc(self.rng.uniform(0.5, 0.7), 1, 0, 190)]
        return [[(0.8, 0), *hook], self.slab(0.8, 0)]

    def queen(self) -> list[_Stroke]:
        wave: _Stroke = [(-0.08, 0.72), (0.3, 0.68), (0.6, 0.8), (0.85, 1.04), (1.1, 1.04)]
        slash: _Stroke = [(self.rng.uniform(0.4, 0.6), 0.7), (1.05, 1.06)]
        hanging: _Stroke = [(0.5, 0.95), (0.7, 1.12), (1.02, 1.12)]
        return [[(x, y * 0.96) for x, y in self.ring()], pick(self.rng, (wave, slash, hanging))]

    def king(self) -> list[_Stroke]:
        arms: list[_Stroke] = [[(0.9, 0), (0.1, 0.62)], [(0.38, 0.41), (0.92, 1)]]
        feet = [self.slab(x, y) for x in (0.1, 0.88) for y in (0, 1)]
        return [[(0.1, 0), (0.1, 1)], *arms, *feet]

    def ace(self) -> list[_Stroke]:
        bar = self.rng.uniform(0.6, 0.76)
        cross: _Stroke = [(0.5 - bar * 0.45, bar), (0.5 + bar * 0.45, bar)]
        return [[(0.05, 1), (0.5, 0), (0.95, 1)], cross, self.slab(0.05, 1), self.slab(0.95, 1)]

    def joker_letters(self) -> dict[str, list[_Stroke]]:
        """The letters of JOKER that are not ranks."""
        stem: _Stroke = [(0, 0), (0, 1)]
        bars: list[_Stroke] = [[(0, y), (0.9, y)] for y in (0, 0.5, 1)]
        bowl: _Stroke = [(0, 0), *self.arc(0, 0.5, 270, 450), (0, 0.5)]
        return {"O": [self.ring()], "E": [stem, *bars], "R": [stem, bowl, [(0.5, 0.5), (1, 1)]]}

    def stem(self, x: float) -> list[_Stroke]:
        """An upright stroke, with a serif at each end."""
        return [[(x, 0), (x, 1)], self.slab(x, 0), self.slab(x, 1)]

    def bowl(self, top: float, bottom: float, right: float = 1) -> _Stroke:
        """A loop on the right of a stem, as in a B or a D."""
        curve = [(x * right, y) for x, y in self.arc(top, bottom, 270, 450)]
        return [(-self.serif, top), *curve, (0, bottom)]

    def one(self) -> list[_Stroke]:
        if self.rng.random() < 0.2:
            return self.stem(0.5)
        flag = (0.5 - self.rng.uniform(0.2, 0.4), self.rng.uniform(0.04, 0.28))
        foot = self.serif * self.rng.uniform(1, 2)
        return [[flag, (0.5, 0), (0.5, 1)], [(0.5 - foot, 1), (0.5 + foot, 1)]]

    def letter_b(self) -> list[_Stroke]:
        waist = self.rng.uniform(0.42, 0.5)
        lower = self.bowl(waist, 1)[1:]
        return [*self.stem(0), self.bowl(0, waist, self.rng.uniform(0.85, 1)), lower]

    def letter_d(self) -> list[_Stroke]:
        cap = self.rng.uniform(0.45, 1)
        curve = self.arc(0, cap, 270, 360) + self.arc(1 - cap, 1, 0, 90)
        return [*self.stem(0), [(0, 0), *curve, (0, 1)]]

    def letter_e(self) -> list[_Stroke]:
        middle: _Stroke = [(0, 0.48), (self.rng.uniform(0.5, 0.85), 0.48)]
        ticks = [self.tick(0.9, 0, 1), self.tick(0.9, 1, -1)]
        return [*self.stem(0), [(0, 0), (0.9, 0)], middle, [(0, 1), (0.9, 1)], *ticks]

    def letter_r(self) -> list[_Stroke]:
        waist = self.rng.uniform(0.46, 0.58)
        knee = pick(self.rng, ([], [(0.82, waist + 0.12)]))
        leg: _Stroke = [(0.45, waist), *knee, (0.95, 1), (0.95 + self.serif, 1)]
        return [*self.stem(0), self.bowl(0, waist, 0.92), leg]

    def letter_de(self) -> list[_Stroke]:
        pointed: _Stroke = [(0.5, 0)]
        flat: _Stroke = [(0.3, 0.6), (0.34, 0), (0.85, 0)]
        peak = pick(self.rng, (pointed, flat))
        base: _Stroke = [(-0.05, 1.05), (-0.05, 0.86), (1.05, 0.86), (1.05, 1.05)]
        return [[(0.1, 0.86), *peak, (0.87, 0.86)], base]

    def with_small(self, capital: list[_Stroke], small: _Stroke) -> list[_Stroke]:
        """A narrowed capital, and after it a small letter that is given at full size."""
        top = self.rng.uniform(0.3, 0.45)
        narrowed = [[(x * 0.78 - 0.12, y) for x, y in stroke] for stroke in capital]
        return [*narrowed, [(1.0 + x * 0.5, top + y * (1 - top)) for x, y in small]]

    def foreign_letters(self) -> dict[str, list[_Stroke]]:
        """The letters of other alphabets than English."""
        small_n: _Stroke = [(0, 0), (0, 1), *self.arc(0, 0.6, 180, 360), (1, 1)]
        small_s = self.arc(0, 0.5, 340, 90) + self.arc(0.5, 1, 270, 520)
        peak = self.rng.uniform(0, 0.4)
        zigzag: _Stroke = [(-0.1, 0), (0.22, 1), (0.55, peak), (0.88, 1), (1.2, 0)]
        ticks = [self.tick(0, 0, 1), self.tick(1, 0, 1)]
        return {
            "1": self.one(),
            "R": self.letter_r(),
            "D": self.letter_d(),
            "V": [[(0.05, 0), (0.5, 1), (0.95, 0)], self.slab(0.05, 0), self.slab(0.95, 0)],
            "B": self.letter_b(),
            "H": [*self.stem(0.05), *self.stem(0.95), [(0.05, 0.48), (0.95, 0.48)]],
            "E": self.letter_e(),
            "Es": self.with_small(self.letter_e(), small_s),
            "Kn": self.with_small(self.king(), small_n),
            TE: [*self.stem(0.5), [(0, 0), (1, 0)], *ticks],
            DE: self.letter_de(),
            "W": [zigzag, self.slab(-0.1, 0), self.slab(1.2, 0)],
        }

    def barred_queen(self) -> list[_Stroke]:
        """A Q whose tail runs across the ring."""
        height = self.rng.uniform(0.55, 0.8)
        end = self.rng.uniform(height, 1)
        bar: _Stroke = [(self.rng.uniform(-0.15, 0.1), height), (0.55, height), (1.15, end)]
        return [self.ring(), bar]


def drawn_lettering(rng: Generator, *, foreign: bool = False) -> dict[str, Array]:
    """A mask for each rank (T is "10") and for the other letters of JOKER.

    With `foreign`, there is one for each letter of the other alphabets too.
    """
    pen = _Pen(rng)
    nine = [[(1 - x, 1 - y) for x, y in stroke] for stroke in pen.six()]
    letters = {
        "2": pen.two(),
        "3": pen.three(),
        "4": pen.four(),
        "5": pen.five(),
        "6": pen.six(),
        "7": pen.seven(),
        "8": pen.eight(),
        "9": nine,
        "T": pen.ten(),
        "J": pen.jack(),
        "Q": pen.queen(),
        "K": pen.king(),
        "A": pen.ace(),
        **pen.joker_letters(),
    }
    if foreign:
        letters |= pen.foreign_letters()
        if rng.random() < 0.3:
            letters["Q"] = pen.barred_queen()
    weight = int(rng.integers(9, 19))
    width = rng.uniform(0.48, 0.62)
    # A broad nib makes upright strokes thicker than level ones.
    nib = np.ones((1, pick(rng, (1, 1, 3, 6))), np.uint8)
    masks = {}
    for name, strokes in letters.items():
        mask = np.zeros((_HEIGHT * 3 // 2, _HEIGHT * 3 // 2), np.uint8)
        boxed = [np.array(stroke) * (width, 1) + 0.24 for stroke in strokes]
        paths = [(stroke * _HEIGHT).astype(np.int32) for stroke in boxed]
        cv2.polylines(mask, paths, False, (255,), weight - nib.size // 2, cv2.LINE_AA)
        masks[name] = trimmed(cv2.dilate(mask, nib))
    return masks
