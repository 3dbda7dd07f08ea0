"""Past games. These read the disk, so Starlette runs them off the thread that pushes updates."""

from itertools import islice

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from firmware.store.history import deals_in, summary_of
from firmware.store.night import highlights, standings
from firmware.web.board import verdict_view
from firmware.web.exports import as_csv, as_json
from firmware.web.site import page, site_of
from firmware.wording import say
from firmware.wording.play import move_in_words

_GAMES_A_PAGE = 25
_EXPORTS = {"csv": (as_csv, "text/csv"), "json": (as_json, "application/json")}


def _number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise HTTPException(404, "There is no such game.")
    return int(text)


def games(request: Request) -> Response:
    history = site_of(request).history
    newest = history.last_number()
    last = min(newest, _number(request.query_params.get("from", str(newest))))
    night = history.latest_night() if last == newest else []
    return page(
        request,
        "history",
        games=list(islice(history.back_from(last), _GAMES_A_PAGE)),
        night=night,
        standings=standings(night),
        highlights=highlights(night),
        older=max(0, last - _GAMES_A_PAGE),
        newer=last + _GAMES_A_PAGE if last < newest else 0,
    )


def one_game(request: Request) -> Response:
    site = site_of(request)
    if (saved := site.history.game(_number(request.path_params["number"]))) is None:
        raise HTTPException(404, "There is no such game.")
    summary, deals = summary_of(saved), []
    for *replaced, ruled in deals_in(saved.state):
        ruling = ruled.rulings[-1]
        verdict = verdict_view(ruled, summary.names)
        gone = ruling.evidence is not None and not site.pictures.has(ruling.evidence.picture)
        deals.append({
            "moves": [(summary.names[move.seat], move_in_words(move)) for move in ruled.moves],
            "verdict": verdict | ({"picture": None} if gone else {}),
            "replaced": [earlier.rulings[-1] for earlier in replaced],
            "gone": gone,
        })  # fmt: skip
    return page(
        request,
        "game",
        game=summary,
        rules=saved.state.start.rules,
        deals=deals,
        changes=[say(change) for change in saved.state.changes],
    )


def export(request: Request) -> Response:
    ending = request.url.path.rpartition(".")[2]
    written, kind = _EXPORTS[ending]
    headers = {"Content-Disposition": f'attachment; filename="liars-table.{ending}"'}
    return StreamingResponse(written(site_of(request).history.games()), 200, headers, kind)


def picture(request: Request) -> Response:
    if (jpeg := site_of(request).pictures.read(request.path_params["name"])) is None:
        raise HTTPException(404, "That picture is no longer kept.")
    return Response(jpeg, 200, {"Cache-Control": "private, max-age=86400"}, "image/jpeg")


ROUTES = [
    Route("/history", games),
    *(Route(f"/history.{ending}", export) for ending in _EXPORTS),
    Route("/history/{number}", one_game),
    Route("/pictures/{name}", picture),
]
