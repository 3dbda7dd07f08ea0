"""Liar Dice: two players claim poker hands on their own five dice, as good or better."""

from engine.game.words import words_for
from engine.games.liar_dice.game import LiarDice
from engine.games.liar_dice.words import LiarDiceWords

__all__ = ["LiarDice"]

words_for.register(LiarDice, LiarDiceWords)
