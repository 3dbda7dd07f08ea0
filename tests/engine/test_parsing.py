import contextlib
from random import Random

import pytest

from engine import InputError, load_game, parse_pieces
from engine.errors import AmbiguousError, NotOnLadderError, UnparsableError
from engine.games import GAMES

POKER = load_game("liars-poker")
DICE = load_game("liar-dice")

SPELLINGS = {
    "four kings": "Four Kings | 4 kings | quad kings | four of a kind, kings | 4xK | KKKK | 4 K's",
    "pair of tens": "a pair of 10s | two tens | 2 10's | pair of Ts | 10 10 | Pair Of Tens.",
    "two pairs, jacks and fours": "two pair, 4s and jacks | two pair, jacks and 4s | JJ44"
    " | two pairs jacks over fours | pair of fours and a pair of jacks | 2 pair: J & 4",
    "fours full of fives": "full house: three 4s and two 5s | two fives and three fours"
    " | full house, fours over fives | 4-4-4-5-5 | a full house of 4s full of 5s",
    "kings full of fours": "kings full of fours | \u201ckings\u00a0full of fours\u201d",
    "straight 10 to ace": "straight 10 to A | ten to ace | an ace high straight | 10 J Q K A"
    " | a straight from 10 to ace | 10-A straight",
    "straight ace to 5": "straight A\u20135 | A 2 3 4 5 | five high straight | a to 5",
    "ace to 5 of clubs": "ace to 5 of clubs | straight flush A to 5 in clubs | A-5 ♣\ufe0f",
    "5 to 10 of hearts": "5 to 10 of Hearts | five through ten of hearts",
    "10 to ace of spades": "royal flush in spades",
    "straight 2 to 6": "a 2-6 straight | a 2-6 | a six high straight",
    "straight low ace to 10": "low ace to ten",
    "5 to 9 of hearts": "5♥ to 9♥ | flush 5 to 9 of hearts | 9-high straight flush in hearts",
    "pair of kings": "one pair of kings | K-K",
    "two pairs, kings and fours": "two pair: kings, fours",
    "seven fours": "seven fours | 7 4s",
    "a king": "a king | king | K | one king | king high | single king",
    "an ace": "an ace | A | ace",
    "a two": "a deuce | two | a 2",
    "three sixes": "three sixes | trip 6s | three of a kind: sixes",
}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [(typed, meant) for meant, ways in SPELLINGS.items() for typed in ways.split(" | ")],
)
def test_poker_claims_as_people_type_them(typed, meant):
    assert str(POKER.parse(typed)) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "6-6-6-5-5",
        "66655",
        "5 6 5 6 6",
        "6,6,6,5,5",
        "three sixes and two fives",
        "3 6s & 2 5s",
        "six six six five five",
        "three sixes, 5, 5",
        "full house 6-6-6-5-5",
        "sixes full of fives",
        "full house: three 6s and a pair of 5s",
    ],
)
def test_dice_claims_as_people_type_them(typed):
    assert str(DICE.parse(typed)) == "6-6-6-5-5"


@pytest.mark.parametrize(
    "game", [*(kind() for kind in GAMES.values()), load_game("liars-poker", {"decks": "3"})]
)
def test_every_printed_claim_parses_back(game):
    ladder = game.ladder(156)
    assert [game.parse(str(claim)) for claim in ladder] == list(ladder)
    assert len({claim.steps for claim in ladder}) == len(ladder)


