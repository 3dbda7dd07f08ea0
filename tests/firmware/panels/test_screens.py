from dataclasses import replace

import numpy as np
import pytest

from engine.games import GAMES
from firmware.panels.layout import Screen, compose, draw
from tools.drivers.pixels import PanelText
from tools.screens import every_screen

# What a player must be able to read on each screen.
MUST_SAY = {
    "idle": "Join in | Press OK to play",
    "choose a game": "Choose a game | Liar's Poker | cards, 2 to 8 players | S8",
    "wrong player count": "Liar Dice takes 2 players, not 8",
    "set-up": "Start | when all have joined",
    "house rule": "Cards: usual | by the number playing",
    "dealing: dealer": "Press OK | Deal each seat the number below | Seat 1 opens",
    "dealing: others": "S1 deals | You get three cards",
    "opening": "Your turn | You open | One card",
    "waiting for the opener": "S1's turn | opens the claims",
    "watching": "Seat 1 claims | S2's turn | QQ 10 10 | two pairs, queens and tens",
    "your turn": "Your turn | QQ 10 10 | Two pairs",
    "first rank": "QQ 10 10 | KKK ??",
    "second rank": "QQ 10 10 | KKK 44 | kings full of fours",
    "hold inside a claim": "Hold left to go back first",
    "out of turn": "Seat 2's turn",
    "challenge": "Seat 2 claims | 10 to A ♣ | LIAR! | or just hold OK",
    "table menu": "Table menu | Undo | seat 2's last move",
    "confirm": "End this game for everyone? | Yes",
    "undone": "S1: QQ 10 10 | Seat 2 took back 10 to ace of clubs",
    "countdown": "S1: KKK 44 | S2 calls | LIAR!  3 | Show all 6 cards",
    "a card is hidden": "SHOW | I see 5 of 6: spread them",
    "no dead end": "I see 5 of 6 | Look again",
    "enter verdict": "Kings full of fours? | TRUE | that is there",
    "a doubtful card": "What is this? | 4♥",
    "true": "TRUE | drops to 1 | Three kings, two fours | 4♥ K♠ K♥ K♦ 4♣ | S2: 1",
    "which piece": "Which one is wrong? | 4♣ | 1 of 6",
    "its real face": "What is it really? | A♣",
    "false, corrected": "FALSE | One short | Corrected | S1: 1 | S2: 2",
    "its second page": "FALSE | K♠ K♥ K♦ 4♣",
    "overruled": "TRUE | Overruled by seat 2 | S1: 2 | S2: 1",
    "a blind last card": "Fan the deck for a blind pick by seat 2",
    "joining in mid-game": "You are in the next game",
    "dice: your turn": "6-6-6-5-5 | 4 of a kind | S2: roll 1/3",
    "confirm a roll": "Roll? Then you must claim | Yes",
    "rolled": "Full house | S2: roll 2/3",
    "cover yours": "Seat 1: cover your dice | Seat 2: show yours",
    "camera fault": "The camera has failed | Look again",
    "the winner": "You win | FALSE | 5-5-5-6-6, full house | Lower than claimed",
    "rematch": "S1 wins | Wins: S1 has 1 | OK: rematch",
    "spoken: house rules": "OK: call | Dice: 2 | Claims: spoken | Roll two dice",
    "spoken: the call": "Your call | LIAR!",
    "spoken: the claim": "Seat 1 claimed | 4 of ?",
    "the odds": "S1: 6 fours | A 2% claim, and it was there",
    "palifico": "Palifico: nothing is wild, and the face is locked",
    "a player": "Seat 3 | Sit out | keeping the count",
    "sitting out": "Sitting out | Press OK to return | S3: z",
    "the ladder": "From low to high | To ones | half, rounded up",
    "tonight": "Seat 1: six fours, a 2% claim",
    "a stuck button": "Seat 2: OK is stuck, so use left",
    "an unplugged seat": "Seat 3: no screen | Check the lead",
}


def test_every_screen_says_what_it_must_and_all_of_it_fits():
    screens = list(every_screen())
    assert [name for name, *_ in screens] == list(MUST_SAY)
    for name, screen, pixels in screens:
        shown = PanelText(pixels)
        assert [words for words in MUST_SAY[name].split(" | ") if words not in shown] == [], name
        assert compose(screen).cramped == [], name


@pytest.mark.parametrize("seats", [2, 5, 8])
def test_the_foot_lights_the_marked_seat_and_no_other(seats):
    counts = tuple((seat, "3") for seat in range(1, seats + 1))
    for marked in range(1, seats + 1):
        foot = np.asarray(draw(Screen(counts=counts, marked=marked)))[55:]
        lit = [cell.mean() > 0.5 for cell in np.array_split(foot, seats, axis=1)]
        assert lit == [seat == marked for seat in range(1, seats + 1)]


def test_text_that_does_not_fit_is_noticed():
    assert compose(Screen(choice="Start", hint="W" * 22)).cramped == ["W" * 22]


@pytest.mark.parametrize("kind", GAMES.values())
def test_every_claim_fits_wherever_it_is_shown(kind):
    for claim in kind().ladder(52):
        screen = Screen(top=f"S8: {claim.sign}", tag="Your turn", big=claim.sign)
        for step in claim.steps:
            assert compose(replace(screen, choice=step)).cramped == []


def test_a_long_reason_is_shown_a_page_at_a_time():
    screen = Screen(big="FALSE", text="Three kings, one four, no deuce. One short.\n" + "K♠ " * 9)
    first, second = (PanelText(draw(replace(screen, page=page))) for page in (0, 1))
    assert "One short" in first
    assert "K♠" not in first
    assert "K♠" in second
