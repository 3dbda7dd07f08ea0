"""The rules that each game is offered with, and its presets."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from engine.errors import InputError, RefusedError
from engine.game import Game
from engine.games import load_game
from firmware.referee import commands
from firmware.referee.refusals import PresetExists, Refused, TooManyPresets
from firmware.referee.roster import tidy_name

MOST_PRESETS = 12
Rules = Mapping[str, str]


@dataclass(frozen=True)
class HouseRules:
    """The host's rules and the presets, each by the name of its game.

    `set_at` gives the number that the journal's newest game had when the host set those rules.
    `for_this_run` holds rules that lie over the host's and are never stored, and `run_began_at`
    that number when they were given.
    """

    rules: Mapping[str, Rules] = field(default_factory=dict)
    presets: Mapping[str, Mapping[str, Rules]] = field(default_factory=dict)
    set_at: Mapping[str, int] = field(default_factory=dict)
    for_this_run: Mapping[str, Rules] = field(default_factory=dict)
    run_began_at: int = 0

    def game(self, name: str) -> Game[Any]:
        """The game under the host's rules."""
        for_this_run = self.for_this_run.get(name, {})
        try:
            return load_game(name, {**self.rules.get(name, {}), **for_this_run})
        except InputError:  # Set by a later release, with a rule that this one lacks.
            return load_game(name, for_this_run)

    def for_rematch(self, last: Game[Any], number: int) -> Game[Any]:
        """The game with this number as it was played, but for any rules set since it began."""
        if number <= self.set_at.get(last.name, 0):
            return self.game(last.name)
        if number <= self.run_began_at:
            return last.with_rules(self.for_this_run.get(last.name, {}))
        return last

    def usable_presets(self, game: str) -> dict[str, Rules]:
        """A game's presets, without any that name a rule which this release lacks."""
        usable: dict[str, Rules] = {}
        for name, rules in self.presets.get(game, {}).items():
            with suppress(InputError):
                usable[name] = load_game(game, rules).rules
        return usable

    def after(self, command: commands.RulesCommand, newest_game: int) -> "HouseRules":
        """As they are once a command is carried out. Raises RefusedError."""
        game = command.game
        presets = dict(self.presets.get(game, {}))
        match command:
            case commands.SetHouseRules(rules=rules):
                in_full = load_game(game, rules).rules
                return replace(
                    self,
                    rules={**self.rules, game: in_full},
                    set_at={**self.set_at, game: newest_game},
                    for_this_run={**self.for_this_run, game: {}},
                )
            case commands.SavePreset():
                presets = _with_preset(presets, command)
            case commands.ForgetPreset(name=name):
                presets.pop(name, None)
        return replace(self, presets={**self.presets, game: presets})


def _with_preset(presets: Mapping[str, Rules], command: commands.SavePreset) -> dict[str, Rules]:
    name = tidy_name(command.name)
    rules = load_game(command.game, command.rules).rules
    if not name:
        raise RefusedError(Refused.PRESET_NEEDS_NAME)
    others: dict[str, Rules] = {}
    for other, its_rules in presets.items():
        if other.casefold() != name.casefold():
            others[other] = its_rules
        elif its_rules != rules and not command.replace:
            raise RefusedError(PresetExists(other))
    if len(others) >= MOST_PRESETS:
        raise RefusedError(TooManyPresets(MOST_PRESETS))
    return {**others, name: rules}
