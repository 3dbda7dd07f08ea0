"""How a night has gone: each player's record, the boldest true claim, and the best call."""

from collections import Counter, defaultdict

from firmware.store.history import Summary
from firmware.wording.play import percent_in_words


def standings(night: list[Summary]) -> list[tuple[str, Counter[str]]]:
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for game in night:
        for name, tally in game.tallies.items():
            totals[name].update(tally)
    return sorted(totals.items(), key=lambda row: (-row[1]["wins"], -row[1]["won"], row[0]))


def highlights(night: list[Summary]) -> dict[str, str]:
    """The least likely claim that was there, and the likeliest that was rightly called a lie."""
    showdowns, found = [showdown for game in night for showdown in game.showdowns], {}
    if best := min((s for s in showdowns if s.holds), key=lambda s: s.chance, default=None):
        found["Boldest claim"] = (
            f"{best.claimant}: {best.claim}, {percent_in_words(best.chance)} claim."
        )
    if best := max((s for s in showdowns if not s.holds), key=lambda s: s.chance, default=None):
        odds = percent_in_words(best.chance)
        found["Best call"] = f"{best.caller} caught {best.claimant} on {best.claim}, {odds} claim."
    return found
