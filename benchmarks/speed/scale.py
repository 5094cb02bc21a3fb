"""10,000 sockets on two processes with PostgreSQL and Redis, a fifth of them at tables in play.

Every table has two seats on each process, so every move crosses Redis. All the sockets arrive at
once, and keep a page's timers: they hang up after 10 seconds of silence, and retry after a random
pause. Then the tables in play move every 2 seconds, and a delay runs from when a move was due, as
in `latency`. Last, both processes are restarted together. A socket is in once it has its table
and its chat.
"""

import asyncio
import contextlib
import gc
import random
import time
from collections.abc import Sequence
from functools import partial
from statistics import quantiles
from typing import Any

import msgspec
import psutil

from benchmarks.speed.latency import PAUSE_SECONDS
from tests.support.load import beside
from tests.support.load.script import whole_game
from tests.support.load.stacks import Figures, Options, Stack, cpu_seconds, site_beside
from tests.support.load.tables import read_message
from tests.support.load.wire import Wire
from tests.support.site import Site

SHARE_IN_PLAY = 5
SILENCE_SECONDS = 10
PATIENCE_SECONDS = 180  # for a crowd to come in
LATE_SECONDS = 20  # after which the moves still to be made are given up


class Seat:
    """One page's socket."""

    def __init__(self, port: int, game_id: int, session: str) -> None:
        self._open = partial(Wire.open, port, f"/ws/games/{game_id}/live/", session, self._hear)
        self.wire: Wire | None = None
        self.is_in = False
        self.losses = self.refusals = 0
        self.heard_at = 0.0
        self.version, self.version_at = -1, 0.0
        self._has_news, self._is_lost = asyncio.Event(), asyncio.Event()

    async def stay_connected(self) -> None:
        failures = 0
        while True:
            self._is_lost.clear()
            try:
                with contextlib.suppress(OSError):
                    async with asyncio.timeout(SILENCE_SECONDS):
                        self.wire = await self._open()
                    self.heard_at = time.perf_counter()
                    await self._is_lost.wait()
            finally:
                if self.wire:
                    self.wire.close()
            failures = 0 if self.is_in else failures + 1
            # The time for opening can run out just as the first messages come.
            self.losses += self.is_in and self.wire is not None
            self.wire, self.is_in = None, False
            await asyncio.sleep(0.1 + min(0.5 * 2**failures, 5) * random.random())

    def hang_up_if_silent(self, now: float) -> None:
        if self.wire and now - self.heard_at > SILENCE_SECONDS:
            self._is_lost.set()

    async def reach(self, version: int) -> None:
        while self.version < version:
            self._has_news.clear()
            await self._has_news.wait()

    def _hear(self, payload: bytes | None) -> None:
        if payload is None:
            self._is_lost.set()
            return
        self.heard_at, message = time.perf_counter(), read_message(payload)
        self.is_in |= message.type == "chat"
        self.refusals += message.type in ("refused", "busy", "stop")
        if message.version > self.version:
            self.version, self.version_at = message.version, self.heard_at
            self._has_news.set()


async def measure(stack: Stack, options: Options) -> Figures:
    if not stack.services:
        return {}
    count = options.crowd // 4
    playing = max(count // SHARE_IN_PLAY, 1)
    with stack.site() as first, site_beside(first) as second:
        sites = first, second
        made = beside.call(first, "tests.support.load.seeding.make_crowd", count, playing)
        tables = [_seats(table, sites) for table in made]
        seats = [seat for table in tables for seat in table]
        games = [table["games"][0] for table in made[:playing]]
        for game_id, _ in games:
            whole_game(4, game_id)  # now, since the generator reads no socket meanwhile
        gc.freeze()
        empty = _memory(sites)
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(seat.stay_connected()) for seat in seats]
            tasks.append(group.create_task(_watch_silences(seats)))
            figures = {f"{len(seats):,} sockets arrive at once": await _all_in(seats)}
            figures |= await _play(stack, sites, tables[:playing], games, options.seconds)
            figures["Memory of the two processes"] = (
                f"{_memory(sites) / 1e6:,.0f} MB, from {empty / 1e6:,.0f} MB with no socket"
            )
            figures["Sockets lost once in, and refusals"] = (
                f"{sum(seat.losses for seat in seats)}, {sum(seat.refusals for seat in seats)}"
            )
            start = time.perf_counter()
            await asyncio.gather(*(asyncio.to_thread(site.restart) for site in sites))
            away = time.perf_counter() - start
            figures["After a restart of both"] = f"up in {away:.0f} s, then {await _all_in(seats)}"
            for site in sites:
                site.kill()
            for task in tasks:
                task.cancel()
    return figures


