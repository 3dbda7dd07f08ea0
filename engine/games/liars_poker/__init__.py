"""Liar's Poker: claims over everyone's cards, deuces wild, and the hand must be exact."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from engine.errors import InputError
from engine.game import Game, Option, Settlement, Verdict, challenge_loser
from engine.games.liars_poker.hands import Hand, Run, Sets, all_hands
from engine.games.liars_poker.odds import chance_to_complete
from engine.games.liars_poker.parsing import parse_hand
from engine.pieces import DECK, JOKER, UNKNOWN_FACE, face_sign
from engine.state import State, left_of
from engine.words import RANK_WORDS, counted, listed, number_word

_STARTING_CARDS = {2: 9, 3: 7, 4: 6, 5: 5, 6: 4, 7: 3, 8: 3}
_WILD = "wild"


def _gaps(hand: Hand, found: Mapping[str | None, int]) -> int:
    return sum(max(0, count - found[rank]) for rank, count in hand.needs.items())


def _overfull(hand: Hand, found: Mapping[str | None, int]) -> list[str]:
    """The ranks that break exactness. A run only has to be present."""
    return [rank for rank, n in hand.needs.items() if isinstance(hand, Sets) and found[rank] > n]


class LiarsPoker(Game[Hand]):
    name = "liars-poker"
    title = "Liar's Poker"
    kind = "cards"
    players = range(2, 9)
    options = (
        Option("decks", "Decks", ("1", "2", "3")),
        Option("start", "Cards", ("usual", *"123456789")),
    )

    @property
    def decks(self) -> int:
        return int(self.rules["decks"])

    def parse(self, text: str) -> Hand:
        return parse_hand(text, self.decks)

    def ladder(self, pieces: int) -> list[Hand]:
        return [hand for hand in all_hands(self.decks) if sum(hand.needs.values()) <= pieces]

    def starting_count(self, players: int) -> int:
        start = self.rules["start"]
        count = _STARTING_CARDS[players] if start == "usual" else int(start)
        if count * players > len(DECK) * self.decks:
            raise InputError(f"{count} cards each for {players} players needs another deck")
        return count

    def bearing(self, claim: Hand, face: str) -> str | None:
        if face in (JOKER, UNKNOWN_FACE):
            return None
        return _WILD if face[0] == "2" else claim.need_met_by(face)

    def _tally(self, claim: Hand, faces: Sequence[str]) -> Counter[str | None]:
        return Counter(self.bearing(claim, face) for face in faces)

    def foresee(self, claim: Hand, faces: Sequence[str], to_come: int) -> bool | None:
        found = self._tally(claim, faces)
        short = _gaps(claim, found) - found[_WILD]
        if short > to_come or _overfull(claim, found):
            return False
        return True if not to_come or (short <= 0 and isinstance(claim, Run)) else None

    def judge(self, claim: Hand, faces: Sequence[str]) -> Verdict:
        bearings = [self.bearing(claim, face) for face in faces]
        found = Counter(bearings)
        if overfull := _overfull(claim, found):
            seen = listed(counted(found[rank], RANK_WORDS[rank]) for rank in overfull)
            extra = number_word(sum(found[rank] - claim.needs[rank] for rank in overfull))
            proof = tuple(index for index, rank in enumerate(bearings) if rank in overfull)
            return Verdict(False, f"{seen.capitalize()}: {extra} too many to be exact.", proof)

        gaps = _gaps(claim, found)
        wanted: dict[str | None, int] = {_WILD: gaps}
        wanted.update(claim.needs.items())
        used = []
        for index, bearing in enumerate(bearings):
            if wanted.get(bearing):
                wanted[bearing] -= 1
                used.append(index)
        return Verdict(gaps <= found[_WILD], _reason(claim, found), tuple(used))

    def settle(self, state: State, holds: bool) -> Settlement:
        loser = challenge_loser(state, holds)
        counts = {seat: count - (seat == loser) for seat, count in state.dealt_counts.items()}
        playing = [seat for seat, count in counts.items() if count]
        opener = loser if counts[loser] else left_of(loser, counts)
        return Settlement((loser,), counts, opener, playing[0] if len(playing) == 1 else None)

    def briefing(self, state: State, seat: int) -> str:
        if seat != state.dealer:
            count = state.counts[seat]
            share = f"You get {counted(count, 'card')}." if count else "You are out."
            return f"Seat {state.dealer} deals.\n{share}\nSeat {state.turn} opens."
        on_last_card = [str(other) for other in state.seats if state.counts[other] == 1]
        if on_last_card:
            return (
                f"Deal as below.\nFan the deck for a blind pick by seat {','.join(on_last_card)}."
            )
        return f"Deal each seat the number below.\nSeat {state.turn} opens."

    def deal(self, counts: Mapping[int, int], rng: Random) -> dict[int, list[str]]:
        cards = rng.sample(DECK * self.decks, sum(counts.values()))
        return {seat: [cards.pop() for _ in range(count)] for seat, count in counts.items()}

    def chance(self, state: State, claim: Hand, own: Sequence[str], *, mine: bool) -> float:  # noqa: ARG002
        held, whole = self._tally(claim, own), self._tally(claim, DECK * self.decks)
        needs = [(n - held[rank], whole[rank] - held[rank]) for rank, n in claim.needs.items()]
        return chance_to_complete(
            tuple(sorted(needs)),
            exact=isinstance(claim, Sets),
            wilds=(held[_WILD], whole[_WILD] - held[_WILD]),
            draw=self.expected(state) - len(own),
            stock=len(DECK) * self.decks - len(own),
        )


def _reason(claim: Hand, found: Mapping[str | None, int]) -> str:
    gaps, wilds = _gaps(claim, found), found[_WILD]
    if isinstance(claim, Sets):
        seen = [counted(found[rank], RANK_WORDS[rank]) for rank in claim.needs if rank != "2"]
    elif absent := [rank for rank in claim.ranks if rank != "2" and not found[rank]]:
        names = [
            face_sign(rank + claim.suit) if claim.suit else RANK_WORDS[rank] for rank in absent
        ]
        seen = [f"no {listed(names, 'or')}" if len(names) < 4 else counted(gaps, "gap")]
    elif gaps > wilds:
        seen = ["all but the 2"]
    else:
        return "The whole run. It is there."
    if gaps:
        seen.append(counted(min(wilds, gaps), "deuce"))
    ending = "It is there" if isinstance(claim, Run) else "Exact"
    if gaps > wilds:
        ending = f"{number_word(gaps - wilds).capitalize()} short"
    opening = ", ".join(seen)
    return f"{opening[0].upper()}{opening[1:]}. {ending}."