@pytest.mark.parametrize(
    ("game", "typed", "error", "words"),
    [
        (
            POKER,
            "kings over fours",
            AmbiguousError,
            "'two pairs, kings and fours' or 'kings full of fours'",
        ),
        (POKER, "kings", AmbiguousError, "'pair of kings', 'three kings' or 'four kings'"),
        (POKER, "straight ace to ten", AmbiguousError, "'10 to ace', or 'low ace to 10'"),
        (POKER, "full house, 4s and kings", AmbiguousError, "'fours full of kings' or 'kings full"),
        (POKER, "royal flush 5 to 9 of hearts", UnparsableError, "10 to ace"),
        (POKER, "5♥ to 9♠", UnparsableError, "cannot read"),
        (POKER, "3 4", UnparsableError, "cannot read"),
        (POKER, "king high flush in hearts", NotOnLadderError, "no flush"),
        (DICE, "two pairs 3 3 3 2 2", UnparsableError, "does not make"),
        (DICE, "sixes full of sixes", UnparsableError, "cannot read"),
        (POKER, "4 4", AmbiguousError, "'pair of fours' or 'four fours'"),
        (POKER, "straight flush 5 to 9", AmbiguousError, "needs its suit"),
        (POKER, "flush in hearts", NotOnLadderError, "no flush"),
        (POKER, "nine kings", NotOnLadderError, "eight of a kind"),
        (POKER, "0 kings", NotOnLadderError, "from one"),
        (POKER, "straight queen to 3", NotOnLadderError, "does not wrap"),
        (POKER, "straight 5 to 8", NotOnLadderError, "5 to 13 cards"),
        (POKER, "straight ace to ace", NotOnLadderError, "5 to 13 cards"),
        (POKER, "kings full of kings", NotOnLadderError, "must differ"),
        (POKER, "two kings and an ace", NotOnLadderError, "no kickers"),
        (POKER, "full house", UnparsableError, "name its ranks"),
        (POKER, "full house: two 4s and two 5s", UnparsableError, "does not make"),
        (POKER, "pair of wizards", UnparsableError, "pair of wizards"),
        (POKER, "pair of kings of hearts", UnparsableError, "cannot read"),
        (POKER, "", UnparsableError, "cannot read"),
        (POKER, "king " * 300, UnparsableError, "longer than 1000"),
        (DICE, "6-6-6", NotOnLadderError, "all five dice"),
        (DICE, "seven fours", NotOnLadderError, "all five dice"),
        (DICE, "6-6-6-5-7", NotOnLadderError, "unknown face 7"),
        (DICE, "pair of kings", UnparsableError, "name five dice"),
    ],
)
def test_a_bad_claim_is_refused_with_its_cause(game, typed, error, words):
    with pytest.raises(error, match=words):
        game.parse(typed)


def test_word_salad_gives_a_claim_on_the_ladder_or_a_refusal():
    words = " ".join(SPELLINGS.values()).replace("|", "- ² ٣ 0 999 royal run").split()
    rng = Random(2)
    parsed = 0
    for game in (POKER, DICE):
        ladder = set(game.ladder(52))
        for _ in range(6000):
            text = " ".join(rng.choices(words, k=rng.randint(1, 5)))
            with contextlib.suppress(InputError):
                assert game.parse(text) in ladder, text
                parsed += 1
    assert parsed > 300


@pytest.mark.parametrize(
    ("typed", "kind", "faces"),
    [
        ("KS 10h 2♦", "cards", "KS TH 2D"),
        ("ks,th,2d", "cards", "KS TH 2D"),
        ("K♠\ufe0f; 10♡\n joker JK", "cards", "KS TH JK JK"),
        ("KS10H2D", "cards", "KS TH 2D"),
        ("1 2 3 4 5", "dice", "1 2 3 4 5"),
        ("6-6-6-5-5", "dice", "6 6 6 5 5"),
        ("66655", "dice", "6 6 6 5 5"),
    ],
)
def test_pieces_as_people_type_them(typed, kind, faces):
    assert parse_pieces(typed, kind) == tuple(faces.split())


@pytest.mark.parametrize(
    ("typed", "kind", "words"),
    [
        ("KS 1X", "cards", "unknown face '1X'"),
        ("K", "cards", "unknown face 'K'"),
        ("1 2 7", "dice", "unknown face '7'"),
        (" , ", "dice", "no dice"),
    ],
)
def test_bad_pieces_are_named(typed, kind, words):
    with pytest.raises(UnparsableError, match=words):
        parse_pieces(typed, kind)
