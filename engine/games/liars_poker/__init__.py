"""Liar's Poker: claims over everyone's cards. By default deuces are wild and sets are exact."""

from engine.game.words import words_for
from engine.games.liars_poker.game import LiarsPoker
from engine.games.liars_poker.words import LiarsPokerWords

__all__ = ["LiarsPoker"]

words_for.register(LiarsPoker, LiarsPokerWords)
