"""What holds of every command: the one rule for lateness, and that nothing is told unsaved."""

import pytest

from engine import events, moves
from engine.refusals import Illegal, NotYourTurn
from firmware.referee import commands
from firmware.referee.actions import GameChoice
from firmware.referee.actors import Bot, Buttons, Phone, Role
from firmware.referee.news import SaveFailed, TimeIsUp
from firmware.referee.refusals import Refused
from tests.firmware.referee.room import ANN, BO, CY, HOST


@pytest.mark.parametrize("actor", [ANN, CY, HOST])
def test_the_second_of_two_commands_on_one_view_is_too_late(room, actor):
    room.start("liars-poker")
    room.do(ANN, moves.MakeClaim("a king"))
    room.do(BO, moves.MakeClaim("an ace"))
    revision = room.view.revision
    assert room.referee.submit(actor, moves.Undo(), revision) is None
    assert room.referee.submit(actor, moves.Undo(), revision) is Refused.TOO_LATE
    assert room.state.standing.claim == "a king"


def test_a_view_from_before_a_restart_is_too_late_if_the_game_has_moved(room):
    room.start("liars-poker")
    room.restart()
    revision = room.view.revision
    room.do(ANN, moves.MakeClaim("a king"))
    room.restart()
    assert room.referee.submit(HOST, moves.Undo(), revision) is Refused.TOO_LATE


def test_newcomers_who_join_at_once_all_get_their_seats(room):
    revision = room.view.revision
    for box in (1, 2, 3):
        assert room.referee.submit(Buttons(box), commands.TakeSeat(box), revision) is None
    assert room.view.seated == [1, 2, 3]


@pytest.mark.parametrize(
    ("actor", "command", "refusal"),
    [
        (BO, moves.MakeClaim("a king"), NotYourTurn(1)),
        (Phone("stranger"), moves.Void(), Refused.NOT_SEATED),
        (Bot(1), moves.MakeClaim("a king"), Refused.NOT_SEATED),
        (Role.ONLOOKER, moves.Close(), Refused.NOT_SEATED),
        (ANN, commands.SetHouseRules("perudo", {}), Illegal.NOT_NOW),
        (ANN, commands.EnterVerdict(holds=True), Illegal.NOT_NOW),
        (HOST, moves.Overrule(), Illegal.NO_VERDICT),
    ],
)
def test_what_is_not_among_an_actors_actions_is_refused_with_its_reason(
    room, actor, command, refusal
):
    room.start("liars-poker")
    before = room.view
    assert not room.referee.actions(actor).allows(command)
    assert room.attempt(actor, command) == refusal
    assert room.view == before


def test_each_viewer_sees_only_their_own(virtual_room):
    room = virtual_room
    room.start("liars-poker", players=2)
    assert len(room.hand(ANN)) == 9
    assert not set(room.hand(ANN)) & set(room.hand(BO))
    for viewer in (HOST, Role.ONLOOKER, Phone("stranger"), Phone(""), Bot(1), Buttons(5)):
        view = room.referee.view(viewer)
        assert view.you is None
        assert view.devices is None
    assert room.referee.view(Role.TABLE).devices.hands_shown is None


def test_choosing_dice_tells_nobody_else_anything_and_outlasts_a_restart(virtual_room):
    room = virtual_room
    room.start("liar-dice", players=2)
    room.do(ANN, moves.MakeClaim("1-1-4-3-2"))
    before = room.referee.view(ANN)
    room.do(BO, *(commands.KeepDie(place, kept=place == 4) for place in range(5)))
    assert room.referee.view(ANN) == before
    room.restart()
    assert room.referee.view(BO).you.keeping == (4,)


def test_listeners_hear_of_an_event_only_once_it_is_stored(room):
    room.start("liars-poker", timer="20")
    heard = []
    room.referee.subscribe(lambda news: heard.append((news, room.folder.journal.current().state)))
    room.do(ANN, moves.MakeClaim("a king"))
    room.wait(21)
    room.wait(1)
    assert heard == [(events.Claimed(1, "a king", 2), room.state), (TimeIsUp(), room.state)]


def _all_that_anyone_sees(room):
    views = [room.referee.view(actor) for actor in (ANN, BO)]
    choices = room.referee.actions(HOST).all_of(GameChoice)
    rules = [(choice.game.rules, choice.presets) for choice in choices]
    return [(view.revision, view.seats, view.game, view.you) for view in views], rules


@pytest.mark.parametrize(
    ("actor", "command"),
    [
        (HOST, commands.FreeSeat(2)),
        (HOST, commands.SeatBot(2)),
        (HOST, commands.SetHouseRules("perudo", {"start": "2"})),
        (HOST, commands.SavePreset("perudo", "Quick", {"start": "2"})),
        (Phone("cy"), commands.TakeSeat(3, "Cy")),
        (Phone("cy"), commands.PlayAgainstBots("perudo")),
        (BO, commands.KeepDie(0, kept=True)),
        (BO, moves.MakeCall("roll")),
        (BO, moves.Leave(2)),
    ],
)
def test_with_the_disk_full_a_command_is_refused_and_changes_nothing(virtual_room, actor, command):
    room = virtual_room
    room.start("liar-dice", players=2)
    room.do(ANN, moves.MakeClaim("1-1-4-3-2"))
    before = _all_that_anyone_sees(room)
    heard = []
    room.referee.subscribe(heard.append)
    room.set_disk(writable=False)
    assert room.attempt(actor, command) is Refused.NOT_SAVED
    assert _all_that_anyone_sees(room) == before
    assert room.notice == "Cannot save: check the disk"
    assert [type(news) for news in heard] == [SaveFailed]
    room.set_disk(writable=True)
    room.do(actor, command)
