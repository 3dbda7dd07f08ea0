"""Plans a reveal of dice: cups that are lifted or not, dice that tumble, and lost dice."""

import math

import numpy as np
from numpy.random import Generator

from engine.pieces import DIE_FACES
from vision.geometry import Array
from vision.render.dice import scatter
from vision.render.paint import pick
from vision.render.reveals import props
from vision.render.reveals.actors import Actor, Layer
from vision.render.reveals.kinds import Mess
from vision.render.reveals.layout import MIDDLE, Pose, anywhere, heading, seat_pose
from vision.render.reveals.props import CUP_RADIUS_MM, DIE_SIDE_MM
from vision.render.reveals.sprites import Placement, Sprite, place
from vision.render.reveals.stage import Seat, Stage, StagedPiece

_FULL_HAND = 5
_DIE_RADIUS_MM = 13
# Half the side of the square in which the centres of dice fit under a cup.
_UNDER_CUP_MM = 24
_POOL_MM = np.array([110, 80])
_LIFT_SECONDS = 0.4
_TUMBLE_STEPS = 6


class DiceStage(Stage):
    """Plans a reveal of dice of one design."""

    def __init__(self, rng: Generator, messes: frozenset[Mess]) -> None:
        super().__init__(rng, messes)
        self._design = int(rng.integers(props.DICE_SETS))
        self._cup = props.cup(int(rng.integers(props.CUPS)))
        self._faint_one_due = Mess.FAINT in messes
        self._lying: list[Placement] = []

    def deal(self) -> list[list[str]]:
        counts = [_FULL_HAND]
        if Mess.SINGLE_HAND not in self.messes:
            # Nobody could tell a hand of one die from a lost one.
            fewest = 2 if self.messes & {Mess.LOST_NEAR, Mess.LOST_FAR} else 1
            sizes = (fewest, 2, 3, 3, 4, 4, 5, 5, 5)
            counts = [pick(self.rng, sizes) for _ in range(self.rng.integers(2, 9))]
        return [self.rng.choice(DIE_FACES, count).tolist() for count in counts]

    def footprint(self, seat: Seat) -> tuple[list[Array], float]:
        return [seat.pose.at], CUP_RADIUS_MM

    def lay_out(self) -> None:
        rng = self.rng
        pool: list[Pose] = []
        if Mess.POOL in self.messes:
            pool = self._scattered(sum(len(seat.faces) for seat in self.seats), MIDDLE, _POOL_MM)
            self.layout.take([pose.at for pose in pool], _DIE_RADIUS_MM)
        if Mess.SINGLE_HAND in self.messes:
            opposite = seat_pose(self.seats[0].share + 0.5).at
            self.layout.take([opposite], CUP_RADIUS_MM)
            self._stand_cup(opposite)
        self._lose_dice(pool)

        # Only that picture tells a lost die from the hand beside it, if both lie there at first.
        needs_before = {Mess.LOST_NEAR, Mess.ALREADY_DOWN} <= self.messes
        if needs_before or rng.random() < (0.5 if self.strays else 0.3):
            self.before = self._last_deal() + self._lying

        for seat in self.seats:
            if pool:
                self._throw(seat, [pool.pop(0) for _ in seat.faces])
            elif Mess.THROWN in self.messes and seat.shows_at and not seat.hides_one:
                self._throw(seat, self._scattered(len(seat.faces), seat.pose.at, 32))
            else:
                self._uncover(seat)

    def cheat(self, time: float) -> tuple[float, list[str]]:
        pieces = self.pieces
        turned = int(self.rng.integers(len(pieces)))
        faces = [piece.face for piece in pieces]
        faces[turned] = pick(self.rng, [face for face in DIE_FACES if face != faces[turned]])
        actor = pieces[turned].actor
        self.touch(actor.at, time, time + 0.4)
        pose = Pose(actor.at + self.rng.uniform(-1.5, 1.5, 2), self.rng.uniform(0, math.tau))
        actor.appear(time + 0.2, pose.at, self._die(faces[turned], pose))
        return time + 0.4, faces

    def _die(self, face: str, pose: Pose) -> Sprite:
        return props.die(self.rng, self._design, face, pose.at, pose.angle)

    def _dealt_die(self, seat: Seat, face: str, pose: Pose, time: float, actor: Actor) -> None:
        """Have one of a seat's dice lie at rest from that time."""
        sprite = self._die(face, pose)
        is_faint = self._faint_one_due and seat.shows_at is not None
        if is_faint:
            sprite = props.faint(sprite, self.rng.uniform(0.35, 0.55))
            self._faint_one_due = False
        actor.appear(time, pose.at, sprite)
        seat.pieces.append(StagedPiece(face, actor, seat.late or is_faint))

    def _scattered(self, count: int, centre: Array, reach: Array | float) -> list[Pose]:
        """Poses for dice, the farthest from the camera first, so that they overlap rightly."""
        while True:
            places = scatter(self.rng, count, DIE_SIDE_MM, centre - reach, centre + reach, 0.3)
            if len(places) == count:
                places.sort(key=lambda place: -math.dist(place[0], MIDDLE))
                return [Pose(at, yaw) for at, yaw in places]

    def _pose_near(self, at: Array, nearest: float, farthest: float) -> Pose:
        offset = heading(self.rng.uniform(0, math.tau)) * self.rng.uniform(nearest, farthest)
        return Pose(at + offset, self.rng.uniform(0, math.tau))

    def _lose_dice(self, pool: list[Pose]) -> None:
        rng = self.rng
        poses = []
        if Mess.LOST_FAR in self.messes:
            poses += self.layout.find(lambda: [Pose(anywhere(rng), rng.random())], 15, gap=90)
        if Mess.LOST_NEAR in self.messes:
            seat = max(self.seats, key=lambda seat: seat.hides_one or seat.late)
            beside = pick(rng, pool).at if pool else seat.pose.at
            poses += self.layout.find(lambda: [self._pose_near(beside, 64, 85)], _DIE_RADIUS_MM)
        for pose in poses:
            face = pick(rng, DIE_FACES)
            sprite = self._die(face, pose)
            self.add_actor(Layer.PIECES).appear(0, pose.at, sprite)
            self._lying.append(place(sprite, pose.at))
            self.strays.append(face)

    def _last_deal(self) -> list[Placement]:
        """The dice of the last verdict that have since been gathered up."""
        placements = []
        for seat in self.seats:
            centre = seat.pose.at + self.rng.normal(0, 12, 2)
            for pose in self._scattered(len(seat.faces), centre, _UNDER_CUP_MM):
                if all(math.dist(pose.at, lost.at) > 2 * _DIE_RADIUS_MM for lost in self._lying):
                    sprite = self._die(pick(self.rng, DIE_FACES), pose)
                    placements.append(place(sprite, pose.at))
        return placements

    def _stand_cup(self, at: Array) -> Actor:
        cup = self.add_actor(Layer.CUPS)
        cup.appear(0, at, self._cup)
        return cup

    def _throw(self, seat: Seat, poses: list[Pose]) -> None:
        """Roll a seat's dice in from the edge. They show other faces on the way."""
        rng = self.rng
        if seat.shows_at is None:
            seat.pieces = [StagedPiece(face, Actor(Layer.PIECES), True) for face in seat.faces]
            return
        _, outside = self.way_in(seat.pose.at)
        for face, pose in zip(seat.faces, poses, strict=True):
            actor = self.add_actor(Layer.PIECES)
            start = seat.shows_at - 0.4
            step = rng.uniform(0.08, 0.17)
            actor.appear(start, outside, None)
            for number in range(_TUMBLE_STEPS):
                left = (1 - (number + 1) / _TUMBLE_STEPS) ** 2.5
                at = pose.at + (outside - pose.at) * left + rng.normal(0, 3, 2)
                sprite = props.tumbling_die(self._design, int(rng.integers(props.TUMBLES)))
                actor.move(start + number * step, start + (number + 1) * step, at, sprite)
            self._dealt_die(seat, face, pose, start + _TUMBLE_STEPS * step, actor)
            self.busy_until(start + _TUMBLE_STEPS * step)

    def _uncover(self, seat: Seat) -> None:
        """Lay a seat's dice under a cup, and lift it when the seat shows."""
        centre = seat.pose.at
        faces = seat.faces
        time = seat.shows_at
        if time is not None and seat.hides_one:
            self._lift_halfway(seat, time)
            faces = faces[1:]
        elif time is None:
            self._stand_cup(centre)
        else:
            self._lift(self._stand_cup(centre), time)
        poses = self._scattered(len(faces), centre, _UNDER_CUP_MM)
        for face, pose in zip(faces, poses, strict=True):
            self._dealt_die(seat, face, pose, 0, self.add_actor(Layer.PIECES))

    def _lift_halfway(self, seat: Seat, time: float) -> None:
        """Drag the cup aside with the seat's first die still under its rim."""
        rng = self.rng
        centre = seat.pose.at
        cup = self._stand_cup(centre)
        (aside,) = self.layout.find(lambda: [self._pose_near(centre, 88, 96)], CUP_RADIUS_MM, -10)
        self._carry(cup, aside.at, time)
        towards_group = (centre - aside.at) / math.dist(centre, aside.at)
        at = aside.at + towards_group * (CUP_RADIUS_MM - rng.uniform(12, 18))
        actor = self.add_actor(Layer.PIECES)
        arrives = time + _LIFT_SECONDS if time else 0
        actor.appear(arrives, at, self._die(seat.faces[0], Pose(at, rng.uniform(0, math.tau))))
        seat.pieces.append(StagedPiece(seat.faces[0], actor, True))
        if Mess.HIDDEN in self.messes:
            self._lift(cup, time + rng.uniform(2, 3))

    def _lift(self, cup: Actor, time: float) -> None:
        """Stand the cup somewhere clear, or take it off the mat."""
        aside = self._pose_near(cup.at, 100, 150).at
        if self.layout.gap([aside], CUP_RADIUS_MM) > 0:
            self.layout.take([aside], CUP_RADIUS_MM)
        else:
            _, aside = self.way_in(cup.at)
        self._carry(cup, aside, time)

    def _carry(self, cup: Actor, target: Array, time: float) -> None:
        """Move a cup by hand. At time 0, it has been moved already."""
        if not time:
            cup.appear(0, target, self._cup)
            return
        origin = cup.at
        arm, outside = self.reach(origin, time)
        arm.move(time, time + _LIFT_SECONDS, target)
        cup.move(time, time + _LIFT_SECONDS, target)
        self.withdraw(arm, target + (outside - origin) * 1.6, time + _LIFT_SECONDS)
