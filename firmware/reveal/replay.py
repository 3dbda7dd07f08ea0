"""Runs a reveal on the frames of a video, just as the live table runs it on its camera's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from engine.doubt import WrongCount
from engine.errors import InputError
from engine.game import Claim, Game, Verdict
from engine.pieces import Piece
from firmware.reveal.challenge import Challenge
from firmware.reveal.machine import Reveal
from firmware.reveal.observation import Observation
from firmware.reveal.readings import Holdup, PiecesChanged
from firmware.reveal.stages import Decided, Watching
from firmware.reveal.watcher import Watcher
from vision.geometry import Array
from vision.learning.sets import OwnPieces
from vision.nets import load_nets

# Shared between replays, so that a caller who times them can load the weights first.
nets_for = cache(partial(load_nets, threads=1))


@dataclass(frozen=True)
class Statement:
    """Something new that the table would say, `at` so many seconds into the video.

    `holds` is the ruling, or None while there is none. `fact` is the verdict, or what keeps the
    table from one, or what has changed since. `asked` tells a question from a mere hint.
    """

    at: float
    holds: bool | None
    pieces: tuple[Piece, ...]
    fact: Verdict | Holdup
    set_aside: tuple[Piece, ...] = ()
    asked: bool = False

    @property
    def changed(self) -> bool:
        """Whether a piece that mattered has changed since the ruling."""
        return isinstance(self.fact, PiecesChanged)


def challenge_of(game: Game[Any], claim: Claim, hands: Sequence[int]) -> Challenge:
    """The challenge to a claim, with hands of these sizes. Raises InputError if none could be."""
    if not hands or min(hands) < 1:
        raise InputError("every hand holds one piece at least")
    if game.hand_size and list(hands) != [game.hand_size]:
        raise InputError(f"{game.title} is judged on one hand of {game.hand_size} {game.kind}")
    if len(hands) > max(game.players):
        raise InputError(f"{game.title} has {max(game.players)} hands at most, not {len(hands)}")
    if sum(hands) > game.most_pieces:
        raise InputError(f"there are {game.most_pieces} {game.kind} at most, not {sum(hands)}")
    return Challenge(game, claim, sum(hands), max(hands), seats=tuple(enumerate(hands, 1)))


def replay(
    game: Game[Any],
    claim: Claim,
    frames: Iterable[tuple[float, Array]],
    hands: Sequence[int],
    before: Array | None = None,
    own: OwnPieces | None = None,
) -> Iterator[Statement]:
    """All that the table would say of these frames, each given with its time in seconds.

    The challenge stands at the first frame. `hands` are how many pieces each judged seat holds,
    clockwise, and `before` is the last verdict's picture. Nobody answers a question, so the table
    goes on watching. Every frame is taken from `frames`, even after the table has been cleared.
    """
    challenge = replace(challenge_of(game, claim, hands), own=own)
    reveal: Reveal | None = None
    watcher: Watcher | None = None
    said: Holdup | None = None
    was_asked = False
    holds: bool | None = None
    at = 0.0
    for at, frame in frames:
        # It is never ticked: the time limits are for a camera that hangs or is left running.
        reveal = reveal or Reveal.begin(challenge, at)
        task = reveal.camera_task
        if task is None:
            continue
        watcher = watcher or Watcher(task.request, nets_for(game.kind), before=before)
        result = watcher.see(at, frame, partial(_itself, frame), searching=not task.ruled)
        reveal = reveal.see(result, at)
        if isinstance(reveal.stage, Decided):
            holds = reveal.stage.verdict.holds
            yield _statement(at, holds, reveal.seen, reveal.stage.verdict)
            reveal = reveal.stored(None, at)
        elif reveal.hint and (reveal.hint != said or (reveal.question and not was_asked)):
            said = reveal.hint
            was_asked = reveal.question is not None
            yield _statement(at, holds, reveal.later or reveal.seen, said, asked=was_asked)

    if reveal and said is None and isinstance(reveal.stage, Watching):
        # The video ended while the table was still waiting for things to settle.
        latest = reveal.stage.watch.latest
        pieces = latest.reading.pieces if latest else ()
        holdup: Holdup = WrongCount(len(pieces), challenge.expected)
        if latest and not isinstance(latest.outcome, Verdict):
            holdup = latest.outcome
        yield Statement(at, None, pieces, holdup)


def _itself(frame: Array) -> Array:
    return frame


def _statement(
    at: float, holds: bool | None, seen: Observation, fact: Verdict | Holdup, *, asked: bool = False
) -> Statement:
    return Statement(at, holds, seen.reading.pieces, fact, seen.set_aside, asked)
