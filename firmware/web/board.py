"""The referee's views and actions as the JSON that pages draw."""

from typing import Any

from engine import moves
from engine.doubt import DoubtfulPiece
from engine.game.words import words_for
from engine.state import Phase, State
from engine.words import listed
from firmware.referee import commands
from firmware.referee.actions import Actions, PhotoChoice, PieceChoice, SeatChoice, UndoChoice
from firmware.referee.actors import Phone, Role
from firmware.referee.referee import Referee
from firmware.referee.views import GameView, SeatView, Seen, View
from firmware.reveal.readings import Holdup, PiecesChanged
from firmware.web.phones import PhoneController
from firmware.wording import say
from firmware.wording.changes import undo_hint
from firmware.wording.lessons import taught_in_words
from firmware.wording.notices import notice_in_words
from firmware.wording.play import (
    call_in_words,
    costs_in_words,
    house_rules_in_words,
    move_in_words,
    odds_in_words,
)
from firmware.wording.prompts import briefing, holdup_in_words, reveal_prompt

Json = dict[str, Any]

HOST_MOVES: dict[str, moves.Mend] = {
    "undo": moves.Undo(),
    "overrule": moves.Overrule(),
    "void": moves.Void(),
    "end": moves.Close(),
}
# No real key is this short, so it stands for any phone that has no seat.
_STRANGER = Phone("stranger")


def board_json(referee: Referee) -> Json:
    """The table as anyone in the bar may know it."""
    view = referee.view(Role.ONLOOKER)
    joining = referee.actions(_STRANGER).first_of(SeatChoice)
    assert joining is not None
    board: Json = {
        "stamp": view.revision,
        "phase": "lobby",
        "notice": notice_in_words(view.notice, view.now),
        "troubles": [say(fault) for fault in view.faults],
        "virtual": view.virtual,
        "live": view.deal_is_live,
        "seats": [_seat_json(seat, view.game, joining) for seat in view.seats.values()],
        "host": _host_json(referee.actions(Role.HOST)),
    }
    if view.game:
        board |= _game_json(view, view.game)
        if view.game.seen:
            board["seen"] = _seen_json(view.game.seen, view.game.question, view.revision)
    return board


def own_json(phone: PhoneController) -> Json:
    """What one seat's holder may see, and nobody else."""
    you = phone.view.you
    game = phone.view.game
    menu = phone.stack.menu
    assert you is not None
    items = menu.items if menu else ()
    own: Json = {
        "seat": you.seat,
        "ticket": phone.ticket,
        "notice": phone.notice,
        "awaited": phone.actions.awaited,
        "title": menu.title if menu else "",
        "items": [
            {"label": item.label, "hint": item.hint, "urgent": item.urgent} for item in items
        ],
        "back": not phone.stack.at_home,
        "more": you.playing,
    }
    if game and you.playing:
        own["hand"] = you.hand
        own["keeping"] = you.keeping
        own["pictured"] = you.close_up is not None
        own |= _reveal_json(phone, game)
        if game.state.phase is Phase.DEALING and not game.state.winner:
            own["briefing"] = briefing(game, you.seat)
    return own


def _reveal_json(phone: PhoneController, game: GameView) -> Json:
    """The faces to correct a picture with, and the photos to take."""
    entry: Json = {}
    pieces = phone.actions.first_of(PieceChoice)
    # A correction counts through the pieces that the page draws, so those must be current.
    are_drawn = game.question is None or game.seen is not None
    if pieces and are_drawn and not isinstance(game.question, PiecesChanged):
        entry["faces"] = pieces.faces
    if photos := phone.actions.first_of(PhotoChoice):
        entry["photos"] = [
            {"seat": seat, "count": count, "taken": seat in photos.taken}
            for seat, count in photos.counts.items()
        ]
    return entry


