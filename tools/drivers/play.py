"""Games played on the engine alone, with no table."""

from random import Random

from engine import match
from engine.doubt import judge_hands
from engine.folding import apply, begin
from engine.game import CHALLENGE, Call, Verdict
from engine.game.words import words_for
from engine.match import decide
from engine.moves import GiveVerdict, MakeCall, MakeClaim, Proceed, Undo
from engine.refusals import Refusal
from engine.state import Phase
from firmware.wording import say


class Play:
    def __init__(self, game, seats, opener=None, rng=None):
        self.game = game
        self.events = [match.start(game, seats, rng or Random(0), opener)]
        self.state = begin(self.events[0])

    def attempt(self, seat, move):
        move = MakeClaim(move) if isinstance(move, str) else move
        outcome = decide(self.game, self.state, seat, move)
        if isinstance(outcome, Refusal):
            return say(outcome)
        self.events.append(outcome)
        self.state = apply(self.state, outcome)
        return None

    def do(self, seat, *moves):
        for move in moves:
            assert (refusal := self.attempt(seat, move)) is None, refusal

    def deal(self):
        while self.state.phase is not Phase.CLAIMING:
            self.do(match.waiting_for(self.game, self.state), Proceed())
        return self

    @property
    def words(self):
        return words_for(self.game)

    @property
    def changes(self):
        return tuple(say(change) for change in self.state.changes)

    def briefing(self, seat):
        return self.words.briefing(self.state, seat, self.state.dealer)

    @property
    def claims(self):
        return [str(claim) for claim in self.game.claims(self.state, self.state.turn)]

    def bluff_is_called(self, holds, call="challenge", by=None):
        """The opener makes the lowest claim, and the next player, or another, calls it."""
        self.do(self.state.turn, self.claims[0])
        self.do(by or self.state.turn, MakeCall(call))
        self.rule(holds)

    def rule(self, holds):
        self.do(None, GiveVerdict(Verdict(holds)))
        return self

    def loses(self, *seats):
        """Each in turn makes a false claim, in a deal of their own."""
        for seat in seats:
            self.deal()
            while self.state.turn != seat:
                self.do(self.state.turn, self.claims[0])
            self.bluff_is_called(holds=False)
        return self


def at_random(game, state, seat, own, rng):
    calls, claims = game.calls(state, seat), game.claims(state, seat)
    return rng.choice(calls if calls and (not claims or rng.random() < 0.4) else claims[:40])


def plainly(game, state, seat, own, rng):
    """Challenges a claim that is more likely false given its own hand, or makes the least raise."""
    claims = game.claims(state, seat)
    if state.standing:
        claim = game.parse(state.standing.claim)
        # Where only the claimant's dice count, one's own say nothing about them.
        chance = (
            game.odds(claim, ()) if game.hand_size else game.chance(state, claim, own, mine=False)
        )
        if chance < 0.5 or not claims:
            return CHALLENGE
    return min(claims, key=lambda claim: claim.order)


def play_out(game, strategies, rng, undo_rate=0.0):
    play, hands = Play(game, list(strategies), rng=rng), {}
    while not (state := play.state).winner:
        assert len(play.events) < 5000
        seat = match.waiting_for(game, state)
        assert state.counts[seat], "a player who is out is holding the game up"
        if state.previous and rng.random() < undo_rate:
            play.do(seat, Undo())
            hands = game.deal(play.state.counts, rng)
        elif state.phase is Phase.CLAIMING:
            move = strategies[seat](game, state, seat, hands[seat], rng)
            play.do(seat, MakeCall(move.name) if isinstance(move, Call) else str(move))
            if isinstance(move, Call) and not move.reveals:
                hands[seat] = game.roll_again(hands[seat], rng)
        elif state.phase is Phase.REVEALING:
            shown = [hands[other] for other in game.judged_seats(state)]
            faces = tuple(face for hand in shown for face in hand)
            assert len(faces) == game.expected(state)
            play.do(None, GiveVerdict(judge_hands(game, game.at_issue(state), shown), faces))
        else:
            play.do(seat, Proceed())
            if state.phase is Phase.DEALING:
                hands = game.deal(state.counts, rng)
    return play
