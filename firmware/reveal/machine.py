"""The reveal as a state machine: a value, a time or an input in, and the next value out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import Any

from engine import events
from engine.doubt import Question, WrongCount, YesOrNo, assess, judge_hands
from engine.facts import CorrectedBy, EnteredBy, JudgedOn
from engine.game import Claim, Judge, Verdict
from engine.pieces import UNKNOWN_FACE, Outline, Piece, Reading
from firmware.reveal.photos import Photo, combined, with_photo
from firmware.reveal.readings import (
    CameraKind,
    CameraTask,
    Holdup,
    Obstacle,
    ReadRequest,
    ReadResult,
    ShortHand,
    ShortHands,
)
from firmware.reveal.stages import Asking, CountingDown, Decided, Ruled, Stage, Watch, Watching
from vision.geometry import Array

COUNTDOWN_SECONDS = 3
_USUAL_PIECE_PIXELS = 40
_REREAD_SECONDS = 1.5
# A wrong count that cannot change the verdict gets this long to come right all the same.
_GRACE_SECONDS = 1.5
# How long a table may be still with the wrong count before the players are asked.
_STALL_SECONDS = 5.0
# A television or a swinging lamp can keep a picture moving for ever.
_RESTLESS_SECONDS = 4.0
_RESTLESS_STALL_SECONDS = 15.0
# Players who have walked away must not leave the camera and the reader running all night.
_ABANDONED_SECONDS = 120.0
_WITHOUT_A_LIVE_CAMERA = {
    CameraKind.PHOTOS: Obstacle.NEEDS_PHOTO,
    CameraKind.NONE: Obstacle.NO_CAMERA,
}


@dataclass(frozen=True)
class Challenge:
    """What is to be judged, and all that the table knows before it looks."""

    game: Judge[Any]
    claim: Claim
    expected: int
    largest_hand: int
    camera: CameraKind = CameraKind.LIVE
    # The judged seats that hold real pieces, clockwise, and how many each holds.
    seats: tuple[tuple[int, int], ...] = ()
    # The half of the mat to read, if only one counts.
    side: str | None = None
    # Faces that count though no camera can see them: a bot's dice at a real table.
    unseen: tuple[str, ...] = ()
    # Every judged hand, if they are all virtual.
    hands: tuple[tuple[str, ...], ...] | None = None
    # Whether only bots are in the deal, so that there is nobody to ask.
    unattended: bool = False

    @property
    def to_read(self) -> int:
        """How many pieces the camera should find."""
        return self.expected - len(self.unseen)

    def new_request(self) -> ReadRequest:
        return ReadRequest(self.game.kind, self.to_read, self.game.decks or 1, self.side)

    def assess(self, reading: Reading) -> Verdict | Question:
        return assess(self.game, self.claim, reading, self.largest_hand, self.hands)


@dataclass(frozen=True, eq=False)
class Observation:
    """The pieces as they are now taken to be, and where that came from."""

    reading: Reading
    # The faces before any correction.
    read: tuple[str, ...] = ()
    picture: Array | None = None
    # Set once the picture is stored.
    evidence: events.Evidence | None = None
    # Pieces that are in view, but no part of this deal.
    set_aside: tuple[Piece, ...] = ()


@dataclass(frozen=True)
class Reveal:
    """One challenge on its way to a verdict. It has no thread, clock or camera of its own.

    `by` is the player who answers for the verdict, or None for the camera alone.
    """

    challenge: Challenge
    stage: Stage
    seen: Observation
    by: int | None = None
    verdict_stands: bool = False
    photos: tuple[Photo, ...] = ()
    # The table as it was when it was found to have changed since the verdict.
    later: Observation | None = None

    @classmethod
    def begin(cls, challenge: Challenge, now: float) -> "Reveal":
        """The reveal of a challenge that has just been made."""
        stage: Stage = CountingDown(challenge.new_request(), until=now + COUNTDOWN_SECONDS)
        if challenge.to_read and challenge.camera is not CameraKind.LIVE:
            stage = Asking(_WITHOUT_A_LIVE_CAMERA[challenge.camera])
        return cls(challenge, stage, Observation(Reading((), challenge.expected)))

    @classmethod
    def after(cls, challenge: Challenge, ruling: events.Ruled) -> "Reveal":
        """The reveal behind a stored verdict, as far as the journal knows it."""
        reading = Reading(_pieces_judged(ruling), challenge.expected)
        outlines = ruling.evidence.set_aside if ruling.evidence else ()
        set_aside = tuple(Piece({UNKNOWN_FACE: 1}, outline=outline) for outline in outlines)
        seen = Observation(reading, ruling.read, evidence=ruling.evidence, set_aside=set_aside)
        return cls(challenge, Ruled(), seen, verdict_stands=True)

    @property
    def question(self) -> Holdup | None:
        """What the players are being asked, if anything."""
        return self.stage.question if isinstance(self.stage, Asking) else None

    @property
    def _watch(self) -> Watch | None:
        return self.stage.watch if isinstance(self.stage, Watching | Asking) else None

    def countdown(self, now: float) -> int:
        """The whole seconds until the players show, or 0."""
        if not isinstance(self.stage, CountingDown):
            return 0
        return max(0, math.ceil(self.stage.until - now))

    def camera_task(self, now: float) -> CameraTask | None:
        """What the camera may do just now. None means nothing at all."""
        if not self.challenge.to_read:
            return None
        if isinstance(self.stage, CountingDown):
            return CameraTask(self.stage.request)
        watch = self._watch
        if watch is None:
            return None
        return CameraTask(
            watch.request,
            capture=True,
            read=now >= watch.next_read_at,
            even_if_moving=now >= watch.since + _RESTLESS_SECONDS,
        )

    def tick(self, now: float) -> "Reveal":
        """After time has passed."""
        match self.stage:
            case CountingDown(request, until) if now >= until:
                return self._start_watching(request, until).tick(now)
            case Watching(watch) if not self.challenge.to_read:
                return self.see(ReadResult(watch.request, reading=Reading(())), now)
            case Watching(watch, hint) if now >= watch.since + _RESTLESS_STALL_SECONDS:
                return self._ask(hint or Obstacle.NO_ANSWER, watch)
            case Asking(watch=Watch(since=since)) if now >= since + _ABANDONED_SECONDS:
                return self.stop_looking()
        return self

    def see(self, result: ReadResult, now: float) -> "Reveal":
        """After a frame from the camera. One that answers an earlier request changes nothing."""
        watch = self._watch
        if watch is None or result.request is not watch.request:
            return self
        if result.fault:
            return self._ask(result.fault)
        if result.moving:
            watch = replace(watch, still_since=now, next_read_at=now)
        if result.reading is None:
            return self._keep_watching(watch, now)

        watch = replace(watch, next_read_at=now + _REREAD_SECONDS)
        updated = self._having_seen(result.reading, result.picture, result.set_aside)
        reading = updated.seen.reading
        pieces = reading.pieces
        outcome = self.challenge.assess(reading)
        if not reading.missing or (isinstance(outcome, Verdict) and _has_waited(watch, now)):
            return updated._conclude(outcome)
        # While the same faces show, the players keep the reading that their menus were made from.
        if sorted(reading.faces) == sorted(self.seen.reading.faces):
            updated = self
        hint = WrongCount(len(pieces), self.challenge.expected) if pieces else Obstacle.SEES_NOTHING
        return updated._keep_watching(watch, now, hint)

    def add_photo(self, photo: Photo) -> "Reveal":
        """After a player's photo. Raises RefusedError if it cannot be used."""
        photos = with_photo(self.photos, photo, self.challenge.game.decks)
        whole = combined(photos)
        reveal = replace(self, photos=photos)._having_seen(
            whole.reading, whole.picture, whole.set_aside
        )
        outcome = self.challenge.assess(reveal.seen.reading)
        if isinstance(outcome, WrongCount) and photo.seat is not None:
            shown = {each.seat: len(each.reading.pieces) for each in photos}
            hands = [
                ShortHand(seat, shown.get(seat, 0), held) for seat, held in self.challenge.seats
            ]
            short = tuple(hand for hand in hands if hand.shown < hand.held)
            outcome = ShortHands(outcome.seen, outcome.expected, short) if short else outcome
        return reveal._conclude(outcome)

    def stop_looking(self) -> "Reveal":
        """After a player starts to answer. A flicker in the picture would now reset their menu."""
        if isinstance(self.stage, Asking) and self.stage.watch:
            return replace(self, stage=Asking(self.stage.question))
        return self

    def look_again(self, seat: int, now: float) -> "Reveal":
        """After a player asks for a fresh look."""
        # A verdict that stands can be replaced only by a player.
        by = seat if self.verdict_stands else None
        afresh = replace(self, by=by, photos=(), later=None)
        if self.challenge.to_read and self.challenge.camera is not CameraKind.LIVE:
            nothing_seen = Observation(Reading((), self.challenge.expected))
            asking = Asking(_WITHOUT_A_LIVE_CAMERA[self.challenge.camera])
            return replace(afresh, seen=nothing_seen, stage=asking)
        return afresh._start_watching(self.challenge.new_request(), now)

    def add_piece(self, seat: int, face: str, at: tuple[int, int]) -> "Reveal":
        """After a player points to a piece that was missed, or was wrongly set aside."""
        seen = self.seen
        there = [piece for piece in seen.set_aside if _covers(piece, at)][:1]
        outline = there[0].outline if there else _square_round(at, seen.reading.pieces)
        pieces = (*seen.reading.pieces, replace(Piece.known(face), outline=outline))
        set_aside = tuple(piece for piece in seen.set_aside if piece not in there)
        pointed = replace(self, seen=replace(seen, set_aside=set_aside))
        return pointed.correct(seat, replace(seen.reading, pieces=pieces))

    def correct(self, seat: int, reading: Reading) -> "Reveal":
        """After a player says what really lies on the table."""
        outcome = self.challenge.assess(reading)
        if isinstance(outcome, Verdict):
            if reading.expected != self.challenge.expected:
                outcome = outcome.noting(JudgedOn(len(reading.pieces), self.challenge.expected))
            if sorted(reading.faces) != sorted(self.seen.read):
                outcome = outcome.noting(CorrectedBy(seat))
        seen = replace(self.seen, reading=reading)
        return replace(self, by=seat, seen=seen, later=None)._conclude(outcome)

    def answer(self, seat: int, *, yes: bool) -> "Reveal":
        """After a player answers the question that is being asked, which must be a yes or no."""
        assert isinstance(self.question, YesOrNo)
        verdict = self.question.if_yes if yes else self.question.if_no
        return replace(self, by=seat, stage=Decided(verdict))

    def enter(self, seat: int, *, holds: bool) -> "Reveal":
        """After a player gives the verdict in the camera's place."""
        return replace(self, by=seat, stage=Decided(Verdict(holds, (EnteredBy(seat),))))

    def stored(self, evidence: events.Evidence | None) -> "Reveal":
        """After the verdict has gone into the journal."""
        seen = replace(self.seen, evidence=evidence)
        return replace(self, stage=Ruled(), seen=seen, verdict_stands=True, later=None)

    def not_stored(self) -> "Reveal":
        """After the journal has refused the verdict."""
        return replace(self, stage=Asking(Obstacle.NOT_SAVED))

    def _having_seen(
        self, found: Reading, picture: Array | None, set_aside: tuple[Piece, ...]
    ) -> "Reveal":
        pieces = found.pieces + tuple(map(Piece.known, self.challenge.unseen))
        reading = Reading(pieces, self.challenge.expected, found.glimpses)
        return replace(self, seen=Observation(reading, reading.faces, picture, set_aside=set_aside))

    def _start_watching(self, request: ReadRequest, now: float) -> "Reveal":
        watch = Watch(request, since=now, still_since=now, next_read_at=now)
        return replace(self, stage=Watching(watch))

    def _keep_watching(self, watch: Watch, now: float, hint: Holdup | None = None) -> "Reveal":
        if isinstance(self.stage, Asking):
            return replace(self, stage=Asking(hint or self.stage.question, watch))
        assert isinstance(self.stage, Watching)
        hint = hint or self.stage.hint
        if hint and now >= watch.still_since + _STALL_SECONDS:
            return self._ask(hint, watch)
        return replace(self, stage=Watching(watch, hint))

    def _conclude(self, outcome: Verdict | Question) -> "Reveal":
        if isinstance(outcome, Verdict):
            return replace(self, stage=Decided(outcome))
        return self._ask(outcome)

    def _ask(self, question: Holdup, watch: Watch | None = None) -> "Reveal":
        challenge = self.challenge
        if challenge.hands is None or not challenge.unattended or self.by is not None:
            return replace(self, stage=Asking(question, watch))
        faces = tuple(face for hand in challenge.hands for face in hand)
        reading = Reading(tuple(map(Piece.known, faces)), challenge.expected)
        verdict = judge_hands(challenge.game, challenge.claim, challenge.hands)
        return replace(self, stage=Decided(verdict), seen=Observation(reading, faces))


