"""Players who press their way to a winner from wherever the table is, or find a dead end."""

from engine.games import GAMES
from engine.options import PLAY
from engine.state import Phase
from firmware.table.seating import empty_seats
from hardware.buttons import Key

_MOST_MOVES = 600


def _at_root(table, seat):
    for _ in range(_MOST_MOVES):
        if table.stations.consoles[seat.number].at_root:
            return seat
        seat.hold(Key.LEFT)
    raise AssertionError("a menu with no way out")


def _box_of(table, seat):
    return table.seats[table.evening.roster.place(seat)]


def _keep_pressing_ok(table, seat):
    before = table.referee.stamp
    for _ in range(8):
        if table.referee.stamp == before:
            seat.press(Key.OK)


def _player(table):
    evening = table.evening
    seats = [n for n in evening.roster if evening.roster.is_person(n)]
    playing = [n for n in seats if evening.referee and n in table.state.seats]
    return _at_root(table, _box_of(table, (playing or seats)[0]))


def _start(table, rng):
    roster = table.evening.roster
    if not any(map(roster.is_person, table.seats)):
        table.seats[next(n for n in table.seats if n not in roster)].press(Key.OK)
    host, game = _player(table), rng.choice(list(GAMES.values()))
    others = [n for n in table.seats if n != host.number]
    wanted = [host.number, *rng.sample(others, 1 if game().hand_size else rng.choice((1, 2)))]
    for seat in [n for n in roster if n not in wanted or roster.is_bot(n)]:
        host.choose("Free a seat", f"Seat {seat}")
    for seat in set(wanted) - set(roster):
        table.seats[seat].press(Key.OK)
    host.choose(game.title)
    if not game().hand_size:
        host.set_rule(next(o for o in game.options if o.key == "start"), rng.choice("12"))
    host.set_rule(PLAY, rng.choice(("keyed", "keyed", "spoken")))
    host.choose("Start")


def _take_turn(table):
    if table.evening.roster.is_bot(table.state.turn):
        table.wait(1.5)
        return
    seat = _at_root(table, _box_of(table, table.state.turn))
    if "LIAR!" in seat.labels:
        seat.choose("LIAR!")
    else:
        seat.point_at(seat.labels[-1])
        _keep_pressing_ok(table, seat)


def _gather(table):
    """Fill an empty seat, or resume, or bring back or take out someone who is away."""
    evening, state = table.evening, table.state
    if empty := empty_seats(evening):
        box = (
            empty[0]
            if empty[0] in table.seats
            else next(n for n in table.seats if n in evening.roster.free)
        )
        _keep_pressing_ok(table, _at_root(table, table.seats[box]))
    elif state.paused:
        _player(table).press(Key.OK)
    else:
        (player := _player(table)).hold(Key.RIGHT)
        player.choose("Players", f"Seat {min(state.away)}", "Leave", "Yes")


def move_on(table, rng):
    """Make one sensible move."""
    evening = table.evening
    if evening.referee is None:
        _start(table, rng)
    elif not any(map(evening.roster.is_person, table.state.seats)):
        _at_root(table, table.seats[table.state.seats[0]]).press(Key.OK)
    elif evening.reveal and evening.reveal.asking:
        _player(table).choose("Enter verdict", rng.choice(("TRUE", "FALSE")))
    elif evening.revealing:
        table.wait_for_the_camera()
    elif table.state.winner:
        (player := _player(table)).hold(Key.RIGHT)
        player.choose("New game")
    elif table.state.paused or table.state.away or empty_seats(evening):
        _gather(table)
    elif table.state.phase is Phase.CLAIMING:
        _take_turn(table)
    elif table.state.phase is Phase.DEALING and table.referee.game.spoken:
        seat = _at_root(table, _box_of(table, table.state.present[0]))
        _keep_pressing_ok(table, seat)
    else:
        _at_root(table, _box_of(table, evening.acting)).press(Key.OK)


def _is_won(table):
    evening = table.evening
    unsettled = evening.reveal and (evening.revealing or evening.reveal.asking)
    return evening.referee and table.state.winner and not unsettled


def play_to_a_winner(table, rng):
    for _ in range(_MOST_MOVES):
        if _is_won(table):
            return
        move_on(table, rng)
    raise AssertionError("a dead end")
