from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest
from treys import Card, Evaluator

from engine import load_game, parse_pieces
from engine.games.liars_poker.hands import Run, Sets
from engine.games.liars_poker.odds import chance_to_complete
from engine.pieces import DECK

POKER = load_game("liars-poker")
EVERY_CLAIM = POKER.ladder(52)
USUAL_CLAIMS = [c for c in EVERY_CLAIM if not (isinstance(c, Run) and len(c.ranks) > 5)]


def cards(ranks):
    """Cards from bare ranks, in mixed suits. An x is a rank that no claim here names."""
    faces = []
    for place, card in enumerate(ranks.split()):
        face = card.replace("10", "T").replace("x", "3")
        if face[-1] not in "CDHS":
            face += "CDHS"[place % 4]
        faces.append(face)
    return faces


VERDICTS = [
    ("pair of aces", "A A / A 2 / A A 2 / 2 2 / A A K K K", True),
    ("pair of aces", "A A A / A x", False),
    ("a king", "K A / 2 x", True),
    ("a king", "K K", False),
    ("pair of twos", "2 2 / 2 2 2", True),
    ("kings full of fours", "K K K 4 4 / K K 4 4 2", True),
    ("kings full of fours", "K K 4 2 x / K K K 4 4 4 / K K K K 4 4", False),
    ("straight 5 to 9", "5 5 6 7 8 9 / 5 6 7 8 9 10 / 5 6 2 8 9", True),
    ("straight 7 to jack", "4 5 6 7 9 10 2", False),
    ("5 to 10 of hearts", "5H 6H 7H 8H 9H 2C", True),
    ("5 to 10 of hearts", "5H 6H 7H 8H 9H 10S", False),
    ("five aces", "A A A A 2 2", True),
    ("straight ace to 5", "A 2 3 4 5 / 2 2 3 4 5", True),
    ("straight ace to 5", "A 3 4 5 K / 2 3 4 5 K", False),
    ("ace to 5 of clubs", "AC 2H 3C 4C 5C", True),
    ("kings full of fours", "K K K 5 5", False),
    ("five twos", "2 2 2 2", False),
]


@pytest.mark.parametrize(
    ("claim", "pool", "holds"),
    [(claim, pool, holds) for claim, pools, holds in VERDICTS for pool in pools.split(" / ")],
)
def test_verdicts(claim, pool, holds):
    assert POKER.judge(POKER.parse(claim), cards(pool)).holds is holds


@pytest.mark.parametrize(
    ("claim", "pool", "reason", "proof"),
    [
        (
            "kings full of fours",
            "KS KH KD 4C 9D",
            "Three kings, one four, no deuce. One short.",
            "KS KH KD 4C",
        ),
        ("pair of aces", "AS AH 2C AD", "Three aces: one too many to be exact.", "AS AH AD"),
        ("three sixes", "2C 6S 2D 6H", "Two sixes, one deuce. Exact.", "2C 6S 6H"),
        (
            "straight 5 to 9",
            "5C 5D 6H 2S 8C 9C",
            "No seven, one deuce. It is there.",
            "5C 6H 2S 8C 9C",
        ),
        ("5 to 9 of hearts", "5H 6H 7S 9H JK", "No 7♥ or 8♥, no deuce. Two short.", "5H 6H 9H"),
        ("2 to 6 of hearts", "2H 3H 4H 5H 6H", "The whole run. It is there.", "2H 3H 4H 5H 6H"),
        ("straight 2 to 6", "3H 4H 5H 6H", "All but the 2, no deuce. One short.", "3H 4H 5H 6H"),
        ("a jack", "JK", "No jack, no deuce. One short.", ""),
    ],
)
def test_a_verdict_carries_its_reason_and_proof(claim, pool, reason, proof):
    faces = parse_pieces(pool, "cards")
    verdict = POKER.judge(POKER.parse(claim), faces)
    assert verdict.reason == (reason if "exact" in reason.lower() else f"{reason} Rule: exact.")
    assert [faces[index] for index in verdict.proof] == proof.split()


