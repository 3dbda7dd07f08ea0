"""The words for past games and for a night's highlights."""

from firmware.store.summaries import Ending, Summary, best_call, boldest_claim
from firmware.wording.play import percent_in_words

_UNWON = {
    Ending.ENDED_EARLY: "Ended early",
    Ending.REMATCH_UNDONE: "Rematch undone",
    Ending.NOT_FINISHED: "Not finished",
}


def outcome_in_words(game: Summary) -> str:
    return f"{game.winner} won" if game.ending is Ending.WON else _UNWON[game.ending]


def highlights(night: list[Summary]) -> dict[str, str]:
    """A sentence about each highlight that the night has had, under its title."""
    found = {}
    if bold := boldest_claim(night):
        odds = percent_in_words(bold.chance)
        found["Boldest claim"] = f"{bold.claimant}: {bold.claim}, {odds} claim."
    if best := best_call(night):
        odds = percent_in_words(best.chance)
        found["Best call"] = f"{best.caller} caught {best.claimant} on {best.claim}, {odds} claim."
    return found
