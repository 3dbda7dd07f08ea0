"""Pushes the table to every open page. A slow one skips to the newest state and delays no other."""

import asyncio
import contextlib
import json
import time
from collections import Counter
from dataclasses import dataclass

from starlette.websockets import WebSocket, WebSocketDisconnect

from firmware.web.board import Json
from firmware.web.guard import address_of
from firmware.web.limits import MOST_LIVE_PAGES, MOST_LIVE_PAGES_EACH
from firmware.web.visitors import key_of

# WebSocket close codes.
_TRY_LATER = 1013
_NOT_ALLOWED = 1008
_AWAY_SECONDS = 300


@dataclass(frozen=True)
class Snapshot:
    """The board, and each seat's own view under its holder's key, all as JSON."""

    board: str
    own: dict[str, str]

    @classmethod
    def of(cls, board: Json, own: dict[str, Json]) -> "Snapshot":
        return cls(json.dumps(board), {key: json.dumps(view) for key, view in own.items()})

    def message(self, key: str) -> str:
        """All that the holder of a key may see."""
        return f'{{"board": {self.board}, "you": {self.own.get(key, "null")}}}'


@dataclass(frozen=True, eq=False)
class _Page:
    address: str
    key: str
    behind: asyncio.Event


class Broadcaster:
    """The open pages, and the newest snapshot for them."""

    def __init__(self) -> None:
        self._snapshot = Snapshot("null", {})
        self._loop: asyncio.AbstractEventLoop | None = None
        self._pages: set[_Page] = set()
        self._left_at: dict[str, float] = {}

    def publish(self, snapshot: Snapshot) -> None:
        """Take a new snapshot. The referee's thread calls this, and never waits for a page."""
        self._snapshot = snapshot
        if self._loop:
            with contextlib.suppress(RuntimeError):  # The server has stopped.
                self._loop.call_soon_threadsafe(self._wake_pages)

    def _wake_pages(self) -> None:
        for page in self._pages:
            page.behind.set()

    def keys_present(self) -> set[str]:
        """The holders who have a page open, or had one a moment ago: phones sleep."""
        since = time.monotonic() - _AWAY_SECONDS
        self._left_at = {key: at for key, at in self._left_at.items() if at > since}
        return {page.key for page in self._pages} | set(self._left_at)

    async def serve(self, socket: WebSocket) -> None:
        """Feed one page until it closes."""
        self._loop = asyncio.get_running_loop()
        await socket.accept()
        page = _Page(address_of(socket), key_of(socket), asyncio.Event())
        if crowding := self._crowding(page.address):
            await socket.close(_TRY_LATER, crowding)
            return
        self._pages.add(page)
        feeding = asyncio.create_task(self._feed(socket, page))
        try:
            if (await socket.receive())["type"] != "websocket.disconnect":
                await socket.close(_NOT_ALLOWED, "This connection only listens.")
        finally:
            feeding.cancel()
            self._pages.remove(page)
            if page.key in self._snapshot.own:
                self._left_at[page.key] = time.monotonic()

    def _crowding(self, address: str) -> str:
        """Why another page from this address cannot be served, or nothing if it can."""
        if len(self._pages) >= MOST_LIVE_PAGES:
            return f"The table is serving its limit of {MOST_LIVE_PAGES} open pages."
        if Counter(page.address for page in self._pages)[address] >= MOST_LIVE_PAGES_EACH:
            return f"This device has its limit of {MOST_LIVE_PAGES_EACH} pages open."
        return ""

    async def _feed(self, socket: WebSocket, page: _Page) -> None:
        sent = ""
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            while True:
                page.behind.clear()
                # Sending only changes keeps even the timing of another seat's taps from this page.
                message = self._snapshot.message(page.key)
                if message != sent:
                    await socket.send_text(message)
                    sent = message
                await page.behind.wait()