def brute_force(wanted, exact, pool):
    """Tries every way of standing deuces in for wanted cards. Shares nothing with the engine."""
    naturals = [card for card in pool if not card.startswith("2")]
    deuces = len(pool) - len(naturals)
    for used in range(min(deuces, len(wanted)) + 1):
        for stand_ins in combinations(wanted, used):
            table = naturals + list(stand_ins)
            shown = {want: sum(card.startswith(want) for card in table) for want in wanted}
            if all(
                shown[want] == wanted.count(want) if exact else shown[want] >= 1 for want in wanted
            ):
                return True
    return False


def test_the_exact_rule_agrees_with_a_brute_force():
    rng = Random(1)
    outcomes = Counter()
    for _ in range(150):
        pool = rng.sample(DECK, rng.randint(2, 25))
        for claim in rng.sample(USUAL_CLAIMS, 90) + rng.sample(EVERY_CLAIM, 20):
            if isinstance(claim, Sets):
                wanted = [rank for rank, count in claim.groups for _ in range(count)]
            else:
                wanted = [rank + (claim.suit or "") for rank in claim.ranks]
            truth = brute_force(wanted, isinstance(claim, Sets), pool)
            assert POKER.judge(claim, pool).holds is truth, (str(claim), pool)
            assert POKER.foresee(claim, pool, 0) is truth
            outcomes[truth] += 1
    assert min(outcomes[True], outcomes[False]) > 2000


def test_one_deck_gives_388_claims():
    assert len(USUAL_CLAIMS) == 388


def test_the_ladder_climbs():
    climb = (
        "a 2; an ace; pair of twos; pair of aces; two pairs 3s and 2s; two pairs kings and queens;"
        "two pairs aces and 2s; three 2s; three aces; straight ace to 5; straight 10 to ace;"
        "twos full of threes; nines full of aces; tens full of nines; four 2s; four aces;"
        "ace to 5 of spades; 2 to 6 of clubs; five 2s; five aces; six 2s; eight aces"
    )
    orders = [POKER.parse(text).order for text in climb.split(";")]
    assert orders == sorted(set(orders))


@pytest.mark.parametrize(
    ("one", "other"),
    [("5 to 9 of hearts", "5 to 9 of spades"), ("5 to 10 of hearts", "6 to 10 of clubs")],
)
def test_neither_suit_nor_length_breaks_a_tie(one, other):
    assert POKER.parse(one).order == POKER.parse(other).order


def test_full_houses_and_two_pairs_rank_as_in_an_outside_evaluator():
    def strength(ranks):
        return -evaluator.evaluate([], [Card.new(r + "cdhs"[i % 4]) for i, r in enumerate(ranks)])

    evaluator = Evaluator()
    houses = [a * 3 + b * 2 for a, b in permutations("23456789TJQKA", 2)]
    pairs = [a * 2 + b * 2 for a, b in combinations("3456789TJQKA", 2)]
    assert sorted(houses, key=strength) == sorted(houses, key=lambda h: POKER.parse(h).order)
    assert sorted(pairs, key=lambda h: strength(h + "2")) == sorted(
        pairs, key=lambda h: POKER.parse(h).order
    )


@pytest.mark.parametrize(
    ("players", "each"), [(2, 9), (3, 7), (4, 6), (5, 5), (6, 4), (7, 3), (8, 3)]
)
def test_starting_hands(players, each):
    assert POKER.starting_count(players) == each


def test_a_second_deck_doubles_the_longest_set():
    game = load_game("liars-poker", {"decks": "2"})
    assert game.judge(game.parse("nine kings"), cards("K K K K K K K 2 2")).holds
    assert str(max(game.ladder(104), key=lambda claim: claim.order)) == "sixteen aces"


@pytest.mark.parametrize("exact", [True, False])
def test_odds_equal_a_count_of_every_deal(exact):
    deals = list(combinations("KKKQQQQww" + "x" * 5, 5))
    completing = sum(
        max(0, 2 - deal.count("K")) + max(0, 2 - deal.count("Q")) <= deal.count("w") + 1
        and not (exact and max(deal.count("K"), deal.count("Q")) > 2)
        for deal in deals
    )
    chance = chance_to_complete(((2, 3), (2, 4)), exact=exact, wilds=(1, 2), draw=5, stock=14)
    assert chance == pytest.approx(completing / len(deals))
