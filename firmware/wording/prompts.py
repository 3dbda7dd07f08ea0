"""What players are asked to do with their pieces, in the same words on panels and on phones."""

from collections.abc import Callable

from engine.doubt import WrongCount
from engine.english import say
from engine.game.words import words_for
from firmware.referee.views import GameView, View
from firmware.reveal.readings import CameraKind, Holdup, Obstacle, ShortHand, ShortHands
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


def holdup_in_words(view: View, holdup: Holdup, name_of: Callable[[int], str]) -> str:
    """What stands in the way of a verdict. `name_of` gives a seat's name as the screen can."""
    assert view.game is not None
    if isinstance(holdup, ShortHands):
        return " ".join(_short_hand(view, hand, name_of(hand.seat)) for hand in holdup.hands)
    by_photo = view.camera is CameraKind.PHOTOS
    is_too_many = isinstance(holdup, WrongCount) and holdup.seen > holdup.expected
    if by_photo and view.game.rules.hand_size and (is_too_many or holdup is Obstacle.NEEDS_PHOTO):
        claimed, _ = view.game.state.challenge
        wanted = f"Photograph {name_of(claimed.seat)}'s {view.game.rules.kind}, and no others."
        return f"I see too many. {wanted}" if is_too_many else wanted
    if by_photo and isinstance(holdup, WrongCount):
        return f"{say(holdup)} Then take another photo."
    if holdup in (Obstacle.NO_CAMERA, Obstacle.CAMERA_FAILED) and view.game.unseen:
        return f"{say(holdup)} Bots have {' '.join(sorted(view.game.unseen))}."
    return say(holdup)


def _short_hand(view: View, hand: ShortHand, name: str) -> str:
    assert view.game is not None
    if hand.shown:
        return f"{name} shows {hand.shown} of {hand.held}."
    if view.camera is CameraKind.PHOTOS:
        return f"No photo of {name}'s yet."
    if view.game.rules.kind == "dice":
        return f"{name}'s cup is still down."
    return f"{name} has not shown yet."


def reveal_prompt(view: View, name_of: Callable[[int], str]) -> str:
    """What the table needs before it can rule."""
    game = view.game
    assert game is not None
    reveal = game.reveal
    assert reveal is not None
    hint = reveal.hint
    # Where one hand is judged, extra pieces are the challenger's, and the first prompt covers that.
    other_hand_shows = (
        game.rules.hand_size and isinstance(hint, WrongCount) and hint.seen > hint.expected
    )
    if hint and (view.camera is CameraKind.PHOTOS or not other_hand_shows):
        return holdup_in_words(view, hint, name_of)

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
