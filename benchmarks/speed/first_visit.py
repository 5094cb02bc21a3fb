"""The bytes of a first visit to the demo.

Chromium, with an empty cache, visits through a relay that counts all that the server sends,
headers included. Counting ends once the service worker is active and the network is quiet.
"""

import asyncio
import contextlib
import re

from playwright.async_api import async_playwright

from tests.support.load.stacks import Figures, Options, Stack
from tests.support.programs import find_program


class Meter:
    def __init__(self, port: int) -> None:
        self.port = port
        self.sent, self.received = bytearray(), bytearray()

    async def connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        answers, requests = await asyncio.open_connection("127.0.0.1", self.port)
        await asyncio.gather(
            _copy(reader, requests, self.sent), _copy(answers, writer, self.received)
        )


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, log: bytearray) -> None:
    with contextlib.suppress(ConnectionError), contextlib.closing(writer):
        while data := await reader.read(65536):
            log += data
            writer.write(data)


async def measure(stack: Stack, options: Options) -> Figures:
    with stack.site() as site:
        meter = Meter(site.port)
        relay = await asyncio.start_server(meter.connect, "127.0.0.1", 0)
        async with relay, async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=find_program("chromium"))
            page = await browser.new_page()
            await page.goto(f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}/demo/")
            await page.wait_for_selector('[data-move="roll"]')
            await asyncio.wait_for(page.evaluate("navigator.serviceWorker.ready.then(() => 0)"), 60)
            counted = 0
            while counted < len(meter.received):
                counted = len(meter.received)
                await asyncio.sleep(2)
            await browser.close()
    requests = len(re.findall(rb" HTTP/1\.1\r\n", meter.sent))
    return {"First visit to the demo": f"{counted / 1000:.1f} KB in {requests} requests"}
