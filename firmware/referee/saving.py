"""The table's state as the journal keeps it: the game as events, and the rest as notes."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from engine.games import load_game
from engine.state import Phase
from firmware.referee.actors import SEATS, Control
from firmware.referee.hands import VirtualHands
from firmware.referee.house_rules import HouseRules
from firmware.referee.roster import Player, Roster
from firmware.referee.table_state import ActiveGame, TableState
from firmware.reveal.mat import Mat
from firmware.reveal.readings import CameraKind
from firmware.store.errors import UNREADABLE
from firmware.store.journal import Journal, SavedGame

Note = Mapping[str, Any]


def notes_of(table: TableState) -> dict[str, Note]:
    """All of the state that is not a game's events, by the key of its note."""
    roster = table.roster
    hands = table.hands
    return {
        _key("players", table.virtual): {
            "seated": {str(seat): asdict(player) for seat, player in roster.players.items()},
            "departed": {str(seat): who and asdict(who) for seat, who in roster.departed.items()},
        },
        "house rules": table.house_rules.rules,
        "house rules set at": table.house_rules.set_at,
        "presets": table.house_rules.presets,
        "hands": {
            "secret": hands.secret,
            "shuffled at": hands.shuffled_at,
            "kept": hands.kept,
            "choosing": hands.choosing,
            "handed over": sorted(hands.handed_over),
            "follows hand-over": hands.follows_hand_over,
        },
    }


def load_table(
    journal: Journal, wired: Collection[int], camera: CameraKind, mat: Mat, *, virtual: bool
) -> TableState:
    """The table as it was left. `wired` are the boxes of buttons that it has today."""
    saved = journal.current()
    # A real game never resumes as a virtual one, nor the other way round.
    game = active_game(journal, saved) if saved and saved.state.start.virtual == virtual else None
    closed_game = None
    if game and game.state.phase is Phase.CLOSED:
        closed_game = game
        game = None

    roster = _load_roster(journal, game, virtual=virtual)
    # Between games, whoever was at the buttons has most likely gone, and joining is one press.
    boxes = wired if game else ()
    for seat, player in roster.players.items():
        if player.control is Control.BUTTONS and roster.place(seat) not in boxes:
            roster = roster.without(seat)

    set_at = journal.note("house rules set at")
    hands = journal.note("hands")
    return TableState(
        virtual=virtual,
        camera=camera,
        mat=mat,
        roster=roster,
        house_rules=HouseRules(journal.note("house rules"), journal.note("presets"), set_at),
        hands=VirtualHands(
            secret=hands.get("secret", 0),
            shuffled_at=hands.get("shuffled at", 0),
            kept=hands.get("kept", {}),
            choosing=hands.get("choosing", {}),
            handed_over=frozenset(hands.get("handed over", ())),
            follows_hand_over=hands.get("follows hand-over", False),
        ),
        game=game,
        closed_game=closed_game,
        all_is_shown=bool(game and game.state.winner),
    )


def active_game(journal: Journal, saved: SavedGame) -> ActiveGame:
    """A saved game, with its rules."""
    start = saved.state.start
    game = ActiveGame(saved.number, load_game(start.game, start.rules), saved.state)
    before = game_before(journal, game)
    if before and before.state.phase is Phase.RULED:
        return replace(game, seats_at_last_verdict=before.state.seats)
    return game


def game_before(journal: Journal, rematch: ActiveGame) -> SavedGame | None:
    """The game that this one is a rematch of, if it is one and the journal still has that."""
    number = rematch.state.start.follows
    return journal.game(number) if number else None


def _key(name: str, virtual: bool) -> str:
    return f"virtual {name}" if virtual else name


def _load_roster(journal: Journal, game: ActiveGame | None, *, virtual: bool) -> Roster:
    note = journal.note(_key("players", virtual))
    if not note and "handed over" in journal.note("hands"):
        return Roster()  # The two notes are saved together, so this one was lost to damage.
    if not note:
        return _load_format_3_roster(journal, game, virtual=virtual)
    departed = {int(seat): who and _player(who) for seat, who in note["departed"].items()}
    return Roster(_players(note["seated"]), departed)


def _load_format_3_roster(journal: Journal, game: ActiveGame | None, *, virtual: bool) -> Roster:
    """Those journals kept no player who sat at their own buttons, only which seats were emptied."""
    key = _key("seats", virtual)
    roster = Roster(_players(journal.note(key)))
    if game is None:
        return roster
    vacated = journal.note(f"vacated {key}")
    for seat in game.state.seats:
        if seat not in roster.free:
            continue
        if str(seat) not in vacated and not virtual:
            name = game.state.start.names.get(seat, "")
            player = Player(Control.BUTTONS, name if roster.is_unclaimed(name) else "")
            roster = roster.with_player(seat, player)
        elif seat not in game.state.still_in:
            roster = roster.after_departure(seat)
    return roster


def _players(note: Note) -> dict[int, Player]:
    players = {}
    for seat, saved in note.items():
        # A note from before checksums may be damaged. Its player can sit down again.
        with suppress(*UNREADABLE):
            players[SEATS[int(seat) - 1]] = _player(saved)
    return players


def _player(saved: Note) -> Player:
    return Player(Control(saved["control"]), saved["name"], saved["key"], saved.get("box"))
