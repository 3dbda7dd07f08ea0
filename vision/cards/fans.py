"""Step three, for cards: use the even spacing of a fanned hand to find and judge faint indices.

Distances here are in index heights. An index's *step* is the distance to its nearer neighbour.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np

from vision.classifier import Sighting
from vision.fitted import CARD_CONTEXT, FANS
from vision.geometry import Array, Spot, wrapped

# In steps: a gap this wide has room for another card.
_WIDE_GAP_STEPS = 1.6
_MAX_CARDS_IN_GAP = 2


class Fans:
    """The fans in one picture: the lines that its confident left-hand indices make."""

    def __init__(self, confident: list[Sighting]) -> None:
        self._spots = [sighting.spot for sighting in confident if sighting.on_right < 0.5]
        self._spot_rows = _as_rows(self._spots)

    def empty_places(self) -> list[Spot]:
        """Where a card could be that the detector missed: in a gap, or under a fan's first card."""
        places = []
        for i, spot in enumerate(self._spots):
            following = int(self._gaps[i].argmin())
            gap = float(self._gaps[i, following])
            if gap == np.inf:
                continue
            next_spot = self._spots[following]
            step = float(min(self._steps[i], self._steps[following]))
            is_first_card = self._gaps[:, i].min() == np.inf
            if is_first_card:
                places.append(_interpolate(spot, next_spot, -step / gap))
            # In a fan of three, only the other fans can show that its one gap is wide.
            step = min(step, self._median_step)
            if gap > _WIDE_GAP_STEPS * step:
                parts = min(round(gap / step), _MAX_CARDS_IN_GAP + 1)
                places += [_interpolate(spot, next_spot, n / parts) for n in range(1, parts)]
        return places

    def adjust(self, faint: Sighting) -> Sighting:
        """The faint index, with a higher logit if it stands in line with a fan."""
        offsets = self._offsets(_as_rows([faint.spot]))[0]
        if np.isnan(offsets).all():
            return faint
        # Just after an index lies its own card's picture, whose flourishes can pass for a joker.
        card_extents = FANS.same_card_steps * np.minimum(self._steps, self._median_step)
        on_another_card = (abs(offsets) < card_extents).any()
        before_an_index = (offsets < 0).any()
        in_free_place = before_an_index and not on_another_card
        gain = CARD_CONTEXT.free_place_gain if in_free_place else CARD_CONTEXT.in_line_gain
        return replace(faint, logit=faint.logit + gain)

    def _offsets(self, rows: Array) -> Array:
        """How far each spot (row) lies right of each index (column). NaN if it is out of line."""
        x, y, size, angle = self._spot_rows.T
        dx = rows[:, :1] - x
        dy = rows[:, 1:2] - y
        turn = (rows[:, 3:] - angle + np.pi) % (2 * np.pi) - np.pi
        # A fan curves, so measure along the mean of the two angles.
        cos = np.cos(angle + turn / 2) / size
        sin = np.sin(angle + turn / 2) / size
        right = dx * cos + dy * sin
        down = dy * cos - dx * sin
        in_line = (abs(turn) < FANS.max_twist) & (abs(down) < FANS.max_stagger)
        return np.where(in_line & (abs(right) < FANS.max_spacing), right, np.nan)

    @cached_property
    def _gaps(self) -> Array:
        """The distance from each index (row) to each on its right in a fan. Infinite for others."""
        rightwards = self._offsets(self._spot_rows).T
        return np.where(rightwards > FANS.min_spacing, rightwards, np.inf)

    @cached_property
    def _steps(self) -> Array:
        return np.asarray(np.minimum(self._gaps.min(axis=0), self._gaps.min(axis=1)))

    @cached_property
    def _median_step(self) -> float:
        steps = self._steps[np.isfinite(self._steps)]
        return float(np.median(steps)) if len(steps) else 1.0


def _as_rows(spots: list[Spot]) -> Array:
    """A row of x, y, size and angle for each spot."""
    return np.array([(spot.x, spot.y, spot.size, spot.angle) for spot in spots]).reshape(-1, 4)


def _interpolate(start: Spot, end: Spot, share: float) -> Spot:
    """The spot that lies `share` of the way from `start` to `end`. It keeps the size of `start`."""
    right, down = start.offset_of(end)
    turn = wrapped(end.angle - start.angle)
    return start.moved(right * share, down * share, turn=turn * share)
