"""What a reveal of cards and a reveal of dice share: seats, timing, arms and clearing up."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator

from vision.geometry import Array
from vision.render.paint import pick
from vision.render.reveals import props
from vision.render.reveals.actors import Actor, Layer
from vision.render.reveals.kinds import Mess
from vision.render.reveals.layout import Layout, Pose, anywhere, heading, nearest_edge, seat_pose
from vision.render.reveals.sprites import Placement

# How long an arm takes to come in or to go.
REACH_SECONDS = 0.4
_SECONDS_BEFORE_AFTERMATH = 2.0
_SECONDS_AT_END = 1.5


@dataclass(frozen=True)
class StagedPiece:
    """A dealt piece and its actor. One that is `awkward` is meant to be late, hidden or faint."""

    face: str
    actor: Actor
    awkward: bool


@dataclass
class Seat:
    """A player who is judged. `shows_at` is 0 if they already have, and None if they never do."""

    share: float  # How far round the mat they sit, from 0 to 1.
    faces: list[str]
    shows_at: float | None
    late: bool = False
    hides_one: bool = False
    pieces: list[StagedPiece] = field(default_factory=list)

    @property
    def pose(self) -> Pose:
        return seat_pose(self.share)


@dataclass(frozen=True)
class Change:
    """Cheating after the verdict: when it starts and ends, and the faces on the mat afterwards."""

    starts_at: float
    ends_at: float
    faces: tuple[str, ...]


class Stage(ABC):
    """Plans one reveal, as actors on a mat. Call `plan` once, and then read the attributes."""

    def __init__(self, rng: Generator, messes: frozenset[Mess]) -> None:
        self.rng = rng
        self.messes = messes
        self.layout = Layout()
        self.actors: list[Actor] = []
        self.seats: list[Seat] = []
        self.strays: list[str] = []
        self.before: list[Placement] | None = None
        self.change: Change | None = None
        self.aftermath_at = math.inf  # When pieces start to be changed or cleared.
        self.seconds = 0.0
        self._skin = int(rng.integers(props.SKINS))
        self._busy_until = 0.0

    @abstractmethod
    def deal(self) -> list[list[str]]:
        """The faces of each hand."""

    @abstractmethod
    def footprint(self, seat: Seat) -> tuple[list[Array], float]:
        """The centres and radius of discs that cover a seat's pieces."""

    @abstractmethod
    def lay_out(self) -> None:
        """Plan the strays, the last verdict's picture, and how each seat shows its pieces."""

    @abstractmethod
    def cheat(self, time: float) -> tuple[float, list[str]]:
        """Plan a change to the pieces. Returns when the hand leaves, and the faces afterwards."""

    @property
    def pieces(self) -> list[StagedPiece]:
        return [piece for seat in self.seats for piece in seat.pieces]

    def plan(self, linger: float) -> None:
        """Plan everything. The video goes on for `linger` more seconds, with arms passing."""
        self._seat_players()
        self.lay_out()
        if Mess.RESTING_HAND in self.messes:
            self._rest_hand()
        if Mess.NUDGE in self.messes:
            self._nudge()
        if Mess.PASSING_ARM in self.messes:
            for _ in range(self.rng.integers(1, 4)):
                self._pass_arm(self.rng.uniform(0.3, self._busy_until + 0.5))
        self._plan_aftermath()
        self.seconds = self._busy_until + _SECONDS_AT_END + linger
        for time in np.arange(self.seconds - linger, self.seconds, 5).tolist():
            self._pass_arm(time)
        if Mess.DRUMMING in self.messes:
            self._drum()
        if Mess.SHADOW in self.messes:
            self._cast_shadow()
        self.actors.sort(key=lambda actor: actor.layer)

    def add_actor(self, layer: Layer) -> Actor:
        actor = Actor(layer)
        self.actors.append(actor)
        return actor

    def busy_until(self, time: float) -> None:
        """Note that something goes on until that time."""
        self._busy_until = max(self._busy_until, time)

    def way_in(self, at: Array) -> tuple[int, Array]:
        """The direction of an arm that reaches a place, and where its palm is out of sight."""
        inward, distance = nearest_edge(at)
        step = math.tau / props.ARM_DIRECTIONS
        direction = round(inward / step) + int(self.rng.integers(-1, 2))
        outside = at - heading(direction * step) * (distance * 1.1 + props.FINGERTIPS_MM + 40)
        return direction % props.ARM_DIRECTIONS, outside

    def reach(self, at: Array, arrives: float) -> tuple[Actor, Array]:
        """An arm that brings its palm to a place, and where it came from."""
        direction, outside = self.way_in(at)
        arm = self.add_actor(Layer.ARMS)
        arm.appear(arrives - REACH_SECONDS, outside, props.arm(self._skin, direction))
        arm.move(arrives - REACH_SECONDS, arrives, at)
        return arm, outside

    def withdraw(self, arm: Actor, outside: Array, leaves: float) -> None:
        gone = leaves + self.rng.uniform(1, 2) * REACH_SECONDS
        arm.move(leaves, gone, outside)
        arm.vanish(gone)
        self.busy_until(leaves + REACH_SECONDS)

    def touch(self, at: Array, arrives: float, leaves: float) -> None:
        """Lay a hand on a place for a while."""
        arm, outside = self.reach(at, arrives)
        self.withdraw(arm, outside, leaves)

    def shown_pieces(self) -> list[StagedPiece]:
        """The pieces of the seats that show theirs."""
        return [piece for seat in self.seats if seat.shows_at is not None for piece in seat.pieces]

    def _seat_players(self) -> None:
        rng = self.rng
        hands = self.deal()
        first = rng.random()
        for number, faces in enumerate(hands):
            share = first + (number + rng.uniform(-0.08, 0.08)) / len(hands)
            self.seats.append(Seat(share, faces, shows_at=rng.uniform(0.45, 1.1)))
        if Mess.CLOSE_HANDS in self.messes:
            self._move_together(*self.seats[:2])
        self._choose_roles()
        # So that the close neighbours are not always the first two.
        start = int(rng.integers(len(hands)))
        self.seats = self.seats[start:] + self.seats[:start]
        if Mess.POOL not in self.messes:
            for seat in self.seats:
                self.layout.take(*self.footprint(seat))

    def _move_together(self, seat: Seat, neighbour: Seat) -> None:
        taken = Layout()
        taken.take(*self.footprint(seat))
        gap = self.rng.uniform(0, 15)
        while taken.gap(*self.footprint(neighbour)) > gap:
            neighbour.share -= 0.003

    def _choose_roles(self) -> None:
        rng = self.rng
        seats = [self.seats[index] for index in rng.permutation(len(self.seats))]
        if Mess.ALREADY_DOWN in self.messes:
            for seat in seats[int(rng.integers(len(seats))) :]:
                seat.shows_at = 0.0
        if Mess.WITHHELD in self.messes:
            withholder = seats.pop(0)
            withholder.shows_at = None
            withholder.late = True
        if Mess.SLOW in self.messes:
            seats[0].shows_at = rng.uniform(2.2, 4)
            seats[0].late = True
        if self.messes & {Mess.HIDDEN, Mess.HIDDEN_FOR_GOOD}:
            max(seats, key=lambda seat: len(seat.faces) > 1).hides_one = True

    def _rest_hand(self) -> None:
        """A hand comes down on a seat's pieces just as they show, and stays."""
        seat = pick(self.rng, [seat for seat in self.seats if seat.shows_at is not None])
        arrives = (seat.shows_at or 0) + self.rng.uniform(0, 0.5)
        at = pick(self.rng, seat.pieces).actor.at + self.rng.normal(0, 15, 2)
        self.touch(at, arrives, arrives + self.rng.uniform(1, 2.5))

    def _nudge(self) -> None:
        """A finger shifts a piece a little, which changes nothing."""
        seat = pick(self.rng, [seat for seat in self.seats if seat.shows_at is not None])
        distance = self.rng.uniform(5, 12)
        shifts = [heading(angle) * distance for angle in np.arange(8) * math.tau / 8]

        def room_after(nudge: tuple[Actor, Array]) -> float:
            moved, by = nudge
            others = [piece.actor.at for piece in self.shown_pieces() if piece.actor is not moved]
            return min((math.dist(moved.at + by, other) for other in others), default=0.0)

        # A seat's first piece may be the hidden one.
        movable = seat.pieces[1:] or seat.pieces
        nudges = [(piece.actor, shift) for piece in movable for shift in shifts]
        actor, shift = max(nudges, key=room_after)
        time = self._busy_until + self.rng.uniform(0, 1)
        inward, _ = nearest_edge(actor.at)
        self.touch(actor.at - heading(inward) * (props.FINGERTIPS_MM - 10), time, time + 0.25)
        actor.move(time, time + 0.25, actor.at + shift)

    def _pass_arm(self, time: float) -> None:
        """An arm sweeps over some pieces."""
        over = pick(self.rng, self.shown_pieces()).actor.at
        inward, _ = nearest_edge(over)
        sweep = heading(inward + pick(self.rng, (-1, 1)) * math.pi / 2) * 90
        start = over + heading(inward) * self.rng.uniform(0, 50) - sweep
        arm, outside = self.reach(start, time)
        leaves = time + self.rng.uniform(0.3, 0.8)
        arm.move(time, leaves, start + 2 * sweep)
        self.withdraw(arm, outside + 2 * sweep, leaves)

    def _drum(self) -> None:
        """A hand fidgets beside some pieces, to the end."""
        near = pick(self.rng, self.shown_pieces()).actor.at

        def propose() -> list[Pose]:
            at = near + self.rng.normal(0, 130, 2)
            inward, distance = nearest_edge(at)
            at_edge = at - heading(inward) * (distance - self.rng.uniform(55, 75))
            return [Pose(at_edge, inward)]

        (fingers,) = self.layout.find(propose, radius=55, gap=10)
        palm = fingers.at - heading(fingers.angle) * 55
        arm, _ = self.reach(palm, self.rng.uniform(0, 0.8))
        for time in np.arange(0.8, self.seconds, 0.15).tolist():
            arm.move(time, time + 0.15, palm + self.rng.uniform(-7, 7, 2))

    def _cast_shadow(self) -> None:
        """Someone leans over the table."""
        shadow = self.add_actor(Layer.SHADOWS)
        shadow.appear(0, anywhere(self.rng), props.shadow())
        start = self.rng.uniform(0, self.seconds - 1)
        over = pick(self.rng, self.shown_pieces()).actor.at
        shadow.move(start, start + 1.2, over + self.rng.normal(0, 60, 2))

    def _plan_aftermath(self) -> None:
        if not self.messes & {Mess.CHANGED, Mess.CLEARED}:
            return
        self.aftermath_at = self._busy_until + _SECONDS_BEFORE_AFTERMATH
        arrives = self.aftermath_at + REACH_SECONDS
        if Mess.CHANGED in self.messes:
            leaves, faces = self.cheat(arrives)
            self.change = Change(self.aftermath_at, leaves + REACH_SECONDS, tuple(faces))
            return
        for seat in self.seats:
            self._sweep_away(seat, arrives + self.rng.uniform(0, 0.8))

    def _sweep_away(self, seat: Seat, time: float) -> None:
        middle = np.mean([piece.actor.at for piece in seat.pieces], axis=0)
        arm, outside = self.reach(middle, time)
        for piece in seat.pieces:
            piece.actor.move(time + 0.1, time + 0.8, outside + (piece.actor.at - middle) / 2)
            piece.actor.vanish(time + 0.8)
        self.withdraw(arm, outside, time + 0.1)