def _seen_json(seen: Seen, question: Holdup | None, revision: str) -> Json:
    """The picture that the table cannot yet rule on, in the shape of a verdict's."""
    in_view = seen.reading.pieces + seen.reading.glimpses
    height, width = seen.picture.shape[:2]
    doubtful = [index for index, piece in enumerate(in_view) if not piece.clear]
    return {
        "picture": f"/api/reveal.jpg?{revision}",
        "size": (width, height),
        "faces": [piece.face for piece in in_view],
        "outlines": [piece.outline for piece in in_view],
        "aside": [piece.outline for piece in seen.set_aside],
        "proof": (),
        "doubtful": [question.index] if isinstance(question, DoubtfulPiece) else doubtful,
    }


def verdict_json(state: State, names: dict[int, str]) -> Json:
    """The verdict that stands in this state, with its proof."""
    ruling = state.rulings[-1]
    evidence = ruling.evidence
    costs = [f"{names[seat]} {cost}" for seat, cost in costs_in_words(state).items()]
    return {
        "holds": ruling.holds,
        "claim": ruling.claim,
        "reason": ruling.reason,
        "odds": odds_in_words(ruling.chance, ruling.holds),
        "cost": f"{listed(costs)}.",
        "faces": ruling.faces,
        "proof": ruling.proof,
        "picture": f"/pictures/{evidence.picture}" if evidence else None,
        "size": evidence.size if evidence else None,
        "outlines": evidence.outlines if evidence else None,
        "aside": evidence.set_aside if evidence else (),
    }


def _seat_json(seat: SeatView, game: GameView | None, joining: SeatChoice) -> Json:
    number = seat.number
    entry: Json = {
        "seat": number,
        "name": seat.name,
        "control": seat.control,
        "playing": False,
        "free": number in joining.seats,
        "suggested": number == joining.suggested,
        "vacant": seat.vacant,
    }
    if game and number in game.state.seats:
        state = game.state
        entry["playing"] = True
        entry["count"] = state.counts[number]
        entry["wins"] = state.wins[number]
        entry["away"] = number in state.away
        entry["counter"] = words_for(game.rules).counter(state, number)
        if seat.vacant:
            entry["name"] = state.start.names.get(number, seat.name)
    return entry


def _host_json(actions: Actions) -> Json:
    undo = actions.first_of(UndoChoice)
    return {
        "moves": [name for name, move in HOST_MOVES.items() if actions.allows(move)],
        "undoes": undo_hint(undo.effect) if undo else "",
        "free": [command.seat for command in actions.all_of(commands.FreeSeat)],
        "bot": [command.seat for command in actions.all_of(commands.SeatBot)],
    }


def _game_json(view: View, game: GameView) -> Json:
    state = game.state
    standing = state.standing
    entry: Json = {
        "phase": "revealing" if game.reveal else state.phase.name.lower(),
        "number": game.number,
        "game": game.rules.title,
        "kind": game.rules.kind,
        "rules": house_rules_in_words(game.rules),
        "spoken": game.rules.spoken,
        "paused": state.paused,
        "overdue": game.overdue,
        "deal": len(state.earlier_rulings) + 1,
        "acting": game.acting,
        "winner": state.winner,
        "standing": {"seat": standing.seat, "claim": str(game.claim)} if standing else None,
        "moves": [{"seat": move.seat, "words": move_in_words(move)} for move in state.moves],
    }
    if state.phase not in (Phase.REVEALING, Phase.RULED):
        return entry

    _, called = state.challenge
    if called.exact:
        entry["backer"] = called.seat  # The word "exactly" is theirs.
    if game.reveal:
        entry["acting"] = called.seat
        entry["winner"] = None
        entry["call"] = call_in_words(called)
        entry["countdown"] = game.reveal.countdown
        entry["prompt"] = reveal_prompt(view, lambda seat: view.seats[seat].name)
    else:
        names = {number: seat.name for number, seat in view.seats.items()}
        entry["verdict"] = verdict_json(state, names) | {"taught": taught_in_words(game.taught)}
        if game.question:
            entry["prompt"] = holdup_in_words(view, game.question, names.__getitem__)
    return entry
