"""The rules: pure, immutable and standard library only."""

from engine.errors import InputError
from engine.games import load_game
from engine.pieces import Piece, Reading
from engine.typed_text import parse_pieces

__all__ = ["InputError", "Piece", "Reading", "load_game", "parse_pieces"]
