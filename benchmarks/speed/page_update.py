"""What an update of an eight-seat table costs the page, with Chromium's CPU slowed four times.

The page is the first seat's, and sockets make all the moves. An update's time is that of the
script which takes the message, plus the style, layout and paint of the frame that follows.
Chromium slows a page by stalling it for three times as long as it ran, which also multiplies any
wait for a core. So nothing else may run meanwhile.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from itertools import product
from statistics import quantiles

from playwright.async_api import Browser, async_playwright

from benchmarks.speed import all_at_once
from tests.support.load import beside
from tests.support.load.stacks import Figures, Options, Stack
from tests.support.load.tables import Table, seated
from tests.support.programs import find_program
from tests.support.site import Site

SLOWED = 4
SCREENS = {"phone": {"width": 360, "height": 640}, "desktop": {"width": 1280, "height": 720}}
UPDATES_A_SECOND = 5
WARM_UP_UPDATES = 16

STOPWATCH = """
window.updateTimes = [];
const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
Object.defineProperty(WebSocket.prototype, "onmessage", {
  set(handler) {
    set.call(this, handler && ((event) => {
      const start = performance.now();
      handler(event);
      const script = performance.now() - start;
      if (!event.data.startsWith('{"type":"table"')) return;
      requestAnimationFrame(() => {
        const began = performance.now();
        const afterPaint = new MessageChannel();
        afterPaint.port1.onmessage = () => updateTimes.push(script + performance.now() - began);
        afterPaint.port2.postMessage(0);
      });
    }));
  },
});
"""

Mover = Callable[[int], Awaitable[None]]


async def compare(stacks: dict[str, Stack], options: Options) -> dict[str, Figures]:
    count = round(options.seconds * UPDATES_A_SECOND)
    figures: dict[str, Figures] = {title: {} for title in stacks}
    ways = {"in turns": _in_turns, "all at once": _all_at_once}
    with ExitStack() as running:
        sites = {title: running.enter_context(stack.site()) for title, stack in stacks.items()}
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=find_program("chromium"))
            for way, screen, title in product(ways, SCREENS, sites):
                times = await ways[way](sites[title], browser, screen, count)
                centiles = quantiles(times, n=100, method="inclusive")
                figures[title][f"An update on a slow {screen}, {way}: median, p95"] = (
                    f"{centiles[49]:.1f} ms, {centiles[94]:.1f} ms ({len(times)} updates)"
                )
            await browser.close()
    return figures


async def measure(stack: Stack, options: Options) -> Figures:
    return (await compare({"": stack}, options))[""]


async def _in_turns(site: Site, browser: Browser, screen: str, count: int) -> list[float]:
    made = beside.call(site, "benchmarks.speed.tables_of_eight.make_in_turns")
    table = Table(site.port, made["sessions"], made["games"])
    async with seated([table]):
        return await _timed(site, browser, screen, table, lambda _: table.move(), count)


async def _all_at_once(site: Site, browser: Browser, screen: str, count: int) -> list[float]:
    (made,) = beside.call(site, "benchmarks.speed.tables_of_eight.make", 1)
    table = all_at_once.Table(site.port, **made)
    await table.join()

    async def tap(number: int) -> None:
        await table.tap(number % all_at_once.SEATS, time.perf_counter())

    try:
        return await _timed(site, browser, screen, table, tap, count)
    finally:
        table.leave()


async def _timed(
    site: Site,
    browser: Browser,
    screen: str,
    table: Table | all_at_once.Table,
    move: Mover,
    count: int,
) -> list[float]:
    async with await browser.new_context(viewport=SCREENS[screen]) as context:
        cookie = {"name": "sessionid", "value": table.sessions[0], "url": site.url}
        await context.add_cookies([cookie])
        await context.add_init_script(STOPWATCH)
        page = await context.new_page()
        await page.goto(f"{site.url}/games/{table.game_id}/live/")
        await page.wait_for_selector('#connection[data-state="connected"]', state="attached")
        tools = await context.new_cdp_session(page)
        await tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        for number in range(WARM_UP_UPDATES + count):
            if number == WARM_UP_UPDATES:
                await page.evaluate("updateTimes.length = 0")
            await move(number)
            await asyncio.sleep(1 / UPDATES_A_SECOND)
        return await page.evaluate("updateTimes")
