"""How many frames pass from a tap until it shows, on a link with 300 ms of delay.

Chromium plays the first seat of a live table, through a relay that holds every byte for half of
that each way. It keeps two dice and rolls without waiting for any answer, and then pencils a box.
1 is the next frame.
"""

import asyncio
import contextlib
from functools import partial

from playwright.async_api import Page, async_playwright

from tests.support import frames
from tests.support.load import beside
from tests.support.load.stacks import Figures, Options, Stack
from tests.support.programs import find_program

DELAY_SECONDS = 0.3


async def _relay(port: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    answers, requests = await asyncio.open_connection("127.0.0.1", port)
    await asyncio.gather(_copy_late(reader, requests), _copy_late(answers, writer))


async def _copy_late(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    later = partial(asyncio.get_running_loop().call_later, DELAY_SECONDS / 2)
    with contextlib.suppress(ConnectionError):
        while data := await reader.read(65536):
            later(writer.write, data)
    later(writer.close)


async def measure(stack: Stack, options: Options) -> Figures:
    with stack.site() as site:
        (made,) = beside.call(site, "tests.support.load.seeding.make_tables", 1)
        relay = await asyncio.start_server(partial(_relay, site.port), "127.0.0.1", 0)
        url = f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}"
        async with relay, async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=find_program("chromium"))
            page = await browser.new_page(viewport={"width": 360, "height": 640})
            cookie = {"name": "sessionid", "value": made["sessions"][0], "url": url}
            await page.context.add_cookies([cookie])
            await page.goto(f"{url}/games/{made['games'][0][0]}/live/")
            await page.wait_for_selector('#connection[data-state="connected"]', state="attached")
            counts = await _play(page)
            await browser.close()
            await asyncio.sleep(DELAY_SECONDS)  # for the relay's last closings
    return {
        f"Frames until {what} shows, over {DELAY_SECONDS * 1000:.0f} ms": str(count or "never")
        for what, count in counts.items()
    }


async def _play(page: Page) -> dict[str, int | None]:
    async def tap(selector: str, shown: str) -> int | None:
        await page.evaluate(frames.count_frames_until(shown))
        await page.click(selector, force=True)
        return await page.evaluate("framesToShow")

    async def settle() -> None:
        await page.wait_for_selector("#table:not([data-pending])")
        await page.wait_for_function(f"() => {frames.AT_REST}")

    counts = {"a roll": await tap("#roll", frames.spinning(0, 1, 2, 3, 4))}
    await settle()
    for what, die in (("a keep", '[data-slot="0"]'), ("a second keep", '[data-slot="1"]')):
        counts[what] = await tap(die, frames.pressed(die))
    counts["a roll behind two keeps"] = await tap("#roll", frames.spinning(2, 3, 4))
    await settle()
    box = '[data-box="any:HV"]'
    return counts | {"a pencil": await tap(box, frames.pressed(box))}