def _has_waited(watch: Watch, now: float) -> bool:
    """Whether a wrong count has had its time to come right."""
    patience_ends = watch.since + _RESTLESS_SECONDS + _STALL_SECONDS
    return now >= min(watch.still_since + _GRACE_SECONDS, patience_ends)


def _covers(piece: Piece, at: tuple[int, int]) -> bool:
    """Whether a point is within the bounds of any part of a piece's outline."""
    x, y = at
    return any(
        min(part[0::2]) <= x <= max(part[0::2]) and min(part[1::2]) <= y <= max(part[1::2])
        for part in piece.outline
    )


def _square_round(at: tuple[int, int], others: Sequence[Piece]) -> Outline:
    """An outline for a piece that was only pointed at, as large as those of the others."""
    heights = [math.dist(part[2:4], part[4:6]) for piece in others for part in piece.outline]
    half = round(median(heights or [_USUAL_PIECE_PIXELS]) / 2)
    x, y = at
    return ((x - half, y - half, x + half, y - half, x + half, y + half, x - half, y + half),)


def _pieces_judged(ruling: events.Ruled) -> tuple[Piece, ...]:
    """A journal keeps only which pieces were doubtful, so each of those may be anything."""
    pieces = []
    for index, face in enumerate(ruling.faces):
        chances = {face: 0.6, UNKNOWN_FACE: 0.4} if index in ruling.doubtful else {face: 1.0}
        outline = ruling.evidence.outlines[index] if ruling.evidence else ()
        pieces.append(Piece(chances, outline=outline))
    return tuple(pieces)
