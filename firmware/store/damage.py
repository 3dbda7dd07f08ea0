"""The facts about a damaged journal."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.words import listed

_MOST_NAMED = 10


def games_in_words(numbers: Sequence[int]) -> str:
    """Return "game 3" or "games 3 and 7". Of a long list, the rest are only counted."""
    if len(numbers) == 1:
        return f"game {numbers[0]}"
    named = [str(number) for number in numbers[:_MOST_NAMED]]
    if len(numbers) > _MOST_NAMED:
        named.append(f"{len(numbers) - _MOST_NAMED} more")
    return f"games {listed(named)}"


@dataclass(frozen=True)
class Damage:
    """What a damaged journal has lost. With nothing set, the damage cost no game or note.

    Nothing is left of `lost_games`, and `cut_games` lack their last events. `lost_notes` holds the
    keys of notes. `emptied` says that the file was empty or gone. `uncounted` says that the journal
    could not tell how much it held, so that more may be missing than is listed.
    """

    lost_games: tuple[int, ...] = ()
    cut_games: tuple[int, ...] = ()
    lost_notes: tuple[str, ...] = ()
    emptied: bool = False
    uncounted: bool = False

    def __str__(self) -> str:
        """For the log and the command line."""
        losses = []
        if self.lost_games:
            losses.append(games_in_words(self.lost_games))
        if self.cut_games:
            losses.append(f"the end of {games_in_words(self.cut_games)}")
        losses.extend(f"the note {key!r}" for key in self.lost_notes)
        state = "damaged: it is empty or gone" if self.emptied else "damaged"
        if losses and self.uncounted:
            return f"{state}, and has lost {', '.join(losses)}, and perhaps more"
        if losses:
            return f"{state}, and has lost {listed(losses)}"
        if self.uncounted:
            return f"{state}, and cannot tell if games or notes are missing"
        return f"{state}, but has lost no game or note"
