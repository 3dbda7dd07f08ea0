"""The English for a verdict's reason and for a game that cannot be set up.

It is in the engine because the Python API gives those in words. A game's module registers the
words for its own facts with `say`, and `firmware.wording` registers all the rest.
"""

from collections.abc import Iterable
from functools import singledispatch

from engine import facts, refusals
from engine.facts import HOST, Fact
from engine.pieces import face_sign
from engine.words import listed, number_word


@singledispatch
def say(fact: Fact) -> str:
    """A fact in English."""
    raise NotImplementedError(f"there are no words for {fact!r}")


def say_all(found: Iterable[Fact]) -> str:
    """Several facts, as one paragraph."""
    return " ".join(say(fact) for fact in found)


def seat_in_words(seat: int) -> str:
    return "the host" if seat == HOST else f"seat {seat}"


@say.register
def _finding(finding: facts.Finding) -> str:
    match finding:
        case facts.Short(by):
            return f"{number_word(by).capitalize()} short."
        case facts.RuleApplied(value=value):
            return f"Rule: {value.replace('-', ' ')}."
        case facts.PiecesSeen(seen, expected):
            return f"I see {seen} of {expected}."
        case facts.ExtraCopies(faces):
            return f"Extra {listed(map(face_sign, faces))}!"
        case facts.JudgedOn(judged, expected):
            return f"Judged on {judged} of {expected}."
        case facts.CorrectedBy(seat):
            return f"Corrected by {seat_in_words(seat)}."
        case facts.EnteredBy(seat):
            return f"Entered by {seat_in_words(seat)}."
        case facts.OverruledBy(seat):
            return f"Overruled by {seat_in_words(seat)}."
        case facts.StoredReason(text):
            return text
    raise NotImplementedError(f"there are no words for {finding!r}")


@say.register
def _wrong_player_count(refusal: refusals.WrongPlayerCount) -> str:
    fewest = refusal.allowed[0]
    most = refusal.allowed[-1]
    allowed = f"{fewest} to {most}" if fewest < most else str(most)
    return f"{refusal.title} takes {allowed} players, not {refusal.players}"


@say.register
def _opener_not_playing(refusal: refusals.OpenerNotPlaying) -> str:
    return f"seat {refusal.seat} cannot open: it is not playing"


@say.register
def _unknown_rule(refusal: refusals.UnknownRule) -> str:
    known = listed(refusal.known)
    return f"unknown rule {refusal.key!r} for {refusal.game}: its rules are {known}"


@say.register
def _unknown_rule_value(refusal: refusals.UnknownRuleValue) -> str:
    return f"rule {refusal.key} cannot be {refusal.value!r}: use {listed(refusal.known, 'or')}"
