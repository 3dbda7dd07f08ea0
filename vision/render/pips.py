"""The layout of the pips on each face of a die."""

import numpy as np

from vision.geometry import Array
from vision.render.die_styles import DieStyle

CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
# For each value, where its pips lie on a grid from -1 to 1.
PIP_PLACES = {
    1: [(0, 0)],
    2: CORNERS[:2],
    3: [*CORNERS[:2], (0, 0)],
    4: CORNERS,
    5: [*CORNERS, (0, 0)],
    6: [*CORNERS, (-1, 0), (1, 0)],
}


def pips_at(style: DieStyle, value: int, points: Array, pixel: float) -> tuple[Array, Array]:
    """How much ink covers each point of a face, and its offset from the nearest pip, in radii.

    `points` are in half sides from the face's centre. A pip's edge is blurred over `pixel`.
    """
    centres = np.array(PIP_PLACES[value], np.float32) * style.spread
    if value == 6:
        centres *= (style.six_squeeze, max(1.05, 2.05 * style.pip / style.spread))
    radius = {1: style.one_pip, 2: style.two_pip}.get(value, style.pip)
    if value == 2 and style.two_level:
        centres = np.array([(-1, 0), (1, 0)], np.float32) * max(style.spread * 0.75, radius * 1.08)
    squared_distances = (points[:, :1] - centres[:, 0]) ** 2 + (points[:, 1:] - centres[:, 1]) ** 2
    offsets = points - centres[squared_distances.argmin(1)]
    distance = np.hypot(*offsets.T)
    cover = np.clip((radius - distance) / pixel + 0.5, 0, 1)
    if style.ringed:
        cover *= np.clip((np.abs(distance / radius - 0.55) - 0.14) * radius / pixel + 0.5, 0, 1)
    return cover, offsets / radius
