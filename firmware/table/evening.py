"""What is going on at the table: who has joined, the game, its reveal, and what is wrong."""

import logging
from collections.abc import Callable, Collection, Hashable
from functools import partial
from random import Random

from engine.events import (
    Announced,
    Called,
    Changed,
    Claimed,
    Closed,
    Event,
    Ruled,
    SeatFreed,
    SeatTaken,
    Started,
    Undone,
    Withdrawn,
)
from engine.match import waiting_for
from engine.moves import GiveVerdict, MakeCall, Move, Proceed, Void
from engine.refusals import Refusal
from engine.state import Phase, State, left_of
from firmware.store.folder import DataFolder
from firmware.store.history import History
from firmware.store.journal import DamagedError, JournalError
from firmware.store.notes import HouseRules
from firmware.table.hands import VirtualHands
from firmware.table.lookout import Sight
from firmware.table.mat import Mat
from firmware.table.notices import EVERYONE, Notices
from firmware.table.referee import Referee
from firmware.table.reveal import Reveal
from firmware.table.roster import Control, Player, Roster
from firmware.table.troubles import Troubles
from firmware.wording import say

_log = logging.getLogger(__name__)


class Evening:
    """At a `virtual` table nobody holds real pieces.

    `damage` is set once the journal proves damaged, which only opening it afresh can mend.
    """

    def __init__(
        self,
        wired: Collection[int],
        mat: Mat,
        store: DataFolder,
        rng: Random,
        clock: Callable[[], float],
        beep: Callable[[int], None],
        *,
        virtual: bool,
    ) -> None:
        self._mat, self._pictures, self.journal = mat, store.pictures, store.journal
        self.rng, self.clock, self.beep, self.virtual = rng, clock, beep, virtual
        self.last_event: Event | None = None
        self.last_event_at = clock()
        self._notices, self.troubles = Notices(clock), Troubles()
        self.notice, self.tell = self._notices.shown_to, self._notices.tell
        self.damage: DamagedError | None = None
        self.roster = Roster(self.journal, virtual=virtual)
        self.house_rules, self.history = HouseRules(self.journal), History(self.journal)
        self.hands = VirtualHands(self.journal, self.roster, rng, for_all=virtual)
        self.referee = Referee.resume(self.journal, virtual=virtual)
        # An undo can bring back a verdict, but it does not take the next hands off the table.
        self._all_is_shown = bool(self.referee and self.referee.state.winner)
        self.reveal: Reveal | None = None
        if self.referee and not virtual:
            start = self.referee.state.start
            for seat in (
                set(start.counts) & set(wired) & set(self.roster.free) - self.roster.vacated
            ):
                name = self.roster.unclaimed(start.names.get(seat, ""))
                self.roster.seat(seat, Player(Control.BUTTONS, name))
        self.follow_state()

    def moment(self, seat: int) -> Hashable:
        """Changes whenever this seat's buttons come to mean something else."""
        if self.referee is None:
            return self.roster.get(seat)
        asking = self.reveal.asking if self.reveal else 0
        return self.roster.get(seat), self.referee.stamp, asking, self.acting

    @property
    def acting(self) -> int:
        """The seat whose move it is. For a bot or an empty seat, the next person along deals."""
        assert self.referee
        state = self.referee.state
        seat = waiting_for(self.referee.game, state)
        if state.phase in (Phase.DEALING, Phase.RULED) and not self.roster.is_person(seat):
            people = [other for other in state.seats if self.roster.is_person(other)]
            here = [other for other in people if other in state.present]
            return left_of(seat, dict.fromkeys(here or people, 1))
        return seat

    @property
    def overdue(self) -> bool:
        """Whether the turn timer has run out. It only ever nudges."""
        referee = self.referee
        if referee is None or referee.state.phase is not Phase.CLAIMING or referee.state.paused:
            return False
        limit = referee.game.rules["timer"]
        return limit != "off" and self.clock() - self.last_event_at >= int(limit)

    @property
    def revealing(self) -> bool:
        """Whether the table is on its way to a verdict, even if an earlier one stands."""
        if not (self.referee and self.reveal):
            return False
        return self.reveal.watching or self.referee.state.phase is Phase.REVEALING

    @property
    def deal_is_live(self) -> bool:
        """Whether the camera might see what a player is hiding."""
        return self.referee is not None and not self._all_is_shown

    def report(self, part: str, trouble: str) -> None:
        """What is wrong with a part of the table, or nothing if it is well."""
        if self.troubles.update(part, trouble, self.clock()):
            self.tell(EVERYONE, trouble)

    def begin(self, start: Started) -> None:
        try:
            self.referee, self.reveal = Referee.begin(self.journal, start), None
        except JournalError as error:
            self._report_unsaved(error)
            return
        self._all_is_shown = False
        self.hands.shuffle(self.referee)
        self.report("journal", "")  # Any doubt was about the last game's score.
        self._announce(start)

    def act(self, seat: int | None, move: Move | SeatFreed | SeatTaken) -> bool:
        """Make a move, or tell the seat why not."""
        if (referee := self.referee) is None:
            return False
        if seat is not None and isinstance(move, MakeCall):
            self.hands.roll(referee, seat, move.name)
        before = referee.state
        try:
            outcome = referee.submit(seat, move)
            if isinstance(outcome, Withdrawn):
                self.referee = None
                self.referee = Referee.resume(self.journal, virtual=self.virtual)
        except JournalError as error:
            self._report_unsaved(error)
            return False
        if isinstance(outcome, Refusal):
            self.tell([] if seat is None else [seat], say(outcome))
            return False
        judged = before.phase is Phase.REVEALING and isinstance(move, GiveVerdict)
        self._all_is_shown = referee.state.phase is Phase.RULED and (self._all_is_shown or judged)
        self._announce(outcome)
        # A changed verdict says who changed it, and must not be covered.
        if referee.state.changes != before.changes and not isinstance(outcome, Ruled):
            self.tell(EVERYONE, say(referee.state.changes[-1]))
        self._follow_players(outcome, before)
        if not isinstance(move, GiveVerdict):
            self.follow_state()
        return True

    def _follow_players(self, event: Event, before: State) -> None:
        """Wherever a seat may have changed hands, its virtual hand must not go with it."""
        if isinstance(event, Closed):
            self.referee = None
            self.roster.renumber_by_place()
        if (referee := self.referee) is None:
            return
        if isinstance(event, Changed) and event.change == "leave":
            self.roster.vacate(event.seat)
            self.hands.shuffle(referee)
        elif isinstance(event, Withdrawn) or before.phase is Phase.CLOSED:
            self.hands.shuffle(referee)
        if isinstance(event, Undone) and self.hands.are_lost(referee):
            self.act(event.seat, Void())

    def proceed(self) -> None:
        """The dealer's OK, whoever gave it for them."""
        if referee := self.referee:
            self.act(waiting_for(referee.game, referee.state), Proceed())

    def hold_question(self) -> None:
        """A player is answering. If the camera kept looking, a flicker would reset their menu."""
        if self.reveal and self.reveal.asking:
            self.reveal.watching = False

    def see(self, sight: Sight) -> None:
        self.troubles.update("camera", sight.fault or "", self.clock())  # The reveal says it.
        if self.reveal:
            self.rule(self.reveal.see(sight, self.clock()))

    def rule(self, rule: GiveVerdict | None) -> None:
        """Record the reveal's verdict, if it has reached one."""
        if rule and self.reveal and not self.act(self.reveal.by, rule):
            self.reveal.save_failed()

    def follow_state(self) -> None:
        """Begin the reveal that the game now calls for, dropping any unfinished correction."""
        self.reveal = None
        if self.referee and self.referee.state.phase in (Phase.REVEALING, Phase.RULED):
            referee, game, state = self.referee, self.referee.game, self.referee.state
            places = (self.roster.place(move.seat) for move in state.challenge)
            side = self._mat.side_of(*places) if game.hand_size else None
            # A virtual table draws its pieces for the camera.
            seats = [] if self.virtual else game.judged_seats(state)
            unseen = [face for seat in seats for face in self.hands.of(referee, seat) or ()]
            keep = partial(self._pictures.keep, referee.number, state.revision)
            self.reveal = Reveal(game, state, side, self.clock(), unseen, keep)

    def _announce(self, event: Event) -> None:
        self.last_event, self.last_event_at = event, self.clock()
        self._notices.clear()
        match event:
            case Claimed():
                self.beep(1)
            case Called(reveals=True) | Announced():
                self.beep(3)
            case Ruled():
                self.beep(2)

    def _report_unsaved(self, error: JournalError) -> None:
        _log.error("%s", error)
        self.damage = error if isinstance(error, DamagedError) else None
        self.tell(EVERYONE, "Cannot save: check the disk")
