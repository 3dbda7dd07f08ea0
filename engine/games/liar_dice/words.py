"""The English of Liar Dice: its help, its briefing and its facts."""

from engine.english import say
from engine.game.words import GameWords
from engine.games.liar_dice.game import MOST_ROLLS, LiarDice, PartOfRollShown, RollShown, rolls_used
from engine.games.liar_dice.rolls import CATEGORY_WORDS, DICE, Category
from engine.pieces import UNKNOWN_FACE
from engine.state import State

_COMPARISONS = {-1: "Lower than claimed", 0: "As claimed", 1: "Better than claimed"}


class LiarDiceWords(GameWords[LiarDice]):
    """What screens say about Liar Dice."""

    blurb = "poker hands, for two"
    summary = "Claim a poker hand on your own five dice. It wins if you have that or better."

    def briefing(self, state: State, seat: int, dealer: int) -> str:  # noqa: ARG002
        return f"Roll five dice each, behind the screen.\nSeat {state.turn} opens."

    def counter(self, state: State, seat: int) -> str:
        return "" if self.game.spoken else f"roll {rolls_used(state, seat)}/{MOST_ROLLS}"


@say.register
def _roll_shown(found: RollShown) -> str:
    category = CATEGORY_WORDS[Category[found.category]].lower()
    return f"{'-'.join(found.dice)}, {category}. {_COMPARISONS[found.comparison]}."


@say.register
def _part_of_roll_shown(found: PartOfRollShown) -> str:
    dice = "-".join(found.dice.ljust(DICE, UNKNOWN_FACE))
    return f"{dice} is {'always' if found.enough else 'never'} enough."
