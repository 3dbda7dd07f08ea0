"""Long journals, made quickly."""

from contextlib import closing
from dataclasses import replace
from random import Random

from engine import load_game, match
from engine.facts import Short
from engine.game import Verdict
from engine.match import waiting_for
from engine.moves import Close, GiveVerdict, MakeCall, MakeClaim, Proceed
from firmware.store.journal import Journal
from firmware.table.referee import Referee


def write_games(folder, count):
    """Copies of a game of nine deals, in each of which Bo catches Ann's bluff."""
    with closing(Journal(folder)) as journal:
        game = load_game("liars-poker")
        start = replace(match.start(game, [1, 2], Random(0), 1), names={1: "Ann", 2: "Bo"})
        referee = Referee.begin(journal, start)
        while not referee.state.winner:
            for _ in range(2):
                referee.submit(waiting_for(game, referee.state), Proceed())
            for seat, claim in ((1, "a king"), (2, "an ace"), (1, "four aces")):
                referee.submit(seat, MakeClaim(claim))
            referee.submit(2, MakeCall("challenge"))
            referee.submit(None, GiveVerdict(Verdict(False, (Short(4),)), ("KS",) * 10))
        referee.submit(1, Close())
        journal._database.execute(
            "WITH RECURSIVE n(game) AS (SELECT 2 UNION SELECT game + 1 FROM n WHERE game < ?) "
            "INSERT INTO events SELECT n.game, revision, at, name, fields "
            "FROM n, events WHERE events.game = 1",
            (count,),
        )
