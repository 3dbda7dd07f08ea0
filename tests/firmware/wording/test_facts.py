"""Every fact has words, and those of a verdict are not what a journal keeps."""

import json
from enum import Enum

import pytest

from engine import load_game
from engine.changes import Undid
from engine.events import from_record, to_record
from engine.facts import Fact, Finding, Short, StoredReason
from engine.games.liars_poker.matching import RanksFound
from engine.refusals import Illegal
from engine.state import Change
from firmware.referee.faults import SimpleFault
from firmware.referee.refusals import Refused
from firmware.reveal.readings import Obstacle
from firmware.wording import say
from firmware.wording.changes import undo_hint
from firmware.wording.notices import Hint
from tools.drivers.journals import finished_game


def test_every_member_of_an_enum_of_facts_has_words_of_its_own():
    facts = [*Illegal, *Refused, *Obstacle, *SimpleFault, *Hint]
    words = [*map(say, facts), *(say(Change(1, undid)) for undid in Undid), *map(undo_hint, Undid)]
    assert len(set(words)) == len(words)


def test_no_enum_of_facts_is_missing_from_that_list():
    def descendants(kind):
        return [kind, *(each for child in kind.__subclasses__() for each in descendants(child))]

    enums = {kind for kind in descendants(Fact) if issubclass(kind, Enum)}
    assert enums == {Illegal, Refused, Obstacle, SimpleFault, Hint, Undid}


def test_a_verdict_is_findings_and_its_reason_is_their_english():
    game = load_game("liars-poker")
    verdict = game.judge(game.parse("three kings"), ["KS", "2D", "9C"])
    assert verdict.findings[:2] == (RanksFound(1, False, (("K", 1),)), Short(1))
    assert verdict.reason == "One king, one deuce. One short. Rule: exact."


def test_a_journal_keeps_findings_and_no_sentence():
    ruling = next(event for event in finished_game() if hasattr(event, "findings"))
    name, fields = json.loads(json.dumps(to_record(ruling)))
    assert fields["findings"] == [["Short", {"by": 4}]]
    assert "reason" not in fields
    assert from_record(name, fields) == ruling


def test_a_reason_that_an_older_journal_kept_is_shown_as_it_was():
    name, fields = to_record(next(e for e in finished_game() if hasattr(e, "findings")))
    del fields["findings"]
    ruling = from_record(name, fields | {"reason": "No ace. Four short."})
    assert ruling.findings == (StoredReason("No ace. Four short."),)
    assert ruling.reason == "No ace. Four short."


def test_two_findings_cannot_share_the_name_that_journals_know_them_by():
    with pytest.raises(TypeError, match="already a finding called Short"):
        type("Short", (Finding,), {})
