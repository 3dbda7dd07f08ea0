"""The host's pages, in Chromium."""

from playwright.sync_api import expect

from tools.drivers.browser import PHONE, unlock
from tools.drivers.journals import commit_games, files_holding, game_finishing

MARKUP = "<img src=x>"


def unlocked(visit, table, path):
    page = visit(table, path, PHONE)
    unlock(page, table.site.hosts.pin)
    return page


def test_presets_are_listed_and_used_and_a_restart_only_asks_for_the_new_pin(visit, serve):
    table = serve()
    page = unlocked(visit, table, "/host")
    presets = page.locator("#presets")
    expect(presets).to_contain_text("None yet")
    page.get_by_text("Perudo", exact=True).tap()
    form = page.locator("[data-game=perudo]")
    form.locator("[name=start]").select_option("2")
    form.get_by_label("preset").fill(MARKUP)

    table = serve(port=table.port)
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("PIN").fill("1")
    page.keyboard.press("Enter")
    expect(dialog).to_contain_text("That is not the PIN.")
    dialog.get_by_label("PIN").fill(table.site.hosts.pin)
    page.keyboard.press("Enter")
    form.get_by_role("button", name="Save rules").tap()
    expect(presets).to_contain_text(f"{MARKUP}Perudo · Dice: 2")

    form.locator("[name=start]").select_option("4")
    presets.get_by_role("button", name="Use").tap()
    expect(presets).to_contain_text("In use")
    expect(form.locator("[name=start]")).to_have_value("2")
    (ann,) = table.seat("Ann")
    assert "Dice: 2" in ann.taps("Perudo").labels


def test_the_host_merges_undoes_and_erases_from_a_players_page(visit, serve, tmp_path):
    commit_games(tmp_path, [game_finishing(MARKUP, "Bo"), game_finishing("Bo", "Quillon")])
    table = serve()
    page = unlocked(visit, table, "/host")
    page.get_by_role("link", name="Merge or erase names").tap()
    page.get_by_label("This spelling").fill(MARKUP)
    page.get_by_label("Counts as").fill("Bo")
    page.get_by_role("button", name="Merge").tap()
    expect(page.locator("#toast")).to_contain_text("they are two people")
    page.get_by_label("Counts as").fill("Quillon")
    page.get_by_role("button", name="Merge").tap()
    expect(page.locator("#merges")).to_contain_text(f"{MARKUP} counts as Quillon")
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator("#toast")).to_contain_text("count apart again")

    page.get_by_role("link", name="The league").tap()
    page.locator("#league").get_by_role("link", name="Quillon").tap()
    page.get_by_role("link", name="merge or erase").tap()
    page.get_by_role("button", name="Erase for good").tap()
    expect(page.locator("#toast")).to_contain_text("The name is erased.")
    assert "Quillon" not in page.content() + page.url
    assert files_holding(tmp_path, "Quillon") == []


def test_on_a_slow_link_no_control_is_offered_before_its_script_has_run(visit, serve):
    table = serve()
    page = visit(table, "/", PHONE)
    page.route("**/link.js", lambda route: None)
    with page.expect_request("**/link.js"):
        page.goto(f"{table.url}/host", wait_until="commit")
    expect(page.get_by_role("link", name="League")).to_be_visible()
    page.wait_for_function("document.readyState !== 'loading'")
    assert page.locator("input, button").count() == 2
    assert page.locator("input:visible, button:visible").count() == 0

    page.unroute("**/link.js")  # The held request goes on.
    expect(page.get_by_label("PIN")).to_be_focused()
    page.keyboard.type(table.site.hosts.pin + "\n")
    expect(page.locator("#presets")).to_be_visible()
