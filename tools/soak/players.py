"""Players who press their way to a winner from wherever the table is, or find a dead end."""

from random import Random

from engine.games import GAMES
from engine.options import PLAY
from engine.state import Phase
from firmware.referee.actors import Control
from hardware.buttons import Key
from tools.drivers.bar import Bar, Player

_MOST_MOVES = 600


def _close_menus(seat: Player) -> Player:
    """Close every menu that a seat has open."""
    for _ in range(_MOST_MOVES):
        seat.pause()
        if seat.at_home:
            return seat
        seat.hold(Key.LEFT)
    raise AssertionError("a menu with no way out")


def _box_of(table: Bar, seat: int) -> Player:
    """The buttons that a seat is played from, with their menus closed."""
    return _close_menus(table.seats[table.view.seats[seat].place])


def _people(table: Bar) -> list[int]:
    return [seat.number for seat in table.view.seats.values() if seat.control is Control.BUTTONS]


def _vacant_seats(table: Bar) -> list[int]:
    return [seat.number for seat in table.view.seats.values() if seat.vacant]


def _keep_pressing_ok(table: Bar, seat: Player) -> None:
    before = table.view.revision
    for _ in range(8):
        if table.view.revision == before:
            seat.press(Key.OK)


def _player(table: Bar) -> Player:
    """Someone in the game, or else anyone who is seated."""
    people = _people(table)
    playing = [seat for seat in people if table.view.game and seat in table.state.seats]
    return _box_of(table, (playing or people)[0])


def _start(table: Bar, rng: Random) -> None:
    if not _people(table):
        free = next(box for box in table.seats if box not in table.view.seated)
        _close_menus(table.seats[free]).press(Key.OK)
    host = _player(table)
    game = rng.choice(list(GAMES.values()))
    others = [box for box in table.seats if box != host.number]
    wanted = [host.number, *rng.sample(others, 1 if game.hand_size else rng.choice((1, 2)))]
    for seat in table.view.seated:
        if seat not in wanted or seat not in _people(table):
            host.choose("Free a seat", f"Seat {seat}")
    for seat in set(wanted) - set(table.view.seated):
        _close_menus(table.seats[seat]).press(Key.OK)
    host.choose(game.title)
    if not game.hand_size:
        starting = next(option for option in game.options if option.key == "start")
        host.set_rule(starting, rng.choice("12"))
    host.set_rule(PLAY, rng.choice(("keyed", "keyed", "spoken")))
    host.choose("Start")


def _take_turn(table: Bar) -> None:
    seat = _box_of(table, table.state.turn)
    if "LIAR!" in seat.labels:
        seat.choose("LIAR!")
    else:
        seat.point_at(seat.labels[-1])
        _keep_pressing_ok(table, seat)


def _get_play_going(table: Bar) -> None:
    """Fill an empty seat, or resume, or take out someone who is away."""
    vacant = _vacant_seats(table)
    if vacant:
        free = [box for box, seat in table.seats.items() if seat.controller.actions.moves]
        free = [box for box in free if not table.seats[box].controller.view.you]
        box = vacant[0] if vacant[0] in free else free[0]
        _keep_pressing_ok(table, _close_menus(table.seats[box]))
    elif table.state.paused:
        _player(table).press(Key.OK)
    else:
        _player(table).uses_table_menu("Players", f"Seat {min(table.state.away)}", "Leave", "Yes")


def make_a_move(table: Bar, rng: Random) -> None:
    """Make one sensible move."""
    game = table.view.game
    if game is None:
        _start(table, rng)
        return
    state = game.state
    if not set(_people(table)) & set(state.seats) and (state.winner or _vacant_seats(table)):
        newcomer = next(seat for seat in table.seats.values() if seat.controller.actions.moves)
        _keep_pressing_ok(table, _close_menus(newcomer))
    elif game.question:
        _player(table).choose("Enter verdict", rng.choice(("TRUE", "FALSE")))
    elif game.reveal:
        table.wait_for_the_camera()
    elif state.winner:
        _player(table).uses_table_menu("New game")
    elif state.paused or state.away or _vacant_seats(table):
        _get_play_going(table)
    elif state.phase is Phase.DEALING and game.rules.spoken:
        _keep_pressing_ok(table, _box_of(table, state.present[0]))
    elif game.acting not in _people(table):
        table.wait(1.5)
    elif state.phase is Phase.CLAIMING:
        _take_turn(table)
    else:
        _box_of(table, game.acting).press(Key.OK)


def play_to_a_winner(table: Bar, rng: Random) -> None:
    """Make sensible moves until the game is won, and fail if it never is."""
    for _ in range(_MOST_MOVES):
        game = table.view.game
        if game and game.state.winner and not (game.reveal or game.question):
            return
        make_a_move(table, rng)
    raise AssertionError("a dead end")
