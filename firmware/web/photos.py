"""Reads the photos that visitors send, one at a time, and holds the last few in memory only."""

import asyncio
import secrets
from dataclasses import dataclass
from functools import cache
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request

from engine.game import Game
from engine.pieces import Reading
from firmware.web.bodies import read_body
from firmware.web.limits import MOST_PHOTO_BYTES, MOST_PHOTOS_AT_ONCE
from vision.annotate import as_jpeg
from vision.photos import decode_photo
from vision.reader import Reader

_PHOTOS_HELD = 16
_SHOWN_PIXELS = 2000


@dataclass(frozen=True)
class ReadPhoto:
    """A photo and what was read in it. `jpeg` is upright, and small enough to send back."""

    game: Game[Any]
    reading: Reading
    size: tuple[int, int]
    jpeg: bytes


class PhotoReader:
    """The reader for visitors' photos, and its latest results by name."""

    def __init__(self) -> None:
        self._reader = cache(Reader)
        self._held: dict[str, ReadPhoto] = {}
        self._turn = asyncio.Lock()
        self._arrived = 0

    async def take(
        self, request: Request, game: Game[Any], expect: int | None, side: str | None
    ) -> str:
        """Read the request's body as a photo, and give a name for it that cannot be guessed."""
        if self._arrived >= MOST_PHOTOS_AT_ONCE:
            raise HTTPException(429, f"{MOST_PHOTOS_AT_ONCE} photos are being read. Try again.")
        self._arrived += 1
        try:
            data = await read_body(request, MOST_PHOTO_BYTES)
            async with self._turn:  # A decoded photo is large, and a Pi is small.
                photo = await run_in_threadpool(self._read, data, game, expect, side)
        finally:
            self._arrived -= 1
        name = secrets.token_urlsafe(16)
        self._held[name] = photo
        if len(self._held) > _PHOTOS_HELD:
            del self._held[next(iter(self._held))]
        return name

    def _read(
        self, data: bytes, game: Game[Any], expect: int | None, side: str | None
    ) -> ReadPhoto:
        picture = decode_photo(data, "That photo cannot be read")
        reading = self._reader(game.kind).read(picture, expect, decks=game.decks or 1, side=side)
        size = picture.shape[1], picture.shape[0]
        return ReadPhoto(game, reading, size, as_jpeg(picture, _SHOWN_PIXELS))

    def named(self, name: str) -> ReadPhoto:
        if name not in self._held:
            raise HTTPException(404, "That photo is no longer held. Choose it again.")
        return self._held[name]
