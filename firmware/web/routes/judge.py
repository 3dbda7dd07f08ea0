"""Judge a photo: no game, no seat, and nothing saved."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from engine.doubt import DoubtfulPiece, YesOrNo, assess, odds_of_photo
from engine.errors import InputError
from engine.game import Verdict
from engine.games import GAMES, load_game
from engine.pieces import DIE_FACES, FACES, MOST_PIECES, Reading
from engine.words import listed
from firmware.web.bodies import Fields
from firmware.web.limits import MOST_PHOTO_BYTES
from firmware.web.photos import ReadPhoto
from firmware.web.site import page, site_of
from firmware.wording import say
from firmware.wording.lessons import taught_in_words
from firmware.wording.play import odds_in_words
from firmware.wording.records import verdict_word
from vision.learning.answers import answered
from vision.learning.sets import OwnPieces
from vision.photos import decode_photo
from vision.reader import SIDES

# Every verdict goes through all the corrections again, so only the first few are compared.
_MOST_LESSONS = 12


async def judge_page(request: Request) -> Response:
    games = [game() for game in GAMES.values()]
    return page(
        request,
        "judge",
        games=games,
        sides=SIDES,
        most_bytes=MOST_PHOTO_BYTES,
        most_pieces=MOST_PIECES,
    )


def ladder(request: Request) -> Response:
    rules = dict(request.query_params)
    game = load_game(rules.pop("game", ""), rules)
    categories: dict[str, list[str]] = {}
    for claim in game.ladder(MOST_PIECES):
        categories.setdefault(claim.steps[0], []).append(str(claim))
    return JSONResponse({"categories": list(categories.items()), "faces": FACES[game.kind]})


async def upload(request: Request) -> Response:
    """Read the body as a photo. The query has `game`, and any `expect`, `side`, `sign` or rule."""
    query = {key: value for key, value in request.query_params.items() if value}
    name = query.pop("game", "")
    count = query.pop("expect", None)
    side = query.pop("side", None)
    sign = query.pop("sign", None)
    game = load_game(name, query)
    if sign is not None and (game.kind != "dice" or sign not in DIE_FACES):
        raise InputError("A sign counts as a die's face, from 1 to 6.")
    if count is not None and count not in map(str, range(1, MOST_PIECES + 1)):
        raise InputError(f"The count must be a number from 1 to {MOST_PIECES}.")
    if side is not None and side not in SIDES:
        raise InputError(f"The side must be {listed(SIDES, 'or')}.")
    expect = game.hand_size or (int(count) if count else None)
    site = site_of(request)
    # Whoever says what the sign is means that, whatever the table has learnt.
    own = OwnPieces(sign=sign) if sign else await site.bridge.own_pieces()
    return JSONResponse({"photo": await site.photos.take(request, game, expect, side, own)})


async def picture(request: Request) -> Response:
    photo = site_of(request).photos.named(request.path_params["name"])
    return Response(photo.jpeg, media_type="image/jpeg")


def _corrected(photo: ReadPhoto, changes: list[object]) -> Reading:
    """The reading after each change in turn. Naming a piece names its look-alikes, here alone."""
    kind = photo.game.kind
    own = photo.own
    reading = photo.reading
    picture = decode_photo(photo.jpeg, "That photo cannot be read") if changes else None
    for number, change in enumerate(map(Fields, changes)):
        index = change.optional("index", int)
        face = change.optional("face", str)
        if index is not None and not 0 <= index < len(reading.pieces + reading.glimpses):
            raise InputError("There is no such piece.")
        if face is not None and face not in FACES[kind]:
            raise InputError(f"There is no such face among {kind}.")
        if index is None or face is None or number >= _MOST_LESSONS:
            reading = reading.corrected(index, face)
        else:
            decks = photo.game.decks or 1
            own, reading = answered(own, kind, reading, index, face, picture, decks=decks)
    return reading


def _answers(outcome: object) -> str:
    if not isinstance(outcome, YesOrNo):
        return ""
    yes, no = (verdict_word(ruled.holds) for ruled in (outcome.if_yes, outcome.if_no))
    return f"If so, the claim is {yes}. If not, it is {no}."


async def verdict(request: Request) -> Response:
    """Rule on a claim. `corrections` apply in order, each to what the one before left."""
    name = request.path_params["name"]
    fields = await Fields.of(request)
    words = fields.required("claim", str)
    photo = site_of(request).photos.named(name)
    game = photo.game
    claim = game.parse(words)
    reading = await run_in_threadpool(_corrected, photo, fields.optional("corrections", list) or [])
    outcome = await run_in_threadpool(assess, game, claim, reading)
    ruled = outcome if isinstance(outcome, Verdict) else None
    in_view = reading.pieces + reading.glimpses
    return JSONResponse(
        {
            "verdict": verdict_word(ruled.holds) if ruled else "unsure",
            "claim": str(claim),
            "reason": outcome.reason if isinstance(outcome, Verdict) else say(outcome),
            "odds": odds_in_words(odds_of_photo(game, claim, reading), ruled.holds)
            if ruled
            else "",
            "taught": taught_in_words([piece.face for piece in reading.pieces if piece.is_taught]),
            "answers": _answers(outcome),
            "proof": ruled.proof if ruled else (),
            "asking": outcome.index if isinstance(outcome, DoubtfulPiece) else None,
            "faces": [piece.face for piece in in_view],
            "doubtful": [index for index, piece in enumerate(in_view) if not piece.clear],
            "outlines": [piece.outline for piece in in_view],
            "picture": f"/api/photos/{name}.jpg",
            "size": photo.size,
        }
    )


ROUTES = [
    Route("/judge", judge_page),
    Route("/api/ladder", ladder),
    Route("/api/photos", upload, methods=["POST"]),
    Route("/api/photos/{name}.jpg", picture),
    Route("/api/photos/{name}/verdict", verdict, methods=["POST"]),
]
