"""What players are asked to do with their pieces, in the same words on panels and on phones."""

from engine.doubt import WrongCount
from engine.english import say
from engine.game.words import words_for
from firmware.referee.views import GameView, RevealView
from firmware.wording.play import house_rules_in_words


def briefing(game: GameView, seat: int) -> str:
    """What a seat is told before a deal, a line for each thing."""
    state = game.state
    if seat not in state.seats:
        return "A game is on."
    if state.is_short_handed:
        return "Waiting for a player to return."
    words = words_for(game.rules)
    lines = []
    if game.rules.unusual_options and not state.rulings:
        lines.append(f"House rules. {'. '.join(house_rules_in_words(game.rules))}.")
    if game.rules.is_special_deal(state):
        lines.append(words.special_deal)
    if game.deals_itself:
        lines.append(f"Dealing. Seat {state.turn} opens.")
    else:
        lines.append(words.briefing(state, seat, game.acting))
    return "\n".join(lines)


def reveal_prompt(game: GameView, reveal: RevealView) -> str:
    """What the table needs before it can rule."""
    hint = reveal.hint
    # Where one hand is judged, extra pieces are the challenger's, and the first prompt covers that.
    other_hand_shows = (
        game.rules.hand_size and isinstance(hint, WrongCount) and hint.seen > hint.expected
    )
    if hint and not other_hand_shows:
        return say(hint)

    claimed, called = game.state.challenge
    kind = game.rules.kind
    if not reveal.to_read:
        return f"Seat {claimed.seat} shows its {kind}."
    if game.deals_itself:
        return f"The {kind} go under the camera."
    if not game.rules.hand_size:
        return f"Show all {reveal.to_read} {kind}, then hands away."
    if reveal.side:
        return f"Lift the screen. Seat {claimed.seat}'s {kind} count."
    return f"Seat {called.seat}: cover your {kind}. Seat {claimed.seat}: show yours."
