"""How alike two small pictures of a piece are, once one has been laid over the other.

The measure is normalised correlation, in a window on the part that is compared. A coarse search
over turns and shifts finds the best start, and Gauss-Newton steps then fit an affine map, which
takes out a slant and the reader's errors of place and size.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import cv2
import numpy as np

from engine.pieces import Piece
from vision.geometry import Array, Spot, cut_out
from vision.learning.fitted import LOOKS
from vision.learning.sets import CROP_SIDE, MOST_EXAMPLES, MOST_SETS, SPOT_PIXELS, Example, Part

_MIDDLE = (CROP_SIDE - 1) / 2
# In the crop's pixels: the blurs that even out cameras, find the shading, and suit a coarse grid.
_FINE_BLUR = 0.9
_SHADING_BLUR = 5.0
_COARSE_BLUR = 2.2
_MOST_REFINED = 16
_STEPS = 8
_JPEG_QUALITY = 90


@dataclass(frozen=True)
class _Window:
    """An ellipse in a crop, in sizes from its middle, and the starts that are tried for it."""

    down: float
    half_width: float
    half_height: float
    turns: tuple[float, ...]
    squashes: tuple[float, ...]
    shift: float


_WINDOWS = {
    Part.TOP: _Window(0, 0.46, 0.46, tuple(np.arange(24) * math.tau / 24), (0.8, 1, 1.2), 0.07),
    Part.RANK: _Window(-0.22, 0.33, 0.37, (-0.12, 0, 0.12), (0.88, 1, 1.14), 0.06),
    Part.SUIT: _Window(0.3, 0.28, 0.28, (-0.12, 0, 0.12), (0.88, 1, 1.14), 0.06),
}


def crop_of(picture: Array, piece: Piece) -> Array:
    """The picture of a piece's index or top face that is compared, and kept."""
    assert piece.focus
    return cut_out(picture, Spot(*piece.focus), (CROP_SIDE, CROP_SIDE), SPOT_PIXELS)


