"""Bots play a whole game on the simulated buttons, and the real reader rules on rendered scenes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from random import Random
from typing import Any

import numpy as np

from engine.bots import choose_move
from engine.doubt import DoubtfulPiece, YesOrNo, judge_hands
from engine.events import Called, Claimed, Ruled
from engine.folding import apply
from engine.game import Call, Claim, Game
from engine.match import waiting_for
from engine.pieces import face_sign
from engine.state import Phase, State, left_of
from firmware.sim.stage import PICTURE_WIDTH, laid_out
from firmware.sim.table import SimulatedSeat, SimulatedTable
from firmware.table.prompts import question_words
from firmware.table.reveal import COUNTDOWN_SECONDS
from firmware.wording.play import call_label
from hardware.buttons import Key
from vision.geometry import Spot
from vision.render.scene import Scene
from vision.render.table import RenderedTable


@dataclass(frozen=True)
class Beat:
    """One thing that happened, and the seat whose screen shows it best."""

    seat: int
    words: str = ""
    ruling: Ruled | None = None
    dealt: tuple[str, ...] = ()
    new_deal: bool = False


class BotGame:
    def __init__(self, table: SimulatedTable, game: Game[Any], players: int, rng: Random) -> None:
        self._table, self._game, self._rng = table, game, rng
        self._seats = list(table.seats.values())[:players]
        self._mat = RenderedTable(np.random.default_rng(rng.getrandbits(64)), PICTURE_WIDTH)
        self._hands: dict[int, list[str]] = {}

    def play(self) -> Iterator[Beat]:
        self._start()
        table = self._table
        while not (state := table.referee.state).winner:
            seat = table.seats[waiting_for(self._game, state)]
            if state.phase is Phase.RULED:
                seat.press(Key.OK)
            elif state.phase is Phase.DEALING:
                self._hands = self._game.deal(state.counts, self._rng)
                yield Beat(seat.number, f"Seat {seat.number} deals", new_deal=True)
                if self._game.spoken:
                    yield from self._play_aloud(state)
                else:
                    seat.press(Key.OK)
            elif state.phase is Phase.CLAIMING:
                yield from self._take_turn(seat)
            else:
                yield from self._reveal(seat)

    def _start(self) -> None:
        first = self._seats[0]
        for seat in self._seats:
            seat.press(Key.OK)
        first.choose(self._game.title)
        for option in self._game.all_options():
            first.set_rule(option, self._game.rules[option.key])
        first.choose("Start")

    def _play_aloud(self, dealt: State) -> Iterator[Beat]:
        """The table hears nothing until the call."""
        state, game = replace(dealt, phase=Phase.CLAIMING), self._game
        while True:
            number = state.turn
            move = choose_move(game, state, number, self._hands[number], self._rng)
            if not isinstance(move, Call):
                state = apply(state, Claimed(number, str(move), left_of(number, state.counts)))
                yield Beat(number, f"Seat {number} says {move}")
            elif not move.reveals:
                state = apply(state, Called(number, move.name, move.reveals))
                self._hands[number] = game.roll_again(self._hands[number], self._rng)
            else:
                assert state.standing
                claim = next(c for c in game.ladder_for(dealt) if str(c) == state.standing.claim)
                self._table.seats[number].announce(move, state.standing.seat, claim)
                yield Beat(number, f"Seat {number}: {call_label(move.name)}")
                return

    def _take_turn(self, seat: SimulatedSeat) -> Iterator[Beat]:
        state, number = self._table.referee.state, seat.number
        move: Claim | Call = choose_move(self._game, state, number, self._hands[number], self._rng)
        steps = [call_label(move.name)] if isinstance(move, Call) else move.steps
        seat.point_at(next(step for step in steps if step in seat.labels))
        yield Beat(number)
        if not isinstance(move, Call):
            seat.claim(move)
            yield Beat(number, f"Seat {number} claims {move}")
        elif move.reveals:
            seat.choose(call_label(move.name), *["Yes"] * move.exact)
            yield Beat(number, f"Seat {number}: {call_label(move.name)}")
        else:
            seat.choose(call_label(move.name), "Yes")
            self._hands[number] = self._game.roll_again(self._hands[number], self._rng)
            yield Beat(number, f"Seat {number} {move.name}s again")

    def _lay_out(self, hands: list[list[str]], spread: bool) -> Scene:
        scene = laid_out(self._mat, self._game.kind, hands, spread=spread)
        self._table.camera.scene = scene.picture
        return scene

    def _reveal(self, seat: SimulatedSeat) -> Iterator[Beat]:
        table, game = self._table, self._game
        hands = [self._hands[number] for number in game.judged_seats(table.referee.state)]
        dealt = tuple(face for hand in hands for face in hand)
        truth = judge_hands(game, game.at_issue(table.referee.state), hands)
        spreads = [False, True]
        scene = self._lay_out(hands, spreads.pop(0))
        for _ in range(COUNTDOWN_SECONDS):
            table.wait(1)
            yield Beat(seat.number)
        table.wait_for_the_camera()

        corrected = False
        while reveal := table.evening.reveal:
            if reveal.asking:
                yield Beat(seat.number, f"The table asks: {question_words(reveal.question)}")
                if isinstance(reveal.question, DoubtfulPiece):
                    yield self._answer(seat, reveal.question, scene)
                elif isinstance(reveal.question, YesOrNo):
                    seat.choose("Yes" if reveal.question.if_yes.holds == truth.holds else "No")
                elif spreads:
                    scene = self._lay_out(hands, spreads.pop(0))
                    seat.choose("Look again")
                    table.wait_for_the_camera()
                    yield Beat(seat.number, "The players spread them out")
                else:
                    seat.choose("Enter verdict", "TRUE" if truth.holds else "FALSE")
                    corrected = True
            elif not corrected and table.referee.state.rulings[-1].holds != truth.holds:
                corrected = True
                yield from self._correct(seat, reveal.reading.faces, dealt)
            else:
                break
        yield Beat(seat.number, ruling=table.referee.state.rulings[-1], dealt=dealt)

    def _answer(self, seat: SimulatedSeat, question: DoubtfulPiece, scene: Scene) -> Beat:
        """Look at the spot that the table points to, as a player would."""
        asked = Spot(*question.piece.focus or (0, 0, 0))
        there = [m for m in scene.marks if m.face and m.spot.distance(asked) < m.spot.size / 2]
        face = min(there, key=lambda mark: mark.spot.distance(asked)).face if there else None
        if face and face_sign(face) in seat.labels:
            seat.choose(face_sign(face))
        else:
            seat.choose(*["Another"] * bool(face))
            seat.name_face(face)
        return Beat(seat.number, f"Seat {seat.number}: {face_sign(face) if face else 'nothing'}")

    def _correct(
        self, seat: SimulatedSeat, read: tuple[str, ...], dealt: tuple[str, ...]
    ) -> Iterator[Beat]:
        misread, missed = Counter(read) - Counter(dealt), Counter(dealt) - Counter(read)
        for wrong, right in zip_longest(misread.elements(), missed.elements()):
            seat.correct(wrong, right)
            change = " to ".join(face_sign(face) if face else "nothing" for face in (wrong, right))
            yield Beat(seat.number, f"Seat {seat.number} corrects {change}")
