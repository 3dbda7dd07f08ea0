"""A virtual table that a release left at any point resumes for the same phones, and plays on."""

from contextlib import ExitStack, closing

import pytest

from tests.compatibility.recordings import FOLDERS, differences, folder_name, read_json, restore
from tests.compatibility.running import Phone, playing

WITH_PHONES = [folder for folder in FOLDERS if "steps" in read_json(folder / "recorded.json")]


def take_step(phone, step):
    for label in step.get("taps", []):
        phone.tap(label)
    phone.wait_to_see(step.get("sees", {}))
    phone.wait_to_be_offered(step.get("offered", []))
    # Only a verdict gives a bot's hand away.
    if "shown" in step:
        assert sorted(phone.view["board"]["verdict"]["faces"]) == step["shown"]


@pytest.mark.parametrize("folder", WITH_PHONES, ids=folder_name)
def test_the_phones_keep_their_seats_and_hands_and_play_on(cli, tmp_path, folder):
    recorded = read_json(folder / "recorded.json")
    data = restore(folder, tmp_path / "data")

    with playing("--port", 0, "--data", data) as table, ExitStack() as opened:
        phones = {}
        for name, cookie in recorded["cookies"].items():
            phones[name] = opened.enter_context(closing(Phone(table, cookie)))
        for step in recorded["steps"]:
            take_step(phones[step["phone"]], step)

    # What was played on is saved as part of the same game.
    history = cli("history", "--data", data, "--json").lines
    assert differences(recorded["last game afterwards"], history[-1]) == []
