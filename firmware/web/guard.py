"""What every request passes first: is it for this table, from its own pages, and not a flood?"""

import math
import socket
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from firmware.web.limits import REQUEST_BURST, REQUESTS_A_SECOND, RateLimiter

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


class Guard:
    """ASGI middleware that refuses any other, and adds security headers to every answer."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._limiter = RateLimiter(REQUEST_BURST, 1 / REQUESTS_A_SECOND)
        machine = socket.gethostname().lower()
        self._names = {"localhost", "127.0.0.1", "::1", machine, f"{machine.split('.')[0]}.local"}

    def _is_ours(self, host: str, scope: Scope) -> bool:
        """Whether a Host header names this table. Another site's name can be pointed at it."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        return "@" not in host and name.rstrip(".") in {*self._names, scope["server"][0]}

    def _refusal(self, connection: HTTPConnection) -> JSONResponse | None:
        host = connection.headers.get("host", "")
        origin = connection.headers.get("origin")
        if not self._is_ours(host, connection.scope):
            return JSONResponse({"error": "Use the address that the table shows."}, 403)
        if origin is not None and origin.lower() != f"http://{host}".lower():
            return JSONResponse({"error": "Only the table's own pages may ask this."}, 403)
        if wait := self._limiter.wait(address_of(connection)):
            error = f"Too many requests: the limit is {REQUESTS_A_SECOND} a second."
            return JSONResponse({"error": error}, 429, {"Retry-After": str(math.ceil(wait))})
        self._limiter.spend(address_of(connection))
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                lasting = scope["path"].startswith("/static/")
                headers.setdefault("Cache-Control", "no-cache" if lasting else "no-store")
            await send(message)

        refusal = self._refusal(HTTPConnection(scope))
        if refusal and scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await (refusal or self._app)(scope, receive, send_guarded)
