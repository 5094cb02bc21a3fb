"""Eight people play all at once, and make every tap at the same moment."""

import asyncio
import re

from games.rules.sheets import QUICK
from tests.support.faults import checks
from tests.support.faults.crowd import until
from tests.support.faults.page import Message, Page
from tests.support.faults.stage import Stage
from tests.support.faults.throng import all_answered, connecting
from tests.support.load import beside

ON = ("postgresql", "sqlite")
SEATS = 8
BEFORE_THE_BOX = ({"move": "roll"}, {"move": "keep", "slots": [0, 3]}, {"move": "roll"})


def run(stage: Stage) -> None:
    sites = [stage.site()]
    if stage.stack.redis:
        sites.append(stage.site_beside(sites[0]))
    game_id, sessions = beside.call(sites[0], "tests.support.faults.round_table.make", SEATS)
    ports = [site.port for site in sites]
    pages = [Page(ports, game_id, seat, session) for seat, session in enumerate(sessions)]
    boxes = QUICK.boxes[: stage.size(3, len(QUICK.boxes))]
    taps = [
        tap
        for box in boxes
        for tap in (*BEFORE_THE_BOX, {"move": "choose", "box": box}, {"move": "pass"})
    ]
    with stage.bystanders(sites[0]):
        asyncio.run(_play(pages, taps))
    waits = sorted(wait for page in pages for wait, _ in page.waits)
    stage.note("Processes", len(sites))
    stage.note("Taps", len(waits))
    stage.note("Answered in", f"{waits[len(waits) // 2]:.2f} s, and at worst {waits[-1]:.2f} s")
    stage.check(all(len(page.acknowledged) == len(taps) for page in pages), "A tap was lost.")
    stage.faults += checks.nothing_refused(pages) + checks.stored_once(sites[0], pages)
    stage.faults += checks.logs_replay(sites[0])


async def _play(pages: list[Page], taps: list[Message]) -> None:
    async with connecting(pages):
        await all_answered(pages, 1)
        for tap in taps:
            await asyncio.gather(*(_tap(page, tap) for page in pages))
        moves = len(pages) * len(taps)
        await until(lambda: all(page.version == moves for page in pages), "every page to catch up")


async def _tap(page: Page, tap: Message) -> None:
    seen = page.version
    await page.play(tap | {"seat": page.seat})
    await until(lambda: page.complaints or _moved_at(page) > seen, f"{page} to show its move")


def _moved_at(page: Page) -> int:
    return int(re.findall(r"\d+", page.parts["moved"])[page.seat])
