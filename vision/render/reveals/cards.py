"""Plans a reveal of cards: fans that are laid or slid in, hidden cards, leftovers and the stock."""

import math

from numpy.random import Generator

from engine.pieces import DECK
from vision.geometry import Array
from vision.render.paint import pick
from vision.render.reveals import props
from vision.render.reveals.actors import Actor, Layer
from vision.render.reveals.kinds import Mess
from vision.render.reveals.layout import MIDDLE, Layout, Pose, fanned, heading, seat_pose
from vision.render.reveals.sprites import Placement, place
from vision.render.reveals.stage import REACH_SECONDS, Seat, Stage, StagedPiece

# By the number of players.
_MOST_CARDS_EACH = {2: 9, 3: 7, 4: 6, 5: 5, 6: 4, 7: 3, 8: 3}
_MOST_IN_POOL = 16
# Of a disc that covers all of a card but the tips of its corners.
_RADIUS_MM = 50


class CardStage(Stage):
    """Plans a reveal of cards from one deck."""

    def __init__(self, rng: Generator, messes: frozenset[Mess]) -> None:
        super().__init__(rng, messes)
        self._design = int(rng.integers(props.DECKS))
        self._undealt: list[str] = rng.permutation(DECK).tolist()
        self._gap = rng.uniform(22, 28)
        self._curve = rng.uniform(0.02, 0.1)
        self._lying: list[Placement] = []

    def deal(self) -> list[list[str]]:
        players = int(self.rng.integers(2, 9))
        most = _MOST_CARDS_EACH[players]
        if Mess.POOL in self.messes:
            most = min(most, _MOST_IN_POOL // players)
        usual = int(self.rng.integers(2, most + 1))
        # Nobody could tell a hand of one card from a card that was left lying.
        fewest = 2 if Mess.STOCK in self.messes else 1
        counts = [max(fewest, usual - pick(self.rng, (0, 0, 1, 2))) for _ in range(players - 1)]
        return [self._draw(count) for count in (*counts, usual)]

    def footprint(self, seat: Seat) -> tuple[list[Array], float]:
        return [pose.at for pose in self._fan(seat.pose, len(seat.faces))], _RADIUS_MM

    def lay_out(self) -> None:
        if Mess.STOCK in self.messes:
            self._leave_stock()
        has_leftovers = bool(self.messes & {Mess.LEFTOVERS, Mess.TWIN_LEFTOVERS})
        if has_leftovers:
            self._leave_cards()
        if has_leftovers or self.rng.random() < 0.3:
            self.before = self._last_deal() + self._lying
        for seat in self.seats:
            if seat.shows_at is None:
                seat.pieces = [StagedPiece(face, Actor(Layer.PIECES), True) for face in seat.faces]
            elif Mess.POOL in self.messes:
                self._toss(seat, seat.shows_at)
            else:
                self._lay_fan(seat, seat.shows_at)

    def cheat(self, time: float) -> tuple[float, list[str]]:
        faces = [piece.face for piece in self.pieces]
        ranks = {face[0] for face in faces}
        face = max(self._undealt, key=lambda face: face[0] in ranks)
        beside = pick(self.rng, self.pieces).actor.at
        (pose,) = self.layout.find(lambda: [self._any_pose_near(beside, 80)], _RADIUS_MM, -10)
        arm, outside = self.reach(pose.at, time)
        self._slide(face, pose, outside, time - REACH_SECONDS, time)
        self.withdraw(arm, outside, time + 0.2)
        return time + 0.2, [*faces, face]

    def _draw(self, count: int) -> list[str]:
        return [self._undealt.pop() for _ in range(count)]

    def _fan(self, centre: Pose, count: int) -> list[Pose]:
        return fanned(centre, count, self._gap, self._curve)

    def _any_pose_near(self, at: Array, spread: float | tuple[float, float]) -> Pose:
        return Pose(at + self.rng.normal(0, spread, 2), self.rng.uniform(0, math.tau))

    def _placed(self, face: str, pose: Pose) -> Placement:
        return place(props.card(self._design, face, pose.angle), pose.at)

    def _leave(self, face: str, pose: Pose) -> None:
        """Lay a card that is nobody's."""
        placement = self._placed(face, pose)
        self.add_actor(Layer.PIECES).appear(0, pose.at, placement.sprite)
        self._lying.append(placement)

    def _leave_stock(self) -> None:
        """A pile, of which only the top card can be read."""
        spread = 250 if Mess.POOL in self.messes else 50
        (top,) = self.layout.find(lambda: [self._any_pose_near(MIDDLE, spread)], _RADIUS_MM, 30)
        faces = self._draw(4)
        for depth, face in zip((3, 2, 1, 0), faces, strict=True):
            self._leave(face, Pose(top.at + depth * 0.5, top.angle))
        self.strays.append(faces[-1])

    def _leave_cards(self) -> None:
        """A hand of the last deal. It lies by a player who is late, and is as large as theirs."""
        rng = self.rng
        seat = max(self.seats, key=lambda seat: seat.late)
        count = len(seat.faces) if seat.late else int(rng.integers(1, 5))
        if Mess.TWIN_LEFTOVERS in self.messes:
            dealt = [face for other in self.seats for face in other.faces]
            faces = rng.permutation(dealt)[:count].tolist()
        else:
            faces = self._draw(count)

        def propose() -> list[Pose]:
            at, angle = seat_pose(seat.share + rng.normal(0, 0.1))
            inward = pick(rng, (0, 0, rng.random()))
            return self._fan(Pose(at + (MIDDLE - at) * inward, angle), len(faces))

        for face, pose in zip(faces, self.layout.find(propose, _RADIUS_MM), strict=True):
            self._leave(face, pose)
        self.strays += faces

    def _last_deal(self) -> list[Placement]:
        """The hands of the last verdict that have since been gathered up."""
        taken = Layout()
        for placement in self._lying:
            taken.take([placement.at], _RADIUS_MM)
        faces = [face for face in self.rng.permutation(DECK).tolist() if face not in self.strays]
        placements = []
        for seat in self.seats:
            poses = self._fan(seat_pose(seat.share + self.rng.normal(0, 0.01)), len(seat.faces))
            if taken.gap([pose.at for pose in poses], _RADIUS_MM) > 0:
                placements += [self._placed(faces.pop(), pose) for pose in poses]
        return placements

    def _slide(self, face: str, pose: Pose, origin: Array, start: float, end: float) -> Actor:
        actor = self.add_actor(Layer.PIECES)
        actor.appear(start, origin, props.card(self._design, face, pose.angle))
        actor.move(start, end, pose.at)
        self.busy_until(end)
        return actor

    def _toss(self, seat: Seat, time: float) -> None:
        """Throw a hand into the middle, card by card."""
        _, outside = self.way_in(seat.pose.at)
        for number, face in enumerate(seat.faces):
            (pose,) = self.layout.find(lambda: [self._any_pose_near(MIDDLE, (130, 80))], 41)
            lands = time + 0.2 + 0.1 * number
            actor = self._slide(face, pose, outside, lands - 0.6, lands)
            seat.pieces.append(StagedPiece(face, actor, seat.late))

    def _lay_fan(self, seat: Seat, time: float) -> None:
        rng = self.rng
        count = len(seat.faces)
        centre = Pose(seat.pose.at, seat.pose.angle + rng.normal(0, 0.1))
        spread = self._fan(centre, count)
        poses = spread
        hidden = None
        if seat.hides_one and count > 1:
            hidden = int(rng.integers(count - 1))
            poses = self._fan(centre, count - 1)
            cover = poses[hidden]
            peeking = heading(cover.angle) * rng.uniform(0, 1.5)
            poses.insert(hidden, Pose(cover.at - peeking, cover.angle))

        duration = REACH_SECONDS
        if time and Mess.THROWN not in self.messes:
            arm, outside = self.reach(centre.at, time)
            self.withdraw(arm, outside, time + rng.uniform(0.05, 0.4))
        else:
            _, outside = self.way_in(centre.at)
            duration = rng.uniform(0.4, 0.8)
        for number, (face, pose) in enumerate(zip(seat.faces, poses, strict=True)):
            actor = self._slide(face, pose, pose.at + outside - centre.at, time - duration, time)
            seat.pieces.append(StagedPiece(face, actor, seat.late or number == hidden))

        if hidden is not None and Mess.HIDDEN in self.messes:
            spreads_at = time + rng.uniform(1.8, 3)
            self.touch(centre.at, spreads_at, spreads_at + 0.4)
            for piece, pose in zip(seat.pieces, spread, strict=True):
                sprite = props.card(self._design, piece.face, pose.angle)
                piece.actor.move(spreads_at, spreads_at + 0.4, pose.at, sprite)
