"""What one panel says, given its player's view, actions and menu. It changes nothing."""

from dataclasses import replace

from engine import moves
from engine.game.words import words_for
from engine.pieces import face_sign
from engine.state import Phase
from firmware.panels.buttons import ButtonController
from firmware.panels.font import legible
from firmware.panels.layout import PICTURE_SHAPE, Screen
from firmware.referee.actions import Actions, RematchChoice, SpokenCallChoice
from firmware.referee.views import GameView, View
from firmware.wording import say
from firmware.wording.lessons import taught_in_words
from firmware.wording.play import call_in_words, costs_in_words, odds_in_words, true_or_false
from firmware.wording.prompts import briefing, reveal_prompt
from vision.annotate import close_up

_LONGEST_BIG_NOTICE = 19


def screen_for(controller: ButtonController) -> Screen:
    """The screen of one box."""
    view = controller.view
    seat = view.you.seat if view.you else controller.box
    place = view.seats[seat].place
    if place != controller.box:
        return Screen(big="Moved", text=f"Seat {seat} is played from {place}.")

    game = view.game
    frame = _game_frame(view, game, controller.actions, seat) if game else _lobby_frame(view, seat)
    if notice := controller.notice:
        is_short = len(notice) <= _LONGEST_BIG_NOTICE
        return replace(frame, big=notice) if is_short else replace(frame, text=notice)

    menu = controller.menu
    item = menu.items[controller.stack.cursor] if menu else None
    if menu and item and menu.title:
        picture = _doubtful_piece(view) if controller.stack.at_home else b""
        return replace(frame, text=menu.title, choice=item.label, hint=item.hint, picture=picture)
    if game is None:
        return replace(frame, big="Join in", text=_with_faults(view, "Press OK to play."))
    screen = _in_game(view, game, controller.actions, seat, frame)
    return replace(screen, text="", choice=item.label, hint=item.hint) if item else screen


def _with_faults(view: View, text: str) -> str:
    """Faults are repeated between games and at each deal, when there is time to mend them."""
    return "\n".join([text, *map(say, view.faults)])


def _name(view: View, seat: int, width: int) -> str:
    return legible(view.seats[seat].given_name, width) or f"Seat {seat}"


def _lobby_frame(view: View, seat: int) -> Screen:
    joined = tuple((other, "") for other in view.seated)
    return Screen(top="Liar's Table", tag=_name(view, seat, 56), counts=joined, marked=seat)


def _game_frame(view: View, game: GameView, actions: Actions, seat: int) -> Screen:
    """What every screen of a game shows: the claim, who made it, who is next, and the counts."""
    state = game.state
    top = game.rules.title
    if state.standing and game.claim:
        top = f"S{state.standing.seat}: {game.claim.sign}"
    words = words_for(game.rules)
    counts = []
    for other in state.seats:
        if state.counts[other]:
            counts.append((other, words.counter(state, other)))
        else:
            counts.append((other, "z" if other in state.away else "-"))
    marked, tag = _whose_move(view, game, actions, seat)
    return Screen(top=top, tag=tag, counts=tuple(counts), marked=marked)


def _whose_move(view: View, game: GameView, actions: Actions, seat: int) -> tuple[int | None, str]:
    """The seat to light at the foot, and the tag for the top corner."""
    state = game.state
    acting = game.acting
    if state.winner:
        return state.winner, "You win" if seat == state.winner else f"S{state.winner} wins"
    if state.paused:
        return None, "Paused"
    if state.phase is Phase.REVEALING:
        _, called = state.challenge
        return called.seat, f"S{called.seat} calls"
    if state.phase is Phase.CLAIMING:
        if view.seats[acting].vacant:
            return acting, f"S{acting} empty"
        if game.overdue:
            return acting, "Time's up" if actions.awaited else f"S{acting}: time"
        return acting, "Your turn" if actions.awaited else f"S{acting}'s turn"
    if game.rules.spoken and state.phase is Phase.DEALING:
        may_call = actions.first_of(SpokenCallChoice)
        return state.opener, "OK: call" if may_call else f"S{state.opener} opens"
    deals = actions.awaited and actions.allows(moves.Proceed())
    return acting, "Press OK" if deals else f"S{acting} deals"


def _in_game(view: View, game: GameView, actions: Actions, seat: int, frame: Screen) -> Screen:
    state = game.state
    if game.reveal:
        _, called = state.challenge
        count = game.reveal.countdown
        big = f"{call_in_words(called).upper()}  {count}" if count else "SHOW"
        return replace(
            frame, big=big, text=reveal_prompt(view, lambda other: _name(view, other, 100))
        )
    if state.winner and state.phase is not Phase.RULED:
        return replace(frame, big="Game over", text=_after_the_game(game, actions))
    if not state.winner and (screen := _out_of_play(view, game, actions, seat, frame)):
        return screen
    if state.phase is Phase.RULED:
        return _verdict(view, game, actions, frame)
    if state.phase is Phase.DEALING:
        return replace(frame, text=_with_faults(view, briefing(game, seat)))
    if not (state.standing and game.claim):
        opener = "You open" if actions.awaited else _name(view, state.turn, 100)
        return replace(frame, big=opener, text="opens the claims.")
    claim = game.claim
    in_words = claim.steps[0] if str(claim) == claim.sign else str(claim)
    top = f"{_name(view, state.standing.seat, 36)} claims"
    return replace(frame, top=top, big=claim.sign, text=in_words)


def _out_of_play(
    view: View, game: GameView, actions: Actions, seat: int, frame: Screen
) -> Screen | None:
    state = game.state
    if view.seats[seat].vacant:
        return replace(frame, big="Empty seat", text="Press OK to take it.")
    if state.paused:
        may_resume = actions.allows(moves.Pause(paused=False))
        return replace(frame, big="Paused", text="Press OK to play on." if may_resume else "")
    if seat in state.returning:
        return replace(frame, big="Sitting out", text="You are in from the next deal.")
    if seat in state.away:
        return replace(frame, big="Sitting out", text="Press OK to return.")
    return None


def _after_the_game(game: GameView, actions: Actions) -> str:
    tally = ", ".join(f"S{seat} has {count}" for seat, count in game.state.wins.items() if count)
    rematch = actions.first_of(RematchChoice)
    if rematch is None:
        return f"Wins: {tally}."
    rules = ", with new rules" if rematch.rules_changed else ""
    return f"Wins: {tally}. OK: rematch{rules}. Hold right: new game."


def _verdict(view: View, game: GameView, actions: Actions, frame: Screen) -> Screen:
    state = game.state
    ruling = state.rulings[-1]
    (first, first_cost), *others = costs_in_words(state).items()
    cost = f"{_name(view, first, 60)}\n{first_cost}"
    if others:
        cost = f"{len(ruling.losers)} seats\nlose"
    lines = [ruling.reason]
    # With dice, the reason has already spelt the proof out.
    if game.rules.decks:
        lines.append(" ".join(face_sign(ruling.faces[index]) for index in ruling.proof))
    if game.taught:
        lines.append(taught_in_words(game.taught))
    lines.append(odds_in_words(ruling.chance, ruling.holds))
    if state.winner:
        lines.append(_after_the_game(game, actions))
    return replace(frame, big=true_or_false(ruling.holds), aside=cost, text="\n".join(lines))


def _doubtful_piece(view: View) -> bytes:
    shown = view.you.close_up if view.you else None
    crop = close_up(shown.picture, shown.piece, PICTURE_SHAPE) if shown else None
    return b"" if crop is None else crop.tobytes()
