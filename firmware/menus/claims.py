"""The menus for claims and calls, keyed in on one's turn or reported from spoken play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from engine import moves
from engine.game import Call, Claim, Game
from engine.game.words import words_for
from firmware.menus.menu import Confirm, Context, Item, Menu, Page, Steps, tree_items
from firmware.referee.actions import ClaimChoice, SpokenCallChoice
from firmware.referee.views import GameView
from firmware.wording.play import call_label

_MOST_TAPS = 3
_USUALLY_CHALLENGED = 0.3


def _options(context: Context, claims: Sequence[Claim]) -> list[tuple[Steps, Claim]]:
    """Each claim with the steps that reach it. A phone skips some, and shows longer lists."""
    options = []
    for claim in claims:
        steps = claim.steps
        if context.taps and len(steps) > _MOST_TAPS:
            steps = (*steps[: _MOST_TAPS - 1], steps[-1])
        options.append((steps, claim))
    return options


def claim_items(context: Context, choice: ClaimChoice, taken: Steps) -> list[Item]:
    """The next step towards each legal claim."""

    def leaf(label: str, claim: Claim) -> Item:
        return Item(label, moves.MakeClaim(str(claim)), str(claim))

    return tree_items(_options(context, choice.claims), taken, leaf, PartOfClaim)


@dataclass(frozen=True)
class PartOfClaim(Page):
    """A half-built claim. It is never journalled, or shown at another seat."""

    taken: Steps

    def menu(self, context: Context) -> Menu | None:
        choice = context.actions.first_of(ClaimChoice)
        return Menu(claim_items(context, choice, self.taken)) if choice else None


def call_item(context: Context, call: Call) -> Item:
    """The item for a call. All but a challenge ask for a second OK."""
    label = call_label(call.name)
    command = moves.MakeCall(call.name)
    moves_so_far = context.game.state.moves
    if call.exact:
        confirm = Confirm("Is the claim exactly right?", command, about=moves_so_far)
        return Item(label, confirm, "it is exact")
    if call.reveals:
        return Item(label, command, "" if context.taps else "or just hold OK", urgent=True)
    return Item(label, Confirm(f"{label}? Then you must claim.", command, about=moves_so_far))


def spoken_call_item(choice: SpokenCallChoice) -> Item:
    """The item for a call that was made aloud. It asks whose claim only if there is a choice."""
    call = choice.call
    page: Page = WhoseClaim(call)
    if len(choice.claimants) == 1:
        page = SpokenClaim(call, choice.claimants[0])
    return Item(call_label(call.name), page, urgent=call.denies)


def _spoken_choice(context: Context, call: Call) -> SpokenCallChoice:
    choices = context.actions.all_of(SpokenCallChoice)
    return next(choice for choice in choices if choice.call == call)


@dataclass(frozen=True)
class WhoseClaim(Page):
    """Asks who made the claim that a spoken call is on."""

    call: Call

    def menu(self, context: Context) -> Menu:
        items = [
            Item(f"Seat {seat}", SpokenClaim(self.call, seat), context.view.seats[seat].name)
            for seat in _spoken_choice(context, self.call).claimants
        ]
        return Menu(items, "Whose claim?")


@dataclass(frozen=True)
class SpokenClaim(Page):
    """Asks what the claim was that a spoken call is on."""

    call: Call
    claimant: int
    taken: Steps = ()

    def menu(self, context: Context) -> Menu:
        rules = context.game.rules
        offered = _spoken_choice(context, self.call).claims
        claims = [claim for claim in offered if _as_said(rules, claim) == claim]

        def leaf(label: str, claim: Claim) -> Item:
            announce = moves.Announce(self.claimant, str(claim), self.call.name)
            if words_for(rules).ask_aloud(claim):
                return Item(label, WhichVariant(announce), str(claim))
            return Item(label, announce, str(claim))

        options = _options(context, claims)
        items = tree_items(options, self.taken, leaf, lambda taken: replace(self, taken=taken))
        start = 0 if self.taken else _likeliest_category(context.game, claims)
        return Menu(items, f"Seat {self.claimant} claimed", start)


@dataclass(frozen=True)
class WhichVariant(Page):
    """Asks what a spoken claim leaves unsaid, such as whether ones are still wild."""

    announce: moves.Announce

    def menu(self, context: Context) -> Menu | None:
        rules = context.game.rules
        asking = words_for(rules).ask_aloud(rules.parse(self.announce.claim))
        if asking is None:
            return None
        question, answers = asking
        items = [
            Item(answer, replace(self.announce, claim=str(claim)))
            for answer, claim in answers.items()
        ]
        return Menu(items, question)


def steps_aloud(rules: Game[Any], claim: Claim) -> Steps:
    """The choices that key a spoken claim in."""
    _, answers = words_for(rules).ask_aloud(claim) or ("", {})
    meaning_it = [answer for answer, meant in answers.items() if meant == claim]
    return *_as_said(rules, claim).steps, *meaning_it


def _as_said(rules: Game[Any], claim: Claim) -> Claim:
    """The one of a claim's variants that stands for them all on the menu."""
    _, answers = words_for(rules).ask_aloud(claim) or ("", {})
    return next(iter(answers.values()), claim)


def _likeliest_category(game: GameView, claims: Sequence[Claim]) -> int:
    """Where the menu opens: challenges come where claims stop being likely."""
    categories: dict[str, list[Claim]] = {}
    for claim in claims:
        categories.setdefault(claim.steps[0], []).append(claim)
    hands = list(game.state.dealt_counts.values())
    for place, members in enumerate(categories.values()):
        lowest_and_middle = (members[0], members[len(members) // 2])
        chance = max(game.rules.odds(claim, hands) or 0 for claim in lowest_and_middle)
        if chance < _USUALLY_CHALLENGED:
            return place
    return 0
