"""The host's rules and the presets."""

import pytest

from engine import moves
from firmware.referee import commands
from firmware.referee.actions import GameChoice, RematchChoice
from firmware.referee.refusals import PresetExists, Refused, TooManyPresets
from tests.firmware.referee.room import ANN, HOST


def win(room):
    room.challenge("6-6-6-6-6")
    room.do(ANN, commands.EnterVerdict(holds=False))


def presets(room):
    return room.referee.actions(HOST).first_of(GameChoice).presets


@pytest.mark.parametrize("restart", [False, True])
def test_a_rematch_takes_rules_that_the_host_has_saved_since_the_game_began(room, restart):
    room.start("liar-dice", players=2)
    room.do(HOST, commands.SetHouseRules("liar-dice", {"ones": "high"}))
    assert room.state.start.rules["ones"] == "low"
    win(room)
    if restart:
        room.restart()
    assert room.referee.actions(ANN).first_of(RematchChoice).rules_changed
    room.do(ANN, commands.Rematch())
    assert room.state.start.rules["ones"] == "high"


def test_a_rematch_that_was_undone_has_not_used_up_the_hosts_rules(room):
    room.start("liar-dice", players=2)
    win(room)
    room.do(HOST, commands.SetHouseRules("liar-dice", {"ones": "high"}))
    room.do(ANN, commands.Rematch(), moves.Undo(), commands.Rematch())
    assert room.state.start.rules["ones"] == "high"


def test_spoken_play_set_by_the_host_does_not_block_a_virtual_rematch(virtual_room):
    room = virtual_room
    room.start("liar-dice", players=2)
    win(room)
    room.do(HOST, commands.SetHouseRules("liar-dice", {"play": "spoken", "ones": "high"}))
    room.do(ANN, commands.Rematch())
    assert room.state.start.rules["ones"] == "high"
    assert not room.view.game.rules.spoken


def test_a_rematch_keeps_rules_that_the_players_chose_over_the_hosts(room):
    room.do(HOST, commands.SetHouseRules("liar-dice", {"ones": "high"}))
    room.start("liar-dice", players=2, ones="low")
    room.do(HOST, commands.SetHouseRules("perudo", {"start": "2"}))
    win(room)
    room.do(ANN, commands.Rematch())
    assert room.state.start.rules["ones"] == "low"


@pytest.mark.parametrize("name", ["Bull", "bull ", "BULL"])
def test_a_preset_is_replaced_only_when_that_is_asked_for(room, name):
    room.do(HOST, commands.SavePreset("liars-poker", "Bull", {"decks": "2"}))
    refusal = room.attempt(HOST, commands.SavePreset("liars-poker", name, {"decks": "3"}))
    assert refusal == PresetExists("Bull")
    assert presets(room)["Bull"]["decks"] == "2"
    room.do(HOST, commands.SavePreset("liars-poker", name, {"decks": "3"}, replace=True))
    assert [rules["decks"] for rules in presets(room).values()] == ["3"]


def test_presets_are_limited_in_number_and_need_names(room):
    room.do(HOST, *(commands.SavePreset("liars-poker", f"Set {n}", {}) for n in range(12)))
    assert room.attempt(HOST, commands.SavePreset("liars-poker", "More", {})) == TooManyPresets(12)
    nameless = commands.SavePreset("perudo", " ", {})
    assert room.attempt(HOST, nameless) is Refused.PRESET_NEEDS_NAME
    room.do(HOST, commands.SavePreset("liars-poker", "Set 3", {"decks": "2"}, replace=True))
