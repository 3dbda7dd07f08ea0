"""During a deal: the claims and the calls."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.events import Claimed
from engine.game import Claim
from engine.moves import MakeCall, MakeClaim
from engine.state import Phase, State
from firmware.seats.menu import Item, Menu, choice_tree, confirmed
from firmware.table.evening import Evening
from firmware.table.referee import Referee
from firmware.wording.play import call_label


def _shallow(steps: tuple[str, ...]) -> tuple[str, ...]:
    return (*steps[:2], steps[-1]) if len(steps) > 3 else steps


def claim_items(
    claims: Sequence[Claim], pick: Callable[[Claim], object], *, taps: bool, title: str = ""
) -> list[Item]:
    """For `taps`, where a long list costs nothing, no claim is more than three steps deep."""
    options = [(_shallow(claim.steps) if taps else claim.steps, claim) for claim in claims]
    return choice_tree(options, pick, str, title)


def turn_menu(evening: Evening, referee: Referee, seat: int, *, taps: bool = False) -> Menu | None:
    """The calls, then the categories. It opens on the smallest raise."""
    game, state = referee.game, referee.state
    calls = []
    for call in game.calls(state, seat):
        act = partial(evening.act, seat, MakeCall(call.name))
        if call.exact:
            calls.append(
                confirmed(call_label(call.name), "Is the claim exactly right?", act, "it is exact")
            )
        elif call.reveals:
            calls.append(
                Item(call_label(call.name), act, "" if taps else "or just hold OK", urgent=True)
            )
        else:
            calls.append(
                confirmed(
                    call_label(call.name), f"{call_label(call.name)}? Then you must claim.", act
                )
            )
    categories = claim_items(
        game.claims(state, seat), lambda claim: evening.act(seat, MakeClaim(str(claim))), taps=taps
    )
    if not calls and not categories:
        return None
    return Menu(calls + categories, cursor=len(calls) - (not categories))


def can_take_back(state: State, seat: int) -> bool:
    """Whether this seat's claim is the last thing that anyone did."""
    if state.phase is not Phase.CLAIMING or not state.moves or state.previous is None:
        return False
    last = state.moves[-1]
    return isinstance(last, Claimed) and last.seat == seat and state.previous.moves != state.moves
