"""Spoken play: key in the call, whose claim it is against, and that claim."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from engine.game import Call, Claim, Game
from engine.game.words import words_for
from engine.moves import Announce
from engine.spoken import calls_against
from engine.state import State
from firmware.seats.menu import Item, Menu
from firmware.seats.play_menus import claim_items
from firmware.table.evening import Evening
from firmware.table.referee import Referee
from firmware.wording.play import call_label

_USUALLY_CHALLENGED = 0.3


def _as_said(game: Game[Any], claim: Claim) -> Claim:
    """The one of a claim's variants that stands for them all on the menu."""
    asking = words_for(game).ask_aloud(claim)
    return next(iter(asking[1].values())) if asking else claim


def steps_aloud(game: Game[Any], claim: Claim) -> tuple[str, ...]:
    """The choices that key a claim in."""
    _, answers = words_for(game).ask_aloud(claim) or ("", {})
    return *_as_said(game, claim).steps, *(a for a, meant in answers.items() if meant == claim)


def _likeliest_category(game: Game[Any], state: State, claims: Sequence[Claim]) -> int:
    """Challenges come where claims stop being likely, so the menu opens there."""
    categories: dict[str, list[Claim]] = {}
    for claim in claims:
        categories.setdefault(claim.steps[0], []).append(claim)
    hands = list(state.dealt_counts.values())
    odds = [
        max(game.odds(claim, hands) or 0 for claim in (some[0], some[len(some) // 2]))
        for some in categories.values()
    ]
    return next((at for at, chance in enumerate(odds) if chance < _USUALLY_CHALLENGED), 0)


def call_items(evening: Evening, referee: Referee, seat: int, *, taps: bool = False) -> list[Item]:
    """A step with only one way on is not asked."""
    game, state = referee.game, referee.state

    def which_claim(call: Call, claimant: int) -> Menu:
        def announce(claim: Claim) -> None:
            evening.act(seat, Announce(claimant, str(claim), call.name))

        def pick(claim: Claim) -> Menu | None:
            if asking := words_for(game).ask_aloud(claim):
                question, answers = asking
                return Menu([Item(a, partial(announce, c)) for a, c in answers.items()], question)
            announce(claim)
            return None

        claims = [claim for claim in game.ladder_for(state) if _as_said(game, claim) == claim]
        cursor = _likeliest_category(game, state, claims)
        title = f"Seat {claimant} claimed"
        return Menu(claim_items(claims, pick, taps=taps, title=title), title, cursor)

    def whose(call: Call, claimants: list[int]) -> Menu:
        if len(claimants) == 1:
            return which_claim(call, claimants[0])
        items = [
            Item(f"Seat {other}", partial(which_claim, call, other), evening.roster.name(other))
            for other in claimants
        ]
        return Menu(items, "Whose claim?")

    return [
        Item(call_label(call.name), partial(whose, call, claimants), urgent=not call.exact)
        for call, claimants in calls_against(game, state, seat).items()
    ]
