"""play --camera and --rule, and what play, doctor and setup leave alone off a Pi."""

from contextlib import closing

import numpy as np
import pytest

from firmware.app import devices
from firmware.referee.actions import GameChoice, RematchChoice
from firmware.referee.actors import Buttons, Role
from firmware.referee.commands import SetHouseRules
from firmware.reveal.mat import Mat
from firmware.reveal.readings import CameraKind
from firmware.store.calibration import Calibration, save_calibration
from hardware.camera.choice import CameraChoice
from hardware.pins import is_raspberry_pi
from hardware.wiring import CameraWiring, Optics
from tools.drivers.mjpeg import MjpegServer

GREY = np.full((240, 320, 3), 90, np.uint8)


@pytest.mark.parametrize("wired", [(), ("pins", "bus")], ids=["phones", "wired seats"])
@pytest.mark.parametrize(
    ("camera", "kind"),
    [("phone", CameraKind.PHOTOS), ("None", CameraKind.NONE), ("usb:2", CameraKind.LIVE)],
)
def test_any_camera_makes_a_real_table_with_whatever_seats_there_are(
    play, plug_in, wired, camera, kind
):
    found = plug_in("camera", *wired)
    result = play("--camera", camera)
    assert result.status == 0
    assert not result.view.virtual
    assert result.view.camera is kind
    assert bool(result.table.seats) == bool(wired)
    assert bool(found.camera.captures) == (kind is CameraKind.LIVE)


def test_a_virtual_table_touches_no_hardware_even_with_a_file(play, plug_in):
    found = plug_in("pins", "bus", "camera")
    result = play("--camera", "virtual", config="[web]\npin = 4821")
    assert result.view.virtual
    assert "PIN: 4821" in result.out
    assert found.bus.seconds == 0
    assert found.camera.captures == 0


def test_a_stream_is_named_without_its_password_whether_it_answers_or_not(play, monkeypatch):
    monkeypatch.setattr(devices, "is_raspberry_pi", lambda: False)
    with closing(MjpegServer(GREY, login="ann:s3cret")) as stream:
        alive = play("--camera", stream.url)
        refused = play("--camera", stream.url.replace("ann", "bo"))
    name = f"the stream at 127.0.0.1:{stream.port}"
    assert name in alive.out
    assert alive.err == ""
    assert refused.status == 0
    assert not refused.view.virtual
    assert refused.err.startswith(f"liars-table: {name} cannot be opened")
    assert "s3cret" not in alive.out + refused.out + refused.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--camera", "webcam"], "unknown camera 'webcam': choose auto, pi, usb"),
        (["--camera", ""], "unknown camera"),
        (["--camera", "usb:-1"], "from 0 to 63"),
        (["--camera", "ann:s3cret@camera.invalid"], "starts with http://"),
        (["--camera", "ftp://ann:s3cret@camera.invalid"], "starts with http://"),
        (["rtsp://ann:s3cret@camera.invalid"], "unrecognized arguments"),
        (["--rule", "colour=red"], "no game has the rule 'colour'"),
        (["--rule", "decks=9"], "decks cannot be '9' in any game"),
        (["--rule", "decks"], "not KEY=VALUE"),
    ],
)
def test_a_bad_camera_or_rule_gets_one_line(play, tmp_path, flags, cause):
    result = play(*flags)
    assert result.status == 2
    assert result.err.count("\n") == 1
    assert cause in result.err
    assert "s3cret" not in result.err
    assert not (tmp_path / "data").exists()


def test_a_choice_keeps_the_configured_cameras_settings_only_for_that_camera():
    configured = CameraWiring("usb", 1, (1920, 1080), optics=Optics(focus=2))
    for same in ("auto", "usb", "usb:1"):
        assert CameraChoice.parse(same).applied(configured) is configured
    assert CameraChoice.parse("usb:0").applied(configured) == CameraWiring("usb", 0)
    assert CameraChoice.parse("pi").applied(configured) == CameraWiring("picamera2", 0)


