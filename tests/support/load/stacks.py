"""The two ways to host the site, on throwaway servers. PostgreSQL keeps fsync on."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import psutil
import redis

from tests.support import ROOT
from tests.support.servers import Postgres, Redis, Server
from tests.support.site import Site

TITLES = {"sqlite": "SQLite", "postgresql": "PostgreSQL with Redis"}

# A figure's name and its value, for one row of the report.
Figures = dict[str, str]


@dataclass(frozen=True)
class Options:
    seconds: float
    rounds: int
    idle_sockets: int
    stored_games: int
    profile: Path | None
    crowd: int = 10_000


@dataclass(frozen=True)
class Stack:
    name: str
    postgres: Postgres | None = None
    redis: Redis | None = None
    root: Path = ROOT  # the code that it runs

    @property
    def services(self) -> list[Server]:
        return [server for server in (self.postgres, self.redis) if server]

    def published(self) -> int:
        """How many messages Redis has been asked to publish."""
        if not self.redis:
            return 0
        with redis.Redis.from_url(self.redis.url) as client:
            return int(client.info("commandstats").get("cmdstat_publish", {}).get("calls", 0))

    @contextmanager
    def apart(self, root: Path = ROOT) -> Iterator["Stack"]:
        """With a Redis of its own: all sites number their games from 1, and would mix events."""
        with Redis() if self.redis else nullcontext() as cache:
            yield replace(self, redis=cache, root=root)

    def site(self, **options: object) -> Site:
        """A site on an empty database, to be started by `with`."""
        if self.postgres and self.redis:
            options |= {"DATABASE_URL": self.postgres.new_database(), "REDIS_URL": self.redis.url}
        return Site(root=self.root, **options)


@contextmanager
def open_stack(name: str) -> Iterator[Stack]:
    if name == "sqlite":
        yield Stack(name)
    else:
        with Postgres(durable=True) as postgres, Redis() as cache:
            yield Stack(name, postgres, cache)


def site_beside(first: Site) -> Site:
    """A second process of a site on PostgreSQL and Redis, to be started by `with`."""
    shared = {name: first.env[name] for name in ("DATABASE_URL", "REDIS_URL", "YAMS_DATA_DIR")}
    return Site(root=first.root, **shared)


def cpu_seconds(server: Server) -> float:
    """User and system time of a process and its children, living or ended."""
    parent, total = psutil.Process(server.process.pid), 0.0
    for process in (parent, *parent.children()):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total
