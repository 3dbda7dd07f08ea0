"""A bot's choice of move. It sees the public state and its own pieces, nothing more."""

from collections.abc import Sequence
from random import Random
from typing import Any

from engine.game import Call, Claim, Game
from engine.state import State

_BLUFF_RATE = 0.12
_BLUFF_REACH = 6
# Raising on a long shot still wins whenever the next player lets it pass.
_CHANCE_UNCHALLENGED = 0.3
_NEARLY_AS_GOOD = 0.08
_WORTH_CALLING_EXACT = 0.38


def choose_move(
    game: Game[Any], state: State, seat: int, own: Sequence[str], rng: Random
) -> Claim | Call:
    """The claim or call to make, for a seat whose turn it is and that holds `own`."""
    claims: list[Claim] = game.claims(state, seat)
    calls = game.calls(state, seat)
    challenge = next((call for call in calls if call.denies), None)
    exact = next((call for call in calls if call.exact), None)
    roll = next((call for call in calls if not call.reveals), None)
    if not claims:
        return challenge or calls[0]

    standing = game.parse(state.standing.claim) if state.standing else None
    if exact:
        exactly = game.as_called(standing, exact=True)
        if game.chance(state, exactly, own, mine=False) > _WORTH_CALLING_EXACT:
            return exact
    chances = [game.chance(state, claim, own, mine=True) for claim in claims]
    best = max(chances)
    if challenge:
        doubt = 1 - game.chance(state, standing, own, mine=False)
        hope = max(best, _CHANCE_UNCHALLENGED) if roll else best
        if doubt > hope + (1 - hope) * _CHANCE_UNCHALLENGED:
            return challenge
    if roll and best < 0.5:
        return roll
    if not best or (best > 0.5 and rng.random() < _BLUFF_RATE):
        return rng.choice(claims[:_BLUFF_REACH])
    least = best * (1 - _NEARLY_AS_GOOD)
    safe = [claim for claim, chance in zip(claims, chances, strict=True) if chance >= least]
    # The highest of the safe claims leave the next player the least room.
    return rng.choice(sorted(safe, key=lambda claim: claim.order)[-3:])
