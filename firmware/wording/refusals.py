"""The words for why something was not done."""

from engine import refusals as rules
from engine.english import say
from engine.refusals import Illegal
from firmware.referee import refusals as table
from firmware.referee.actors import LONGEST_NAME
from firmware.referee.refusals import Refused
from firmware.reveal import readings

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
_REFUSED = {
    Refused.TOO_LATE: "The table had already moved on.",
    Refused.NOT_SAVED: "Cannot save: check the disk",
    Refused.NO_GAME: "No game is on",
    Refused.NOT_SEATED: "Take a seat first.",
    Refused.ALREADY_SEATED: "You already have a seat.",
    Refused.BOT_HAS_SEAT: "A bot has this seat",
    Refused.BOTS_CANNOT_SPEAK: "Spoken play needs real pieces, and no bots",
    Refused.CAMERA_IS_LOOKING: "Hands off: I am looking",
    Refused.NAME_TOO_LONG: f"A name can have {LONGEST_NAME} characters at most.",
    Refused.PRESET_NEEDS_NAME: "A preset needs a name.",
    Refused.ROLL_ALREADY_SEEN: "You have seen this roll, so it stays as it was.",
    Refused.SET_NEEDS_NAME: "A set needs a name.",
    Refused.SET_IS_EMPTY: "Say what one of the pieces is, at least.",
    Refused.SETS_ARE_LOCKED: "The saved sets could not be read, so they are left as they are.",
}


@say.register
def _illegal(refusal: Illegal) -> str:
    return _ILLEGAL[refusal]


@say.register
def _refused(refusal: Refused) -> str:
    return _REFUSED[refusal]


@say.register
def _refusal(refusal: rules.Refusal) -> str:
    match refusal:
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
        case table.SeatNotFree(seat):
            return f"Seat {seat} is not free."
        case table.NameTaken(name):
            return f"Someone here is already called {name}."
        case table.NameReserved(name):
            return f"{name} is what the table calls a seat with no name. Choose another."
        case table.PresetExists(name):
            return f"There is already a preset called {name}."
        case table.TooManyPresets(most):
            return f"A game can have {most} presets. Forget one first."
    raise NotImplementedError(f"there are no words for {refusal!r}")


@say.register
def _set_exists(refusal: table.SetExists) -> str:
    return f"There is already a set called {refusal.name}."


@say.register
def _set_name_refused(refusal: table.SetNameRefused) -> str:
    longest = f"{refusal.longest} characters at most"
    return f'A set\'s name can have {longest}, and cannot be "{refusal.reserved}".'


@say.register
def _too_many_sets(refusal: table.TooManySets) -> str:
    return f"The table can keep {refusal.most} sets. Forget one first."


@say.register
def _nothing_in_photo(refusal: readings.NothingInPhoto) -> str:
    return f"I see no {refusal.kind} in that photo. Take another, from above."


@say.register
def _too_many_in_close_up(refusal: readings.TooManyInCloseUp) -> str:
    return f"I see {refusal.seen} in that photo, and the hand holds {refusal.held}. Take it alone."


@say.register
def _hand_counts_twice(refusal: readings.HandCountsTwice) -> str:
    return (
        f"That looks like seat {refusal.seat}'s hand. Take each hand alone, "
        "or if they really match, the whole table."
    )
