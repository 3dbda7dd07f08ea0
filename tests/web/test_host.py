import time

from hardware.buttons import CHATTER_SECONDS, Key
from hardware.wiring import Wiring
from tools.drivers.pixels import PanelText
from tools.drivers.served import until


def test_the_host_overrules_and_undoes_and_everyone_is_told(virtual):
    ann, bo = virtual.start("Liar's Poker", virtual.seat("Ann", "Bo"), cards=2)
    ann.taps("One card", "K")
    first = bo.taps("LIAR!").waits_for(phase="ruled")["verdict"]
    host = virtual.host()
    stamp = host.board["stamp"]
    host.moves_as_host("overrule")
    second = host.board["verdict"]
    assert second["holds"] == (not first["holds"])
    assert second["reason"] == "Overruled by the host."
    assert second["picture"] == first["picture"]
    assert host.post("/api/host/move", move="overrule", stamp=stamp).status_code == 409
    host.moves_as_host("undo")
    ann.waits_for(verdict=first)
    until(lambda: any(notice.startswith("The host undid") for notice in ann.notices("you")))
    host.moves_as_host("end")
    refused = host.post("/api/host/move", move="undo", stamp=host.board["stamp"])
    assert refused.status_code == 409
    assert refused.json() == {"error": "No game is on."}


def test_house_rules_are_checked_kept_and_offered(serve):
    host = serve().host()
    refused = host.post("/api/host/rules", game="liars-poker", rules={"decks": "9"})
    assert "decks cannot be '9'" in refused.json()["error"]
    host.sends("/api/host/rules", game="liars-poker", rules={"decks": "2"})
    (ann,) = serve().seat("Ann")
    assert "Decks: 2" in ann.taps("Liar's Poker").labels


def test_a_lost_phones_seat_goes_to_another_and_the_deal_stands(wired):
    ann, bo = wired.start("Liar's Poker", wired.seat("Ann", "Bo"))
    ann.taps("One card", "K")
    seat = bo.you["seat"]
    wired.host().sends("/api/host/seat", seat=seat, bot=False)
    assert bo.post("/api/tap", ticket="any", item=0).status_code == 403
    assert "LIAR!" in wired.visitor().joins(seat, "Cy").labels


def test_a_seat_is_not_freed_from_a_stale_page_and_no_rematch_waits_for_it(wired):
    ann, bo = wired.start("Liar Dice", wired.seat("Ann", "Bo"))
    wired.camera.scene = None
    ann.taps("High straight")
    stale = bo.board["stamp"]
    bo.taps("LIAR!", "Enter verdict", "TRUE")
    host = wired.host()
    seat = bo.you["seat"]
    assert host.post("/api/host/seat", seat=seat, bot=False, stamp=stale).status_code == 409
    host.sends("/api/host/seat", seat=seat, bot=False, stamp=host.board["stamp"])
    until(lambda: ann.board["seats"][seat - 1]["control"] is None)
    assert any("takes 2 players, not 1" in notice for notice in ann.taps("Rematch").notices("you"))


def test_locking_ends_the_hosts_access(virtual):
    host = virtual.host()
    assert "House rules" in host.http.get("/host").text
    host.sends("/api/host/lock")
    assert "House rules" not in host.http.get("/host").text


def test_a_wired_seat_shows_the_pin_and_a_phone_does_not(serve):
    table = serve(Wiring(), pace=1)
    assert "Host PIN" not in table.visitor().joins(2).labels
    for key in (Key.OK, Key.LEFT, Key.LEFT, Key.LEFT, Key.OK):
        time.sleep(2 * CHATTER_SECONDS)
        table.pins.set_button(1, key, down=True)
        table.pins.set_button(1, key, down=False)
    until(lambda: table.site.hosts.pin in PanelText(table.bus.seen_from(1)))
