"""liars-table judge: rule on one claim."""

from argparse import Namespace
from typing import Any

from engine.doubt import DoubtfulPiece, assess, judge_hands, odds_of_photo
from engine.errors import InputError
from engine.game import Game, Verdict
from engine.games import load_game
from engine.pieces import Piece, Reading, face_sign
from engine.typed_text import parse_pieces
from firmware.cli.output import emit, piece_fields, pieces_in_words
from firmware.wording import say
from firmware.wording.play import odds_in_words
from firmware.wording.records import verdict_word


def _typed(game: Game[Any], options: Namespace) -> Reading:
    if options.expect is not None or options.side:
        raise InputError("--expect and --side go with --photo, not with --pieces")
    if options.sign or options.sets:
        raise InputError("--sign and --set go with --photo, not with --pieces")
    faces = parse_pieces(options.pieces, game.kind)
    if game.hand_size and len(faces) != game.hand_size:
        raise InputError(
            f"{game.title} is judged on {game.hand_size} {game.kind}, not {len(faces)}"
        )
    return Reading(tuple(map(Piece.known, faces)))


def _photographed(game: Game[Any], options: Namespace) -> tuple[Reading, int]:
    from firmware.cli.sets import own_pieces_for
    from vision.photos import PhotoError, load_reduced
    from vision.reader import Reader

    if game.hand_size and options.expect not in (None, game.hand_size):
        raise InputError(
            f"{game.title} is judged on {game.hand_size} {game.kind}, not {options.expect}: "
            "use --side to pick the claimant's"
        )
    expect = game.hand_size or options.expect
    own = own_pieces_for(game.kind, options)
    try:
        picture, zoom = load_reduced(options.photo)
        reader = Reader(game.kind).knowing(own)
        return reader.read(picture, expect, decks=game.decks or 1, side=options.side), zoom
    except PhotoError as error:
        raise InputError(str(error)) from error


def _typed_hands(game: Game[Any], text: str) -> list[tuple[str, ...]]:
    """The hands that / parts typed pieces into."""
    # The / is kept, as beside one, digits that run together are separate dice.
    return [parse_pieces(f"{hand}/", game.kind) for hand in text.split("/") if hand.strip()]


def run(options: Namespace) -> int:
    game = load_game(options.game, dict(options.rule))
    claim = game.parse(options.claim)
    zoom = 1
    if options.photo:
        reading, zoom = _photographed(game, options)
        outcome = assess(game, claim, reading)
        chance = odds_of_photo(game, claim, reading)
    else:
        reading = _typed(game, options)
        hands = _typed_hands(game, options.pieces)
        outcome = judge_hands(game, claim, hands)
        chance = game.odds(claim, [len(hand) for hand in hands])

    if isinstance(outcome, Verdict):
        verdict = verdict_word(outcome.holds)
        reason = outcome.reason
        proof = outcome.proof
    else:
        verdict = "unsure"
        reason = say(outcome)
        proof = ()
        chance = None
        if game.hand_size and reading.missing < 0 and not (options.side or reading.too_low):
            reason += " Or pick the claimant's half with --side."
        if isinstance(outcome, DoubtfulPiece) and outcome.piece.shows_a_sign and not options.sign:
            reason += " If it is a sign or a logo, say what it counts as with --sign."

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
        return 0
    print(f"{verdict.upper()}: {claim}. {reason}")
    if isinstance(outcome, Verdict) and chance is not None:
        print(odds_in_words(chance, outcome.holds))
    print(f"On the table: {pieces_in_words(reading.pieces)}")
    if proof:
        print("Proof:", *(face_sign(reading.faces[index]) for index in proof))
    return 0
