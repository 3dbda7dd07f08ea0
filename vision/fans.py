"""A fan's indices stand in line at even steps. That says where to look, and what to believe."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from vision.classifier import Sighting
from vision.geometry import Array, Spot, wrapped

# In index heights, and in radians.
_NEAREST, _FURTHEST, _MOST_STAGGER, _MOST_TWIST = 0.35, 3.5, 0.5, 0.35
# In steps: nearer than this to an index is on its card, and a gap this wide has room for another.
_CROWDED, _ROOMY = 0.7, 1.6
_MOST_IN_A_GAP = 2
_LEADING_GAIN, _IN_LINE_GAIN = 4.0, 1.2


class Fans:
    """The lines that the plain left-hand indices of one picture make."""

    def __init__(self, plain: list[Sighting]) -> None:
        self._spots = [seen.spot for seen in plain if seen.on_right < 0.5]
        self._table = _table(self._spots)

    def _offsets(self, spots: Array) -> Array:
        """How far each of `spots` lies to the right of each index. NaN if it is out of line."""
        x, y, size, angle = self._table.T
        dx, dy, turn = spots[:, :1] - x, spots[:, 1:2] - y, spots[:, 3:] - angle
        turn = (turn + np.pi) % (2 * np.pi) - np.pi
        cos, sin = np.cos(angle + turn / 2) / size, np.sin(angle + turn / 2) / size
        right, down = dx * cos + dy * sin, dy * cos - dx * sin
        in_line = (abs(turn) < _MOST_TWIST) & (abs(down) < _MOST_STAGGER) & (abs(right) < _FURTHEST)
        return np.where(in_line, right, np.nan)

    @cached_property
    def _gaps(self) -> Array:
        """From each index (row) rightwards to each other in line with it. Infinite if none."""
        rightwards = self._offsets(self._table).T
        return np.where(rightwards > _NEAREST, rightwards, np.inf)

    @cached_property
    def _steps(self) -> Array:
        """From each index to its nearer neighbour."""
        return np.asarray(np.minimum(self._gaps.min(0), self._gaps.min(1)))

    @cached_property
    def _usual_step(self) -> float:
        steps = self._steps[np.isfinite(self._steps)]
        return float(np.median(steps)) if len(steps) else 1.0

    def empty_places(self) -> list[Spot]:
        """Where a card could be that the detector missed: in a gap, or under a fan's first card."""
        places = []
        for index, spot in enumerate(self._spots):
            after = int(self._gaps[index].argmin())
            gap, step = float(self._gaps[index, after]), float(self._steps[[index, after]].min())
            if gap == np.inf:
                continue
            if self._gaps[:, index].min() == np.inf:
                places.append(_along(spot, self._spots[after], -step / gap))
            if gap > _ROOMY * step:
                parts = min(round(gap / step), _MOST_IN_A_GAP + 1)
                places += [_along(spot, self._spots[after], n / parts) for n in range(1, parts)]
        return places

    def weighed(self, faint: Sighting) -> Sighting:
        """A faint index is likelier to be one if it stands in line."""
        offsets = self._offsets(_table([faint.spot]))[0]
        if np.isnan(offsets).all():
            return faint
        # Just after an index lies its own card's picture, whose flourishes can pass for a joker.
        crowded = (abs(offsets) < _CROWDED * np.minimum(self._steps, self._usual_step)).any()
        leads = (offsets < 0).any() and not crowded
        return replace(faint, logit=faint.logit + (_LEADING_GAIN if leads else _IN_LINE_GAIN))


def _table(spots: list[Spot]) -> Array:
    return np.array([(spot.x, spot.y, spot.size, spot.angle) for spot in spots]).reshape(-1, 4)


def _along(start: Spot, end: Spot, share: float) -> Spot:
    right, down = start.offset_of(end)
    return start.moved(right * share, down * share, 0, wrapped(end.angle - start.angle) * share)
