"""Which places on the table are due to be read, and which tracks have settled."""

import math
from collections.abc import Callable

import numpy as np

from vision.geometry import Array
from vision.tracking.changes import grown
from vision.tracking.fitted import TRACKS
from vision.tracking.patches import correlation
from vision.tracking.table_view import TableView
from vision.tracking.tracks import Cells, Track

# A place is read once it has been still for the first of these, and trusted after the second.
_READ_AFTER_SECONDS = 0.09
_SETTLED_SECONDS = 0.19
_BETWEEN_LOOKS_SECONDS = 0.09
# A place that never keeps still, under a flicker or a shaking camera, is read this often anyway.
_RESTLESS_SECONDS = 0.49
# A place that has been still for this long can be searched a second time, more closely.
_SEARCH_AGAIN_SECONDS = 0.3
# One that has never changed waits until the whole table is this quiet: pieces are usually on their
# way, and are found elsewhere first.
_SEARCH_UNCHANGED_SECONDS = 0.59
# A track whose cells keep changing is compared with its patch at least this often.
_BETWEEN_CHECKS_SECONDS = 0.15
_CLUTTER_PRESENCE = 0.03


class Stillness:
    """Judges what has kept still in one view of the table. `now` is the latest frame's time."""

    def __init__(self, view: TableView, now: float) -> None:
        self.now = now
        self._view = view
        self._checked_at = -math.inf
        self._restless_read_at = -math.inf

    def is_settled(self, track: Track) -> bool:
        """Whether it has been read well enough, and lies still and uncovered."""
        if track.wants_another_look and len(track.looks) == track.tries == 1:
            return False
        return track.holds_still or (not track.may_be_rolling and self._is_undisturbed(track))

    def _is_undisturbed(self, track: Track, seconds: float = _SETTLED_SECONDS) -> bool:
        has_changed = self._view.changes.unread[track.cells].any()
        return not has_changed and self._has_rested(track.cells, seconds)

    def confirm_new_tracks(self, tracks: list[Track], capture: Callable[[], Array]) -> None:
        """See that each die is still there in a later frame, before it can settle.

        A die as dark as the mat can roll through a cell and hardly change its grey.
        """
        for track in tracks:
            is_due = track.may_be_rolling and track.seen_since < self.now
            if not (is_due and self._is_undisturbed(track)):
                continue
            is_clutter = track.sighting.presence < _CLUTTER_PRESENCE
            if is_clutter or self.match(track, capture()) >= TRACKS.still_there:
                track.may_be_rolling = False
            else:
                cells = np.zeros_like(self._view.changes.unread)
                cells[track.cells] = True
                self._view.changes.mark_unread(self.now, cells)

    def check_restless_tracks(
        self, tracks: list[Track], capture: Callable[[], Array], *, is_captured: bool
    ) -> None:
        """See which tracks look just as they did, although their cells have not kept still.

        The full picture is what costs, so a frame that `is_captured` already is always checked.
        """
        is_due = is_captured or self.now - self._checked_at >= _BETWEEN_CHECKS_SECONDS
        for track in tracks:
            is_new = track.seen_since == self.now or self.now - track.still_since < _SETTLED_SECONDS
            if is_new or self._is_undisturbed(track):
                track.holds_still = False
            elif is_due and track.sighting.presence >= _CLUTTER_PRESENCE:
                self._checked_at = self.now
                track.holds_still = self.looks_the_same(track, capture())

    def _has_rested(self, cells: Cells, seconds: float) -> bool:
        return bool(self.now - self._view.changes.moved_at[cells].max() >= seconds)

    def cells_to_read(self, tracks: list[Track]) -> Array:
        """The cells that have changed and come to rest. Bare ones are marked read at once."""
        changes = self._view.changes
        if not changes.unread.any():
            return changes.unread.copy()
        resting = self.now - changes.moved_at >= _READ_AFTER_SECONDS
        # What seems still beside something that moves is mostly the side of an arm.
        has_settled = self.now - changes.moved_at >= _SETTLED_SECONDS
        due = changes.unread & (has_settled | ~grown(~resting, 2))
        overdue = changes.unread & (self.now - changes.unread_since >= _RESTLESS_SECONDS)
        if (overdue & ~resting).any() and self.now - self._restless_read_at >= _RESTLESS_SECONDS:
            self._restless_read_at = self.now
            due |= grown(overdue, 2) & changes.unread
        if not due.any():
            return np.asarray(due)
        occupied = changes.detailed()
        for track in tracks:
            occupied[track.cells] = True
        changes.mark_read(due & ~occupied)
        self._view.searched_twice[due] = ~occupied[due]
        return np.asarray(due & occupied)

    def cells_to_look_at_again(self, tracks: list[Track], *, thorough: bool) -> Array:
        """The cells of doubtful tracks and, if `thorough`, all that were searched only once."""
        changes = self._view.changes
        cells = np.zeros_like(changes.unread)
        if thorough:
            resting = self.now - changes.moved_at >= _SEARCH_AGAIN_SECONDS
            # Waiting for the neighbours too saves searching behind a moving arm in every frame.
            cells = ~self._view.searched_twice & ~grown(changes.unread | ~resting, 1)
            quiet = self.now - changes.stirred_at
            if quiet < _SEARCH_UNCHANGED_SECONDS:
                cells &= changes.has_moved
            if quiet < _SETTLED_SECONDS:
                cells &= self.now - changes.moved_at >= _SEARCH_UNCHANGED_SECONDS
            self._view.searched_twice |= cells
        for track in tracks:
            if (
                track.wants_another_look
                and self.now - track.read_at >= _BETWEEN_LOOKS_SECONDS
                and self._is_undisturbed(track, _READ_AFTER_SECONDS)
            ):
                cells[track.cells] = True
        return cells

    @property
    def moving(self) -> Array:
        """The cells that have not been still for long enough to be read."""
        return np.asarray(self.now - self._view.changes.moved_at < _READ_AFTER_SECONDS)

    def match(self, track: Track, picture: Array) -> float:
        """How well a track's patch matches its place in the latest frame."""
        return correlation(track.patch, picture, self._view.in_latest_frame(track.sighting).spot)

    def looks_the_same(self, track: Track, picture: Array) -> bool:
        return self.match(track, picture) >= TRACKS.unchanged
