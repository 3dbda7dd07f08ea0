"""At a reveal: answer the table's question, correct a piece, or enter the verdict."""

from dataclasses import replace
from functools import partial
from typing import Any

from engine.doubt import DoubtfulPiece, YesOrNo
from engine.game import Game, Verdict
from engine.pieces import DECK, FACES, UNKNOWN_FACE, Reading, face_sign, rank_sign
from engine.state import Phase
from firmware.seats.menu import Item, Menu, choice_tree
from firmware.table.evening import Evening
from firmware.table.prompts import question_words
from firmware.table.reveal import Reveal

_FACES_OFFERED = 3


def face_steps(face: str) -> tuple[str, ...]:
    return (rank_sign(face[0]), face_sign(face)) if face in DECK else (face,)


class _Editor:
    """Changes the reading that the player was shown, whatever the camera has seen since."""

    def __init__(self, evening: Evening, reveal: Reveal, game: Game[Any], seat: int) -> None:
        self._evening, self._reveal, self._game, self._seat = evening, reveal, game, seat
        self._reading = reveal.reading

    def accept(self, reading: Reading) -> None:
        self._evening.rule(self._reveal.correct(self._seat, reading))

    def name(self, index: int | None, face: str | None) -> None:
        self.accept(self._reading.corrected(index, face))

    def absent(self, index: int) -> Item:
        return Item("Not there", partial(self.name, index, None))

    def any_face(self, index: int | None) -> Menu:
        title = "What is it really?" if index is not None else "What did I miss?"
        options = [(face_steps(face), face) for face in FACES[self._game.kind]]
        items = choice_tree(options, partial(self.name, index), title=title)
        return Menu(items if index is None else [*items, self.absent(index)], title)

    def any_piece(self) -> Menu:
        ladder = (*FACES[self._game.kind], UNKNOWN_FACE)
        pieces = self._reading.pieces
        # Of two that read alike, the less certain comes first: it is the likelier mistake.
        order = sorted(
            range(len(pieces)), key=lambda i: (ladder.index(pieces[i].face), pieces[i].confidence)
        )
        items = [
            Item(
                face_sign(pieces[index].face), partial(self.any_face, index), f"{n} of {len(order)}"
            )
            for n, index in enumerate(order, 1)
        ]
        return Menu([*items, Item("Add one", partial(self.any_face, None))], "Which one is wrong?")


def correction_items(evening: Evening, reveal: Reveal, game: Game[Any], seat: int) -> list[Item]:
    if not reveal.reading.pieces:
        return []
    return [Item("Correct a piece", lambda: _Editor(evening, reveal, game, seat).any_piece())]


def enter_verdict_item(evening: Evening, reveal: Reveal, seat: int) -> Item:
    def enter(holds: bool) -> None:
        evening.rule(reveal.enter(seat, holds))

    answers = [
        Item("TRUE", partial(enter, True), "that is there"),
        Item("FALSE", partial(enter, False), "that is not there"),
    ]
    return Item("Enter verdict", lambda: Menu(answers, f"{str(reveal.claim).capitalize()}?"))


def question_menu(evening: Evening, reveal: Reveal, game: Game[Any], seat: int) -> Menu:
    editor, question = _Editor(evening, reveal, game, seat), reveal.question
    look_again = Item("Look again", lambda: reveal.look_again(seat, evening.clock()))
    ways_out = [enter_verdict_item(evening, reveal, seat)]
    if evening.referee and evening.referee.state.phase is Phase.RULED:
        ways_out.append(Item("Keep verdict", evening.follow_state))
    if isinstance(question, YesOrNo):

        def answer(verdict: Verdict) -> None:
            evening.rule(reveal.answer(seat, verdict))

        no, yes = (partial(answer, verdict) for verdict in (question.if_no, question.if_yes))
        return Menu(
            [Item("No", no), Item("Yes", yes), look_again, *ways_out], question_words(question)
        )
    if isinstance(question, DoubtfulPiece):
        faces = [face for face in question.piece.likeliest if face != UNKNOWN_FACE]
        likely = [
            Item(face_sign(face), partial(editor.name, question.index, face))
            for face in faces[:_FACES_OFFERED]
        ]
        other = Item("Another", partial(editor.any_face, question.index))
        items = [*likely, other, editor.absent(question.index), look_again, *ways_out]
        # The full picture goes with its verdict, so a later question can only say what was read.
        unseen = f"Is the {face_sign(question.piece.face)} right?"
        return Menu(items, "What is this?" if question.piece.focus else unseen)

    items, reading = [look_again], reveal.reading
    # A hand of a fixed size cannot be judged on any other number of pieces.
    if reading.pieces and not (game.hand_size and reading.missing):
        as_seen = replace(reading, expected=len(reading.pieces))
        items.append(Item("Judge these", partial(editor.accept, as_seen)))
    return Menu(
        items + ways_out + correction_items(evening, reveal, game, seat), question_words(question)
    )
