"""A bar's own pieces on the pages: the host's lessons, the players' question, and /judge."""

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.odd_pieces import dice_shot
from tests.web.test_browser import fits_sideways
from tests.web.test_photo_games import Game, jpeg, send
from tools.drivers.browser import NARROW_PHONE, unlock

MARKUP = "<img src=x>"


@pytest.fixture(scope="module")
def stars():
    """Three stars, a 4 and a 5."""
    return dice_shot("11145").jpeg


def show(host, photo, **query):
    return host.http.post("/api/host/sets/photo", params=query, content=photo)


def judged(visitor, photo, corrections=(), **query):
    query |= {"game": "perudo", "expect": 5}
    name = visitor.http.post("/api/photos", params=query, content=photo).json()["photo"]
    return visitor.sends(f"/api/photos/{name}/verdict", claim="4x4", corrections=corrections)


def test_the_host_teaches_lists_and_forgets_a_set_on_a_narrow_phone(serve, visit, stars):
    table = serve(camera="phone")
    page = visit(table, "/pieces", NARROW_PHONE)
    unlock(page, table.site.hosts.pin)
    page.get_by_label("Take or choose a photo").set_input_files(jpeg(dice_shot("1", seed=9).jpeg))
    page.locator("#unfamiliar select").select_option("1")
    page.get_by_label("Add another photo").set_input_files(jpeg(stars))
    expect(page.locator("#unfamiliar img")).to_have_count(4)
    expect(page.locator("#unfamiliar select")).to_have_value("1")
    page.get_by_label("Name this set").fill(MARKUP)
    assert fits_sideways(page)
    page.get_by_role("button", name="Save the set").tap()
    expect(page.locator("#sets h2")).to_have_text(MARKUP)
    expect(page.locator("#sets li")).to_have_text("sign = 1")
    ruling = judged(table.visitor(), stars)
    assert ruling["verdict"] == "true"
    assert ruling["taught"] == "Read as I was taught: 1 1 1."

    page.get_by_role("button", name=f"Forget {MARKUP}").tap()
    expect(page.locator("#sets")).to_contain_text("Nothing has been learnt")
    assert judged(table.visitor(), stars)["verdict"] == "unsure"


def test_one_tap_names_every_sign_in_a_players_photo(serve, visit, stars):
    game = Game(serve, visit, "Liar Dice")
    phone = game.challenge("Full house", "6", "5")
    phone.set_viewport_size(NARROW_PHONE["viewport"])
    send(phone, jpeg(stars))
    expect(phone.locator("main")).to_contain_text("What does this sign count as?")
    assert fits_sideways(phone)
    assert phone.locator("#menu").bounding_box()["y"] < phone.locator("#photos").bounding_box()["y"]
    phone.locator("#menu").get_by_role("button", name="6").tap()
    game.shows("false")
    expect(phone.locator("#status")).to_contain_text("Read as I was taught: 6 6.")
    host = game.table.host()
    assert host.sends("/api/host/sets/forget", name="answers", lesson="sign = 6") == {"sets": []}


def test_a_visitors_correction_names_look_alikes_in_that_photo_alone(virtual, stars):
    ann = virtual.visitor()
    asking = judged(ann, stars)["asking"]
    assert judged(ann, stars, [{"index": asking, "face": "1"}])["verdict"] == "true"
    assert judged(ann, stars, sign=6)["verdict"] == "false"
    assert virtual.host().http.get("/api/host/sets").json() == {"sets": []}


def test_the_tables_camera_shows_a_set_but_never_during_a_deal(wired):
    wired.camera.scene = dice_shot("11145").picture
    host = wired.host()
    groups = host.sends("/api/host/sets/camera?kind=dice")["groups"]
    assert [group["count"] for group in groups if not group["familiar"]] == [3]
    wired.start("Liar's Poker", wired.seat("Ann", "Bo"))
    assert host.post("/api/host/sets/camera?kind=dice").status_code == 409


def test_bad_input_names_its_cause_and_the_draft_is_kept(virtual, stars):
    host = virtual.host()
    draft = show(host, stars, kind="dice").json()["draft"]
    ceiling = cv2.imencode(".jpg", np.full((600, 800, 3), 230, np.uint8))[1].tobytes()

    def teach(name="Stars", **group):
        groups = [{"place": 0, "meaning": "1"} | group]
        return host.post("/api/host/sets/teach", draft=draft, name=name, groups=groups)

    for response, cause in [
        (show(host, stars, kind="chips"), "cards or dice"),
        (show(host, b"a shopping list", draft=draft), "cannot be read"),
        (show(host, ceiling, draft=draft), "I see no sharp dice"),
        (show(host, stars, draft="old"), "Start again"),
        (teach(place=99), "no such group"),
        (teach(meaning="K"), "no such meaning"),
        (teach(without=[0, 1, 2, 3]), "Say what one of the pieces is"),
        (teach(name=" "), "needs a name"),
        (host.post("/api/host/sets/forget", name="Stars"), "does not know"),
    ]:
        assert cause in response.json()["error"]
    assert teach().status_code == 200
    assert teach().json()["replaceable"]
