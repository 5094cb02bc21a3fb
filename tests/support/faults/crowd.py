"""The people on the site: tables of four who play and chat, and hosts who pay for new games."""

import asyncio
import contextlib
import itertools
import random
import ssl
import time
from collections.abc import Callable, Coroutine, Sequence
from typing import Any

import requests

from tests.support.faults.page import Page
from tests.support.load import beside
from tests.support.load.script import whole_game
from tests.support.proxy import Proxy
from tests.support.site import Site
from tests.support.visitor import Visitor

PATIENCE_SECONDS = 90
THINKING_SECONDS = (0.1, 0.6)
CHAT_PAUSE_SECONDS = (1.5, 6)
NEW_GAME_PAUSE_SECONDS = 2


class Stuck(Exception):
    pass


async def until(
    condition: Callable[[], object], what: str, seconds: float = PATIENCE_SECONDS
) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise Stuck(f"Waited {seconds} s for {what}.")
        await asyncio.sleep(0.01)


class Crowd:
    def __init__(
        self, sites: Sequence[Site], tasks: asyncio.TaskGroup, proxy: Proxy | None = None
    ) -> None:
        """With a `proxy`, everyone goes through it."""
        self.sites = sites
        self.proxy = proxy
        self.pages: list[Page] = []
        self.players: list[Page] = []
        self.created: list[int] = []
        self.active = True
        self._creating = False
        self._group = tasks
        self._tasks: list[asyncio.Task[None]] = []

    async def make_tables(self, count: int) -> list[dict[str, Any]]:
        function = "tests.support.load.seeding.make_tables"
        return await asyncio.to_thread(beside.call, self.sites[0], function, count)

    async def open_page(self, table: dict[str, Any], seat: int, sites: Sequence[Site]) -> Page:
        ports = [site.port for site in sites]
        page = Page(ports, table["games"][0][0], seat, table["sessions"][seat])
        if self.proxy:
            page.ports = [self.proxy.port]
            page.tls = ssl.create_default_context(cafile=self.proxy.authority)
        self.pages.append(page)
        self._start(page.stay_connected())
        await until(lambda: page.chat_revision >= 0, f"{page} to open")
        return page

    async def arrive(self, count: int) -> None:
        tables = await self.make_tables(count)
        for table, seat in itertools.product(tables, range(4)):
            self.players.append(await self.open_page(table, seat, self.sites))
        for page in self.players:
            self._start(self._play(page))
            self._start(self._chat(page))
        self._start(self._create_games([page.session for page in self.players]))

    def leave(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def see_progress(self) -> None:
        """Wait until every page shows a move that is yet to be made, or a finished game."""
        goals = {
            page.game_id: min(self._furthest(page) + 1, len(whole_game(4, page.game_id)))
            for page in self.players
        }
        await until(
            lambda: all(page.version >= goals[page.game_id] for page in self.players),
            "every table to move on",
        )

    async def see_new_game(self) -> None:
        # The first may have been under way already.
        goal = len(self.created) + self._creating + 1
        await until(lambda: len(self.created) >= goal, "a logged-in user to create a game")

    async def pause(self) -> None:
        self.active = False
        await until(
            lambda: not self._creating and all(page.idle for page in self.pages),
            "an answer to every move and message",
        )

    def _furthest(self, page: Page) -> int:
        return max(other.version for other in self.players if other.game_id == page.game_id)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.append(self._group.create_task(work))

    async def _play(self, page: Page) -> None:
        """A player goes by what their own page shows, and by nothing else."""
        steps, played = whole_game(4, page.game_id), -1
        while page.version < len(steps):
            await asyncio.sleep(random.uniform(*THINKING_SECONDS))
            if self.active and played < page.version < len(steps):
                seat, move = steps[page.version]
                if seat == page.seat:
                    played = page.version
                    await page.play(move)

    async def _chat(self, page: Page) -> None:
        while True:
            await asyncio.sleep(random.uniform(*CHAT_PAUSE_SECONDS))
            if self.active:
                await page.say()

    async def _create_games(self, sessions: Sequence[str]) -> None:
        for session in itertools.cycle(sessions):
            await asyncio.sleep(NEW_GAME_PAUSE_SECONDS)
            if self.active:
                self._creating = True
                self.created.append(await self._create_game(session))
                self._creating = False

    async def _create_game(self, session: str) -> int:
        """Send one form until it is answered, as someone who presses Reload would."""
        with Visitor("", str(self.proxy.authority) if self.proxy else True) as visitor:
            visitor.cookies.set("sessionid", session)
            form = await self._insist(lambda url: visitor.open(f"{url}/games/"))
            if not form.url.endswith("/games/"):
                raise Stuck(f"A user was logged out, and sent to {form.url}.")

            def send(url: str) -> Any:
                # The documented fields, which a process of any release takes.
                own = ("csrfmiddlewaretoken", "key")
                fields = {name: form.having("name", name)[0]["value"] for name in own}
                fields |= {"game": "yams", "players": "Guest"}
                response = visitor.post(f"{url}/games/", fields, headers={"Origin": url})
                response.raise_for_status()
                return response

            return int((await self._insist(send)).url.split("/")[4])

    async def _insist(self, request: Callable[[str], Any]) -> Any:
        if self.proxy:  # whose job it is that nobody needs to
            return await asyncio.to_thread(request, self.proxy.url)
        while True:
            with contextlib.suppress(requests.RequestException):
                return await asyncio.to_thread(request, random.choice(self.sites).url)
            await asyncio.sleep(0.5)
