"""The front page, the scoreboard, and the live feed that every page listens to."""

import io
from urllib.parse import parse_qs

import segno
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from engine.facts import HOST
from engine.games import GAMES, load_game
from engine.moves import Close
from firmware.table import starting
from firmware.table.evening import Evening
from firmware.table.roster import Control, Player
from firmware.web.bodies import read_body
from firmware.web.site import page, site_of
from firmware.web.visitors import issue_key, key_of

_USUAL_PLAYERS = 4
_KEYED = {"play": "keyed"}  # Bots do not talk.


async def front(request: Request) -> Response:
    site, key = site_of(request), key_of(request)
    seated = await site.desk.ask(lambda evening: evening.roster.seat_of(key) is not None)
    return page(request, "front", games=[game() for game in GAMES.values()], seated=seated)


async def play_now(request: Request) -> Response:
    """Clear the virtual table, seat this visitor with bots, and start."""
    site = site_of(request)
    if not site.virtual:
        raise HTTPException(404, "This table has real pieces. Take a seat instead.")
    form = parse_qs((await read_body(request)).decode(errors="replace"))
    name = load_game(form.get("game", [next(iter(GAMES))])[0]).name
    response, old_key = RedirectResponse("/play", 303), key_of(request)
    others, key = site.hub.keys_present() - {old_key, ""}, issue_key(response)

    def start(evening: Evening) -> list[str]:
        """Or, if that would end other people's game unasked, give their names."""
        roster, game = evening.roster, load_game(name, evening.house_rules.of(name) | _KEYED)
        if any(player.key in others for player in roster.values()):
            raise HTTPException(409, "Other people are at this table. Take a seat to join them.")
        away = [roster.name(seat) for seat, p in roster.items() if p.key not in ("", old_key)]
        if away and evening.referee and not evening.referee.state.winner and "clear" not in form:
            return away
        if evening.referee:
            evening.act(HOST, Close())
        own = next((player.name for player in roster.values() if player.key == old_key), "")
        for seat in list(roster):
            roster.vacate(seat)
        roster.seat(1, Player(Control.PHONE, own, key))
        for seat in range(2, min(_USUAL_PLAYERS, game.players[-1]) + 1):
            roster.seat(seat, Player(Control.BOT))
        starting.start(evening, 1, game, None)
        return []

    if names := await site.desk.ask(start):
        return page(request, "clear", names=names, game=name)
    return response


async def scoreboard(request: Request) -> Response:
    return page(request, "board")


def join_code(request: Request) -> Response:
    picture = io.BytesIO()
    code = segno.make(f"{site_of(request).address.url}seat", error="m", micro=False)
    code.save(picture, kind="svg", light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


async def live(socket: WebSocket) -> None:
    await site_of(socket).hub.serve(socket)


ROUTES = [
    Route("/", front),
    Route("/play-now", play_now, methods=["POST"]),
    Route("/board", scoreboard),
    Route("/join.svg", join_code),
    WebSocketRoute("/live", live),
]
