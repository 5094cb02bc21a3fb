"""A table has most of the spectators that it may, and a user most tabs, when the server ends."""

import asyncio

from tests.support.faults import checks
from tests.support.faults.page import Page
from tests.support.faults.stage import Stage
from tests.support.faults.throng import all_answered, connecting
from tests.support.load import beside
from tests.support.site import Site

ON = ("sqlite", "postgresql")
SPECTATORS, TABS = 60, 20


def run(stage: Stage) -> None:
    site = stage.site()
    [table] = beside.call(site, "tests.support.load.seeding.make_tables", 1)
    game_id = table["games"][0][0]
    site.shell(f"Game.objects.filter(pk={game_id}).update(watch_token='open')")
    pages = [Page([site.port], game_id, 0, "") for _ in range(SPECTATORS)]
    for page in pages:
        page.path = f"/ws/games/{game_id}/watch/open/"
    pages += [Page([site.port], game_id, 0, table["sessions"][0]) for _ in range(TABS)]
    asyncio.run(_come_back(stage, site, pages))
    stage.note("Turned away", sum(bool(page.complaints) for page in pages))
    stage.faults += checks.nothing_refused(pages)


async def _come_back(stage: Stage, site: Site, pages: list[Page]) -> None:
    with stage.bystanders(site, stay_in=False) as bystanders:
        async with connecting(pages):
            await all_answered(pages, 1)
            for times, end in enumerate((site.stop, site.kill), 2):
                with bystanders.unmeasured():
                    await asyncio.to_thread(end)
                    await asyncio.to_thread(site.start)
                    await all_answered(bystanders.pages[-4:], times)
                await all_answered(pages, times)
