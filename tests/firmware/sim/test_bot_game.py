from dataclasses import replace
from random import Random

import pytest

from engine import Piece, Reading, load_game
from firmware.reveal.watcher import Watcher
from firmware.sim.bot_game import BotGame


def misread(pieces):
    return tuple(map(Piece.known, "64321"))


def doubted(pieces):
    return tuple(replace(piece, chances={"1": 0.5, "?": 0.5}) for piece in pieces)


def lost(pieces):
    return ()


@pytest.mark.parametrize(
    ("fault", "remedy"), [(misread, "corrects"), (doubted, "asks"), (lost, "spread them")]
)
def test_bots_reach_the_true_verdict_past_a_bad_reader(table, monkeypatch, fault, remedy):
    see = Watcher.see

    def spoilt(*args, **kwargs):
        result = see(*args, **kwargs)
        if not result.reading.pieces:
            return result
        return replace(result, reading=Reading(fault(result.reading.pieces)), in_view=())

    monkeypatch.setattr(Watcher, "see", spoilt)
    game = load_game("liar-dice")
    moments = list(BotGame(table, game, 2, Random(4)).play())
    ruling = moments[-1].ruled.rulings[-1]
    assert ruling.holds == game.judge(game.parse(ruling.claim), moments[-1].dealt).holds
    assert any(remedy in moment.words for moment in moments)
