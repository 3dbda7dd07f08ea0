"""liars-table judge: rule on one claim."""

from argparse import Namespace
from typing import Any

from engine.doubt import assess, judge_hands, odds_of_photo
from engine.errors import InputError
from engine.game import Game, Verdict
from engine.games import load_game
from engine.pieces import Piece, Reading, face_sign
from engine.typed_text import parse_pieces
from firmware.cli.output import emit, piece_fields, pieces_in_words
from firmware.store.records import verdict_word
from firmware.wording import say
from firmware.wording.play import odds_in_words


def _typed(game: Game[Any], options: Namespace) -> Reading:
    if options.expect is not None or options.side:
        raise InputError("--expect and --side go with --photo, not with --pieces")
    faces = parse_pieces(options.pieces, game.kind)
    if game.hand_size and len(faces) != game.hand_size:
        raise InputError(
            f"{game.title} is judged on {game.hand_size} {game.kind}, not {len(faces)}"
        )
    return Reading(tuple(map(Piece.known, faces)))


def _photographed(game: Game[Any], options: Namespace) -> tuple[Reading, int]:
    from vision.photos import PhotoError, load_reduced
    from vision.reader import Reader

    if game.hand_size and options.expect not in (None, game.hand_size):
        raise InputError(
            f"{game.title} is judged on {game.hand_size} {game.kind}, not {options.expect}: "
            "use --side to pick the claimant's"
        )
    try:
        picture, zoom = load_reduced(options.photo)
    except PhotoError as error:
        raise InputError(str(error)) from error
    expect, decks = game.hand_size or options.expect, game.decks or 1
    return Reader(game.kind).read(picture, expect, decks=decks, side=options.side), zoom


def run(options: Namespace) -> int:
    game = load_game(options.game, dict(options.rule))
    claim = game.parse(options.claim)
    reading, zoom = _photographed(game, options) if options.photo else (_typed(game, options), 1)
    if options.photo:
        outcome, chance = assess(game, claim, reading), odds_of_photo(game, claim, reading)
    else:
        hands = [
            parse_pieces(f"{hand}/", game.kind)
            for hand in options.pieces.split("/")
            if hand.strip()
        ]
        outcome, chance = judge_hands(game, claim, hands), game.odds(claim, list(map(len, hands)))
    if isinstance(outcome, Verdict):
        verdict, reason, proof = verdict_word(outcome.holds), outcome.reason, outcome.proof
    else:
        verdict, reason, proof, chance = "unsure", say(outcome), (), None
        if game.hand_size and reading.missing < 0 and not options.side:
            reason += " Or pick the claimant's half with --side."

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
    if chance is not None:
        print(odds_in_words(chance, verdict == "true"))
    print(f"On the table: {pieces_in_words(reading.pieces)}")
    if proof:
        print("Proof:", *(face_sign(reading.faces[index]) for index in proof))
    return 0
