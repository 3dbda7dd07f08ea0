"""Every command, from every client, in any order, with restarts and a disk that fills.

Set LIARS_TABLE_EXAMPLES for a longer run, which then differs each time.
"""

import os
from collections import Counter
from dataclasses import replace
from functools import partial
from typing import get_args

from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from engine import events, load_game, moves
from engine.pieces import copies_of
from engine.state import Phase
from firmware.panels.buttons import ButtonController
from firmware.panels.layout import compose
from firmware.panels.screens import screen_for
from firmware.referee import actions, commands
from firmware.referee.actors import SEATS, Bot, Buttons, Control, Phone, Role
from firmware.referee.allowed import actions_of
from firmware.referee.refusals import Refused
from firmware.reveal.readings import CameraKind
from firmware.store.history import History
from firmware.web.board import board_json, own_json
from firmware.web.phones import PhoneController
from firmware.wording import say
from hardware.buttons import Key
from tests.firmware.referee.any_command import any_command, any_result, command_for
from tests.firmware.referee.room import Room

BOXES = [Buttons(box) for box in range(1, 6)]
PHONES = [Phone(key) for key in "abcd"]
PEOPLE = [*BOXES, *PHONES]
ACTORS = [*PEOPLE, *(Bot(seat) for seat in SEATS), *Role]
# These are offered whatever they will hold, so that a refusal can say what is wrong with it.
MAY_BE_REFUSED = (
    commands.StartCommand
    | commands.RulesCommand
    | commands.TakeSeat
    | commands.Rename
    | commands.SendPhoto
    | commands.TeachSet
)
# Hypothesis picks the rules and a seed for each, and the seed picks among the many commands.
SEEDS = st.randoms(use_true_random=True)
# How each night begins, and at what kind of table. Later games are left to chance.
OPENINGS = [
    (commands.StartGame("liars-poker", {"start": "3", "match": "exact-per-hand"}), {}),
    (commands.StartGame("liars-poker", {"start": "1"}), {"virtual": True}),
    (commands.StartGame("liar-dice", {}), {"virtual": True}),
    (commands.StartGame("liar-dice", {}), {"camera": CameraKind.NONE}),
    (commands.StartGame("perudo", {"start": "2"}), {"camera": CameraKind.PHOTOS}),
    (commands.StartGame("chui-niu", {"start": "1", "play": "spoken"}), {}),
    (commands.StartGame("cup-dice", {"start": "1", "spot-on": "on"}), {"virtual": True}),
    (commands.StartGame("cup-dice", {"start": "2", "penalty": "difference"}), {}),
    (commands.StartGame("mia", {"start": "2"}), {"virtual": True}),
    (commands.StartGame("pass-the-cup", {"faces": "poker"}), {"virtual": True}),
]
carried_out = Counter()


def lasting(view):
    """The parts of a view that a restart must keep. The camera starts afresh, and so do timers."""
    game = view.game and (view.game.number, view.game.state, view.game.acting, view.game.claim)
    you = view.you and replace(view.you, close_up=None)
    # Between games, whoever is at the buttons joins again with one press.
    seats = [seat for seat in view.seats.values() if game or seat.control is not Control.BUTTONS]
    if not game and you and view.seats[you.seat].control is Control.BUTTONS:
        you = None
    return [seat for seat in seats if seat.control or game], game, you


def without_notice(view):
    """A view as it can be compared. Of a picture in question, that is only what was read in it."""
    game = view.game and replace(view.game, seen=view.game.seen and view.game.seen.reading)
    return replace(view, game=game, notice=None)


def comparable(offered):
    return [
        (action.game.rules, action.presets) if isinstance(action, actions.GameChoice) else action
        for action in offered.moves + offered.others
    ]


