"""The words for who changed what in a game, and for what an undo would do."""

from engine import changes, events
from engine.changes import Undid, UndoEffect
from engine.english import say, seat_in_words
from engine.facts import Fact
from engine.state import Change
from firmware.wording.play import true_or_false

_UNDID = {
    Undid.END_OF_GAME: "reopened the game",
    Undid.REMATCH: "undid the rematch",
    Undid.VOID: "undid the void",
    Undid.CHANGE_OF_PLAYERS: "undid the last change",
    Undid.STEP: "took a step back",
}
_WOULD_UNDO = {
    Undid.END_OF_GAME: "the end of the game",
    Undid.REMATCH: "the rematch",
    Undid.VOID: "the void",
    Undid.CHANGE_OF_PLAYERS: "the last change",
    Undid.STEP: "the last step",
}


def undo_hint(effect: UndoEffect) -> str:
    """What an undo would take back, in a line for a small screen."""
    match effect:
        case changes.UndidVerdict():
            return "verdict and challenge"
        case changes.UndidReplacement(restored=restored):
            return f"back to {true_or_false(restored.holds)}"
        case changes.WentBackToVerdict():
            return "back to the verdict"
        case changes.TookBack(move):
            return f"seat {move.seat}'s last move"
    return _WOULD_UNDO[effect]


@say.register
def _change(change: Change) -> str:
    return f"{seat_in_words(change.by).capitalize()} {_what(change.what)}"


def _verdict(ruling: events.Ruled) -> str:
    return f"{true_or_false(ruling.holds)} on {ruling.claim}"


def _what(what: Fact) -> str:
    match what:
        case Undid():
            return _UNDID[what]
        case changes.UndidVerdict(ruling):
            return f"undid {_verdict(ruling)}"
        case changes.UndidReplacement(ruling, restored):
            return (
                f"undid {_verdict(ruling)}, so the earlier {true_or_false(restored.holds)} stands"
            )
        case changes.WentBackToVerdict(ruling):
            return f"went back to {_verdict(ruling)}"
        case changes.TookBack(move):
            move_words = move.claim if isinstance(move, events.Claimed) else f"the {move.call}"
            return f"took back {move_words}"
        case changes.VoidedDeal(ruling):
            return f"voided the deal, and {_verdict(ruling)}" if ruling else "voided the deal"
        case changes.ReplacedVerdict(ruling, holds_now):
            return f"replaced {_verdict(ruling)} with {true_or_false(holds_now)}"
        case changes.ChangedPlayer(deal_lost=deal_lost):
            return f"{_changed_player(what)}: deal again" if deal_lost else _changed_player(what)
        case changes.Happened():
            return _happened(what)
    raise NotImplementedError(f"there are no words for {what!r}")


def _changed_player(what: changes.ChangedPlayer) -> str:
    event = what.event
    own = event.by == event.seat
    if event.change == "leave":
        return "left the game" if own else f"took seat {event.seat} out"
    if event.change == "sit out":
        return "sits out" if own else f"sat seat {event.seat} out"
    held_now = event.away.get(event.seat, event.counts[event.seat])
    return f"set seat {event.seat} from {what.held_before} to {held_now}"


def _happened(what: changes.Happened) -> str:
    match what.event:
        case events.Returned(by, seat, at_once):
            words = "is back" if by == seat else f"brought seat {seat} back"
            return words if at_once else f"{words}, from the next deal"
        case events.Paused(paused=paused):
            return "paused the game" if paused else "resumed the game"
        case events.SeatFreed(seat=seat):
            return f"freed seat {seat}: take it on spare buttons or a phone"
        case events.SeatTaken(box=None):
            return "plays on from a phone"
        case events.SeatTaken(seat, box):
            place = "its own buttons" if box == seat else f"the buttons of seat {box}"
            return f"plays on from {place}"
        case events.Noted(words=words):
            return words