@pytest.mark.parametrize(("camera", "sides"), [("pi", True), ("usb", False), ("phone", False)])
def test_the_mat_and_its_sides_belong_to_the_camera_that_saw_them(
    play, plug_in, tmp_path, camera, sides
):
    plug_in("pins", "bus", "camera")
    (tmp_path / "data").mkdir()
    save_calibration(tmp_path / "data", Calibration(mat=Mat((0.1, 0.1, 0.9, 0.9))))
    mat = play("--camera", camera, config='[seat.1]\nside = "left"').table.referee._table.mat
    assert mat == (Mat((0.1, 0.1, 0.9, 0.9), sides={1: "left"}) if sides else Mat())


def offered(table):
    choices = table.referee.actions(Role.HOST).all_of(GameChoice)
    return {choice.game.name: choice.game.rules for choice in choices}


def test_a_rule_goes_to_every_game_that_has_it_and_for_this_run_alone(play, plug_in):
    plug_in()
    usual = offered(play().table)
    games = offered(play("--rule", "Decks=2", "--rule", "timer=20", "--rule", "timer=40").table)
    assert games.pop("liars-poker") == usual["liars-poker"] | {"decks": "2", "timer": "40"}
    assert games["perudo"] == usual["perudo"] | {"timer": "40"}
    assert offered(play().table) == usual


def test_the_host_can_change_a_rule_that_the_table_was_started_with(play, plug_in):
    def change(table):
        revision = table.referee.view(Role.HOST).revision
        table.referee.submit(Role.HOST, SetHouseRules("perudo", {"timer": "90"}), revision)

    plug_in()
    games = offered(play("--rule", "timer=20", meanwhile=change).table)
    assert games["perudo"]["timer"] == "90"
    assert games["liar-dice"]["timer"] == "20"


def test_a_saved_game_keeps_its_rules_and_its_rematch_takes_the_new_ones(
    play, plug_in, cli, tmp_path
):
    cli("demo", "cup-dice", "--players", 2, "--rule", "start=1", "--data", tmp_path / "data")
    plug_in("pins", "bus")
    result = play("--camera", "none", "--rule", "timer=20")
    rematch = result.table.referee.actions(Buttons(1)).first_of(RematchChoice)
    assert result.view.game.rules.rules["timer"] == "off"
    assert rematch.rules_changed
    usual = play("--camera", "none").table.referee.actions(Buttons(1)).first_of(RematchChoice)
    assert not usual.rules_changed


@pytest.mark.parametrize("command", [("play", "--port", 0), ("doctor",), ("setup",)])
def test_off_a_pi_no_bus_or_pin_is_touched_unasked(cli, plug_in, monkeypatch, command):
    found = plug_in("pins", "bus", pi=False)
    monkeypatch.setattr("firmware.app.table.Table.run", lambda _: None)
    result = cli(*command)
    assert result.status == (2 if command == ("setup",) else 0)
    assert found.opened == []


def test_off_a_pi_a_file_gets_the_bus_only_along_with_a_header(cli, play, plug_in, tmp_path):
    found = plug_in("bus", "camera", pi=False)
    assert "no pins" in play(config='[camera]\ndriver = "usb"').err
    assert cli("doctor", "--config", tmp_path / "table.toml").status == 1
    assert "bus" not in found.opened
    plug_in("pins", "bus", "camera", pi=False)
    assert play(config="[table]\nseats = 2").table.seats


def test_off_a_pi_the_doctor_checks_the_camera_that_it_is_given(cli, plug_in):
    plug_in(pi=False)
    assert "All is well" in cli("doctor").out
    assert "FAULT  Camera" in cli("doctor", "--camera", "usb").out


def test_a_pi_is_known_by_its_model(tmp_path):
    model = tmp_path / "model"
    assert not is_raspberry_pi(model)
    model.write_bytes(b"Apple MacBook Air (M1, 2020)\0")
    assert not is_raspberry_pi(model)
    model.write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    assert is_raspberry_pi(model)
