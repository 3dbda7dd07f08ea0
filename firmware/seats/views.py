"""What each seat's screen says. It reads the evening and changes nothing."""

from dataclasses import replace

from engine.doubt import DoubtfulPiece
from engine.game.words import words_for
from engine.pieces import face_sign
from engine.state import Phase, State
from firmware.seats.console import Console
from firmware.seats.font import legible
from firmware.seats.layout import PICTURE_SHAPE, Screen
from firmware.table.evening import Evening
from firmware.table.prompts import briefing, reveal_prompt
from firmware.table.referee import Referee
from firmware.table.reveal import Reveal
from firmware.table.seating import empty_seats
from firmware.wording.play import call_in_words, costs_in_words, odds_in_words
from vision.annotate import close_up


def screen_for(evening: Evening, console: Console) -> Screen:
    seat, menu, referee = console.seat, console.menu, evening.referee
    if console.deserted:
        return Screen(big="Moved", text=f"Seat {seat} is played from {evening.roster.place(seat)}.")
    frame = _frame(evening, referee, seat) if referee else _lobby_frame(evening, seat)
    if notice := evening.notice(seat):
        return replace(frame, big=notice) if len(notice) < 20 else replace(frame, text=notice)
    if menu and menu.title:
        picture = _doubtful_piece(evening.reveal) if console.at_root else b""
        item = menu.current
        return replace(frame, text=menu.title, choice=item.label, hint=item.hint, picture=picture)
    if referee is None:
        return replace(frame, big="Join in", text=_with_troubles(evening, "Press OK to play."))
    screen = _in_game(evening, referee, seat, frame)
    if menu:
        return replace(screen, text="", choice=menu.current.label, hint=menu.current.hint)
    return screen


def _with_troubles(evening: Evening, text: str) -> str:
    """They are repeated between games and at each deal, when there is time to mend them."""
    return "\n".join([text, *evening.troubles.words])


def _named(evening: Evening, seat: int, width: int) -> str:
    name = evening.roster[seat].name if seat in evening.roster else ""
    return legible(name, width) or f"Seat {seat}"


def _lobby_frame(evening: Evening, seat: int) -> Screen:
    joined = tuple((other, "") for other in evening.roster)
    return Screen(top="Liar's Table", tag=_named(evening, seat, 56), counts=joined, marked=seat)


def _frame(evening: Evening, referee: Referee, seat: int) -> Screen:
    """What every screen of a game shows: the claim, who made it, who is next, and the counts."""
    game, state, claim = referee.game, referee.state, referee.standing_claim
    top = f"S{state.standing.seat}: {claim.sign}" if state.standing and claim else game.title
    acting, tag = _whose_move(evening, referee, seat)
    counts = tuple(
        (
            other,
            words_for(game).counter(state, other)
            if state.counts[other]
            else "-z"[other in state.away],
        )
        for other in state.seats
    )
    return Screen(top=top, tag=tag, counts=counts, marked=acting)


def _whose_move(evening: Evening, referee: Referee, seat: int) -> tuple[int | None, str]:
    state, acting = referee.state, evening.acting
    if state.winner:
        return state.winner, "You win" if seat == state.winner else f"S{state.winner} wins"
    if state.paused:
        return None, "Paused"
    if state.phase is Phase.REVEALING:
        return state.challenge[1].seat, f"S{state.challenge[1].seat} calls"
    if state.phase is Phase.CLAIMING:
        if acting not in evening.roster:
            return acting, f"S{acting} empty"
        if evening.overdue:
            return acting, "Time's up" if seat == acting else f"S{acting}: time"
        return acting, "Your turn" if seat == acting else f"S{acting}'s turn"
    if referee.game.spoken and state.phase is Phase.DEALING:
        return state.opener, "OK: call"
    return acting, "Press OK" if seat == acting else f"S{acting} deals"


def _out_of_play(evening: Evening, referee: Referee, seat: int, frame: Screen) -> Screen | None:
    state = referee.state
    if state.winner:
        if state.phase is Phase.RULED:
            return None
        return replace(frame, big="Game over", text=_what_next(state))
    if state.paused:
        return replace(frame, big="Paused", text="Press OK to play on.")
    if seat in state.away:
        back = (
            "You are in from the next deal." if seat in state.returning else "Press OK to return."
        )
        return replace(frame, big="Sitting out", text=back)
    if seat not in evening.roster and seat in empty_seats(evening):
        return replace(frame, big="Empty seat", text="Press OK to take it.")
    return None


def _what_next(state: State) -> str:
    tally = ", ".join(f"S{winner} has {count}" for winner, count in state.wins.items() if count)
    return f"Wins: {tally}. OK: rematch. Hold right: new game."


def _in_game(evening: Evening, referee: Referee, seat: int, frame: Screen) -> Screen:
    state, claim = referee.state, referee.standing_claim
    if evening.reveal and evening.revealing:
        count = evening.reveal.countdown(evening.clock())
        big = f"{call_in_words(state.challenge[1]).upper()}  {count}" if count else "SHOW"
        return replace(frame, big=big, text=reveal_prompt(evening, referee, evening.reveal))
    if screen := _out_of_play(evening, referee, seat, frame):
        return screen
    if state.phase is Phase.RULED:
        return _verdict(evening, referee, frame)
    if state.phase is Phase.DEALING:
        return replace(frame, text=_with_troubles(evening, briefing(evening, referee, seat)))
    if not (state.standing and claim):
        opens = "You open" if seat == state.turn else _named(evening, state.turn, 100)
        return replace(frame, big=opens, text="opens the claims.")
    words = str(claim) if str(claim) != claim.sign else claim.steps[0]
    top = f"{_named(evening, state.standing.seat, 36)} claims"
    return replace(frame, top=top, big=claim.sign, text=words)


def _verdict(evening: Evening, referee: Referee, frame: Screen) -> Screen:
    ruling = referee.state.rulings[-1]
    (first, words), *others = costs_in_words(referee.state).items()
    cost = f"{_named(evening, first, 60)}\n{words}"
    if others:
        cost = f"{len(ruling.losers)} seats\nlose"
    # Where pieces of one face are all alike, the reason has already spelt the proof out.
    proof = [face_sign(ruling.faces[i]) for i in ruling.proof if referee.game.decks]
    parts = ruling.reason, " ".join(proof), odds_in_words(ruling.chance, ruling.holds)
    text = "\n".join([*parts, _what_next(referee.state) if referee.state.winner else ""])
    return replace(frame, big="TRUE" if ruling.holds else "FALSE", aside=cost, text=text)


def _doubtful_piece(reveal: Reveal | None) -> bytes:
    if not reveal or reveal.picture is None or not isinstance(reveal.question, DoubtfulPiece):
        return b""
    crop = close_up(reveal.picture, reveal.question.piece, PICTURE_SHAPE)
    return b"" if crop is None else crop.tobytes()
