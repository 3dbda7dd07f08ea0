"""What one table passes to the next when the camera is changed, beyond what the journal holds."""

from collections.abc import Mapping

from firmware.referee.actions import GameChoice
from firmware.referee.actors import Phone, Role
from firmware.referee.commands import TakeSeat
from firmware.referee.referee import Referee

RulesByGame = Mapping[str, Mapping[str, str]]


def phones_at(referee: Referee) -> dict[Phone, TakeSeat]:
    """Return each seated phone, with the command that would seat it as it is now."""
    view = referee.view(Role.TABLE)
    keys = view.devices.phones if view.devices else {}
    return {Phone(key): TakeSeat(seat, view.seats[seat].given_name) for seat, key in keys.items()}


def reseat(referee: Referee, phones: Mapping[Phone, TakeSeat]) -> None:
    """Seat the phones as they were, where the seat and the name are free.

    A game that is on has its own players, and no seat in it is handed to anyone else.
    """
    game = referee.view(Role.ONLOOKER).game
    for phone, command in phones.items():
        if game is None or command.seat not in game.state.seats:
            referee.submit(phone, command)


def rules_in_force(referee: Referee, rules: RulesByGame) -> RulesByGame:
    """Return those of this run's rules that the host has not changed since."""
    in_force = {}
    for choice in referee.actions(Role.HOST).all_of(GameChoice):
        game = choice.game
        in_force[game.name] = dict(rules.get(game.name, {}).items() & game.rules.items())
    return in_force
