"""The `Tracker`, which reads only the parts of each frame that have changed and come to rest."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np

from engine.pieces import Piece
from vision.classifier import Classifier, Sighting
from vision.detector import BEST_SIZE
from vision.dice.scout import Scout
from vision.geometry import Array, Pyramid, Spot, same_place
from vision.kinds import Kind
from vision.nets import Nets
from vision.search import Search, candidate_pieces, in_context, standard_scales
from vision.sightings import outline_of, usual_size
from vision.tracking.changes import thumbnail
from vision.tracking.earlier import reduced
from vision.tracking.fitted import TRACKS
from vision.tracking.flecks import doubt_flecked
from vision.tracking.old_pieces import OldPieces
from vision.tracking.patches import patch_of
from vision.tracking.stillness import Stillness
from vision.tracking.table_view import TableView
from vision.tracking.tracks import Age, Track, TrackedPiece

# A die whose neighbours add this to the chance of its unknown face has been taken for cocked.
_COCKED_DOUBT = 0.2
# The presence of a new index that lies as a corner of a left-over card would. It counts as a card,
# but as one that may be anything.
_MAYBE_A_TWIN = 0.6
_MIN_TRACKS_TO_KNOW_SIZE = 2
# Once the camera has turned this share of the picture away, too little of the grid is in view.
_MAX_DRIFT = 0.15


class Tracker:
    """Follows the cards or dice in the frames of one camera.

    `before` is a picture of the table from before the first frame. `size` is that of an index or
    a die, as a share of the picture's width, if it is known.

        tracker = Tracker(DICE, load_nets("dice"))
        for at, frame in frames:
            tracker.update(at, frame, lambda: frame)
            print([tracked.piece.face for tracked in tracker.pieces if tracked.settled])
    """

    def __init__(
        self,
        kind: Kind,
        nets: Nets,
        *,
        decks: int = 1,
        before: Array | None = None,
        size: float | None = None,
    ) -> None:
        self._kind = kind
        self._nets = nets
        self._decks = decks
        self._before = None if before is None else reduced(before)
        self._size_share = size
        self._size: float | None = None
        self._view: TableView | None = None
        self._stillness: Stillness
        self._old_pieces = OldPieces(kind)
        self._tracks: list[Track] = []
        self._pieces: list[tuple[Piece, list[Track]]] = []
        self._at = -math.inf

    def update(
        self, at: float, preview: Array, capture: Callable[[], Array], *, thorough: bool = False
    ) -> None:
        """Take in the frame at `at` seconds.

        `preview` is that frame at any size, in grey or colour. `capture` gives it in full, and is
        called only when that is needed. The picture may be kept, so it must not be written over.
        Set `thorough` while pieces seem to be missing.
        """
        self._at = at
        view = self._view
        if view is None or view.preview_shape != preview.shape:
            self._start(preview, capture())
            return
        view.changes.update(at, thumbnail(preview, max(view.shape)))
        if view.drift > _MAX_DRIFT or view.changes.began_too_dark:
            self._start(preview, capture())
            return
        stillness = self._stillness
        stillness.now = at
        changed = stillness.cells_to_read(self._tracks)
        doubtful = stillness.cells_to_look_at_again(self._tracks, thorough=thorough) & ~changed
        if changed.any():
            self._read(view, changed, capture(), closely=False)
        if doubtful.any():
            self._read(view, doubtful, capture(), closely=True)
        stillness.confirm_new_tracks(self._tracks, capture)
        has_read = bool(changed.any() or doubtful.any())
        stillness.check_restless_tracks(self._tracks, capture, is_captured=has_read)

    def read_again(self) -> None:
        """Forget what was read, but not what the first frame showed."""
        self._tracks = []
        self._pieces = []
        self._size = None
        self._old_pieces.keep_only_leftovers()
        if self._view:
            self._view.changes.mark_unread(self._at, np.ones_like(self._view.searched_twice))

    @property
    def pieces(self) -> list[TrackedPiece]:
        """Everything that may be a piece. Its box and outline are in the first frame's pixels."""
        pieces = []
        for piece, tracks in self._pieces:
            places = tuple(track.sighting.spot for track in tracks)
            age = _age(tracks)
            settled = any(self._stillness.is_settled(track) for track in _witnesses(tracks))
            pieces.append(TrackedPiece(piece, places, age, settled))
        return self._old_pieces.recognised(pieces)

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of the full frames."""
        assert self._view
        return self._view.shape

    @property
    def stirred_at(self) -> float:
        """When something last moved, other than a fidgeting hand that keeps to one place."""
        assert self._view
        return self._view.changes.stirred_at

    @cached_property
    def pieces_before(self) -> list[TrackedPiece]:
        """The sure pieces in the picture from before. It is read only if this is used."""
        if self._before is None:
            return []
        search = Search(self._kind, self._nets, self._before)
        search.look(standard_scales(self._before))
        pieces = candidate_pieces(self._kind, search.sightings, self._decks, self._before.shape)
        to_first_frame = np.diag([*np.divide(self.shape[1::-1], self._before.shape[1::-1]), 1])
        return [
            replace(each, places=tuple(place.mapped(to_first_frame) for place in each.places))
            for each in map(TrackedPiece.lying_still, pieces)
            if each.piece.surely_there
        ]

    def steadied(self, picture: Array) -> Array:
        """The latest frame with the camera's movement taken out, so that the pieces fit it."""
        assert self._view
        return self._view.steadied(picture)

    def _start(self, preview: Array, picture: Array) -> None:
        """Take this frame for the first. Whatever lies in it has been there from the start."""
        classifier = self._nets.classifier
        self._view = TableView(self._kind, classifier, self._at, preview, picture, self._before)
        self._stillness = Stillness(self._view, self._at)
        self._old_pieces = OldPieces(self._kind)
        self._size = None
        self._tracks = []
        self._pieces = []

    def _read(self, view: TableView, cells: Array, picture: Array, *, closely: bool) -> None:
        """Search these cells of the picture, and bring the tracks there up to date."""
        unread = view.changes.unread
        disturbed = [track for track in self._tracks if unread[track.cells].any()]
        unchanged = [
            track
            for track in disturbed
            if track.is_clear
            and cells[track.cells].any()
            and self._stillness.match(track, picture) >= TRACKS.identical
        ]
        disturbed = [track for track in disturbed if track not in unchanged]
        intact = [track for track in self._tracks if track not in disturbed]
        found = self._search(view, cells, picture, intact, closely=closely)

        replaced = [track for track in disturbed if cells[track.cells].any()]
        looked_at = [track for track in intact if cells[track.cells].any()]
        new_tracks = []
        for sighting in found:
            place = view.in_first_frame(sighting)
            track = _track_at(place.spot, intact)
            previous = _track_at(place.spot, disturbed)
            if track:
                if track.wants_another_look and track in looked_at:
                    track.add(place)
            elif previous and self._stillness.looks_the_same(previous, picture):
                # Starting afresh would let a doubtful piece be read until it seems clear by luck.
                previous.add(place)
                new_tracks.append(previous)
                disturbed.remove(previous)
                replaced.append(previous)
            else:
                new_tracks.append(self._new_track(view, sighting, picture, previous))
                replaced += [previous] if previous else []
        # The detector can miss a piece that it found before.
        missed = [
            track
            for track in replaced
            if track.is_clear
            and not _track_at(track.sighting.spot, new_tracks)
            and self._stillness.looks_the_same(track, picture)
        ]
        replaced = [track for track in replaced if track not in missed]
        for track in looked_at:
            if track.wants_another_look:
                track.tries += 1
                track.read_at = self._at
        self._tracks = [track for track in self._tracks if track not in replaced] + new_tracks

        # Whatever was only partly in these cells must be read again when the rest is still.
        unfinished = np.zeros_like(cells)
        for track in replaced + new_tracks:
            unfinished[track.cells] = True
        view.changes.mark_unread(self._at, unfinished & self._stillness.moving & ~cells)
        if not closely:
            view.changes.mark_read(cells)
        if found or replaced:
            self._merge_tracks(view, picture)

    def _search(
        self, view: TableView, cells: Array, picture: Array, intact: list[Track], *, closely: bool
    ) -> list[Sighting]:
        """What the picture shows at these cells, other than the tracks that are clear already."""
        known = [view.in_latest_frame(track.sighting) for track in intact if track.is_clear]
        size = self._known_size()
        margin = TRACKS.margin * (size or TRACKS.assumed_size * max(view.shape))
        regions = view.regions(cells, margin)
        search = Search(self._kind, self._nets, picture, regions, known)
        if size is None and closely:
            search.look(standard_scales(picture, zoom=2))
        elif size is None and self._size_share:
            search.look([min(1, TRACKS.detected_size / (self._size_share * view.shape[1]))])
        elif size is None:
            search.look(standard_scales(picture))
        else:
            search.look([min(1, (BEST_SIZE if closely else TRACKS.detected_size) / size)])
        known_spots = {sighting.spot for sighting in known}
        sightings = search.classified
        if not self._kind.turns and any(die.spot not in known_spots for die in sightings):
            scout = Scout(self._nets, search.picture)
            sightings = scout.without_lookalikes(sightings)
        found = [
            sighting
            for sighting in sightings
            if sighting.spot not in known_spots
            and cells[view.cells_of(view.in_first_frame(sighting).spot)].any()
        ]
        return found if self._kind.turns else [doubt_flecked(die, picture) for die in found]

    def _known_size(self) -> float | None:
        """The size of the pieces in view or, while too few are, of those that last were."""
        assert self._view
        confident = [
            track.sighting
            for track in self._tracks
            if track.sighting.confident and not self._view.changes.unread[track.cells].any()
        ]
        if len(confident) >= _MIN_TRACKS_TO_KNOW_SIZE:
            self._size = usual_size(self._kind, confident)
        return self._size

    def _new_track(
        self, view: TableView, sighting: Sighting, picture: Array, previous: Track | None
    ) -> Track:
        place = view.in_first_frame(sighting)
        age = view.age_of(sighting, picture)
        if (
            previous
            and previous.sighting.confident
            and previous.sighting.likeliest == place.likeliest
        ):
            age = max(age, previous.age)  # It has only been nudged.
        patch = patch_of(picture, sighting.spot)
        cells = view.cells_of(place.spot)
        still_since = float(view.changes.moved_at[cells].max())
        may_roll = not self._kind.turns
        return Track([place], cells, age, patch, still_since, self._at, self._at, may_roll)

    def _merge_tracks(self, view: TableView, picture: Array) -> None:
        """Judge the tracks in the light of each other, and make pieces of them."""
        track_of = {track.sighting.spot: track for track in self._tracks}
        classifier = Classifier(self._nets.classifier, self._kind, Pyramid(picture))

        def measure_leans(die: Sighting) -> Array:
            track = track_of[die.spot]
            if len(track.leans) < track.tries and not view.changes.unread[track.cells].any():
                track.leans.append(classifier.measure_leans(view.in_latest_frame(die)))
            return np.concatenate(track.leans or [np.array([die.lean])])

        sightings = [track.sighting for track in self._tracks]
        sightings = in_context(self._kind, sightings, view.shape, measure_leans)
        for sighting in sightings:
            track = track_of[sighting.spot]
            has_lost_face = sighting.chances[-1] > track.sighting.chances[-1] + _COCKED_DOUBT
            track.seems_cocked = not self._kind.turns and bool(has_lost_face)
        track_in = {outline_of(self._kind, spot): track for spot, track in track_of.items()}

        def pieces_of(some: list[Sighting]) -> list[tuple[Piece, list[Track]]]:
            pieces = candidate_pieces(self._kind, some, self._decks, view.shape)
            return [(piece, [track_in[part] for part in piece.outline]) for piece in pieces]

        self._pieces = pieces_of(sightings)
        left_over = [
            (piece, tracks) for piece, tracks in self._pieces if _age(tracks) is Age.LEFT_OVER
        ]
        if left_over:
            # A card of the last deal must not cast doubt on its twin in this one, or swallow it.
            corners = [track for _, tracks in left_over for track in tracks]
            new_corners = [track for track in corners if _has_plainly_arrived(track)]
            old = {track.sighting.spot for track in corners if track not in new_corners}
            if new_corners:
                left_over = pieces_of([s for s in sightings if s.spot in old])
            self._pieces = left_over
            for piece, tracks in pieces_of([s for s in sightings if s.spot not in old]):
                may_be_left_over = all(track in new_corners for track in tracks)
                most = _MAYBE_A_TWIN if may_be_left_over else 1
                self._pieces.append((replace(piece, presence=min(piece.presence, most)), tracks))


def _has_plainly_arrived(track: Track) -> bool:
    return track.age is Age.ARRIVED and track.sighting.presence > 0.5


def _witnesses(tracks: list[Track]) -> list[Track]:
    """The tracks that speak for a piece. One corner names a card, if it was read well."""
    return [track for track in tracks if track.is_clear] or tracks[:1]


def _age(tracks: list[Track]) -> Age:
    return max(track.age for track in _witnesses(tracks))


def _track_at(spot: Spot, tracks: list[Track]) -> Track | None:
    return next((t for t in tracks if same_place(t.sighting.spot, spot, TRACKS.same_place)), None)