class AnyNight(RuleBasedStateMachine):
    def __init__(self, first_game, table):
        super().__init__()
        self.first_game = first_game
        self.table = table
        self.disk_is_full = False
        self.tried = Counter({moves.Close: 2, commands.PlayAgainstBots: 1})
        self.old_revision = "none"

    @initialize(rng=SEEDS)
    def open_the_bar(self, rng):
        self.room = Room(**self.table, seed=rng.random())
        self.connect_clients()
        game = load_game(self.first_game.game, self.first_game.rules)
        for seat in range(1, min(rng.choice((3, 3, 4)), game.players[-1]) + 1):
            actor = rng.choice([Buttons(seat), Phone("abcd"[seat - 1])])
            if seat > 1 and not game.spoken and rng.random() < 0.3:
                assert self.submit(Role.HOST, commands.SeatBot(seat)) is None
            else:
                assert self.submit(actor, commands.TakeSeat(seat)) is None
        assert self.submit(Buttons(1), self.first_game) is None

    def teardown(self):
        if hasattr(self, "room"):
            self.room.close()

    @property
    def referee(self):
        return self.room.referee

    def connect_clients(self):
        history = History(self.room.folder.journal)
        self.boxes = [ButtonController(self.referee, box.box, history, ()) for box in BOXES]
        self.phones = [PhoneController(self.referee, phone.key, history) for phone in PHONES]
        self.referee.subscribe(self.check_the_cost)

    def submit(self, actor, command):
        before = self.room.view
        hands = [self.referee.view(person).you for person in PEOPLE]
        refusal = self.room.attempt(actor, command)
        if refusal:
            assert say(refusal)
            assert without_notice(self.room.view) == without_notice(before)
            after = [self.referee.view(person).you for person in PEOPLE]
            assert [you and you.hand for you in after] == [you and you.hand for you in hands]
        else:
            carried_out[type(command)] += 1
            if self.room.view.revision != before.revision:
                self.old_revision = before.revision
        return refusal

    def take(self, actor, action, rng):
        command = command_for(action, self.referee, rng)
        refusal = self.submit(actor, command)
        excuses = [None, Refused.ROLL_ALREADY_SEEN, Refused.BOTS_CANNOT_SPEAK]
        if self.disk_is_full:
            excuses.append(Refused.NOT_SAVED)
        assert refusal in excuses or isinstance(command, MAY_BE_REFUSED), (command, refusal)

    @rule(rng=SEEDS, steps=st.integers(1, 6))
    def play_on(self, rng, steps):
        for _ in range(steps):
            game = self.room.view.game
            if game and game.reveal and not game.question:
                self.look(rng)
                continue
            offered = {actor: self.referee.actions(actor) for actor in ACTORS}
            awaited = [actor for actor in ACTORS if offered[actor].awaited]
            seated = [actor for actor in ACTORS if self.referee.view(actor).you]
            actors = [actor for actor in awaited or seated if offered[actor].moves]
            if actors:
                actor = rng.choice(actors)
                assert self.submit(actor, commands.Touch()) is None
                if offered[actor].allows(commands.KeepDie(0, kept=True)):
                    self.take(actor, actions.AnyOf(commands.KeepDie), rng)
                    self.restart()
                    offered[actor] = self.referee.actions(actor)
                self.take(actor, rng.choice(offered[actor].moves), rng)

    @rule(rng=SEEDS)
    def do_anything_on_offer(self, rng):
        on_offer = {}
        for actor in ACTORS:
            offered = self.referee.actions(actor)
            for action in offered.moves + offered.others:
                kind = action.kind if isinstance(action, actions.AnyOf) else type(action)
                on_offer.setdefault(kind, []).append((actor, action))
        # What is always on offer would crowd out what seldom is, so the least tried kinds go first.
        kind = min(on_offer, key=lambda kind: self.tried[kind] + 2 * rng.random())
        self.tried[kind] += 1
        self.take(*rng.choice(on_offer[kind]), rng)

    @rule(rng=SEEDS)
    def play_and_meddle(self, rng):
        for _ in range(3):
            self.play_on(rng, rng.randint(1, 4))
            self.do_anything_on_offer(rng)

    @rule(rng=SEEDS)
    def dispute_a_reveal(self, rng):
        """Get to a reveal, take a piece out of it, and give whatever answer that calls for."""
        for _ in range(12):
            if not (self.room.view.game and self.room.view.game.question):
                self.play_on(rng, 1)
            for actor in PEOPLE:
                offered = self.referee.actions(actor)
                if commands.EnterVerdict(holds=True) in offered.moves:
                    self.take(actor, rng.choice(offered.moves[-2:]), rng)
                    return
                if offered.first_of(moves.Overrule):
                    self.submit(actor, commands.CorrectPiece(0, None))
                    break

    @rule(rng=SEEDS)
    def say_what_a_v_is(self, rng):
        """Get to a reveal that shows a V, name it, and perhaps have that forgotten."""
        for _ in range(12):
            if not (self.room.view.game and self.room.view.game.rules.decks):
                return
            self.play_on(rng, 1)
            for actor in PEOPLE:
                choice = self.referee.actions(actor).first_of(actions.PieceChoice)
                if choice and choice.reading.pieces and choice.reading.pieces[0].letter:
                    self.submit(actor, commands.CorrectPiece(0, rng.choice(["JS", "QS"])))
                    forget = self.referee.actions(actor).first_of(commands.ForgetAnswer)
                    if forget and rng.random() < 0.5:
                        self.take(actor, forget, rng)
                    return

    @rule(rng=SEEDS)
    def try_anything(self, rng):
        actor = rng.choice(ACTORS)
        command = any_command(self.referee, rng)
        allowed = command == commands.Touch() or self.referee.actions(actor).allows(command)
        assert self.submit(actor, command) or allowed

    @rule(rng=SEEDS)
    def answer_an_old_view(self, rng):
        seated = [actor for actor in ACTORS if self.referee.view(actor).you]
        actor = rng.choice([*seated, Role.HOST])
        command = any_command(self.referee, rng)
        if self.old_revision != self.room.view.revision:
            assert self.referee.submit(actor, command, self.old_revision) is Refused.TOO_LATE

    @rule(rng=SEEDS, presses=st.integers(1, 8))
    def press_buttons(self, rng, presses):
        box = rng.choice(self.boxes[:3])
        for _ in range(presses):
            self.room.now += 0.3
            box.press(rng.choice([*Key, Key.OK]), self.room.view.revision, held=rng.random() < 0.2)
            assert compose(screen_for(box)).cramped == []

    @rule(rng=SEEDS, taps=st.integers(1, 4))
    def tap_a_phone(self, rng, taps):
        phone = rng.choice(self.phones)
        for _ in range(taps):
            phone.refresh()
            if phone.view.you:
                places = range(len(own_json(phone)["items"]))
                assert phone.tap(phone.ticket, rng.choice([*places, "more", "back"])) is None

    @rule(rng=SEEDS)
    def look(self, rng):
        self.room.wait(rng.choice((0.5, 3, 6)))
        self.submit(Role.TABLE, commands.ReportReading(any_result(self.referee, rng)))

    @rule(rng=SEEDS)
    def fill_the_disk_for_a_moment(self, rng):
        self.disk_is_full = True
        self.room.set_disk(writable=False)
        stored = self.room.view.game and self.room.state
        rng.choice([self.do_anything_on_offer, self.look])(rng)
        assert (self.room.view.game and self.room.state) == stored
        self.disk_is_full = False
        self.room.set_disk(writable=True)

    @rule()
    def restart(self):
        viewers = [*PEOPLE, Role.ONLOOKER]
        before = [lasting(self.referee.view(viewer)) for viewer in viewers]
        rules = self.referee.actions(Role.HOST).all_of(actions.GameChoice)
        self.room.restart()
        self.old_revision = "none"
        self.connect_clients()
        assert [lasting(self.referee.view(viewer)) for viewer in viewers] == before
        again = self.referee.actions(Role.HOST).all_of(actions.GameChoice)
        assert comparable(actions.Actions(tuple(again))) == comparable(
            actions.Actions(tuple(rules))
        )

    def check_the_cost(self, news):
        """A loser's count moves by no more than the game allows. Only a calza moves another's."""
        game = self.room.view.game
        if not (isinstance(news, events.Ruled) and game and game.state.last_step is news):
            return
        _, called = game.state.challenge
        most = 2 if news.claim == "mia" else 1
        for seat, dealt in game.state.dealt_counts.items():
            change = news.counts[seat] - dealt
            if seat in news.losers and game.rules.needs_count:
                assert -dealt <= change < 0
            elif seat in news.losers:
                assert abs(change) <= most or (dealt, change) == (5, -5)
            else:
                assert change in ((0, 1) if called.exact and seat == called.seat else (0,))

    @invariant()
    def somebody_can_always_act(self):
        view = self.room.view
        game = view.game
        newcomers = [Phone("newcomer"), *(Buttons(box) for box in SEATS)]
        offered = [self.referee.actions(actor) for actor in (*ACTORS, *newcomers)]
        if game is None or game.state.winner:
            assert any(each.moves for each in offered) or self.only_bots_are_seated()
        elif game.reveal and not game.question:
            return  # Time alone leads on from here.
        elif self.room.vacant or game.state.paused or game.state.away or game.rules.spoken:
            can_mend = any(each.moves for each in offered if each.others or self.room.vacant)
            assert can_mend or any(each.first_of(moves.Return) for each in offered)
        else:
            # The bots' client only takes their turns, so it is never for a bot to deal.
            in_play = game.state.phase is Phase.CLAIMING
            actors = [actor for actor in ACTORS if in_play or not isinstance(actor, Bot)]
            waited_for = map(self.referee.actions, [*actors, *newcomers])
            assert any(each.awaited and each.moves for each in waited_for)

    def only_bots_are_seated(self):
        return all(seat.control is Control.BOT for seat in self.room.view.seats.values())

    @invariant()
    def counts_add_up(self):
        game = self.room.view.game
        if game is None:
            return
        state = game.state
        assert not set(state.away) & set(state.present)
        assert state.winner or len(state.still_in) >= 2
        if game.rules.has_one_cup:
            return  # Its counts are lives.
        assert sum(map(state.held_by, state.seats)) <= game.rules.most_pieces
        if state.phase is Phase.DEALING:
            return
        views = [self.referee.view(actor).you for actor in ACTORS]
        hands = {you.seat: you.hand for you in views if you and you.hand is not None}
        for seat, hand in hands.items():
            # After a verdict, nobody is shown a hand that they were not dealt.
            withheld = state.phase is Phase.RULED and not hand
            assert withheld or len(hand) == state.dealt_counts[seat]
        if game.rules.decks:
            dealt = Counter(card for hand in hands.values() for card in hand)
            assert all(count <= copies_of(card, game.rules.decks) for card, count in dealt.items())

    @invariant()
    def one_cup_is_seen_only_by_a_holder_who_cannot_lift_it(self):
        game = self.room.view.game
        if not (game and game.rules.has_one_cup):
            return
        for actor in ACTORS:
            you = self.referee.view(actor).you
            if you and (you.hand or you.keeping is not None):
                assert (game.state.phase, game.state.turn) == (Phase.CLAIMING, you.seat)
                assert not self.referee.actions(actor).allows(moves.MakeCall("challenge"))

    @invariant()
    def the_game_never_waits_for_a_player_who_has_gone(self):
        if self.room.vacant and self.room.state.phase is not Phase.RULED:
            assert not set(self.room.vacant) & set(self.referee._table.roster.departed)

    @invariant()
    def no_bot_plays_aloud(self):
        view = self.room.view
        if view.game and view.game.rules.spoken:
            assert all(
                view.seats[seat].control is not Control.BOT for seat in self.room.state.seats
            )

    @invariant()
    def actions_change_only_with_the_revision(self):
        # The referee keeps each actor's actions for as long as the revision lasts.
        for actor in ACTORS:
            afresh = actions_of(self.referee._table, actor)
            assert comparable(self.referee.actions(actor)) == comparable(afresh)

    @invariant()
    def every_client_can_draw_the_table(self):
        assert board_json(self.referee)["stamp"] == self.room.view.revision
        for box in self.boxes:
            box.refresh()
            screen_for(box)


def never_carried_out():
    return set(get_args(commands.Command)) - set(carried_out)


def test_the_referee_holds_together_whatever_anyone_does():
    examples = os.environ.get("LIARS_TABLE_EXAMPLES")
    chosen = settings(
        max_examples=int(examples or 4),
        stateful_step_count=60,
        derandomize=not examples,
        database=None,
        # Shrinking a failure takes minutes, and gains little where seeds pick the commands.
        phases=["generate"],
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    for first_game, table in OPENINGS:
        run_state_machine_as_test(partial(AnyNight, first_game, table), settings=chosen)
    # Hypothesis also draws constants from whatever modules are loaded, so a rare command can be
    # missed when other tests have run first. Further nights make up for that.
    for number, (first_game, table) in enumerate(OPENINGS * 8):
        if never_carried_out():
            night = seed(number)(partial(AnyNight, first_game, table))
            run_state_machine_as_test(night, settings=chosen)
    assert never_carried_out() == set()
