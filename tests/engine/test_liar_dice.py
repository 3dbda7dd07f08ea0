from collections import Counter
from itertools import product

import pytest
from treys import Card, Evaluator

from engine import load_game

DICE = load_game("liar-dice")
LADDER = DICE.ladder(5)


@pytest.mark.parametrize(
    ("claim", "dice", "holds", "reason"),
    [
        ("6-6-6-5-5", "55566", False, "5-5-5-6-6, full house. Lower than claimed."),
        ("6-5-4-3-2", "11112", True, "1-1-1-1-2, 4 of a kind. Better than claimed."),
        ("5-5-5-6-4", "55521", False, "5-5-5-2-1, 3 of a kind. Lower than claimed."),
        ("6-6-6-5-4", "54321", True, "5-4-3-2-1, low straight. Better than claimed."),
        ("3-3-2-2-6", "26323", True, "3-3-2-2-6, two pairs. As claimed."),
    ],
)
def test_as_good_or_better(claim, dice, holds, reason):
    verdict = DICE.judge(DICE.parse(claim), dice)
    assert verdict.holds == holds
    assert verdict.reason == reason
    assert verdict.proof == (0, 1, 2, 3, 4)


def test_the_7776_rolls():
    counts = Counter(DICE.parse("".join(roll)).steps[0] for roll in product("123456", repeat=5))
    assert counts == {
        "Runt": 480,
        "Pair": 3600,
        "Two pairs": 1800,
        "3 of a kind": 1200,
        "Low straight": 120,
        "High straight": 120,
        "Full house": 300,
        "4 of a kind": 150,
        "5 of a kind": 6,
    }


def test_252_hands_from_the_lowest_runt_to_five_sixes():
    assert len({claim.order for claim in LADDER}) == 252
    assert str(LADDER[0]) == "6-4-3-2-1"
    assert str(LADDER[-1]) == "6-6-6-6-6"
    assert [claim.steps[0] for claim in LADDER[-6:]] == ["5 of a kind"] * 6


def test_the_order_agrees_with_an_outside_evaluator():
    evaluator = Evaluator()
    strengths = [
        evaluator.evaluate(
            [], [Card.new("9TJQKA"[int(d) - 1] + "cdhs"[i % 4]) for i, d in enumerate(claim.dice)]
        )
        for claim in LADDER[:-6]
    ]
    assert len(strengths) == 246
    assert strengths == sorted(set(strengths), reverse=True)
