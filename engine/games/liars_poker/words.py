"""The English of Liar's Poker: its help, its briefings and its facts."""

from collections.abc import Iterable

from engine.english import say
from engine.game.words import GameWords
from engine.games.liars_poker import matching
from engine.games.liars_poker.game import LiarsPoker, StartsTooFull, TooFewDecks
from engine.pieces import face_sign
from engine.state import State
from engine.words import RANK_WORDS, SUIT_WORDS, counted, listed, number_word

_RUNGS = {
    "One card": "a king",
    "Pair": "pair of nines",
    "Two pairs": "jacks and fours",
    "3 of a kind": "three sixes",
    "Straight": "five in a row",
    "Flush": "five of one suit",
    "Full house": "three and two",
    "4 of a kind": "four queens",
    "Str. flush": "a run in one suit",
    "5 of a kind": "then six, and so on",
}
_MOST_GAPS_NAMED = 3


class LiarsPokerWords(GameWords[LiarsPoker]):
    """What screens say about Liar's Poker."""

    blurb = "cards, 2 to 8 players"
    summary = "Claim a hand from everyone's cards together, or call the last claim a lie."

    def rungs(self) -> list[tuple[str, str]]:
        hands = self.game.ladder(self.game.most_pieces)
        categories = dict.fromkeys(hand.steps[0] for hand in hands)
        return [(name, _RUNGS[name]) for name in categories if name in _RUNGS]

    def briefing(self, state: State, seat: int, dealer: int) -> str:
        opens = f"Seat {state.turn} opens."
        if seat != dealer:
            count = state.counts[seat]
            share = f"You get {counted(count, 'card')}." if count else "You get no cards."
            return f"Seat {dealer} deals.\n{share}\n{opens}"
        on_last_card = [str(other) for other in state.seats if state.counts[other] == 1]
        if on_last_card and not self.game.hands_grow:
            blind = f"Fan the deck for a blind pick by seat {','.join(on_last_card)}."
            return f"Deal as below.\n{blind}\n{opens}"
        return f"Deal each seat the number below.\n{opens}"


def _ranks(counts: Iterable[tuple[str, int]]) -> list[str]:
    return [counted(count, RANK_WORDS[rank]) for rank, count in counts]


def _with_wilds(found: matching.CardsFound, naturals: list[str]) -> str:
    parts = list(naturals)
    if found.wilds is not None:
        parts.append(counted(found.wilds, "wild card" if found.jokers_are_wild else "deuce"))
    sentence = ", ".join(parts)
    return f"{sentence[0].upper()}{sentence[1:]}."


@say.register
def _ranks_found(found: matching.RanksFound) -> str:
    return _with_wilds(found, _ranks(found.counts))


@say.register
def _suit_found(found: matching.SuitFound) -> str:
    return _with_wilds(found, [counted(found.count, SUIT_WORDS[found.suit].removesuffix("s"))])


@say.register
def _run_found(found: matching.RunFound) -> str:
    if not found.absent and found.gaps == (found.wilds or 0):
        return "The whole run."
    if not found.absent:
        return _with_wilds(found, ["all but the 2"])
    if len(found.absent) > _MOST_GAPS_NAMED:
        return _with_wilds(found, [counted(found.gaps, "gap")])
    if found.suit:
        names = [face_sign(rank + found.suit) for rank in found.absent]
    else:
        names = [RANK_WORDS[rank] for rank in found.absent]
    return _with_wilds(found, [f"no {listed(names, 'or')}"])


@say.register
def _too_many_of_rank(found: matching.TooManyOfRank) -> str:
    seen = listed(_ranks(found.counts)).capitalize()
    return f"{seen}: {number_word(found.extra)} too many to be exact."


@say.register
def _exactly_there(_: matching.ExactlyThere) -> str:
    return "Exact."


@say.register
def _hand_is_there(_: matching.HandIsThere) -> str:
    return "It is there."


@say.register
def _one_hand_overfull(_: matching.OneHandOverfull) -> str:
    return "One hand alone holds too many."


@say.register
def _does_one_hand_hold(question: matching.DoesOneHandHold) -> str:
    return f"Does one player hold {listed(_ranks(question.counts), 'or')}?"


@say.register
def _too_few_decks(refusal: TooFewDecks) -> str:
    return f"{refusal.each} cards each for {refusal.players} players needs another deck"


@say.register
def _starts_too_full(refusal: StartsTooFull) -> str:
    return f"hands that grow are out past five cards, so cannot start at {refusal.each}"
