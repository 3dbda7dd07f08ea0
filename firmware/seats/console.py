"""One set of three buttons, and where its player is in the menus."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial

from engine.game import CHALLENGE
from engine.moves import Close, MakeCall, Pause, Return, Undo
from engine.state import Phase
from firmware.seats.lobby_menus import lobby_menu
from firmware.seats.menu import BACK, Item, Menu, Trail
from firmware.seats.people_menus import newcomer_menu
from firmware.seats.play_menus import can_take_back, turn_menu
from firmware.seats.reveal_menus import question_menu
from firmware.seats.spoken_menus import call_items
from firmware.seats.table_menu import table_menu
from firmware.table.evening import Evening
from firmware.table.referee import Referee
from firmware.table.seating import empty_seats, sit_at_buttons
from firmware.table.starting import rematch
from hardware.buttons import Edge, Key

HOLD_SECONDS = 0.7


class Console:
    """`box` is the number of these buttons. Its `seat` differs if a player has moved here."""

    def __init__(self, box: int, evening: Evening, extras: Sequence[Item]) -> None:
        self.box, self._evening, self._extras = box, evening, extras
        self._down: dict[Key, tuple[float, Hashable]] = {}
        self.ok_is_stuck = False
        self._trail = Trail(self._moment, self._root_menu)

    @property
    def seat(self) -> int:
        return self._evening.roster.seat_at(self.box)

    @property
    def deserted(self) -> bool:
        """Its player has moved away, perhaps because it is faulty, so it must do nothing."""
        return self._evening.roster.place(self.seat) != self.box

    @property
    def menu(self) -> Menu | None:
        return self._trail.menu

    @property
    def at_root(self) -> bool:
        return self._trail.at_root

    def _moment(self) -> Hashable:
        return self._evening.moment(self.seat)

    def _root_menu(self) -> Menu | None:
        evening, referee, seat = self._evening, self._evening.referee, self.seat
        if self.deserted or not evening.roster.is_person(seat):
            return None
        if referee is None:
            return lobby_menu(evening, seat, self._extras)
        state = referee.state
        if seat not in state.seats:
            return None
        if evening.reveal and evening.reveal.asking:
            return question_menu(evening, evening.reveal, referee.game, seat)
        if state.phase is Phase.CLAIMING and seat == state.turn and not state.paused:
            return turn_menu(evening, referee, seat)
        return None

    def feel(self, edge: Edge, at: float) -> None:
        if edge.down:
            self._down[edge.key] = at, self._moment()
        elif edge.key in self._down:
            self._press(edge.key, held=at - self._down[edge.key][0] >= HOLD_SECONDS)

    def tick(self, now: float, is_down: Callable[[int, Key], bool]) -> None:
        for key, (since, _) in list(self._down.items()):
            if now - since < HOLD_SECONDS:
                continue
            if is_down(self.box, key):
                self._press(key, held=True)
            else:  # Its release was lost, and a tap must never grow into a challenge.
                del self._down[key]

    def _press(self, key: Key, *, held: bool) -> None:
        evening, seat, (_, moment) = self._evening, self.seat, self._down.pop(key)
        # A press answers the screen that was up when it began, or nothing.
        if moment != self._moment() or self.deserted:
            return
        # Menus wrap, so right alone can steer them, but nothing can be chosen without an OK.
        if key is Key.LEFT and self.ok_is_stuck and (self.at_root or not held):
            key = Key.OK
        if self.menu:
            evening.hold_question()
        covered = evening.notice(seat) and self.menu
        evening.tell([seat], "")
        if covered and key is Key.OK and not held:
            return  # The notice hid what OK would have chosen.
        referee = evening.referee
        playing = referee is not None and seat in referee.state.seats and seat in evening.roster
        if evening.roster.is_bot(seat):
            evening.tell([seat], "A bot has this seat")
        elif held and key is Key.LEFT and not self.at_root:
            self._trail.back()
        elif held and referee and playing:
            self._hold(referee, key)
        elif self.menu and not held:
            self._steer(self.menu, key)
        elif referee and playing:
            self._tap_without_menu(referee, key)
        elif key is Key.OK and not self.menu:
            self._press_as_onlooker()

    def _press_as_onlooker(self) -> None:
        evening, seat, empty = self._evening, self.seat, empty_seats(self._evening)
        if seat not in evening.roster:
            if empty and seat not in empty:
                self._trail.open(newcomer_menu(evening, self.box))
            else:
                sit_at_buttons(evening, seat, self.box)
        elif evening.referee and evening.referee.state.winner:
            clear = Item("New game", partial(evening.act, seat, Close()))
            self._trail.open(Menu([clear, BACK], "This game is over."))
        else:
            leave = Item("Leave", partial(evening.roster.vacate, seat))
            self._trail.open(Menu([BACK, leave], "You are in the next game."))

    def _steer(self, menu: Menu, key: Key) -> None:
        if key is not Key.OK:
            menu.cursor = (menu.cursor + (1 if key is Key.RIGHT else -1)) % len(menu.items)
        else:
            self._trail.choose(menu.current)

    def _tap_without_menu(self, referee: Referee, key: Key) -> None:
        evening, state = self._evening, referee.state
        if evening.revealing:
            evening.tell([self.seat], "Hands off: I am looking")
        elif key is Key.OK and self._take_ok(referee):
            return
        elif state.phase is Phase.CLAIMING and not state.paused:
            evening.tell([self.seat], f"Seat {state.turn}'s turn")
        elif not (state.winner or state.paused or referee.game.spoken):
            evening.tell([self.seat], f"Seat {evening.acting}'s deal")

    def _take_ok(self, referee: Referee) -> bool:
        """Do whatever OK does for this seat just now, if anything."""
        evening, game, state, seat = self._evening, referee.game, referee.state, self.seat
        if state.winner:
            rematch(evening, seat)
        elif state.paused:
            evening.act(seat, Pause(paused=False))
        elif seat in state.away and seat not in state.returning:
            evening.act(seat, Return(seat))
        elif state.phase is Phase.CLAIMING:
            if not (calls := turn_menu(evening, referee, seat)):
                return False
            self._trail.open(replace(calls, items=[*calls.items, BACK]))
        elif calls_aloud := call_items(evening, referee, seat):
            self._trail.open(Menu([*calls_aloud, BACK], "Your call"))
            if len(calls_aloud) == 1:
                self._trail.choose(calls_aloud[0])
        elif (seat == evening.acting or game.spoken) and (
            state.phase is Phase.RULED or not (game.spoken or state.is_short_handed)
        ):
            evening.proceed()
        else:
            return False
        return True

    def _hold(self, referee: Referee, key: Key) -> None:
        evening, state, seat = self._evening, referee.state, self.seat
        if key is Key.LEFT:
            if can_take_back(state, seat):
                evening.act(seat, Undo())
        elif key is Key.RIGHT:
            self._trail.open(table_menu(evening, referee, seat))
        elif not self.at_root:
            evening.tell([seat], "Hold left to go back first")
        elif state.phase is Phase.CLAIMING and state.counts[seat] and not state.paused:
            calls = referee.game.calls(state, seat)
            denial = next((call for call in calls if call.reveals and not call.exact), CHALLENGE)
            evening.act(seat, MakeCall(denial.name))
        elif not self.menu:
            self._tap_without_menu(referee, key)
            if referee.game.spoken and self.menu and self.menu.current.urgent:
                self._trail.choose(self.menu.current)
