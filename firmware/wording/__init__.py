"""Turns facts into English, for panels, pages and commands. Nothing below this layer does.

`say(fact)` gives the words for any fact of the engine or the table.
"""

from engine.english import say, say_all

# Importing these registers their words with `say`.
from firmware.wording import changes, faults, lessons, notices, questions, refusals  # noqa: F401

__all__ = ["say", "say_all"]
