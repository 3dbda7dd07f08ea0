"""Choosing a camera from the front page, who may, and aiming it."""

from contextlib import closing

import numpy as np
import pytest

from firmware.reveal.readings import CameraKind
from firmware.sim.virtual_table import virtual_rig
from firmware.store.errors import JournalError
from hardware.camera.choice import Source
from hardware.wiring import Wiring
from tools.drivers.mjpeg import MjpegServer
from vision.geometry import resized
from vision.render.table import RenderedTable

ELSEWHERE = "127.0.0.2"
GREY = np.full((240, 320, 3), 90, np.uint8)


@pytest.fixture
def stream():
    with closing(MjpegServer(GREY, login="ann:s3cret")) as server:
        yield server


def chooses(visitor, camera, **fields):
    return visitor.http.post("/choose-camera", data={"camera": camera, **fields})


def test_the_front_page_offers_real_pieces_first_and_says_that_phones_need_lan(serve):
    front = serve().visitor().http.get("/").text
    offers = ["Play with real cards or dice", "A phone's photo", "A webcam", "A stream's address"]
    places = [front.index(words) for words in (*offers, "No camera", "--lan", "Play now")]
    assert places == sorted(places)
    assert "--lan" not in serve(lan_pages=True).visitor().http.get("/").text


def test_seats_names_open_pages_and_the_pin_outlast_a_change(virtual):
    ann, bo = virtual.seat("Ann", "Bo")
    host = virtual.host()
    assert chooses(ann, "phone").headers["location"] == "/camera"
    assert virtual.view.camera is CameraKind.PHOTOS
    assert [seat["name"] for seat in bo.waits_for(virtual=False)["seats"][:2]] == ["Ann", "Bo"]
    assert bo.you["seat"] == 2
    assert "House rules" in host.http.get("/host").text
    virtual.start("Liar's Poker", [ann, bo])
    assert not virtual.state.start.virtual


def test_a_real_game_changes_its_camera_in_mid_deal_and_plays_on(serve, stream):
    table = serve(camera=stream.url)
    ann, bo = table.start("Liar's Poker", table.seat("Ann", "Bo"))
    ann.taps("One card", "K")
    before = table.state
    assert chooses(table.visitor(), "none").status_code == 303
    assert table.view.camera is CameraKind.NONE
    assert table.state == before
    assert "LIAR!" in bo.labels


def test_a_real_game_waits_while_a_virtual_one_is_played(serve):
    table = serve(camera="none")
    ann, _ = table.start("Liar's Poker", table.seat("Ann", "Bo"))
    ann.taps("One card", "K")
    before = table.state
    assert "A game is still on" in chooses(ann, "virtual").text
    assert not table.site.virtual
    assert chooses(ann, "virtual", leave="yes").headers["location"] == "/"
    ann.taps("Liar Dice", "Start")

    assert "A game is still on" in chooses(ann, "phone").text
    assert table.site.virtual
    chooses(ann, "phone", leave="yes")
    assert table.state == before


def test_a_stream_that_does_not_open_leaves_the_table_as_it_was(virtual, stream, caplog):
    owner = virtual.visitor()
    refused = chooses(owner, "stream", address=stream.url.replace("ann", "bo"))
    assert refused.status_code == 422
    assert f"The stream at 127.0.0.1:{stream.port} cannot be opened" in refused.text
    assert virtual.site.virtual

    assert chooses(owner, "stream", address=stream.url).status_code == 303
    assert owner.http.get("/api/camera/view.jpg").headers["content-type"] == "image/jpeg"
    host = virtual.host()
    pages = [refused.text, *(host.http.get(path).text for path in ("/", "/camera", "/host"))]
    assert all(f"at 127.0.0.1:{stream.port}" in text for text in pages)
    assert "s3cret" not in f"{pages} {caplog.text} {host.board}"


@pytest.mark.parametrize(
    "fields",
    [
        {"camera": ""},
        {"camera": "auto"},
        {"camera": "usb:many"},
        {"camera": "stream"},
        {"camera": "stream", "address": "s3cret.avi"},
        {"camera": "http://ann:s3cret@camera.invalid/"},
    ],
)
def test_a_choice_that_makes_no_sense_is_refused(virtual, fields):
    refused = chooses(virtual.visitor(), **fields)
    assert refused.status_code == 400
    assert "s3cret" not in refused.text
    assert virtual.site.virtual


def test_only_the_tables_own_computer_or_the_host_may_open_a_camera(virtual, stream):
    guest = virtual.visitor(ELSEWHERE)
    assert chooses(guest, "stream", address=stream.url).status_code == 403
    assert stream.connections == 0
    assert chooses(guest, "none").status_code == 303
    guest.sends("/api/host/unlock", pin=virtual.site.hosts.pin)
    assert chooses(guest, "stream", address=stream.url).status_code == 303

    stranger = virtual.visitor(ELSEWHERE)
    assert chooses(stranger, "phone").status_code == 403
    assert stranger.http.get("/api/camera/view.jpg").status_code == 403
    assert stranger.http.get("/api/camera/aim").status_code == 403


def test_a_stranger_changes_neither_a_configured_table_nor_other_peoples_game(serve):
    table = serve(Wiring(seats={}), camera="phone")
    assert chooses(table.visitor(ELSEWHERE), "none").status_code == 403
    table = serve()
    table.start("Liar's Poker", table.seat("Ann", "Bo"))
    assert chooses(table.visitor(ELSEWHERE), "none", leave="yes").status_code == 403
    assert table.site.virtual


def test_a_guest_may_leave_a_game_of_their_own_against_bots(virtual):
    guest = virtual.visitor(ELSEWHERE)
    guest.http.post("/play-now", data={"game": "liar-dice"})
    assert chooses(guest, "phone", leave="yes").status_code == 303


def test_a_table_that_cannot_open_with_the_new_camera_goes_back_to_the_old(virtual, monkeypatch):
    def open_only_virtual(_wiring, _calibration, choice, opened, test):
        if choice.source is not Source.VIRTUAL:
            raise JournalError("the disk has gone")
        return virtual_rig(opened)

    (ann,) = virtual.seat("Ann")
    monkeypatch.setattr("tools.drivers.served.open_rig", open_only_virtual)
    assert chooses(ann, "none").status_code == 500
    assert virtual.site.virtual
    assert "Liar's Poker" in ann.labels


def test_aiming_says_whether_the_pieces_are_large_enough(wired):
    mat = RenderedTable(np.random.default_rng(3), 4608, harshness=0.1)
    picture = mat.cards([["KS", "KH"], ["2D", "9C"]], 30).picture
    owner = wired.visitor()
    scenes = {
        "good": picture,
        "small": resized(picture, 0.4),
        "too-small": resized(picture, 0.22),
        "empty": GREY,
        "dark": GREY // 30,
    }
    for aim, scene in scenes.items():
        wired.camera.scene = scene
        answer = owner.http.get("/api/camera/aim").json()
        assert answer["aim"] == aim, answer
