"""The host's page, behind the PIN: seats, house rules, mending a game, and aiming the camera."""

import asyncio

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from engine.errors import InputError
from engine.facts import HOST
from engine.games import GAMES, load_game
from engine.moves import Close, Move, Overrule, Undo, Void
from engine.words import listed
from firmware.seats.handset import StaleError
from firmware.table import seating
from firmware.table.evening import Evening
from firmware.table.roster import SEATS, Control, Player, tidy_name
from firmware.web.board import stamp
from firmware.web.bodies import Fields
from firmware.web.site import Site, page, site_of
from vision.annotate import as_jpeg

_MOVES: dict[str, Move] = {"undo": Undo(), "overrule": Overrule(), "void": Void(), "end": Close()}
_AIMING_PIXELS = 1280


def _hosted(request: Request) -> Site:
    site = site_of(request)
    if not site.hosts.include(request):
        raise HTTPException(403, "This needs the host's PIN.")
    return site


async def host_page(request: Request) -> Response:
    site = site_of(request)
    if not site.hosts.include(request):
        return page(request, "pin")
    games = await site.desk.ask(
        lambda e: [load_game(name, e.house_rules.of(name)) for name in GAMES]
    )
    return page(request, "host", games=games)


async def unlock(request: Request) -> Response:
    response, pin = JSONResponse({}), (await Fields.of(request)).required("pin", str)
    site_of(request).hosts.admit(request, pin, response)
    return response


async def lock(request: Request) -> Response:
    _hosted(request).hosts.dismiss(request)
    return JSONResponse({})


async def move(request: Request) -> Response:
    site, fields = _hosted(request), await Fields.of(request)
    name, answers = fields.required("move", str), fields.required("stamp", str)
    if name not in _MOVES:
        raise InputError(f"The host's moves are {listed(_MOVES)}.")

    def act(evening: Evening) -> None:
        if answers != stamp(evening):
            raise StaleError
        if not evening.act(HOST, _MOVES[name]):
            raise HTTPException(409, f"{evening.notice(HOST) or 'No game is on'}.")

    await site.desk.ask(act)
    return JSONResponse({})


async def reseat(request: Request) -> Response:
    """Free a seat, so that another phone or its buttons can take it, or give it to a bot."""
    site, fields = _hosted(request), await Fields.of(request)
    seat, bot = fields.required("seat", int), fields.required("bot", bool)
    if seat not in SEATS:
        raise InputError(f"The seats are {SEATS[0]} to {SEATS[-1]}.")

    def change(evening: Evening) -> None:
        if evening.roster.seat_at(seat) != seat:
            raise InputError(f"Seat {seat}'s buttons are in use for another seat.")
        if fields.optional("holder", str) not in (None, evening.roster.name(seat)):
            raise StaleError
        seating.reseat(evening, seat, Player(Control.BOT) if bot else None)

    await site.desk.ask(change)
    return JSONResponse({})


async def house_rules(request: Request) -> Response:
    site, fields = _hosted(request), await Fields.of(request)
    game, rules = fields.required("game", str), fields.required("rules", dict)
    preset = tidy_name(fields.optional("preset", str) or "")

    def save(evening: Evening) -> None:
        if preset:
            evening.house_rules.save_preset(preset, load_game(game, rules))
        else:
            evening.house_rules.set(game, rules)

    await site.desk.ask(save)
    return JSONResponse({})


async def camera(request: Request) -> Response:
    site = _hosted(request)

    def between_deals(evening: Evening) -> str:
        if evening.deal_is_live:
            raise HTTPException(409, "The camera stays shut while a deal is live.")
        return stamp(evening)

    lookout = site.desk.table.lookout
    before, taking = await site.desk.ask(lambda e: (between_deals(e), lookout.peek()))
    picture = await asyncio.wrap_future(taking)
    if await site.desk.ask(between_deals) != before:  # A deal may have come and gone meanwhile.
        raise StaleError
    jpeg = await run_in_threadpool(as_jpeg, picture, _AIMING_PIXELS)
    return Response(jpeg, media_type="image/jpeg")


ROUTES = [
    Route("/host", host_page),
    Route("/api/host/unlock", unlock, methods=["POST"]),
    Route("/api/host/lock", lock, methods=["POST"]),
    Route("/api/host/move", move, methods=["POST"]),
    Route("/api/host/seat", reseat, methods=["POST"]),
    Route("/api/host/rules", house_rules, methods=["POST"]),
    Route("/api/host/camera.jpg", camera),
]
