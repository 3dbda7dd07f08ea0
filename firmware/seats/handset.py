"""One phone's way through the same menus as the buttons, with every item in reach at once."""

import secrets
from functools import partial

from engine.errors import InputError
from engine.moves import Close, Pause, Return, Undo
from engine.state import Phase
from firmware.seats.lobby_menus import lobby_menu
from firmware.seats.menu import Item, Menu, Trail
from firmware.seats.play_menus import can_take_back, turn_menu
from firmware.seats.reveal_menus import question_menu
from firmware.seats.spoken_menus import call_items
from firmware.seats.table_menu import table_menu
from firmware.table.evening import Evening
from firmware.table.referee import Referee
from firmware.table.starting import rematch


class StaleError(InputError):
    """The page that asked had not caught up with the table."""

    def __init__(self) -> None:
        super().__init__("The table had already moved on.")


class Handset:
    def __init__(self, seat: int, evening: Evening) -> None:
        self.seat, self._evening = seat, evening
        self.trail = Trail(partial(evening.moment, seat), self._root_menu)
        self._shown: tuple[object, Menu | None] | None = None
        self._ticket = ""

    @property
    def ticket(self) -> str:
        """Good for one tap on the menu as it stands now, so a doubled or late one does nothing."""
        moment, menu = self._evening.moment(self.seat), self.trail.menu
        if self._shown is None or self._shown[0] != moment or self._shown[1] is not menu:
            self._shown, self._ticket = (moment, menu), secrets.token_hex(6)
        return self._ticket

    @property
    def playing(self) -> bool:
        referee = self._evening.referee
        return referee is not None and self.seat in referee.state.seats

    def _root_menu(self) -> Menu | None:
        evening, referee, seat = self._evening, self._evening.referee, self.seat
        if referee is None:
            return lobby_menu(evening, seat)
        state = referee.state
        if not self.playing:
            clear = [Item("New game", partial(evening.act, seat, Close()))] * bool(state.winner)
            return Menu([*clear, Item("Leave", partial(evening.roster.vacate, seat))])
        if evening.reveal and evening.reveal.asking:
            return question_menu(evening, evening.reveal, referee.game, seat)
        items = [] if evening.revealing else self._moves(referee)
        return Menu(items) if items else None

    def _moves(self, referee: Referee) -> list[Item]:
        evening, game, state, seat = self._evening, referee.game, referee.state, self.seat
        act = partial(evening.act, seat)
        if state.winner:
            return [
                Item("Rematch", partial(rematch, evening, seat), "the same rules"),
                Item("New game", partial(act, Close()), "other players or rules"),
            ]
        if state.paused:
            return [Item("Resume", partial(act, Pause(paused=False)))]
        if seat in state.away and seat not in state.returning:
            return [Item("I am back", partial(act, Return(seat)))]
        if state.phase is Phase.CLAIMING:
            turn = turn_menu(evening, referee, seat, taps=True)
            regret = [Item("Take back", partial(act, Undo()))] * can_take_back(state, seat)
            return [*(turn.items if turn else ()), *regret]
        if state.phase is Phase.RULED:
            return [Item("Next deal", evening.proceed)] * (seat == evening.acting or game.spoken)
        if game.spoken:
            return call_items(evening, referee, seat, taps=True)
        dealing = seat == evening.acting and not evening.virtual and not state.is_short_handed
        return [Item("Dealt", evening.proceed)] * dealing

    def tap(self, ticket: str, choice: int | str) -> None:
        """`choice` is an item's place in the menu, "back", or "more" for the table menu."""
        evening, menu = self._evening, self.trail.menu
        if ticket != self.ticket:
            raise StaleError
        self._shown = None
        evening.tell([self.seat], "")
        if self.playing:
            evening.hold_question()
        if choice == "back":
            self.trail.back()
        elif choice == "more" and evening.referee and self.playing:
            self.trail.open(table_menu(evening, evening.referee, self.seat))
        elif menu and isinstance(choice, int) and 0 <= choice < len(menu.items):
            self.trail.choose(menu.items[choice])
        else:
            raise InputError("That is not on the menu.")
