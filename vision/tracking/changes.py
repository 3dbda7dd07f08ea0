"""Where the picture is moving, and where it no longer looks as it did when it was read."""

import math

import cv2
import numpy as np

from vision.geometry import Array, resized
from vision.tracking.alignment import camera_movement, contrast
from vision.tracking.fitted import CAMERA, CHANGES

_LONGEST_THUMBNAIL = 720
# So many halvings are made in one step, which averages four pixels in sixteen.
_SAMPLED_HALVINGS = 2
# In a thumbnail's pixels. On the standard mat, a cell is a little smaller than a die.
_CELL = 6
_CHANGED_PIXELS = 2
# A camera that has just been woken may take this long to find its exposure. If the picture grows
# this many times brighter meanwhile, the first frame may have been too dark to show its pieces.
_WAKING_SECONDS = 2.0
_TOO_DARK = 2.5
# The camera counts as held in the hand for this long after it last moved.
_HELD_SECONDS = 2.0
# A cell that moves after this long at rest is something new, and no fidgeting.
_FIDGET_SECONDS = 2.0
_MIN_CELLS_OF_NEW_MOVEMENT = 6


def thumbnail(picture: Array, full_side: int | None = None) -> Array:
    """A small grey copy of a grey or colour picture, in which sensor noise has averaged out.

    If the picture is only a preview, `full_side` is the long side of the full frame.
    """
    side = max(picture.shape[:2])
    longest = min(_LONGEST_THUMBNAIL, math.ceil((full_side or side) / 2))
    halvings = max(0, math.ceil(math.log2(side / longest)))
    if halvings >= _SAMPLED_HALVINGS:
        # Averaging every pixel of a large frame would cost more than all the rest of a quiet one.
        size = [max(1, side // 2**_SAMPLED_HALVINGS) for side in picture.shape[1::-1]]
        picture = cv2.resize(picture, size, interpolation=cv2.INTER_LINEAR)
        halvings -= _SAMPLED_HALVINGS
    small = resized(picture, 0.5**halvings)
    if small.ndim == 3:
        small = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    return cv2.GaussianBlur(small, (3, 3), 0)


def grown(cells: Array, steps: int) -> Array:
    """The cells, and all within so many steps of them."""
    kernel = np.ones((2 * steps + 1, 2 * steps + 1), np.uint8)
    return np.asarray(cv2.dilate(cells.view(np.uint8), kernel) > 0)


class ChangeMap:
    """A grid of cells over the table, and when each last changed.

    The grid stays with the table as the first frame showed it, even if the camera moves.

    Attributes:
        camera: The 3x3 matrix from the first thumbnail's pixels to those of the latest.
        moved_at: For each cell, when it last moved.
        unread: For each cell, whether it looks other than it did when it was last read.
        unread_since: For each unread cell, since when it has been so.
        began_too_dark: Whether the first frame came before the camera's exposure had settled.
        stirred_at: When something last moved that had not been moving already.
    """

    def __init__(self, at: float, first: Array) -> None:
        self.shape = first.shape
        grid = (math.ceil(first.shape[0] / _CELL), math.ceil(first.shape[1] / _CELL))
        self.camera: Array = np.eye(3)
        self.moved_at = np.full(grid, at, float)
        self.unread = np.ones(grid, bool)
        self.unread_since = np.full(grid, at, float)
        self.stirred_at = at
        self.began_too_dark = False
        self._started_at = at
        self._camera_moved_at = -math.inf
        self._first = first
        self._latest = first
        # Each cell as it looked when it last moved, and when it was last read.
        self._at_rest = first.copy()
        self._as_read = first.copy()
        self._must_read = np.ones(grid, bool)
        self._just_read = np.zeros(grid, bool)

    def update(self, at: float, small: Array) -> None:
        """Take in the next frame's thumbnail."""
        if at - self._started_at < _WAKING_SECONDS:
            self.began_too_dark = _gain(self._first, small) >= _TOO_DARK
        self._latest = self._aligned(small, self.camera)
        moved = self._differences(at, self._latest, self._at_rest)
        if self._is_held(at) or _is_widespread(moved):
            moved = self._follow_camera(at, small, moved)
        if moved.any():
            self._note_movement(at, moved)
        self._just_read[:] = False
        if moved.any() or self.unread.any():
            unread = self._must_read | self._differences(at, self._latest, self._as_read)
            self.unread_since[unread & ~self.unread] = at
            self.unread = unread

    def mark_read(self, cells: Array) -> None:
        """Note that these cells have been read as they look now."""
        cv2.copyTo(self._latest, self._pixels_of(cells), self._as_read)
        self._must_read &= ~cells
        self.unread &= ~cells
        self._just_read |= cells

    def mark_unread(self, at: float, cells: Array) -> None:
        """Have these cells read again, even if they do not change."""
        self._must_read |= cells
        self.unread_since[cells & ~self.unread] = at
        self.unread |= cells

    def detailed(self) -> Array:
        """For each cell, whether it shows anything but bare table."""
        return self._cells_with(contrast(self._latest) >= CHANGES.bare_contrast)

    @property
    def has_moved(self) -> Array:
        """For each cell, whether it has changed at all since the first frame."""
        return np.asarray(self.moved_at > self._started_at)

    @property
    def cell_share(self) -> tuple[float, float]:
        """A cell's width and height, as shares of the picture's."""
        return _CELL / self.shape[1], _CELL / self.shape[0]

    def _follow_camera(self, at: float, small: Array, moved: Array) -> Array:
        """Take out any movement of the camera, and return the cells that have moved even so."""
        movement = camera_movement(self._at_rest, self._latest, held=self._is_held(at))
        if movement is None:
            return moved
        camera = self.camera @ movement
        aligned = self._aligned(small, camera)
        still_moved = self._differences(at, aligned, self._at_rest)
        # A few arms can move as a camera would, but allowing for them explains little.
        limit = CAMERA.max_unexplained_if_held if self._is_held(at) else CAMERA.max_unexplained
        if still_moved.sum() > limit * moved.sum():
            return moved
        self.camera = camera
        self._camera_moved_at = at
        self._latest = aligned
        return still_moved

    def _is_held(self, at: float) -> bool:
        return at - self._camera_moved_at < _HELD_SECONDS

    def _note_movement(self, at: float, moved: Array) -> None:
        rested = (at - self.moved_at > _FIDGET_SECONDS) | ~self.has_moved
        if (moved & rested).sum() >= _MIN_CELLS_OF_NEW_MOVEMENT:
            self.stirred_at = at
        self.moved_at[moved] = at
        cv2.copyTo(self._latest, self._pixels_of(moved), self._at_rest)
        # A camera's full picture comes after its preview, so it may have caught this movement.
        self._must_read |= moved & self._just_read

    def _aligned(self, small: Array, camera: Array) -> Array:
        """The thumbnail as the first frame's camera would have taken it, at the same exposure."""
        if not np.array_equal(camera, np.eye(3)):
            small = cv2.warpAffine(
                small,
                camera[:2],
                self.shape[::-1],
                flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
                borderMode=cv2.BORDER_REPLICATE,
            )
        gain = _gain(small, self._at_rest)
        if not 1 / CHANGES.max_gain < gain < CHANGES.max_gain:
            return small
        return cv2.convertScaleAbs(small, alpha=gain)

    def _differences(self, at: float, small: Array, reference: Array) -> Array:
        """For each cell, whether the thumbnail differs from the reference."""
        difference = cv2.absdiff(small, reference)
        noise = CHANGES.noise_factor * float(np.median(_sample(difference)))
        level = min(max(CHANGES.changed_level, noise), CHANGES.max_noise_level)
        allowance = CHANGES.edge_allowance_if_held if self._is_held(at) else CHANGES.edge_allowance
        limit = cv2.convertScaleAbs(contrast(reference), alpha=allowance, beta=level)
        return self._cells_with(difference > limit)

    def _cells_with(self, pixels: Array) -> Array:
        """For each cell, whether several of its pixels are set."""
        rows, columns = self.unread.shape
        padded = np.zeros((rows * _CELL, columns * _CELL), np.uint8)
        padded[: self.shape[0], : self.shape[1]] = pixels
        bands = padded.reshape(rows, _CELL, -1).sum(axis=1, dtype=np.uint8)
        counts = sum(bands[:, start::_CELL] for start in range(_CELL))
        return np.asarray(counts >= _CHANGED_PIXELS)

    def _pixels_of(self, cells: Array) -> Array:
        pixels = cells.view(np.uint8).repeat(_CELL, axis=1).repeat(_CELL, axis=0)
        return pixels[: self.shape[0], : self.shape[1]]


def _gain(picture: Array, reference: Array) -> float:
    """What to multiply a picture by to give it the exposure of the reference."""
    return float(np.median((_sample(reference) + 1.0) / (_sample(picture) + 1.0)))


def _sample(picture: Array) -> Array:
    """Enough pixels for a median."""
    return picture[4::12, 4::12]


def _is_widespread(cells: Array) -> bool:
    """Whether the cells lie so far apart that the camera itself may have moved."""
    _, _, width, height = cv2.boundingRect(cells.view(np.uint8))
    return bool(min(width / cells.shape[1], height / cells.shape[0]) >= CAMERA.min_span)
