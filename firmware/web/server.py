"""Serves the site from a thread of its own, beside the game's."""

import logging
import socket
import threading
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from engine.errors import InputError
from firmware.seats.handset import StaleError
from firmware.store.history import History
from firmware.store.journal import DamagedError, JournalError
from firmware.store.pictures import PictureStore
from firmware.table.loop import Table
from firmware.web.address import Address
from firmware.web.desk import Desk, Glass
from firmware.web.guard import Guard
from firmware.web.hub import Hub
from firmware.web.limits import MOST_CONNECTIONS, MOST_MESSAGE_BYTES
from firmware.web.photos import PhotoDesk
from firmware.web.routes import front, history, host, judge, seat
from firmware.web.site import STATIC, Site, page
from firmware.web.visitors import Hosts
from hardware.errors import HardwareError
from vision.photos import PhotoError

ROUTES: list[BaseRoute] = [
    *(route for part in (front, seat, host, judge, history) for route in part.ROUTES),
    Mount("/static", StaticFiles(directory=STATIC)),
]
_STATUSES = {StaleError: 409, InputError: 400, PhotoError: 400, HardwareError: 503}
_log = logging.getLogger(__name__)


async def _refuse(request: Request, error: Exception) -> Response:
    headers = None
    if isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, JournalError):
        _log.error("%s", error)  # It names a path, which is not for visitors.
        status = 500
        message = "The journal cannot be read."
        if isinstance(error, DamagedError):
            message = "The journal is damaged. Restart the table to mend it."
    else:
        status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
        message = str(error)
    if request.url.path.startswith("/api/"):
        return JSONResponse({"error": message}, status, headers)
    return page(request, "refusal", status, message=message)


class WebServer:
    def __init__(
        self,
        listener: socket.socket,
        table: Table,
        folder: Path,
        pictures: PictureStore,
        pin: int | None,
        glass: Glass | None,
    ) -> None:
        hub = Hub()
        self.site = Site(
            address=Address.of(listener),
            virtual=table.evening.virtual,
            desk=Desk(table, hub, glass),
            hub=hub,
            hosts=Hosts(pin),
            photos=PhotoDesk(),
            history=History(folder),
            pictures=pictures,
        )
        refusals = dict.fromkeys((HTTPException, JournalError, *_STATUSES), _refuse)
        app = Starlette(routes=ROUTES, exception_handlers=refusals)
        app.state.site = self.site
        config = uvicorn.Config(
            Guard(app),
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,  # There is no proxy, and limits go by the true address.
            server_header=False,
            limit_concurrency=MOST_CONNECTIONS,
            timeout_keep_alive=60,  # A turn takes about this long to come round.
            timeout_graceful_shutdown=1,
            ws="websockets-sansio",
            ws_max_size=MOST_MESSAGE_BYTES,
            ws_per_message_deflate=False,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(
            target=self._server.run, args=([listener],), name="web", daemon=True
        )
        self._thread.start()

    def close(self) -> None:
        self._server.should_exit = True
        self._thread.join()
