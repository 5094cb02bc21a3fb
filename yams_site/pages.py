"""The ASGI application for HTTP: static files on the event loop, each page on one thread."""

from functools import partial

from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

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

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase = await self._static_file_or_page(request)
        return response

    async def _page(self, request: HttpRequest) -> HttpResponseBase:
        # Django would believe any charset that a request names, and some yield text that no
        # page or database can hold.
        request.encoding = "utf-8"
        response = await in_turn(request, partial(self.get_response, request))
        response[build.HEADER] = self._build
        return response
