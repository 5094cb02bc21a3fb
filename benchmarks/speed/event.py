"""An event of 200 on one process, with every phone and bystander at one address.

The phones join 40 at a time, load their tables all at once when the round starts, and then tap
every 2 seconds, each from a random moment. A delay runs from when the tap was due. The standings'
age runs from the answer to a turn's last move until the host's page shows that turn as played.
Then all play on to their last move, and make that together.

Throughout, a table of four plays, and someone else opens the home page five times a second.
"""

import asyncio
import random
import re
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import quantiles

from games.rules.sheets import QUICK
from tests.support.faults import checks
from tests.support.faults.bystanders import Bystanders
from tests.support.faults.crowd import until
from tests.support.faults.party import Host, Phone, taps_for
from tests.support.faults.throng import connecting
from tests.support.load.stacks import Figures, Options, Stack
from tests.support.visitor import Visitor

PLAYERS = 200
JOINING_AT_ONCE = 40
PAUSE_SECONDS = 2
TAPS = taps_for(QUICK)
TAPS_A_TURN = len(TAPS) // QUICK.turns
TURN_SHOWN = re.compile(r">(Player \d+)</bdi></span><small>turn (\d+)")


async def measure(stack: Stack, options: Options) -> Figures:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(PLAYERS + 1))
    with stack.site() as site, Bystanders(site) as table:
        host = Host([site], game="quick", rounds=1, minutes=30)
        phones = [Phone([site], number) for number in range(PLAYERS)]
        evening = Evening(host, phones, table, Visitor(site.url))
        async with asyncio.TaskGroup() as tasks:
            reading = tasks.create_task(evening.read_pages())
            await evening.join()
            async with connecting([host, *phones]):
                await evening.start()
                await evening.play(max(options.seconds, 10))
                await evening.finish()
            reading.cancel()
        if faults := checks.nothing_refused(phones) + checks.no_traceback(site):
            raise RuntimeError(faults)
    return evening.figures


class Evening:
    def __init__(self, host: Host, phones: list[Phone], table: Bystanders, reader: Visitor) -> None:
        self.host, self.phones, self.table, self.reader = host, phones, table, reader
        self.figures: Figures = {}
        self._page_waits: list[float] = []

    async def read_pages(self) -> None:
        while True:
            asked = time.monotonic()
            (await asyncio.to_thread(self.reader.get, "/")).raise_for_status()
            self._page_waits.append(time.monotonic() - asked)
            await asyncio.sleep(0.2)

    async def join(self) -> None:
        door = asyncio.Semaphore(JOINING_AT_ONCE)

        async def join(phone: Phone) -> None:
            async with door:
                await asyncio.to_thread(phone.join, self.host.code)

        with self._phase(f"{PLAYERS} join"):
            await asyncio.gather(*map(join, self.phones))

    async def start(self) -> None:
        await until(lambda: all(phone.heard for phone in self.phones), "every phone to connect")
        with self._phase("From Start until all are at their tables"):
            await asyncio.to_thread(self.host.start)
            await asyncio.gather(*(phone.go_to_the_table() for phone in self.phones))

    async def play(self, seconds: float) -> None:
        chance, delays, turn_ends = random.Random(0), [], []
        taps = min(round(seconds / PAUSE_SECONDS), len(TAPS) - 2 * TAPS_A_TURN)

        async def keep_time(phone: Phone) -> None:
            due = time.monotonic() + chance.uniform(0, PAUSE_SECONDS)
            for _ in range(taps):
                await asyncio.sleep(due - time.monotonic())
                await _play_until(phone, len(phone.acknowledged) + 1)
                delays.append(time.monotonic() - due)
                turns, more = divmod(len(phone.acknowledged), TAPS_A_TURN)
                if not more:
                    turn_ends.append((phone.name, turns, time.monotonic()))
                due += PAUSE_SECONDS

        # So that turns do not all end together.
        await asyncio.gather(*(_play_until(one, one.seat % TAPS_A_TURN) for one in self.phones))
        with self._phase("All tap every 2 seconds"):
            await asyncio.gather(*map(keep_time, self.phones))
        await asyncio.sleep(3)
        shown = [(at, dict(TURN_SHOWN.findall(html))) for at, html in self.host.heard]
        ages = [
            next(at for at, turn in shown if int(turn.get(name, 0)) > turns) - ended
            for name, turns, ended in turn_ends
        ]
        centiles = quantiles(delays, n=100, method="inclusive")
        self.figures["Event: a move is answered in: median, p95, slowest"] = (
            f"{_ms(centiles[49])}, {_ms(centiles[94])}, {_ms(max(delays))} ({len(delays):,} moves)"
        )
        self.figures["Event: the standings' greatest age"] = f"{max(ages):.1f} s"

    async def finish(self) -> None:
        await asyncio.gather(*(_play_until(phone, len(TAPS) - 1) for phone in self.phones))
        with self._phase("All finish together, until each has the result"):
            await asyncio.gather(*(_play_until(phone, len(TAPS)) for phone in self.phones))
            await self._until_all_show("The event is over")
        with self._phase("Then until each has the prize for accuracy"):
            await self._until_all_show("Prize for accuracy")

    async def _until_all_show(self, words: str) -> None:
        await until(lambda: all(words in one.news["html"] for one in self.phones), words, 120)

    @contextmanager
    def _phase(self, name: str) -> Iterator[None]:
        began, moves, pages = time.monotonic(), len(self.table.waits), len(self._page_waits)
        yield
        self.figures[f"Event: {name}; a bystander's slowest move and page"] = (
            f"{time.monotonic() - began:.1f} s; {_ms(max(self.table.waits[moves:], default=0))},"
            f" {_ms(max(self._page_waits[pages:], default=0))}"
        )


async def _play_until(phone: Phone, taps: int) -> None:
    while (made := len(phone.acknowledged)) < taps:
        await phone.play(TAPS[made], made)


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms"
