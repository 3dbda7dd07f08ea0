from itertools import product
from random import Random

import pyspiel
import pytest

from engine import InputError, load_game, parse_pieces
from engine.moves import MakeCall, SitOut
from tools.drivers.play import Play


def cups(name, players=3, **rules):
    rules = {key.replace("_", "-"): value for key, value in rules.items()}
    return Play(load_game(name, rules), range(1, players + 1), opener=1).deal()


def calls(play, seat):
    return [call.name for call in play.game.calls(play.state, seat)]


@pytest.mark.parametrize("dice", ["1", "3", "5"])
def test_bids_and_verdicts_agree_with_openspiel(dice):
    theirs = pyspiel.load_game("liars_dice", {"numdice": int(dice)})
    rng = Random(dice)
    for _ in range(150):
        play = cups("cup-dice", 2, wild="sixes", start=dice)
        other = theirs.new_initial_state()
        faces = []
        while other.is_chance_node():
            faces.append(rng.choice("123456"))
            other.apply_action(int(faces[-1]) - 1)
        while True:
            legal = {other.action_to_string(action): action for action in other.legal_actions()}
            bids = {
                f"{b.quantity}-{b.face}": b for b in play.game.claims(play.state, play.state.turn)
            }
            offered = list(bids)
            if calls(play, play.state.turn):
                offered.append("Liar")
            assert offered == list(legal)
            choice = (
                "Liar" if "Liar" in legal and rng.random() < 0.3 else rng.choice(list(legal)[:9])
            )
            other.apply_action(legal[choice])
            if choice == "Liar":
                break
            play.do(play.state.turn, str(bids[choice]))
        claimed = play.state.standing
        holds = play.game.judge(play.game.parse(claimed.claim), faces).holds
        assert holds == (other.returns()[claimed.seat - 1] > 0)


@pytest.mark.parametrize(
    ("game", "bid", "dice", "holds", "reason"),
    [
        ("cup-dice", "three fours", "4 4 1 2", True, "Two fours and one wild. Enough."),
        ("cup-dice", "two ones", "1 4 4 4", False, "One one. One short."),
        ("perudo", "2 4s palifico", "4 1", False, "One four, none wild in palifico. One short."),
        ("perudo", "two fours exactly", "4 4 1", False, "Two fours and one wild. One too many."),
        ("perudo", "three fours exactly", "4 4 1", True, "Two fours and one wild. Spot on."),
        ("chui-niu", "two sixes zhai", "6 6 1", True, "Two sixes, none wild in zhai. Enough."),
    ],
)
def test_a_verdict_counts_the_dice_and_says_how(game, bid, dice, holds, reason):
    game = load_game(game)
    verdict = game.judge(game.parse(bid), parse_pieces(dice, "dice"))
    assert verdict.holds == holds
    assert verdict.reason == reason


@pytest.mark.parametrize(
    "text", ["Seven Fours", "7 4s", "7 fours", "seven 4's", "7x4", "7 x 4", "7-4"]
)
def test_a_bid_is_read_as_people_type_it(text):
    assert str(load_game("perudo").parse(text)) == "seven fours"


@pytest.mark.parametrize("name", ["cup-dice", "perudo", "chui-niu"])
def test_every_bid_parses_back_and_nonsense_is_refused(name):
    game = load_game(name)
    for bid in game.ladder(40):
        assert game.parse(str(bid)) == bid
        assert game.parse(str(bid)).order == bid.order
    assert game.parse("twenty-one aces").quantity == 21
    for text in ("74", "fours", "0 fours", "3 7s", "three fours please", "999 twos"):
        with pytest.raises(InputError):
            game.parse(text)


def test_perudo_halves_to_ones_and_doubles_from_them():
    play = cups("perudo")
    assert not any("one" in claim.split()[1] for claim in play.claims)
    play.do(1, "seven fours")
    assert play.attempt(2, "three ones") == "That is no higher"
    play.do(2, "four ones")
    assert play.claims[0] == "nine twos"
    assert "five ones" in play.claims


def test_palifico_comes_once_a_player_and_locks_the_face():
    play = cups("perudo", 4, start="2").loses(1).deal()
    assert play.game.is_special_deal(play.state)
    play.do(1, "two ones palifico")
    assert play.claims[:2] == ["three ones palifico", "four ones palifico"]
    assert calls(play, 3) == []
    play.do(2, "three ones palifico")
    play.do(3, MakeCall("challenge"))
    play.rule(holds=True).deal()
    assert "palifico" in play.claims[0]  # Seat 3's own.
    play.bluff_is_called(holds=False)
    play.deal().bluff_is_called(holds=True, call="calza", by=1)
    assert play.state.counts == {1: 2, 2: 2, 3: 0, 4: 2}
    assert "palifico" not in play.loses(1).deal().claims[0]


def test_two_players_have_neither_palifico_nor_calza():
    play = cups("perudo", 2, start="2").loses(1).deal()
    play.do(1, "one two")
    assert calls(play, 2) == ["challenge"]


@pytest.mark.parametrize(
    ("start", "holds", "count"), [("4", True, 5), ("5", True, 5), ("5", False, 4)]
)
def test_anyone_but_the_bidder_may_call_calza_and_then_opens(start, holds, count):
    play = cups("perudo", start=start)
    play.do(1, "four twos")
    assert calls(play, 1) == []
    assert calls(play, 3) == ["calza"]
    play.do(3, MakeCall("calza"))
    ruling = play.rule(holds).state.rulings[-1]
    assert ruling.claim == "four twos exactly"
    assert ruling.opener == 3
    assert ruling.counts == {1: int(start), 2: int(start), 3: count}


@pytest.mark.parametrize(("holds", "counts"), [(True, [4, 5, 4]), (False, [5, 4, 5])])
def test_spot_on_costs_everyone_else_or_the_caller(holds, counts):
    play = cups("cup-dice", spot_on="on")
    play.bluff_is_called(holds, call="spot on")
    assert list(play.state.counts.values()) == counts
    assert "out of the camera's sight" in play.deal().briefing(3)


def test_chui_niu_ranks_ones_highest_and_leaving_zhai_doubles():
    play = cups("chui-niu")
    play.do(1, "three sixes")
    assert play.claims[0] == "three ones"
    play.do(2, "three ones")
    assert play.claims[0] == "four twos zhai"
    assert play.attempt(3, "five sixes") == "That cannot be claimed now"
    play.do(3, "six twos")
    assert play.claims[0] == "six threes"


def test_chui_niu_ends_at_five_forfeits_and_the_fewest_wins_but_not_from_the_bar():
    play = cups("chui-niu", 4).loses(3, 2, 4, 1)
    play.do(3, SitOut(3))
    play.loses(1, 1, 1)
    assert play.state.winner is None
    assert play.words.counter(play.state, 1) == "4"
    assert play.loses(1).state.winner == 2
    assert play.state.counts[1] == 5


@pytest.mark.parametrize(("name", "rules"), [("cup-dice", {"wild": "none"}), ("perudo", {})])
def test_odds_equal_an_enumeration_of_every_roll(name, rules):
    game = load_game(name, rules)
    rolls = list(product("123456", repeat=4))
    for text in ("two fours", "three ones", "two sixes zhai", "two threes exactly", "five twos"):
        bid = game.parse(text)
        true = sum(game.judge(bid, roll).holds for roll in rolls)
        assert game.odds(bid, [3, 1]) == pytest.approx(true / len(rolls))
