"""Judge a photo: no game, no seat, and nothing saved."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from engine.doubt import DoubtfulPiece, YesOrNo, assess, odds_of_photo
from engine.errors import InputError
from engine.game import Verdict
from engine.games import GAMES, load_game
from engine.pieces import FACES, MOST_PIECES, Reading
from engine.words import listed
from firmware.web.bodies import Fields
from firmware.web.limits import MOST_PHOTO_BYTES
from firmware.web.site import page, site_of
from firmware.wording import say
from firmware.wording.play import odds_in_words
from firmware.wording.records import verdict_word
from vision.reader import SIDES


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
    """Read the body as a photo. The query gives `game`, and perhaps `expect`, `side` and rules."""
    query = {key: value for key, value in request.query_params.items() if value}
    name = query.pop("game", "")
    count = query.pop("expect", None)
    side = query.pop("side", None)
    game = load_game(name, query)
    if count is not None and count not in map(str, range(1, MOST_PIECES + 1)):
        raise InputError(f"The count must be a number from 1 to {MOST_PIECES}.")
    if side is not None and side not in SIDES:
        raise InputError(f"The side must be {listed(SIDES, 'or')}.")
    expect = game.hand_size or (int(count) if count else None)
    return JSONResponse({"photo": await site_of(request).photos.take(request, game, expect, side)})


async def picture(request: Request) -> Response:
    photo = site_of(request).photos.named(request.path_params["name"])
    return Response(photo.jpeg, media_type="image/jpeg")


def _corrected(reading: Reading, change: Fields, kind: str) -> Reading:
    index = change.optional("index", int)
    face = change.optional("face", str)
    if index is not None and not 0 <= index < len(reading.pieces + reading.glimpses):
        raise InputError("There is no such piece.")
    if face is not None and face not in FACES[kind]:
        raise InputError(f"There is no such face among {kind}.")
    return reading.corrected(index, face)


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
    reading = photo.reading
    claim = game.parse(words)
    for change in fields.optional("corrections", list) or ():
        reading = _corrected(reading, Fields(change), game.kind)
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
