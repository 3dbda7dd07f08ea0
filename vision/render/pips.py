"""Where the pips lie on a face."""

import numpy as np

from vision.geometry import Array
from vision.render.die_styles import DieStyle

CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: CORNERS[:2],
    3: [*CORNERS[:2], (0, 0)],
    4: CORNERS,
    5: [*CORNERS, (0, 0)],
    6: [*CORNERS, (-1, 0), (1, 0)],
}


def pips_at(style: DieStyle, value: int, points: Array, pixel: float) -> tuple[Array, Array]:
    """How much ink covers each point of a face, and its offset in its pip, in radii."""
    layout = np.array(_PIPS[value], np.float32) * style.spread
    if value == 6:
        layout *= (style.six_squeeze, max(1.05, 2.05 * style.pip / style.spread))
    radius = {1: style.one_pip, 2: style.two_pip}.get(value, style.pip)
    if value == 2 and style.two_level:
        layout = np.array([(-1, 0), (1, 0)], np.float32) * max(style.spread * 0.75, radius * 1.08)
    squares = (points[:, :1] - layout[:, 0]) ** 2 + (points[:, 1:] - layout[:, 1]) ** 2
    offsets = points - layout[squares.argmin(1)]
    reach = np.hypot(*offsets.T)
    cover = np.clip((radius - reach) / pixel + 0.5, 0, 1)
    if style.ringed:
        cover *= np.clip((np.abs(reach / radius - 0.55) - 0.14) * radius / pixel + 0.5, 0, 1)
    return cover, offsets / radius
