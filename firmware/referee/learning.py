"""Keeps what the table has learnt of a bar's pieces in step with answers, undos and the host."""

from dataclasses import replace

from engine.errors import RefusedError
from engine.pieces import Reading
from engine.state import Phase
from firmware.referee import commands
from firmware.referee.refusals import Refused, SetExists, SetNameRefused, TooManySets
from firmware.referee.transaction import Transaction
from firmware.reveal.machine import Reveal
from firmware.reveal.photos import Photo
from vision.geometry import Array
from vision.learning.answers import after_seeing, answered
from vision.learning.letters import with_letters_settled
from vision.learning.sets import (
    ANSWERS,
    LONGEST_SET_NAME,
    MOST_EXAMPLES,
    MOST_SETS,
    OwnPieces,
    PieceSet,
)


def name_piece(work: Transaction, reveal: Reveal, seat: int, index: int, face: str) -> Reveal:
    """The reveal once a player has named a piece, and so all that look like it."""
    table = work.table
    seen = reveal.seen
    if not _has_real_pieces(reveal):
        return reveal.correct(seat, seen.reading.corrected(index, face))
    game = reveal.challenge.game
    own, reading = answered(
        table.own,
        game.kind,
        seen.reading,
        index,
        face,
        seen.picture,
        decks=game.decks or 1,
        deal=table.deal,
    )
    work.table = replace(table, own=own)
    return reveal.correct(seat, reading)


def add_photo(work: Transaction, reveal: Reveal, photo: Photo) -> Reveal:
    """The reveal with one more photo. The letters in one close-up speak for the others too."""
    note_letters(work, photo.reading, photo.picture)
    own = work.table.own
    photos = (*reveal.photos, photo)
    beside = [piece for each in photos for piece in each.reading.pieces]

    def settled(each: Photo) -> Photo:
        pieces = with_letters_settled(own, each.reading.pieces, beside)
        return replace(each, reading=replace(each.reading, pieces=tuple(pieces)))

    *earlier, new = map(settled, photos)
    return replace(reveal, photos=tuple(earlier)).add_photo(new)


def note_letters(work: Transaction, reading: Reading, picture: Array | None) -> None:
    """Go by cards whose own letters show that V does not mean what was remembered."""
    if work.table.own and not work.table.virtual:
        work.table = replace(work.table, own=after_seeing(work.table.own, reading.pieces, picture))


def up_to_date(work: Transaction, reveal: Reveal) -> Reveal:
    """The reveal, going by what is known now and not what was at its challenge."""
    return replace(reveal, challenge=replace(reveal.challenge, own=work.table.own))


def take_back(work: Transaction, *, verdict_has_fallen: bool) -> None:
    """After an undo or an overrule: forget the answers behind any verdict that no longer stands."""
    table = work.table
    stands = table.active.state.phase is Phase.RULED and not verdict_has_fallen
    gone = [
        answer
        for answer in table.own.answers
        if answer.deal and (answer.deal > table.deal if stands else answer.deal >= table.deal)
    ]
    if gone:
        work.table = replace(table, own=table.own.without_answers(gone))
        work.restart_reveal()


def after_command(own: OwnPieces, command: commands.LearningCommand) -> OwnPieces:
    """What is known once a command is carried out. Raises RefusedError."""
    match command:
        case commands.ForgetAnswer(lesson):
            return own.without_answers(each for each in own.answers if each.lesson == lesson)
        case commands.ForgetSet(name):
            return own.without_set(name)
    name = " ".join("".join(char if char.isprintable() else " " for char in command.name).split())
    if not name:
        raise RefusedError(Refused.SET_NEEDS_NAME)
    if len(name) > LONGEST_SET_NAME or name.casefold() == ANSWERS:
        raise RefusedError(SetNameRefused(LONGEST_SET_NAME, ANSWERS))
    if not command.examples:
        raise RefusedError(Refused.SET_IS_EMPTY)
    old = own.named(name)
    if old and not command.replace:
        raise RefusedError(SetExists(old.name))
    if not old and len(own.sets) >= MOST_SETS:
        raise RefusedError(TooManySets(MOST_SETS))
    return own.with_set(PieceSet(name, command.examples[:MOST_EXAMPLES]))


def _has_real_pieces(reveal: Reveal) -> bool:
    return reveal.challenge.hands is None
