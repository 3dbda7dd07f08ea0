"""What players are asked to do, in the same words on panels and on phones."""

from engine.facts import Fact
from engine.game.words import words_for
from firmware.table.evening import Evening
from firmware.table.referee import Referee
from firmware.table.reveal import Reveal
from firmware.wording import say
from firmware.wording.play import house_rules_in_words


def question_words(question: Fact | str | None) -> str:
    return say(question) if isinstance(question, Fact) else str(question)


def announcements(referee: Referee) -> list[str]:
    """What players must know before this deal begins."""
    game, state = referee.game, referee.state
    rules = f"House rules. {'. '.join(house_rules_in_words(game))}." * bool(
        house_rules_in_words(game) and not state.rulings
    )
    return list(
        filter(None, (rules, words_for(game).special_deal if game.is_special_deal(state) else ""))
    )


def briefing(evening: Evening, referee: Referee, seat: int) -> str:
    game, state = referee.game, referee.state
    if seat not in state.seats:
        return "A game is on."
    if state.is_short_handed:
        return "Waiting for a player to return."
    words = words_for(game).briefing(state, seat, evening.acting)
    if evening.virtual:
        words = f"Dealing. Seat {state.turn} opens."
    return "\n".join([*announcements(referee), words])


def reveal_prompt(evening: Evening, referee: Referee, reveal: Reveal) -> str:
    claimed, called = referee.state.challenge
    wanted, own_hand = reveal.wanted, referee.game.hand_size
    if not wanted.count:
        ask = f"Seat {claimed.seat} shows its {wanted.kind}."
    elif evening.virtual:
        ask = f"The {wanted.kind} go under the camera."
    elif not own_hand:
        ask = f"Show all {wanted.count} {wanted.kind}, then hands away."
    elif wanted.side:
        ask = f"Lift the screen. Seat {claimed.seat}'s {wanted.kind} count."
    else:
        ask = f"Seat {called.seat}: cover your {wanted.kind}. Seat {claimed.seat}: show yours."
    uncovered = own_hand and reveal.reading.missing < 0
    return ask if uncovered else question_words(reveal.question or ask)
