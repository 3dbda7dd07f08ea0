"""The reveal as a state machine: a value, a time or an input in, and the next value out."""

import math
from dataclasses import dataclass, replace
from typing import Any

from engine import events
from engine.doubt import Question, WrongCount, YesOrNo, assess, judge_hands
from engine.facts import CorrectedBy, EnteredBy, JudgedOn
from engine.game import Claim, Judge, Verdict
from engine.pieces import UNKNOWN_FACE, Piece, Reading
from firmware.reveal.readings import CameraTask, Obstacle, ReadRequest, ReadResult
from firmware.reveal.stages import Asking, CountingDown, Decided, Ruled, Stage, Watch, Watching
from vision.geometry import Array

COUNTDOWN_SECONDS = 3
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


@dataclass(frozen=True)
class Challenge:
    """What is to be judged, and all that the table knows before it looks."""

    game: Judge[Any]
    claim: Claim
    expected: int
    largest_hand: int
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

    @classmethod
    def begin(cls, challenge: Challenge, now: float) -> "Reveal":
        """The reveal of a challenge that has just been made."""
        stage = CountingDown(challenge.new_request(), until=now + COUNTDOWN_SECONDS)
        return cls(challenge, stage, Observation(Reading((), challenge.expected)))

    @classmethod
    def after(cls, challenge: Challenge, ruling: events.Ruled) -> "Reveal":
        """The reveal behind a stored verdict, as far as the journal knows it."""
        reading = Reading(_pieces_judged(ruling), challenge.expected)
        seen = Observation(reading, ruling.read, evidence=ruling.evidence)
        return cls(challenge, Ruled(), seen, verdict_stands=True)

    @property
    def question(self) -> Question | Obstacle | None:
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
        unseen = tuple(map(Piece.known, self.challenge.unseen))
        pieces = result.reading.pieces + unseen
        reading = Reading(pieces, self.challenge.expected, result.reading.glimpses)
        updated = replace(self, seen=Observation(reading, reading.faces, result.picture))
        outcome = self.challenge.assess(reading)
        if not reading.missing or (isinstance(outcome, Verdict) and _has_waited(watch, now)):
            return updated._conclude(outcome)
        # While the same faces show, the players keep the reading that their menus were made from.
        if sorted(reading.faces) == sorted(self.seen.reading.faces):
            updated = self
        hint = WrongCount(len(pieces), self.challenge.expected) if pieces else Obstacle.SEES_NOTHING
        return updated._keep_watching(watch, now, hint)

    def stop_looking(self) -> "Reveal":
        """After a player starts to answer. A flicker in the picture would now reset their menu."""
        if isinstance(self.stage, Asking) and self.stage.watch:
            return replace(self, stage=Asking(self.stage.question))
        return self

    def look_again(self, seat: int, now: float) -> "Reveal":
        """After a player asks for a fresh look."""
        # A verdict that stands can be replaced only by a player.
        by = seat if self.verdict_stands else None
        return replace(self, by=by)._start_watching(self.challenge.new_request(), now)

    def correct(self, seat: int, reading: Reading) -> "Reveal":
        """After a player says what really lies on the table."""
        outcome = self.challenge.assess(reading)
        if isinstance(outcome, Verdict):
            if reading.expected != self.challenge.expected:
                outcome = outcome.noting(JudgedOn(len(reading.pieces), self.challenge.expected))
            if sorted(reading.faces) != sorted(self.seen.read):
                outcome = outcome.noting(CorrectedBy(seat))
        return replace(self, by=seat, seen=replace(self.seen, reading=reading))._conclude(outcome)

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
        return replace(self, stage=Ruled(), seen=seen, verdict_stands=True)

    def not_stored(self) -> "Reveal":
        """After the journal has refused the verdict."""
        return replace(self, stage=Asking(Obstacle.NOT_SAVED))

    def _start_watching(self, request: ReadRequest, now: float) -> "Reveal":
        watch = Watch(request, since=now, still_since=now, next_read_at=now)
        return replace(self, stage=Watching(watch))

    def _keep_watching(
        self, watch: Watch, now: float, hint: Question | Obstacle | None = None
    ) -> "Reveal":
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

    def _ask(self, question: Question | Obstacle, watch: Watch | None = None) -> "Reveal":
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


def _pieces_judged(ruling: events.Ruled) -> tuple[Piece, ...]:
    """A journal keeps only which pieces were doubtful, so each of those may be anything."""
    pieces = []
    for index, face in enumerate(ruling.faces):
        chances = {face: 0.6, UNKNOWN_FACE: 0.4} if index in ruling.doubtful else {face: 1.0}
        outline = ruling.evidence.outlines[index] if ruling.evidence else ()
        pieces.append(Piece(chances, outline=outline))
    return tuple(pieces)
