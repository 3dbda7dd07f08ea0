"""The words for the run of play: calls, verdicts, their costs and their odds."""

from typing import Any

from engine.events import Called, Claimed
from engine.game import CHALLENGE, Variant
from engine.state import State


def true_or_false(holds: bool) -> str:
    """A verdict as screens show it."""
    return "TRUE" if holds else "FALSE"


def call_label(name: str) -> str:
    """A call as a menu offers it."""
    return "LIAR!" if name == CHALLENGE.name else name.capitalize()


def call_in_words(called: Called) -> str:
    """A call as it is shouted."""
    return "Liar!" if called.call == CHALLENGE.name else f"{called.call.capitalize()}!"


def move_in_words(move: Claimed | Called) -> str:
    if isinstance(move, Claimed):
        return move.claim
    return call_in_words(move) if move.reveals else f"{move.call}s again"


def house_rules_in_words(game: Variant[Any]) -> list[str]:
    """Each rule that differs from the default."""
    return [option.words(game.rules[option.key]) for option in game.unusual_options]


def costs_in_words(state: State) -> dict[int, str]:
    """What the standing verdict does to each seat that it touches."""
    costs = {}
    for seat, before in state.dealt_counts.items():
        after = state.counts[seat]
        if after > before:
            costs[seat] = f"rises to {after}"
        elif after < before:
            costs[seat] = f"drops to {after}" if after else "is out"
        elif seat in state.rulings[-1].losers:
            costs[seat] = "loses"
    _, called = state.challenge
    return costs or {called.seat: "is right"}


def percent_in_words(chance: float) -> str:
    """A chance with its article, never rounded to a certainty: a 4%, an 80%, an under 1%."""
    percent = round(chance * 100)
    if percent in (0, 100) and 0 < chance < 1:
        return "an over 99%" if percent else "an under 1%"
    sounds_like_a_vowel = percent in (8, 11, 18) or 80 <= percent < 90
    return f"an {percent}%" if sounds_like_a_vowel else f"a {percent}%"


def odds_in_words(chance: float | None, holds: bool) -> str:
    """How likely a claim was, and how it turned out. Nothing, if its chance is not known."""
    if chance is None:
        return ""
    joint = "but" if chance >= 0.5 and not holds else "and"
    outcome = "there" if holds else "not there"
    return f"{percent_in_words(chance).capitalize()} claim, {joint} it was {outcome}."
