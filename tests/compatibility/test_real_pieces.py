"""A game with real pieces, left in mid-deal by an earlier release, plays on at the buttons."""

from pathlib import Path

from tests.compatibility.recordings import restore


def test_everyone_is_where_they_were_and_the_deal_is_played_to_its_verdict(open_bar, tmp_path):
    restore(Path(__file__).with_name("95ff64f") / "folders" / "real-mid-deal", tmp_path / "data")
    table = open_bar(data=tmp_path / "data")
    seats = table.view.seats
    assert {seat: (seats[seat].name, seats[seat].place) for seat in table.view.seated} == {
        1: ("Ann", 1),
        2: ("Bo", 6),
        3: ("Cy", 3),
    }
    assert "Bo claims" in table.cy.screen
    table.cy.claims("pair of kings")
    table = open_bar(data=tmp_path / "data")
    table.ann.challenges()
    table.reveal("KS", "KH 4D", "9C 7H")
    assert table.state.counts == {1: 0, 2: 2, 3: 2, 4: 0}
    table.seats[6].uses_table_menu("Undo")
    assert table.state.turn == 1
