"""The cup games: one set of rules, and three presets."""

from engine.game.words import words_for
from engine.games.cups.presets import ChuiNiu, CupDice, Perudo
from engine.games.cups.words import ChuiNiuWords, CupDiceWords, PerudoWords

__all__ = ["ChuiNiu", "CupDice", "Perudo"]

words_for.register(CupDice, CupDiceWords)
words_for.register(Perudo, PerudoWords)
words_for.register(ChuiNiu, ChuiNiuWords)