def _seats(table: dict[str, Any], sites: Sequence[Site]) -> list[Seat]:
    return [
        Seat(sites[number % len(sites)].port, table["games"][0][0], session)
        for number, session in enumerate(table["sessions"])
    ]


def _memory(sites: Sequence[Site]) -> int:
    return sum(psutil.Process(site.process.pid).memory_info().rss for site in sites)


async def _watch_silences(seats: Sequence[Seat]) -> None:
    while True:
        await asyncio.sleep(1)
        now = time.perf_counter()
        for seat in seats:
            seat.hang_up_if_silent(now)


async def _all_in(seats: Sequence[Seat]) -> str:
    start, half = time.perf_counter(), 0.0
    while True:
        inside, waited = sum(seat.is_in for seat in seats), time.perf_counter() - start
        if inside >= len(seats) / 2:
            half = half or waited
        if inside == len(seats):
            return f"half in after {half:.0f} s, all after {waited:.0f} s"
        if waited > PATIENCE_SECONDS:
            return f"only {inside:,} in after {waited:.0f} s"
        await asyncio.sleep(0.25)


async def _play(
    stack: Stack,
    sites: Sequence[Site],
    tables: Sequence[Sequence[Seat]],
    games: Sequence[Sequence[int]],
    seconds: float,
) -> Figures:
    chance, delays = random.Random(0), []
    rounds = max(round(seconds / PAUSE_SECONDS), 1)
    scripts = [
        list(enumerate(whole_game(4, game_id)))[version : version + rounds]
        for game_id, version in games
    ]

    async def keep_time(seats: Sequence[Seat], script: list[Any]) -> None:
        due = time.perf_counter() + chance.uniform(0, PAUSE_SECONDS)
        for version, (mover, move) in script:
            await asyncio.sleep(due - time.perf_counter())
            message = {"type": "move", "id": f"{version:016}", "version": version, "move": move}
            if wire := seats[mover].wire:
                wire.send(msgspec.json.encode(message))
            for seat in seats:
                await seat.reach(version + 1)
            delays.extend(1000 * (s.version_at - due) for s in seats if s is not seats[mover])
            due += PAUSE_SECONDS

    def counters() -> list[float]:
        used = (sum(map(cpu_seconds, servers)) for servers in (sites, stack.services))
        return [time.perf_counter(), *used, time.process_time()]

    before = counters()
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds + LATE_SECONDS):
            await asyncio.gather(*map(keep_time, tables, scripts))
    elapsed, *used = (after - earlier for after, earlier in zip(counters(), before, strict=True))
    centiles = quantiles(delays, n=100, method="inclusive")
    return {
        f"Moves made at {len(tables):,} tables": (
            f"{len(delays) // 3:,} of {sum(map(len, scripts)):,}, in {elapsed:.0f} s"
        ),
        "Click to the other seats in that crowd: median, p95, slowest": (
            f"{centiles[49]:.0f} ms, {centiles[94]:.0f} ms, {max(delays):.0f} ms"
        ),
        "Cores used meanwhile: the site, PostgreSQL and Redis, the generator": (
            ", ".join(f"{cpu / elapsed:.2f}" for cpu in used)
        ),
    }
