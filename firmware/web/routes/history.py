"""Past games. These read the disk, so Starlette runs them off the thread that pushes updates."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from firmware.store.summaries import deals_in, standings, summary_of
from firmware.web.board import verdict_json
from firmware.web.exports import as_csv, as_json
from firmware.web.site import page, site_of
from firmware.wording import say
from firmware.wording.history import highlights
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
    summaries = list(history.back_from(last, last - _GAMES_A_PAGE + 1))
    return page(
        request,
        "history",
        games=summaries,
        damaged=sorted(history.damaged),
        earlier_damage=history.earlier_damage(),
        night=night,
        standings=standings(night),
        highlights=highlights(night),
        older=max(0, last - _GAMES_A_PAGE),
        newer=last + _GAMES_A_PAGE if last < newest else 0,
    )


def one_game(request: Request) -> Response:
    site = site_of(request)
    number = _number(request.path_params["number"])
    saved = site.history.game(number)
    if saved is None:
        if number in site.history.damaged:
            raise HTTPException(500, f"Game {number} is damaged. Restart the table to mend it.")
        if number in site.history.earlier_damage().lost_games:
            raise HTTPException(404, f"Game {number} was lost when the journal was damaged.")
        raise HTTPException(404, "There is no such game.")
    summary = summary_of(saved)
    deals = []
    for *replaced, ruled in deals_in(saved.state):
        ruling = ruled.rulings[-1]
        verdict = verdict_json(ruled, summary.names)
        gone = ruling.evidence is not None and not site.pictures.has(ruling.evidence.picture)
        if gone:
            verdict["picture"] = None
        moves = [(summary.names[move.seat], move_in_words(move)) for move in ruled.moves]
        rulings = [earlier.rulings[-1] for earlier in replaced]
        deals.append({"moves": moves, "verdict": verdict, "replaced": rulings, "gone": gone})
    return page(
        request,
        "game",
        game=summary,
        rules=saved.state.start.rules,
        deals=deals,
        changes=[say(change) for change in saved.state.changes],
        cut=saved.cut,
    )


def export(request: Request) -> Response:
    ending = request.url.path.rpartition(".")[2]
    written, kind = _EXPORTS[ending]
    history = site_of(request).history
    name = "liars-table-without-damaged-games" if history.check_every_game() else "liars-table"
    headers = {"Content-Disposition": f'attachment; filename="{name}.{ending}"'}
    return StreamingResponse(written(history.games()), 200, headers, kind)


def picture(request: Request) -> Response:
    jpeg = site_of(request).pictures.read(request.path_params["name"])
    if jpeg is None:
        raise HTTPException(404, "That picture is no longer kept.")
    return Response(jpeg, 200, {"Cache-Control": "private, max-age=86400"}, "image/jpeg")


ROUTES = [
    Route("/history", games),
    *(Route(f"/history.{ending}", export) for ending in _EXPORTS),
    Route("/history/{number}", one_game),
    Route("/pictures/{name}", picture),
]
