"""The English of the cup games: their help, their briefings and their facts."""

from engine.english import say
from engine.game.words import GameWords
from engine.games.cups import common
from engine.games.cups.bids import ZHAI, Bid
from engine.games.cups.presets import forfeits
from engine.state import State
from engine.words import NUMBER_WORDS, counted, listed, number_word

_RAISES = (("More dice", "of any face"), ("Or as many", "of a higher face"))
_BIDDING = "Bid on everyone's dice. A bid is true if there are at least that many."


def _roll(state: State, seat: int) -> str:
    count = state.counts[seat]
    own = f"Roll {counted(count, 'die')}." if count else "You are not in this deal."
    return f"{own} Seat {state.turn} opens."


class CupDiceWords(GameWords[common.CupGame]):
    """What screens say about Cup Dice."""

    blurb = "Liar's Dice, with cups"
    summary = f"{_BIDDING} The loser drops a die."

    def rungs(self) -> list[tuple[str, str]]:
        return [*_RAISES, ("1 up to 6", "faces, low to high")]

    def briefing(self, state: State, seat: int, dealer: int) -> str:  # noqa: ARG002
        if not (state.rulings and state.rulings[-1].losers):
            return _roll(state, seat)
        losers = listed(map(str, state.rulings[-1].losers))
        return f"Seat {losers}: keep lost dice out of the camera's sight.\n{_roll(state, seat)}"


class PerudoWords(CupDiceWords):
    """What screens say about Perudo."""

    blurb = "cups, calza, palifico"
    summary = f"{_BIDDING} Ones are wild. The loser drops a die."
    special_deal = "Palifico: nothing is wild, and the face is locked."

    def rungs(self) -> list[tuple[str, str]]:
        return [
            *_RAISES,
            ("To ones", "half, rounded up"),
            ("From ones", "double, plus one"),
            ("Calza", "exact: win a die back"),
            ("Palifico", "one face, none wild"),
        ]


class ChuiNiuWords(GameWords[common.CupGame]):
    """What screens say about Chui Niu."""

    blurb = "cups, zhai, forfeits"
    summary = f"{_BIDDING} The loser takes a forfeit. At five, fewest wins."

    def rungs(self) -> list[tuple[str, str]]:
        return [
            *_RAISES,
            ("2 to 6, then 1", "faces, low to high"),
            ("Zhai, or ones", "ones stop being wild"),
            ("Leaving zhai", "takes double the dice"),
        ]

    def briefing(self, state: State, seat: int, dealer: int) -> str:  # noqa: ARG002
        return f"{_roll(state, seat)}\nForfeits are below. Five ends the game."

    def counter(self, state: State, seat: int) -> str:
        return str(forfeits(state)[seat])

    def ask_aloud(self, claim: Bid) -> tuple[str, dict[str, Bid]] | None:
        if claim.face == "1":
            return None
        wild = self.game.ranked(Bid(claim.quantity, claim.face))
        zhai = self.game.ranked(Bid(claim.quantity, claim.face, ZHAI))
        return "Are ones still wild?", {"Yes": wild, "No, zhai": zhai}


@say.register
def _dice_found(found: common.DiceFound) -> str:
    seen = counted(found.naturals, NUMBER_WORDS[int(found.face)]).capitalize()
    if found.wilds:
        return f"{seen} and {number_word(found.wilds)} wild."
    if found.nothing_wild_in:
        return f"{seen}, none wild in {found.nothing_wild_in}."
    return f"{seen}."


@say.register
def _bid_met(found: common.BidMet) -> str:
    return "Spot on." if found.exactly else "Enough."


@say.register
def _bid_exceeded(found: common.BidExceeded) -> str:
    return f"{number_word(found.by).capitalize()} too many."


@say.register
def _too_many_dice(refusal: common.TooManyDice) -> str:
    return f"{refusal.each} dice each for {refusal.players} players is over {common.MOST_DICE}"
