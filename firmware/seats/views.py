"""What each seat's screen says. It reads the evening and changes nothing."""

from dataclasses import replace

from engine.doubt import DoubtfulPiece
from engine.match import waiting_for
from engine.pieces import face_sign
from engine.state import Phase
from firmware.seats.console import Console
from firmware.seats.layout import PICTURE_SHAPE, Screen
from firmware.table.evening import Evening
from firmware.table.referee import Referee
from firmware.table.reveal import Reveal
from vision.annotate import close_up

_PAGE_SECONDS = 3


def screen_for(evening: Evening, console: Console) -> Screen:
    seat, menu, referee = console.seat, console.menu, evening.referee
    frame = _frame(referee, seat) if referee else _lobby_frame(evening, seat)
    page = int((evening.clock() - evening.last_event_at) / _PAGE_SECONDS)
    if notice := evening.notice(seat):
        return replace(frame, big=notice) if len(notice) < 20 else replace(frame, text=notice)
    if menu and menu.title:
        picture = _doubtful_piece(evening.reveal) if console.at_root else b""
        item = menu.current
        return replace(
            frame, text=menu.title, choice=item.label, hint=item.hint, picture=picture, page=page
        )
    if referee is None:
        return replace(frame, big="Join in", text="Press OK to play.")
    screen = _in_game(evening, referee, seat, frame)
    if menu:
        return replace(screen, text="", choice=menu.current.label, hint=menu.current.hint)
    return replace(screen, page=page)


def _lobby_frame(evening: Evening, seat: int) -> Screen:
    joined = tuple((other, "") for other in sorted(evening.joined))
    return Screen(top="Liar's Table", tag=f"Seat {seat}", counts=joined, marked=seat)


def _frame(referee: Referee, seat: int) -> Screen:
    """What every screen of a game shows: the claim, who made it, who is next, and the counts."""
    game, state, claim = referee.game, referee.state, referee.standing_claim
    top = f"S{state.standing.seat}: {claim.sign}" if state.standing and claim else game.title
    acting: int | None = waiting_for(game, state)
    if state.winner:
        acting, tag = state.winner, "You win" if seat == state.winner else f"S{state.winner} wins"
    elif state.phase is Phase.REVEALING:
        acting = state.challenge[1].seat
        tag = f"S{acting} calls"
    elif state.phase is Phase.CLAIMING:
        tag = "Your turn" if seat == acting else f"S{acting}'s turn"
    else:
        tag = "Press OK" if seat == acting else f"S{acting} deals"
    counts = tuple(
        (other, game.counter(state, other) if state.counts[other] else "-") for other in state.seats
    )
    return Screen(top=top, tag=tag, counts=counts, marked=acting)


def _in_game(evening: Evening, referee: Referee, seat: int, frame: Screen) -> Screen:
    game, state, claim = referee.game, referee.state, referee.standing_claim
    if evening.reveal and (evening.reveal.watching or state.phase is Phase.REVEALING):
        return _revealing(referee, evening.reveal, evening.clock(), frame)
    if state.phase is Phase.RULED:
        return _verdict(referee, frame)
    if state.phase is Phase.DEALING:
        text = game.briefing(state, seat) if seat in state.seats else "A game is on."
        return replace(frame, text=text)
    if not (state.standing and claim):
        opens = "You open" if seat == state.turn else f"Seat {state.turn}"
        return replace(frame, big=opens, text="opens the claims.")
    words = str(claim) if str(claim) != claim.sign else claim.steps[0]
    return replace(frame, top=f"Seat {state.standing.seat} claims", big=claim.sign, text=words)


def _revealing(referee: Referee, reveal: Reveal, now: float, frame: Screen) -> Screen:
    claimed, called = referee.state.challenge
    wanted = reveal.wanted
    if not referee.game.hand_size:
        ask = f"All {wanted.count} {wanted.kind} face up, then hands away."
    elif wanted.side:
        ask = f"Lift the screen. Seat {claimed.seat}'s {wanted.kind} count."
    else:
        ask = f"Seat {called.seat}: cover your {wanted.kind}. Seat {claimed.seat}: show yours."
    if count := reveal.countdown(now):
        return replace(frame, big=f"LIAR!  {count}", text=ask)
    cover = referee.game.hand_size and reveal.reading.missing < 0
    return replace(frame, big="SHOW", text=ask if cover else str(reveal.question or ask))


def _verdict(referee: Referee, frame: Screen) -> Screen:
    ruling = referee.state.rulings[-1]
    loser = ruling.losers[0]
    left = ruling.counts[loser]
    if len(ruling.losers) > 1:
        cost = f"{len(ruling.losers)} seats\nlose"
    elif left == referee.state.dealt_counts[loser]:
        cost = f"Seat {loser}\nloses"
    else:
        cost = f"Seat {loser}\n" + (f"drops to {left}" if left else "is out")
    # A hand judged whole is already spelt out in its reason.
    proof = [] if referee.game.hand_size else [face_sign(ruling.faces[i]) for i in ruling.proof]
    text = f"{ruling.reason}\n{' '.join(proof)}"
    return replace(frame, big="TRUE" if ruling.holds else "FALSE", aside=cost, text=text)


def _doubtful_piece(reveal: Reveal | None) -> bytes:
    if not reveal or reveal.picture is None or not isinstance(reveal.question, DoubtfulPiece):
        return b""
    crop = close_up(reveal.picture, reveal.question.piece, PICTURE_SHAPE)
    return b"" if crop is None else crop.tobytes()
