"""Moves a second on one process, beside the two relays, and the bytes that moves send.

32 tables of four play real games, spread from the first move to the last, each making its next
move as soon as the one before is complete. A table that finishes joins a new game. The relays
get the same moves from the same generator, and send the site's mean message size. After a
warm-up the three take turns, and each figure is the median of the rounds. CPU for each move is
the server process's user and system time, which a busy machine distorts less than it does a rate.
"""

import asyncio
import contextlib
import math
import sys
import time
from collections.abc import Sequence
from statistics import mean, median
from typing import NamedTuple

from benchmarks.speed.profiling import profiled
from tests.support import ROOT
from tests.support.load import beside
from tests.support.load.stacks import Figures, Options, Stack, cpu_seconds
from tests.support.load.tables import PATIENCE_SECONDS, Table, seated, tables_from
from tests.support.servers import Server
from tests.support.site import Site

TABLES = 32
WARM_UP_SECONDS = 2
# Four sockets at their message limit need this long for a game.
FASTEST_GAME_SECONDS = 5


class RelayTable(Table):
    greeting = "hello"
    acknowledged = False

    def __init__(self, port: int, kind: str, number: int, size: int) -> None:
        super().__init__(port, [""] * 4, [(number, 0)])
        self._path = f"/{kind}/{number}/{size}/"

    def path(self) -> str:
        return self._path

    async def go_on(self) -> None:
        self.version %= len(self.steps)


class Contender(NamedTuple):
    stack: Stack
    server: Server
    tables: Sequence[Table]


class Round(NamedTuple):
    rate: float
    server_ms: float
    services_ms: float
    generator_load: float
    published: float


async def measure(stack: Stack, options: Options) -> Figures:
    program = [sys.executable, "-m", "benchmarks.speed.relay"]
    async with contextlib.AsyncExitStack() as running:
        site, tables = await warmed_up(running, stack, options)
        relay = running.enter_context(stack.site(program=program, PYTHONPATH=ROOT))
        contenders = {"site": Contender(stack, site, tables)}
        for kind in ("bare", "direct"):
            size = _mean_size(tables)
            relayed = [RelayTable(relay.port, kind, number, size) for number in range(TABLES)]
            await running.enter_async_context(seated(relayed))
            contenders[kind] = Contender(stack, relay, relayed)
            await play(relayed, WARM_UP_SECONDS / 4)
        rounds = await in_turns(contenders, options)
        await _profile(contenders["site"], options)
    return _rate_figures(rounds) | _size_figures(tables)


async def compare(stacks: dict[str, Stack], options: Options) -> dict[str, Figures]:
    """Sites that take turns with each other, instead of with the relays."""
    async with contextlib.AsyncExitStack() as running:
        contenders = {
            name: Contender(stack, *await warmed_up(running, stack, options))
            for name, stack in stacks.items()
        }
        rounds = await in_turns(contenders, options)
        await _profile(next(iter(contenders.values())), options)
    return {
        name: _own_figures("the site", rounds[name]) | _size_figures(contender.tables)
        for name, contender in contenders.items()
    }


async def warmed_up(
    running: contextlib.AsyncExitStack, stack: Stack, options: Options, **site_options: object
) -> tuple[Site, Sequence[Table]]:
    seconds = options.seconds * (2 if options.profile else 1) + WARM_UP_SECONDS
    spare_games = math.ceil(seconds / FASTEST_GAME_SECONDS)
    site = running.enter_context(stack.site(**site_options))
    made = beside.call(site, "tests.support.load.seeding.make_tables", TABLES, spare_games)
    tables = await running.enter_async_context(seated(tables_from(site.port, made)))
    await play(tables, WARM_UP_SECONDS)
    return site, tables


async def in_turns(contenders: dict[str, Contender], options: Options) -> dict[str, list[Round]]:
    rounds: dict[str, list[Round]] = {name: [] for name in contenders}
    for _ in range(options.rounds):
        for name, (stack, server, tables) in contenders.items():
            seconds = options.seconds / options.rounds
            rounds[name].append(await one_round(server, stack, tables, seconds))
    return rounds


async def _profile(contender: Contender, options: Options) -> None:
    if options.profile:
        stem = options.profile / contender.stack.name
        async with profiled(contender.server, stem, options.seconds):
            await play(contender.tables, options.seconds)


async def play(tables: Sequence[Table], seconds: float) -> None:
    end = time.perf_counter() + seconds

    async def keep_moving(table: Table) -> None:
        while time.perf_counter() < end:
            await table.move()
            await table.go_on()

    async with asyncio.timeout(seconds + PATIENCE_SECONDS):
        await asyncio.gather(*map(keep_moving, tables))


async def one_round(server: Server, stack: Stack, tables: Sequence[Table], seconds: float) -> Round:
    def counters() -> list[float]:
        used = [cpu_seconds(server), sum(map(cpu_seconds, stack.services)), time.process_time()]
        return [sum(table.moves for table in tables), time.perf_counter(), *used, stack.published()]

    before = counters()
    await play(tables, seconds)
    moves, elapsed, own, others, generator, published = (
        after - earlier for after, earlier in zip(counters(), before, strict=True)
    )
    costs = 1000 * own / moves, 1000 * others / moves
    return Round(moves / elapsed, *costs, generator / elapsed, published / moves)


def _mean_size(tables: Sequence[Table]) -> int:
    return round(mean(size for t in tables for sizes in t.sizes.values() for size in sizes))


def _own_figures(title: str, rounds: list[Round]) -> Figures:
    rates, cpu = [each.rate for each in rounds], median(each.server_ms for each in rounds)
    spread = f" ({min(rates):,.0f} to {max(rates):,.0f})" if len(rates) > 1 else ""
    return {
        f"Moves a second: {title}": f"{median(rates):,.0f}{spread}",
        f"Server CPU for a move: {title}": f"{cpu:.2f} ms",
    }


def _rate_figures(rounds: dict[str, list[Round]]) -> Figures:
    middle = {name: Round(*map(median, zip(*own, strict=True))) for name, own in rounds.items()}
    site, figures = middle["site"], {}
    for name, title in (("site", "the site"), ("bare", "bare relay"), ("direct", "direct relay")):
        figures |= _own_figures(title, rounds[name])
    for name in ("bare", "direct"):
        by_rate, by_cpu = site.rate / middle[name].rate, middle[name].server_ms / site.server_ms
        figures[f"Share of the {name} relay's rate"] = f"{by_rate:.2f} (by CPU {by_cpu:.2f})"
    if site.services_ms:
        figures["PostgreSQL and Redis CPU for a move"] = f"{site.services_ms:.2f} ms"
        # Well under 1, the site would owe its rate to leaving other processes behind.
        figures["Events published for a move"] = f"{site.published:.2f}"
    busiest = max(each.generator_load for each in middle.values())
    return figures | {"Load generator at its busiest": f"{busiest:.0%} of a core"}


def _size_figures(tables: Sequence[Table]) -> Figures:
    kinds = ("keep", "roll", "choose", "pass")
    sizes = {kind: [size for table in tables for size in table.sizes[kind]] for kind in kinds}
    total = sum(map(len, sizes.values()))
    on_the_wire = sum(table.wire_bytes for table in tables) / total
    figures = {
        "Mean update": f"{_mean_size(tables):,} bytes",
        "Mean update on the wire": f"{on_the_wire:,.0f} bytes",
    }
    for kind, own in sizes.items():
        figures[f"Update for a {kind}: mean, largest, share of moves"] = (
            f"{mean(own):,.0f} bytes, {max(own):,} bytes, {len(own) / total:.0%}"
        )
    return figures
