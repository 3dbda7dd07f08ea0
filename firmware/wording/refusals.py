"""The words for why something was not done."""

from engine import refusals as rules
from engine.english import say
from engine.refusals import Illegal

_ILLEGAL = {
    Illegal.GAME_OVER: "The game is over",
    Illegal.GAME_PAUSED: "The game is paused",
    Illegal.NOT_IN_GAME: "Not in this game",
    Illegal.NOT_NOW: "Not now",
    Illegal.NOTHING_DEALT: "Nothing is dealt",
    Illegal.NOTHING_TO_UNDO: "Nothing to undo",
    Illegal.NO_DEAL_IN_PLAY: "No deal is in play",
    Illegal.DEAL_IN_PLAY: "A deal is in play",
    Illegal.SHORT_HANDED: "Wait for a player to return",
    Illegal.NO_CHALLENGE: "No challenge stands",
    Illegal.NO_VERDICT: "No verdict stands",
    Illegal.NOT_HIGHER: "That is no higher",
    Illegal.NOT_CLAIMABLE: "That cannot be claimed now",
}


@say.register
def _refusal(refusal: rules.Refusal) -> str:
    match refusal:
        case Illegal():
            return _ILLEGAL[refusal]
        case rules.NotYourTurn(seat):
            return f"Seat {seat}'s turn"
        case rules.NotYourDeal(seat):
            return f"Seat {seat}'s deal"
        case rules.CannotCall(call):
            return f"You cannot {call} now"
        case rules.TooFewPieces(kind):
            return f"Too few {kind} for that"
        case rules.CannotChange(seat):
            return f"That cannot be done for seat {seat}"
    raise NotImplementedError(f"there are no words for {refusal!r}")
