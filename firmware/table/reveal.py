"""From a challenge to its verdict: count down, wait for stillness, read, and ask if need be."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from engine.doubt import DoubtfulPiece, Question, WrongCount, assess
from engine.events import Evidence, Ruled
from engine.facts import CorrectedBy, EnteredBy, JudgedOn
from engine.game import Game, Verdict
from engine.moves import GiveVerdict
from engine.pieces import UNKNOWN_FACE, Piece, Reading
from engine.state import Phase, State
from firmware.table.lookout import Lookout, Sight, Wanted
from vision.geometry import Array, Spot

COUNTDOWN_SECONDS = 3
_SEEING_NOTHING = "I see nothing. Is the camera covered?"
_GLANCE_SECONDS = 0.12
_REREAD_SECONDS = 1.5
# A wrong count that cannot change the verdict gets this long to come right all the same.
_GRACE_SECONDS = 1.5
_STALL_SECONDS = 5.0
# A television or a swinging lamp can keep a picture moving for ever.
_RESTLESS_SECONDS, _RESTLESS_STALL_SECONDS = 4.0, 15.0
# Players who have walked away must not leave the camera and the reader running all night.
_ABANDONED_SECONDS = 120.0


def _pieces_judged(ruling: Ruled) -> tuple[Piece, ...]:
    outlines = ruling.evidence.outlines if ruling.evidence else [()] * len(ruling.faces)
    return tuple(
        Piece({face: 0.6, UNKNOWN_FACE: 0.4} if at in ruling.doubtful else {face: 1}, outline=line)
        for at, (face, line) in enumerate(zip(ruling.faces, outlines, strict=True))
    )


class Reveal:
    """`asking` counts the questions put to the players, and is 0 while there is none.

    `unseen` are faces that count though no camera can see them: a bot's dice at a real table.
    `keep` stores a picture and gives its name.
    """

    def __init__(
        self,
        game: Game[Any],
        state: State,
        side: str | None,
        now: float,
        unseen: Sequence[str],
        keep: Callable[[Array], str],
    ) -> None:
        self._game, self.claim = game, game.at_issue(state)
        self._largest_hand = max(state.dealt_counts.values())
        self._unseen, self._count = tuple(map(Piece.known, unseen)), game.expected(state)
        self.wanted = Wanted(game.kind, self._count - len(unseen), game.decks or 1, side)
        self.reading = Reading((), self._count)
        self._keep = keep
        self._evidence: Evidence | None = None
        self.picture: Array | None = None
        self.question: Question | str | None = None
        self.by: int | None = None
        self.asking = self._questions_asked = 0
        self._read: tuple[str, ...] = ()
        self._shows_at = self._still_since = self._next_glance = now + COUNTDOWN_SECONDS
        self._next_read, self._awaiting_sight, self._prepared = 0.0, False, False
        self.watching = state.phase is Phase.REVEALING
        if not self.watching:
            ruling = state.rulings[-1]
            self.reading = Reading(_pieces_judged(ruling), self._count)
            self._read, self._evidence = ruling.read, ruling.evidence

    @property
    def asked_about(self) -> Spot | None:
        """Where in the picture the doubtful piece lies, while the question is about one."""
        doubted = self.question.piece if isinstance(self.question, DoubtfulPiece) else None
        return Spot(*doubted.focus) if doubted and doubted.focus else None

    def countdown(self, now: float) -> int:
        return max(0, math.ceil(self._shows_at - now))

    def tick(self, lookout: Lookout, now: float) -> GiveVerdict | None:
        if self.watching and self.wanted.count and not self._prepared:
            self._prepared = True
            lookout.prepare(self.wanted)
        if not self.watching or now < self._shows_at:
            return None
        if not self.wanted.count:
            return self.see(Sight(self.wanted, reading=Reading(())), now)
        if now >= self._shows_at + _RESTLESS_STALL_SECONDS and not self.asking:
            self._ask(self.question or "The camera does not answer.")
        if now >= self._shows_at + _ABANDONED_SECONDS:
            self.watching = False
        elif now >= self._next_glance and not self._awaiting_sight:
            self._awaiting_sight = True
            restless = now >= self._shows_at + _RESTLESS_SECONDS
            lookout.look(self.wanted, read=now >= self._next_read, even_if_moving=restless)
        return None

    def see(self, sight: Sight, now: float) -> GiveVerdict | None:
        if sight.wanted is not self.wanted:
            return None
        self._awaiting_sight, self._next_glance = False, now + _GLANCE_SECONDS
        if not self.watching:
            return None
        if sight.fault:
            self.watching = False
            self._ask(sight.fault)
            return None
        if sight.moving:
            self._still_since, self._next_read = now, 0.0
        if sight.reading:
            reading = Reading(
                sight.reading.pieces + self._unseen, self._count, sight.reading.glimpses
            )
            changed = sorted(reading.faces) != sorted(self.reading.faces)
            self.reading, self.picture, self._evidence = reading, sight.picture, None
            self._read, self._next_read = reading.faces, now + _REREAD_SECONDS
            outcome = assess(self._game, self.claim, self.reading, self._largest_hand)
            waited = now >= min(self._still_since + _GRACE_SECONDS, self._give_up_waiting)
            if not self.reading.missing or (waited and isinstance(outcome, Verdict)):
                return self._conclude(outcome)
            seen = len(self.reading.pieces)
            self.question = WrongCount(seen, self._count) if seen else _SEEING_NOTHING
            if self.asking and changed:
                self._ask(self.question)
        if self.question and not self.asking and now >= self._still_since + _STALL_SECONDS:
            self._ask(self.question)
        return None

    @property
    def _give_up_waiting(self) -> float:
        return self._shows_at + _RESTLESS_SECONDS + _STALL_SECONDS

    def look_again(self, seat: int, now: float) -> None:
        self.wanted = replace(self.wanted)
        self.watching, self._awaiting_sight = True, False
        self.question, self.asking = None, 0
        self._shows_at = self._still_since = self._next_glance = self._next_read = now
        self.by = self.by and seat  # A verdict that stands can be replaced only by a player.

    def correct(self, seat: int, reading: Reading) -> GiveVerdict | None:
        """Take a player's word for what lies on the table."""
        self.reading, self.by = reading, seat
        outcome = assess(self._game, self.claim, reading, self._largest_hand)
        if isinstance(outcome, Verdict):
            if reading.expected != self._count:
                outcome = outcome.noting(JudgedOn(len(reading.pieces), self._count))
            if sorted(reading.faces) != sorted(self._read):
                outcome = outcome.noting(CorrectedBy(seat))
        return self._conclude(outcome)

    def enter(self, seat: int, holds: bool) -> GiveVerdict | None:
        return self.answer(seat, Verdict(holds, (EnteredBy(seat),)))

    def answer(self, seat: int, verdict: Verdict) -> GiveVerdict | None:
        self.by = seat
        return self._conclude(verdict)

    def save_failed(self) -> None:
        self._ask("The verdict was not saved.")

    def _conclude(self, outcome: Verdict | Question) -> GiveVerdict | None:
        self.watching = False
        if not isinstance(outcome, Verdict):
            self._ask(outcome)
            return None
        self.question, self.asking = None, 0
        doubtful = tuple(at for at, piece in enumerate(self.reading.pieces) if not piece.clear)
        return GiveVerdict(outcome, self.reading.faces, self._read, doubtful, self._kept_evidence())

    def _kept_evidence(self) -> Evidence | None:
        if self._evidence is None and self.picture is not None:
            height, width = self.picture.shape[:2]
            self._evidence = Evidence(self._keep(self.picture), (width, height), ())
        outlines = tuple(piece.outline for piece in self.reading.pieces)
        return self._evidence and replace(self._evidence, outlines=outlines)

    def _ask(self, question: Question | str) -> None:
        self._questions_asked += 1
        self.question, self.asking = question, self._questions_asked
