"""The table as anyone in the bar may know it. Nothing that a player hides may be added here."""

from typing import Any

from engine.game.words import words_for
from engine.state import Phase, State
from engine.words import listed
from firmware.table.evening import Evening
from firmware.table.notices import ONLOOKERS
from firmware.table.prompts import reveal_prompt
from firmware.table.referee import Referee
from firmware.table.roster import SEATS
from firmware.wording.play import (
    call_in_words,
    costs_in_words,
    house_rules_in_words,
    move_in_words,
    odds_in_words,
)

View = dict[str, Any]


def stamp(evening: Evening) -> str:
    """A page sends this back with a move, which is refused if the table has moved on."""
    if evening.referee is None:
        return "lobby"
    return f"{evening.referee.stamp}.{evening.reveal.asking if evening.reveal else 0}"


def verdict_view(state: State, names: dict[int, str]) -> View:
    ruling = state.rulings[-1]
    evidence = ruling.evidence
    costs = [f"{names[seat]} {cost}" for seat, cost in costs_in_words(state).items()]
    return {
        "holds": ruling.holds,
        "claim": ruling.claim,
        "reason": ruling.reason,
        "odds": odds_in_words(ruling.chance, ruling.holds),
        "cost": f"{listed(costs)}.",
        "faces": ruling.faces,
        "proof": ruling.proof,
        "picture": evidence and evidence.picture and f"/pictures/{evidence.picture}",
        "size": evidence and evidence.size,
        "outlines": evidence and evidence.outlines,
    }


def board_view(evening: Evening) -> View:
    roster, referee = evening.roster, evening.referee
    playing = referee.state.seats if referee else ()
    free = roster.free
    board: View = {
        "stamp": stamp(evening),
        "phase": "lobby",
        "notice": evening.notice(ONLOOKERS),
        "troubles": evening.troubles.words,
        "live": evening.deal_is_live,
        "seats": [
            {
                "seat": seat,
                "name": roster.name(seat),
                "control": roster[seat].control.value if seat in roster else None,
                "playing": seat in playing,
                "free": seat in free,
            }
            for seat in SEATS
        ],
    }
    if referee:
        board |= _game_view(evening, referee)
        game, state = referee.game, referee.state
        for entry in board["seats"]:
            if (seat := entry["seat"]) in playing:
                entry["count"], entry["wins"] = state.counts[seat], state.wins[seat]
                entry["away"] = seat in state.away
                entry["counter"] = words_for(game).counter(state, seat)
    return board


def _game_view(evening: Evening, referee: Referee) -> View:
    game, state = referee.game, referee.state
    names = {seat: evening.roster.name(seat) for seat in state.seats}
    claim = str(referee.standing_claim)
    view: View = {
        "phase": "revealing" if evening.revealing else state.phase.name.lower(),
        "game": game.title,
        "kind": game.kind,
        "rules": house_rules_in_words(game),
        "spoken": game.spoken,
        "paused": state.paused,
        "overdue": evening.overdue,
        "deal": len(state.earlier_rulings) + 1,
        "acting": evening.acting,
        "winner": state.winner,
        "standing": state.standing and {"seat": state.standing.seat, "claim": claim},
        "moves": [{"seat": move.seat, "words": move_in_words(move)} for move in state.moves],
        "undoable": bool(state.previous or state.start.follows),
    }  # fmt: skip
    if state.standing and claim != state.standing.claim:
        view["backer"] = state.challenge[1].seat  # The word "exactly" is theirs.
    if evening.reveal and evening.revealing:
        view["acting"], view["winner"] = state.challenge[1].seat, None
        view["call"] = call_in_words(state.challenge[1])
        view["countdown"] = evening.reveal.countdown(evening.clock())
        view["prompt"] = reveal_prompt(evening, referee, evening.reveal)
    elif state.phase is Phase.RULED:
        view["verdict"] = verdict_view(state, names)
    return view
