"""The facts about a damaged journal."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Damage:
    """What a damaged journal has lost. With nothing listed, the damage cost no game or note.

    Nothing is left of `lost_games`, and `cut_games` lack their last events. `lost_notes` holds the
    keys of notes. `emptied` says that the file was empty or gone, so what it held is unknown.
    """

    lost_games: tuple[int, ...] = ()
    cut_games: tuple[int, ...] = ()
    lost_notes: tuple[str, ...] = ()
    emptied: bool = False
