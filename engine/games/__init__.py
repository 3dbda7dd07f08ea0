"""The games that the table referees."""

from collections.abc import Mapping
from typing import Any

from engine.english import say
from engine.errors import AmbiguousError, InputError
from engine.facts import HouseRuleDecided
from engine.game import Game
from engine.games.cups import ChuiNiu, CupDice, Perudo
from engine.games.liar_dice import LiarDice
from engine.games.liars_poker import LiarsPoker
from engine.typed_text import tidied
from engine.words import listed

GAMES: dict[str, type[Game[Any]]] = {
    game.name: game for game in (LiarsPoker, LiarDice, CupDice, Perudo, ChuiNiu)
}


def load_game(name: str, rules: Mapping[str, str] | None = None) -> Game[Any]:
    """The game of that name, under those house rules. Raises InputError."""
    key = tidied(name).replace(" ", "-").replace("_", "-")
    if key == "liars-dice":
        raise AmbiguousError(
            f"{name!r} could be liar-dice (two players, poker hands) "
            "or cup-dice (bids on everyone's dice)"
        )
    if key not in GAMES:
        raise InputError(f"unknown game {name!r}: choose {listed(GAMES, 'or')}")
    return GAMES[key](rules)


@say.register
def _house_rule_decided(finding: HouseRuleDecided) -> str:
    """Worded here, as only the registry can find a game's options by its name."""
    options = {option.key: option for option in GAMES[finding.game].options}
    return f"House rule, {options[finding.key].words(finding.value).lower()}."
