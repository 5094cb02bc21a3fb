"""The ASGI application for HTTP: static files on the event loop, each page on one thread."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from functools import partial
from typing import Any, cast

from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.utils import translation

from games import build
from yams_site.static_files import Middleware as StaticFiles
from yams_site.turns import in_turn


class Pages(ASGIHandler):
    """Django's own handler changes thread around every middleware, and renders error pages on
    shared threads, which never give their database connection back to the pool."""

    def __init__(self) -> None:
        self._build = build.current()
        self.load_middleware(is_async=False)
        self._static_file_or_page = StaticFiles(self._page)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """As Django's, which would also start a thread for each request, to send two signals."""
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            answering = asyncio.create_task(self._answer(scope, body, send))
            leaving = asyncio.create_task(receive())
            try:
                await asyncio.wait([answering, leaving], return_when=asyncio.FIRST_COMPLETED)
            finally:
                leaving.cancel()
                if answering.cancel():
                    await asyncio.wait([answering])
            if not answering.cancelled():
                answering.result()

    async def _answer(self, scope: Any, body: Any, send: Any) -> None:
        request, refusal = self.create_request(scope, body)
        response: Any = refusal if request is None else await self.get_response_async(request)
        try:
            await self.send_response(response, send)
        finally:
            response.close()

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase = await self._static_file_or_page(request)
        return response

    async def _page(self, request: HttpRequest) -> HttpResponseBase:
        # Django would believe any charset that a request names, and some yield text that no
        # page or database can hold.
        request.encoding = "utf-8"
        response = await in_turn(request, partial(self.get_response, request))
        response[build.HEADER] = self._build
        if isinstance(response, StreamingHttpResponse) and not response.is_async:
            chunks = cast(Iterator[bytes], response.streaming_content)
            response.streaming_content = _each_in_turn(request, chunks)
        return response


async def _each_in_turn(request: HttpRequest, chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Django would gather all the chunks in memory before it sent the first."""

    def next_chunk() -> bytes | None:
        with translation.override(getattr(request, "LANGUAGE_CODE", None)):
            return next(chunks, None)

    while (chunk := await in_turn(request, next_chunk)) is not None:
        yield chunk
