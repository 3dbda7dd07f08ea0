"""liars-table judge: rule on one claim."""

from argparse import Namespace
from typing import Any

from engine.doubt import DoubtfulPiece, assess, judge_hands, odds_of_photo
from engine.errors import InputError
from engine.facts import Fact
from engine.game import Claim, Game, Verdict
from engine.games import claim_in_words, load_game
from engine.language import ENGLISH, _, in_language
from engine.pieces import Piece, Reading
from engine.saying import paragraph, showing_faces
from firmware.cli.output import emit, piece_fields, pieces_in_words
from firmware.cli.typed import typed_claim, typed_hands
from firmware.wording import say, say_all
from firmware.wording.lessons import taught_in_words
from firmware.wording.play import odds_in_words, true_or_false
from firmware.wording.records import verdict_word


def _hands_given(game: Game[Any], options: Namespace) -> list[tuple[str, ...]]:
    if options.expect is not None or options.side:
        raise InputError("--expect and --side go with --photo, not with --pieces")
    if options.sign or options.sets:
        raise InputError("--sign and --set go with --photo, not with --pieces")
    hands = typed_hands(game, options.pieces)
    count = sum(map(len, hands))
    if game.hand_size and count != game.hand_size:
        raise InputError(f"{game.title} is judged on {game.hand_size} {game.kind}, not {count}")
    return hands


def _photographed(game: Game[Any], options: Namespace) -> tuple[Reading, int]:
    from firmware.cli.sets import own_pieces_for
    from vision.photos import PhotoError, load_reduced
    from vision.reader import Reader

    if game.hand_size and options.expect not in (None, game.hand_size):
        advice = ": use --side to pick the claimant's" if game.has_sides else ""
        raise InputError(
            f"{game.title} is judged on {game.hand_size} {game.kind}, not {options.expect}{advice}"
        )
    expect = game.hand_size or options.expect
    own = own_pieces_for(game.kind, options)
    try:
        picture, zoom = load_reduced(options.photo)
        reader = Reader(game.kind).knowing(own)
        return reader.read(picture, expect, decks=game.decks or 1, side=options.side), zoom
    except PhotoError as error:
        raise InputError(str(error)) from error


def run(options: Namespace) -> int:
    game = load_game(options.game, dict(options.rule))
    claim = typed_claim(game, options.claim)
    zoom = 1
    if options.photo:
        reading, zoom = _photographed(game, options)
        outcome = assess(game, claim, reading)
        chance = odds_of_photo(game, claim, reading)
    else:
        hands = _hands_given(game, options)
        reading = Reading(tuple(Piece.known(face) for hand in hands for face in hand))
        outcome = judge_hands(game, claim, hands)
        chance = game.odds(claim, [len(hand) for hand in hands])

    with in_language(options.lang or ENGLISH), showing_faces(game.face_signs):
        _print(game, claim, reading, outcome, chance, zoom, options)
    return 0


def _print(
    game: Game[Any],
    claim: Claim,
    reading: Reading,
    outcome: Fact | Verdict,
    chance: float | None,
    zoom: int,
    options: Namespace,
) -> None:
    if isinstance(outcome, Verdict):
        verdict = verdict_word(outcome.holds)
        reason = outcome.reason if options.json else say_all(outcome.findings)
        proof = outcome.proof
    else:
        verdict = "unsure"
        reason = say(outcome)
        proof = ()
        chance = None
        if game.has_sides and reading.missing < 0 and not (options.side or reading.too_low):
            reason = paragraph([reason, _("Or pick the claimant's half with --side.")])
        if isinstance(outcome, DoubtfulPiece) and outcome.piece.shows_a_sign and not options.sign:
            advice = _("If it is a sign or a logo, say what it counts as with --sign.")
            reason = paragraph([reason, advice])

    if options.json:
        pieces = [piece_fields(piece, zoom) for piece in reading.pieces]
        emit(
            verdict=verdict,
            claim=str(claim),
            pieces=pieces,
            proof=proof,
            reason=reason,
            chance=chance,
        )
        return
    heading = true_or_false(outcome.holds) if isinstance(outcome, Verdict) else _("UNSURE")
    line = _("{verdict}: {claim}. {reason}")
    print(line.format(verdict=heading, claim=claim_in_words(claim), reason=reason))
    if isinstance(outcome, Verdict) and chance is not None:
        print(odds_in_words(chance, outcome.holds))
    taught = [piece.face for piece in reading.pieces if piece.is_taught]
    if isinstance(outcome, Verdict) and taught:
        print(taught_in_words(taught))
    print(_("On the table: {pieces}").format(pieces=pieces_in_words(reading.pieces)))
    if proof:
        signs = " ".join(game.sign_of(reading.faces[index]) for index in proof)
        print(_("Proof: {pieces}").format(pieces=signs))
