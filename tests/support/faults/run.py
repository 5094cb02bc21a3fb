"""The faults, one after another, with the checks between them."""

import asyncio
import random
import signal
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial

from tests.support.faults import checks
from tests.support.faults.crowd import PATIENCE_SECONDS, Crowd, Stuck, until
from tests.support.faults.page import Page
from tests.support.load.script import ROLL
from tests.support.servers import Postgres, Redis, Server
from tests.support.site import Site

OUTAGE_SECONDS = 3
IDLE_SECONDS = 300


@dataclass(frozen=True)
class Cluster:
    postgres: Postgres
    redis: Redis
    sites: list[Site]


@contextmanager
def open_cluster(
    processes: int = 2, prepare: Callable[[Site], Site] = lambda site: site
) -> Iterator[Cluster]:
    with ExitStack() as running:
        postgres = running.enter_context(Postgres(durable=True))
        redis = running.enter_context(Redis())
        shared = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        sites = [running.enter_context(prepare(Site(**shared)))]
        shared["YAMS_DATA_DIR"] = sites[0].data_dir
        sites += [running.enter_context(Site(**shared)) for _ in range(processes - 1)]
        yield Cluster(postgres, redis, sites)


@dataclass
class Outcome:
    pages: list[Page] = field(default_factory=list)
    created: list[int] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    waits: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    @property
    def counts(self) -> Counter[str]:
        acknowledged = Counter(sent["type"] for page in self.pages for sent in page.acknowledged)
        return sum((page.counts for page in self.pages), acknowledged)


def final_faults(cluster: Cluster, outcome: Outcome) -> list[str]:
    site = cluster.sites[0]
    return [
        *checks.nothing_refused(outcome.pages),
        *checks.stored_once(site, outcome.pages),
        *checks.created_once(site, outcome.created),
        *checks.logs_replay(site),
        *checks.ledger_adds_up(site),
        *(fault for site in cluster.sites for fault in checks.no_traceback(site)),
    ]


async def run_faults(cluster: Cluster, tables: int, long: bool) -> Outcome:
    """A long run needs a third process, never killed, to hold the idle socket."""
    outcome = Outcome()
    try:
        async with asyncio.TaskGroup() as tasks:
            crowd = Crowd(cluster.sites[:2], tasks)
            outcome.pages, outcome.created = crowd.pages, crowd.created
            await crowd.arrive(tables)
            run = Run(cluster, crowd, outcome)
            await (run.long() if long else run.short())
            await run.settle()
            crowd.leave()
    except* Stuck as stuck:
        outcome.faults += map(str, stuck.exceptions)
    outcome.faults += final_faults(cluster, outcome)
    return outcome


class Run:
    def __init__(self, cluster: Cluster, crowd: Crowd, outcome: Outcome) -> None:
        self.cluster, self.crowd, self.outcome = cluster, crowd, outcome

    async def short(self) -> None:
        await self.crowd.see_progress()
        await self.restart_redis()
        await self.restart_postgres()
        await self.kill_process()
        await self.cut_sockets()

    async def long(self) -> None:
        [table] = await self.crowd.make_tables(1)
        sleeper = await self.crowd.open_page(table, 1, self.cluster.sites[2:])
        since = time.monotonic()
        while time.monotonic() - since < IDLE_SECONDS:
            await self.short()
            await self.crash_postgres()
            await self.freeze_redis()
            await self.silence_sockets()
        self.outcome.waits["A socket sat idle, on one connection"].append(time.monotonic() - since)
        mover = await self.crowd.open_page(table, 0, self.cluster.sites[:1])
        with self._timed("A move on another process, until the idle socket has it"):
            await mover.play(ROLL)
            await until(lambda: sleeper.version == 1, "the idle socket to get a move")
        if sleeper.counts["connections"] > 1:
            self.outcome.faults.append("The idle socket lost its connection.")

    async def kill_process(self) -> None:
        site = random.choice(self.crowd.sites)
        await asyncio.to_thread(site.kill)
        await self._recover("A process killed")
        await asyncio.to_thread(site.start)

    async def restart_postgres(self) -> None:
        await asyncio.to_thread(self.cluster.postgres.stop)
        await self._bring_back(self.cluster.postgres)
        await self._recover("PostgreSQL back from a restart")

    async def crash_postgres(self) -> None:
        await asyncio.to_thread(self.cluster.postgres.kill)
        await self._bring_back(self.cluster.postgres)
        await self._recover("PostgreSQL back from SIGKILL")

    async def restart_redis(self) -> None:
        await asyncio.to_thread(self.cluster.redis.kill)
        witnesses = await self._do_without_redis("Redis down")
        await asyncio.to_thread(self.cluster.redis.start)
        await self._see_events_cross("Redis back from a restart", witnesses)

    async def freeze_redis(self) -> None:
        """Its connections stay open, and nothing answers."""
        signal_redis = self.cluster.redis.process.send_signal
        signal_redis(signal.SIGSTOP)
        try:
            witnesses = await self._do_without_redis("Redis frozen")
        finally:
            signal_redis(signal.SIGCONT)
        await self._see_events_cross("Redis thawed", witnesses)

    async def cut_sockets(self) -> None:
        """Each just after it has sent something, so that the answer is what gets lost."""
        players = self.crowd.players
        for page in players:
            page.cut_after_sending = True
        await until(lambda: not any(page.cut_after_sending for page in players), "every cut")
        await self._recover("Every socket cut")

    async def silence_sockets(self) -> None:
        for page in self.crowd.players:
            page.go_deaf()
        await self._recover("Every socket silenced")

    async def settle(self) -> None:
        """Hold the players still until every page is true, so that no later move can mend one."""
        await self.crowd.pause()
        deadline = time.monotonic() + PATIENCE_SECONDS
        check = partial(checks.pages_are_true, self.cluster.sites[0], self.crowd.pages)
        while faults := await asyncio.to_thread(check):
            if time.monotonic() > deadline:
                raise Stuck(" ".join(faults))
            await asyncio.sleep(0.5)

    async def _recover(self, fault: str) -> None:
        with self._timed(f"{fault}, until every page shows a new move"):
            await self.crowd.see_progress()
        await self.settle()
        self.crowd.active = True
        await self.crowd.see_progress()

    async def _bring_back(self, server: Server) -> None:
        await asyncio.sleep(OUTAGE_SECONDS)
        await asyncio.to_thread(server.start)

    async def _do_without_redis(self, fault: str) -> list[Page]:
        """Returns a table opened meanwhile: one seat on one process, and three on the other."""
        await self._recover(fault)
        await self.crowd.see_new_game()
        [table] = await self.crowd.make_tables(1)
        first, second = self.crowd.sites
        sites = (first, second, second, second)
        return [await self.crowd.open_page(table, seat, [site]) for seat, site in enumerate(sites)]

    async def _see_events_cross(self, fault: str, witnesses: Sequence[Page]) -> None:
        """A chat line that comes alone came through Redis: the heartbeat brings the whole chat."""
        listener, *speakers = witnesses
        with self._timed(f"{fault}, until events cross between processes"):
            for speaker in speakers * 40:
                await speaker.say()
                await asyncio.sleep(0.25)
                if listener.counts["chat events"]:
                    return
        raise Stuck(f"{fault}, but events do not cross between processes.")

    @contextmanager
    def _timed(self, what: str) -> Iterator[None]:
        start = time.monotonic()
        yield
        self.outcome.waits[what].append(time.monotonic() - start)
