"""Two processes behind Caddy go from an earlier build to this one, one after the other."""

import asyncio
import re
from collections import Counter
from contextlib import ExitStack, closing
from typing import Any
from urllib.parse import urljoin

from tests.support.faults import checks
from tests.support.faults.crowd import Crowd, until
from tests.support.faults.stage import Stage
from tests.support.proxy import Proxy
from tests.support.release import THIS_RELEASE, build_of, build_to_run_beside, tables_of_the_release
from tests.support.site import Site
from tests.support.visitor import Visitor

ON = ("postgresql",)
HASHED_FILE = re.compile(r"""["']((?:/static|\.\.)/[\w/.-]+\.[0-9a-f]{12}\.\w+)["']""")


class OldCrowd(Crowd):
    async def make_tables(self, count: int) -> list[dict[str, Any]]:
        """With the old code, since the database is not yet migrated."""
        return await asyncio.to_thread(tables_of_the_release, self.sites[0], count)


class Browser:
    """Keeps asking for a table, and for every static file that any table so far has needed."""

    def __init__(self, proxy: Proxy) -> None:
        self.visitor = Visitor(proxy.url, verify=str(proxy.authority))
        self.files: set[str] = set()
        self.builds: set[str | None] = set()
        self.statuses: Counter[int] = Counter()
        self.rounds = 0

    async def browse(self) -> None:
        with self.visitor:
            while True:
                await asyncio.to_thread(self._load)
                self.rounds += 1
                await asyncio.sleep(0.5)

    async def see_a_whole_round(self) -> None:
        goal = self.rounds + 2
        await until(lambda: self.rounds >= goal, "a page and its files")

    def _load(self) -> None:
        self.builds.add(self._get("/demo/").headers.get("Yams-Build"))
        loaded: set[str] = set()
        while missing := self.files - loaded:
            for path in missing:
                self._get(path)
            loaded |= missing

    def _get(self, path: str) -> Any:
        response = self.visitor.get(path)
        self.statuses[response.status_code] += 1
        text = response.content.decode("latin-1")
        self.files |= {urljoin(path, name) for name in HASHED_FILE.findall(text)}
        return response


def run(stage: Stage) -> None:
    with ExitStack() as running:
        old = running.enter_context(build_to_run_beside())
        proxy = running.enter_context(closing(Proxy()))
        shared = {"YAMS_SITE_URL": proxy.url, "YAMS_PROXY_COUNT": 1}
        first = stage.site(program=old, **shared)
        shared |= {name: first.env[name] for name in ("DATABASE_URL", "REDIS_URL", "YAMS_DATA_DIR")}
        second = running.enter_context(Site(program=old, **shared))
        proxy.sites = [first, second]
        browser = Browser(proxy.start())
        crowd = asyncio.run(_play_through(stage, proxy, browser))
        builds = {build_of(old), build_of(THIS_RELEASE)}
        stage.check(browser.builds == builds, f"Pages came from {browser.builds}, not {builds}.")
        stage.faults += [
            *checks.nothing_refused(crowd.pages),
            *checks.stored_once(first, crowd.pages),
            *checks.created_once(first, crowd.created),
            *checks.logs_replay(first),
            *checks.ledger_adds_up(first),
            *checks.no_traceback(second),
        ]
    sent = Counter(message["type"] for page in crowd.pages for message in page.acknowledged)
    waits = [wait for page in crowd.pages for wait in page.waits]
    stage.waits += [seconds for seconds, was_cut in waits if not was_cut]
    slowest = max((seconds for seconds, was_cut in waits if was_cut), default=0)
    stage.note("Slowest move that changed process", f"{slowest:.1f} s")
    stage.note("Acknowledged", f"{sent['move']} moves, {sent['chat']} chat messages")
    stage.note("New games", len(crowd.created))
    stage.note("Pages and static files", browser.statuses.total())
    stage.check(set(browser.statuses) == {200}, f"The answers were {dict(browser.statuses)}.")
    stage.check(all(page.builds for page in crowd.pages), "A page never heard of the new build.")


async def _play_through(stage: Stage, proxy: Proxy, browser: Browser) -> Crowd:
    async with asyncio.TaskGroup() as tasks:
        crowd = OldCrowd(proxy.sites, tasks, proxy)
        await crowd.arrive(stage.size(2, 8))
        browsing = tasks.create_task(browser.browse())
        await browser.see_a_whole_round()
        for site in proxy.sites:
            await asyncio.to_thread(site.stop)
            site.program = THIS_RELEASE
            await asyncio.to_thread(site.start)
            await until(lambda: len(browser.builds) == 2, "a page of the new build")
            if site is proxy.sites[0]:
                await _spread_over_both(crowd)
            await browser.see_a_whole_round()
            await crowd.see_new_game()
            for _ in range(stage.size(2, 10)):
                await crowd.see_progress()
        browsing.cancel()
        await crowd.pause()
        crowd.leave()
    return crowd


async def _spread_over_both(crowd: Crowd) -> None:
    """Half of each table reconnects, and the proxy gives them to the new process, which is idle."""
    movers = crowd.players[::2]
    for page in movers:
        page.cut()
    await until(lambda: any(page.builds for page in movers), "a table on both builds")
