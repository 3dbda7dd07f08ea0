"""Games and verdicts as the JSON that the commands print and the web exports."""

from engine.events import Ruled
from firmware.store.history import names_in
from firmware.store.journal import SavedGame
from firmware.wording import say


def verdict_word(holds: bool) -> str:
    return "true" if holds else "false"


def ruling_fields(ruling: Ruled) -> dict[str, object]:
    return {
        "claim": ruling.claim,
        "read": ruling.read,
        "verdict": verdict_word(ruling.holds),
        "reason": ruling.reason,
        "chance": ruling.chance,
        "losers": ruling.losers,
        "counts": ruling.counts,
    }


def game_fields(saved: SavedGame) -> dict[str, object]:
    state = saved.state
    return {
        "game": state.start.game,
        "rules": state.start.rules,
        "finished": state.winner is not None,
        "winner": state.winner,
        "started": saved.started,
        "number": saved.number,
        "virtual": state.start.virtual,
        "names": names_in(state),
        "changes": [say(change) for change in state.changes],
        "reveals": [ruling_fields(ruling) for ruling in state.rulings],
    }
