"""How soon a tap reaches every open page, and how long history takes to open, on loopback."""

import asyncio
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from random import Random

import httpx
from websockets.asyncio.client import connect

from tools.benchmarks.timing import median_ms
from tools.drivers.journals import write_games

_CLAIMS = 200
_BETWEEN_TAPS_SECONDS = 0.06


@contextmanager
def _virtual_table(folder):
    """The real command, in a process of its own."""
    command = [sys.executable, "-m", "firmware", "play", "--port", "0", "--data", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as table:
        try:
            yield re.search(r"http://\S+/", table.stdout.readline() + table.stdout.readline())[0]
        finally:
            table.terminate()


class _Page:
    def __init__(self, http, socket):
        self.http, self._socket, self.latest = http, socket, None
        self._changed, self._arrivals = asyncio.Condition(), {}

    async def listen(self):
        async for message in self._socket:
            self.latest = json.loads(message)
            self._arrivals.setdefault(self.latest["board"]["stamp"], time.perf_counter())
            async with self._changed:
                self._changed.notify_all()

    async def until(self, condition):
        async with asyncio.timeout(30), self._changed:
            await self._changed.wait_for(lambda: self.latest and condition(self.latest))

    async def arrival(self, stamp):
        await self.until(lambda _: stamp in self._arrivals)
        return self._arrivals[stamp]

    async def tap(self, **choice):
        await asyncio.sleep(_BETWEEN_TAPS_SECONDS)
        ticket, began = self.latest["you"]["ticket"], time.perf_counter()
        (await self.http.post("/api/tap", json={"ticket": ticket} | choice)).raise_for_status()
        await self.until(lambda latest: latest["you"]["ticket"] != ticket)
        return began


async def _open_page(opened, address, seat):
    http = await opened.enter_async_context(httpx.AsyncClient(base_url=address, trust_env=False))
    if seat:
        (await http.post("/api/join", json={"seat": seat})).raise_for_status()
    headers = {"Cookie": "; ".join(map("=".join, http.cookies.items()))}
    feed = connect(f"ws{address[4:]}live", additional_headers=headers, proxy=None)
    page = _Page(http, await opened.enter_async_context(feed))
    opened.callback(asyncio.create_task(page.listen()).cancel)
    await page.until(bool)
    return page


async def _claim_delays(address):
    """From sending a claim's last tap until the last of nine pages has the claim."""
    async with AsyncExitStack() as opened:
        pages = [await _open_page(opened, address, seat) for seat in range(9)]
        board, delays, rng = pages[0], [], Random(0)
        for _ in ("Liar's Poker", "Start"):
            await pages[1].tap(item=0)
        await board.until(lambda latest: latest["board"]["phase"] == "claiming")
        while len(delays) < _CLAIMS:
            before = board.latest["board"]
            player = pages[before["acting"]]
            await player.arrival(before["stamp"])
            while player.latest["board"]["stamp"] == before["stamp"]:
                await asyncio.sleep(rng.random() * 0.05)  # Out of step with the table's own tick.
                began = await player.tap(item=int(player.latest["you"]["items"][0]["urgent"]))
            after = player.latest["board"]
            assert len(after["moves"]) == len(before["moves"]) + 1
            delays.append(max([await page.arrival(after["stamp"]) for page in pages]) - began)
        return [delay * 1000 for delay in delays]


def _history_ms(games):
    with tempfile.TemporaryDirectory() as folder:
        write_games(Path(folder), games)
        with _virtual_table(folder) as address, httpx.Client(trust_env=False) as http:
            http.get(address)  # Wait until it serves.
            first = http.get(f"{address}history")
            assert f'href="/history/{games}"' in first.text
            again = median_ms(lambda: http.get(f"{address}history").raise_for_status(), 21)
            return first.elapsed.total_seconds() * 1000, again


def report():
    with tempfile.TemporaryDirectory() as folder, _virtual_table(folder) as address:
        delays = asyncio.run(_claim_delays(address))
    yield (
        f"a claim to eight seats and a scoreboard, {len(delays)} claims: "
        f"median {statistics.median(delays):.0f} ms, "
        f"95th percentile {statistics.quantiles(delays, n=20)[-1]:.0f} ms, "
        f"worst {max(delays):.0f} ms"
    )
    for games in (1000, 10_000):
        first, again = _history_ms(games)
        yield f"history of {games} games: {first:.0f} ms at first, then {again:.0f} ms"
