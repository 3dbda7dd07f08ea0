"""Who may sit where, and what bots may do without people."""

from collections import Counter
from contextlib import closing

import pytest

from engine import moves
from engine.doubt import YesOrNo
from engine.state import Phase
from firmware.referee import commands
from firmware.referee.actions import SeatChoice
from firmware.referee.actors import Bot, Buttons, Phone, Role
from firmware.referee.refusals import Refused
from hardware.buttons import Key
from tests.firmware.referee.room import ANN, BO, CY, HOST, Room

STRANGER = Phone("stranger")


def test_a_seat_freed_in_mid_game_is_never_suggested_to_a_stranger(room):
    room.start("liars-poker")
    room.do(HOST, commands.FreeSeat(2))
    assert room.referee.actions(STRANGER).first_of(SeatChoice).suggested == 4
    for box in range(4, 9):
        room.do(Buttons(box), commands.TakeSeat(box))
    assert room.referee.actions(STRANGER).first_of(SeatChoice) == SeatChoice((2,), None)


def test_the_seat_of_a_player_who_left_is_suggested_last(room):
    room.start("liars-poker")
    room.do(BO, moves.Leave(2))
    assert room.referee.actions(STRANGER).first_of(SeatChoice).suggested == 4


@pytest.mark.parametrize("seat", [2, 6])
def test_no_bot_is_seated_during_a_spoken_game(room, seat):
    room.start("cup-dice", play="spoken")
    assert room.attempt(HOST, commands.SeatBot(seat)) is Refused.BOTS_CANNOT_SPEAK


def test_a_spoken_game_is_not_brought_back_with_a_bot_in_one_of_its_seats(room):
    room.start("cup-dice", play="spoken")
    room.do(HOST, moves.Close(), commands.SeatBot(2))
    assert room.attempt(ANN, commands.Reopen()) is Refused.BOTS_CANNOT_SPEAK
    assert room.view.game is None


def test_a_restart_keeps_everyone_during_a_game_and_only_phones_and_bots_after_it(room):
    room.start("liars-poker")
    room.do(Buttons(6), commands.TakeSeat(6))
    room.do(HOST, commands.SeatBot(7))
    room.restart()
    assert room.view.seated == [1, 2, 3, 6, 7]
    room.do(CY, moves.Close())
    room.restart()
    assert room.view.seated == [1, 2, 7]
    room.do(ANN, commands.StartGame("perudo", {}))
    room.restart()
    assert room.view.seated == [1, 2, 7]


@pytest.mark.parametrize("game", ["liars-poker", "cup-dice"])
def test_bots_play_on_to_a_winner_without_a_press_from_a_player_who_is_out(table, game):
    ann = table.ann
    ann.press(Key.OK)
    ann.choose("Add a bot", "Add a bot")
    assert table.submit(Buttons(1), commands.StartGame(game, {"start": "2"}, opener=1)) is None
    ann.press(Key.OK)
    ann.claim(table.game.rules.claims(table.state, 1)[-1])
    assert table.submit(Buttons(1), moves.SetCount(1, 0)) is None
    table.wait(200)
    assert table.state.winner in (2, 3)
    assert table.camera.captures == 0


def test_a_verdict_waits_for_a_person_who_plays_on_but_not_for_one_who_is_out(virtual_room):
    room = virtual_room
    room.do(ANN, commands.TakeSeat(1), commands.SeatBot(2), commands.SeatBot(3))
    room.do(ANN, commands.StartGame("cup-dice", {"start": "1"}, opener=1), moves.Proceed())
    room.do(ANN, moves.MakeClaim("three sixes"))
    room.do(Bot(2), moves.MakeCall("challenge"))
    room.do(ANN, commands.EnterVerdict(holds=True))
    assert room.referee.actions(ANN).awaited
    assert not room.referee.actions(Role.TABLE).allows(moves.Proceed())
    room.do(ANN, moves.Overrule())
    assert not room.referee.actions(ANN).awaited
    assert room.referee.actions(Role.TABLE).allows(moves.Proceed())


@pytest.mark.parametrize("seed", range(30))
def test_a_virtual_table_rules_on_single_hands_without_asking(seed):
    with closing(Room(virtual=True, seed=seed)) as room:
        room.start("liars-poker", players=2, match="exact-per-hand")
        hands = [room.hand(ANN), room.hand(BO)]
        ranks = Counter(card[0] for hand in hands for card in hand if card[0] != "2")
        rank = ranks.most_common(1)[0][0]
        room.challenge(rank)
        room.show([card for hand in hands for card in hand])
        assert room.state.phase is Phase.RULED
        most_in_one_hand = max(sum(card[0] == rank for card in hand) for hand in hands)
        assert room.state.rulings[-1].holds == (most_in_one_hand == 1)


def test_a_real_table_still_asks_who_holds_what(room):
    room.start("liars-poker", players=2, start="2", match="exact-per-hand")
    room.challenge("a king")
    room.show(["KS", "KH", "4D", "9C"])
    assert isinstance(room.view.game.question, YesOrNo)
