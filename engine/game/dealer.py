"""The part of a game that play without real pieces needs: virtual hands, and bots."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from random import Random

from engine.game.variant import ClaimT, Variant
from engine.state import State


class Dealer(Variant[ClaimT]):
    """Deals and rolls hands, and weighs a claim from the point of view of one of them."""

    @abstractmethod
    def deal(self, counts: Mapping[int, int], rng: Random) -> dict[int, list[str]]:
        """A random hand for each seat."""

    @abstractmethod
    def chance(self, state: State, claim: ClaimT, own: Sequence[str], *, mine: bool) -> float:
        """How likely the claim looks to a player who holds `own` and did or did not make it."""

    def worth_keeping(self, own: Sequence[str]) -> list[int]:
        """The places in a hand that a sensible player would not roll again."""
        return list(range(len(own)))

    def roll_again(
        self, own: Sequence[str], rng: Random, keep: Sequence[int] | None = None
    ) -> list[str]:
        """A hand after a call that does not reveal: those at `keep`, and the rest dealt afresh."""
        kept = self.worth_keeping(own) if keep is None else keep
        fresh = self.deal({0: len(own)}, rng)[0]
        return [own[place] if place in kept else fresh[place] for place in range(len(own))]
