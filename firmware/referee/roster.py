"""Who has each seat: someone at its buttons, someone on a phone, or a bot."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from engine.errors import RefusedError
from firmware.referee.actors import LONGEST_NAME, SEATS, Actor, Bot, Buttons, Control, Phone
from firmware.referee.refusals import NameReserved, NameTaken, Refused

_NAMELESS = re.compile(r"(bot|seat) \d", re.IGNORECASE)
_JOINERS = "\u200c\u200d"  # Unprintable, but some scripts and emoji need them.


@dataclass(frozen=True)
class Player:
    """A seat's holder.

    `key` is the digest of the token that a phone proves its seat with. `box` is set for a player
    who has moved to another seat's buttons in mid-game.
    """

    control: Control
    name: str = ""
    key: str = ""
    box: int | None = None


def tidy_name(typed: str) -> str:
    """A name without stray spaces or control characters. Raises RefusedError."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    printable = "".join(letter for letter in spaced if letter.isprintable() or letter in _JOINERS)
    name = printable.strip(" " + _JOINERS)
    if len(name) > LONGEST_NAME:
        raise RefusedError(Refused.NAME_TOO_LONG)
    if _NAMELESS.fullmatch(name):
        raise RefusedError(NameReserved(name))
    return name


@dataclass(frozen=True)
class Roster:
    """The players by seat.

    `departed` holds the empty seats whose players have gone for good, with who that was if it is
    known. No mending of a game deals such a seat in again.
    """

    players: Mapping[int, Player] = field(default_factory=dict)
    departed: Mapping[int, Player | None] = field(default_factory=dict)

    @property
    def seated(self) -> list[int]:
        return sorted(self.players)

    @property
    def free(self) -> list[int]:
        """The seats that have no player, and whose buttons nobody has moved to."""
        return [seat for seat in SEATS if self.seat_at(seat) not in self.players]

    def seat_at(self, box: int) -> int:
        """The seat that is played from a box of buttons."""
        return next((seat for seat, player in self.players.items() if player.box == box), box)

    def place(self, seat: int) -> int:
        """The box that a seat's player sits at."""
        player = self.players.get(seat)
        return player.box if player and player.box else seat

    def seat_of(self, actor: Actor) -> int | None:
        """The seat that an actor plays, if any."""
        match actor:
            case Phone(key) if key:
                return next((n for n, player in self.players.items() if player.key == key), None)
            case Buttons(box):
                seat = self.seat_at(box)
                # A box that its player has moved away from may be faulty, so it plays nothing.
                return seat if self.is_person(seat) and self.place(seat) == box else None
            case Bot(seat) if self.is_bot(seat):
                return seat
        return None

    def is_bot(self, seat: int) -> bool:
        return seat in self.players and self.players[seat].control is Control.BOT

    def is_person(self, seat: int) -> bool:
        return seat in self.players and not self.is_bot(seat)

    def name(self, seat: int) -> str:
        """The player's name, or else what the table calls the seat."""
        if seat in self.players and self.players[seat].name:
            return self.players[seat].name
        return f"Bot {seat}" if self.is_bot(seat) else f"Seat {seat}"

    @property
    def unavailable_names(self) -> frozenset[str]:
        """The players' names, and what the table calls any seat that has none, case-folded."""
        names = [self.name(seat) for seat in self.players]
        names += [f"{word} {seat}" for word in ("Seat", "Bot") for seat in SEATS]
        return frozenset(name.casefold() for name in names)

    def is_unclaimed(self, name: str) -> bool:
        """Whether a name is a person's own, and nobody here has it."""
        return name.casefold() not in self.unavailable_names

    def with_player(self, seat: int, player: Player) -> "Roster":
        """With a player in a seat, in place of whoever had it. Raises RefusedError."""
        others = self.without(seat)
        if player.name and not others.is_unclaimed(player.name):
            raise RefusedError(NameTaken(player.name))
        return replace(others, players={**others.players, seat: player})

    def without(self, seat: int) -> "Roster":
        """With a seat empty, and open to whoever comes."""
        players = {other: player for other, player in self.players.items() if other != seat}
        departed = {other: player for other, player in self.departed.items() if other != seat}
        return Roster(players, departed)

    def after_departure(self, seat: int) -> "Roster":
        """With a seat empty, because its player has gone for good."""
        player = self.players.get(seat) or self.departed.get(seat)
        return Roster(self.without(seat).players, {**self.departed, seat: player})

    def after_return(self, seat: int) -> "Roster":
        """With a departed player back in their seat, or if that cannot be, with it open."""
        player = self.departed.get(seat)
        if player is None or not {seat, player.box or seat} <= set(self.free):
            return self.without(seat)
        name_is_taken = player.name and not self.is_unclaimed(player.name)
        if name_is_taken or self.seat_of(Phone(player.key)):
            return self.without(seat)
        return self.with_player(seat, player)

    def renumbered(self) -> "Roster":
        """With each player who moved under the number of the seat that they moved to."""
        players = {self.place(n): replace(player, box=None) for n, player in self.players.items()}
        departed = {seat: who for seat, who in self.departed.items() if seat not in players}
        return Roster(players, departed)