def jpeg_of(crop: Array) -> bytes:
    return cv2.imencode(".jpg", crop, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()


@lru_cache(maxsize=MOST_EXAMPLES * (MOST_SETS + 1))
def look_of(example: Example) -> "Look":
    crop = cv2.imdecode(np.frombuffer(example.jpeg, np.uint8), cv2.IMREAD_COLOR)
    return Look(crop, example.part)


class _Grid:
    """The points at which a window is sampled, `step` pixels apart, as rows of x, y and 1."""

    def __init__(self, window: _Window, step: float) -> None:
        line = np.arange(-16, 17) * step
        x, y = (axis.ravel() for axis in np.meshgrid(line, line))
        radius = np.hypot(x / window.half_width, y / window.half_height) / SPOT_PIXELS
        inside = radius < 1
        self.points = np.stack([x, y, np.ones_like(x)], axis=1)[inside].astype(np.float32)
        self.weights = np.sqrt(np.clip((1 - radius[inside]) * 4, 0, 1)).astype(np.float32)
        self._planes = np.linalg.qr(self.points * self.weights[:, None])[0]

    def sample(self, picture: Array, maps: Array) -> Array:
        """A row of the picture's values for each 2x3 map from these points to its pixels."""
        places = (maps @ self.points.T).astype(np.float32)
        x = np.ascontiguousarray(places[:, 0])
        y = np.ascontiguousarray(places[:, 1])
        return cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def levelled(self, rows: Array) -> Array:
        """The rows, weighted, and less any even slope of the light."""
        weighted = rows * self.weights
        return np.asarray(weighted - weighted @ self._planes @ self._planes.T)

    def normalised(self, rows: Array) -> Array:
        level = self.levelled(rows)
        return np.asarray(level / (np.linalg.norm(level, axis=-1, keepdims=True) + 1e-6))


@cache
def _grids(part: Part) -> tuple[_Grid, _Grid]:
    """The coarse grid and the fine one."""
    return _Grid(_WINDOWS[part], 3.2), _Grid(_WINDOWS[part], 1.6)


def _map(window: _Window, turn: float = 0, squash: float = 1, x: float = 0, y: float = 0) -> Array:
    cos = math.cos(turn)
    sin = math.sin(turn)
    right = _MIDDLE + x * SPOT_PIXELS
    down = _MIDDLE + (window.down + y) * SPOT_PIXELS
    return np.array([[cos, -sin, right], [sin * squash, cos * squash, down]], np.float32)


@cache
def _starts(part: Part) -> Array:
    window = _WINDOWS[part]
    step = window.shift
    shifts = ((0, 0), (step, 0), (-step, 0), (0, step), (0, -step))
    starts = itertools.product(window.turns, window.squashes, shifts)
    return np.array([_map(window, turn, squash, *shift) for turn, squash, shift in starts])


class Look:
    """One part of a crop, ready to be compared. Its colours, light or dark, make no difference."""

    def __init__(self, crop: Array, part: Part) -> None:
        self.crop = crop
        self.part = part
        self._coarse_grid, self._grid = _grids(part)
        self._upright = _map(_WINDOWS[part])[None]

    @cached_property
    def _grey(self) -> Array:
        """The crop in the one mix of colours that best tells its print from its ground."""
        crop = self.crop.astype(np.float32)
        colours = self._grid.levelled(self._grid.sample(crop, self._upright)[0].T)
        mix = np.linalg.eigh(colours @ colours.T)[1][:, -1]
        return np.asarray(crop @ mix.astype(np.float32))

    @cached_property
    def _ink(self) -> Array:
        return np.asarray(self._grey - cv2.GaussianBlur(self._grey, (0, 0), _SHADING_BLUR))

    @cached_property
    def is_sharp(self) -> bool:
        """Whether it shows print with clean edges. One blur looks much like another."""
        smooth = cv2.GaussianBlur(self._grey, (0, 0), _FINE_BLUR)
        inner = self._grid.weights > 0.9
        values = self._grid.sample(smooth, self._upright)[0, inner]
        slopes = self._grid.sample(np.hypot(*np.gradient(smooth)), self._upright)[0, inner]
        contrast = np.ptp(np.percentile(values, (2, 98)))
        return bool(LOOKS.least_contrast < contrast < LOOKS.widest_edge * np.percentile(slopes, 95))

    @cached_property
    def _fine(self) -> Array:
        return cv2.GaussianBlur(self._ink, (0, 0), _FINE_BLUR)

    @cached_property
    def _coarse(self) -> Array:
        return cv2.GaussianBlur(self._ink, (0, 0), _COARSE_BLUR)

    @cached_property
    def _coarse_row(self) -> Array:
        grid = self._coarse_grid
        return np.asarray(grid.normalised(grid.sample(self._coarse, self._upright))[0])

    @cached_property
    def _row(self) -> Array:
        return np.asarray(self._grid.normalised(self._grid.sample(self._fine, self._upright))[0])

    @cached_property
    def _solver(self) -> Array:
        """The matrix that turns a difference from `_row` into the affine map that explains it."""
        grid = self._grid
        length = np.linalg.norm(grid.levelled(grid.sample(self._fine, self._upright))) + 1e-6
        down, right = (grid.sample(slope, self._upright)[0] for slope in np.gradient(self._fine))
        effects = grid.levelled(np.vstack([right * grid.points.T, down * grid.points.T])) / length
        effects -= np.outer(effects @ self._row, self._row)
        normal = effects @ effects.T
        # A round sign says nothing of how far it is turned, so the steps are damped.
        damping = np.diag(np.diag(normal) * 0.02 + 1e-6)
        return np.asarray(np.linalg.solve(normal + damping, effects), np.float32)

    def likenesses(self, others: Sequence["Look"]) -> Array:
        """How alike this is to each of the others, from 0 to 1."""
        scores = np.zeros(len(others))
        if not others:
            return scores
        starts = _starts(self.part)
        tried = self._coarse_grid.normalised(self._coarse_grid.sample(self._coarse, starts))
        coarse = np.array([other._coarse_row for other in others]) @ tried.T
        promise = np.abs(coarse).max(axis=1)
        hopeful = np.argsort(-promise)[:_MOST_REFINED]
        hopeful = hopeful[promise[hopeful] > LOOKS.hopeless]
        if len(hopeful):
            best = np.abs(coarse[hopeful]).argmax(axis=1)
            signs = np.sign(coarse[hopeful, best])
            scores[hopeful] = self._refined([others[i] for i in hopeful], starts[best], signs)
        return scores

    def _refined(self, others: list["Look"], maps: Array, signs: Array) -> Array:
        """The best correlation with each of the others that is reached from these maps."""
        grid = self._grid
        wanted = np.array([other._row for other in others])
        solvers = np.array([other._solver for other in others])
        best = np.zeros(len(others))
        for _ in range(_STEPS):
            rows = grid.normalised(grid.sample(self._fine, maps)) * signs[:, None]
            scores = (rows * wanted).sum(axis=1)
            stretches = np.linalg.svd(maps[:, :, :2], compute_uv=False)
            most = LOOKS.most_stretch
            allowed = (stretches[:, 0] < most) & (stretches[:, 1] > 1 / most)
            best = np.maximum(best, scores * allowed)
            steps = np.tile(np.eye(3, dtype=np.float32), (len(others), 1, 1))
            errors = rows / np.maximum(scores, 0.5)[:, None] - wanted
            steps[:, :2] -= (solvers @ errors[:, :, None]).reshape(-1, 2, 3)
            maps = maps @ steps
        return best
