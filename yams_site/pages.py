"""The ASGI application for HTTP: static files on the event loop, each page on one thread."""

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware


class Pages(ASGIHandler):
    """Django's own handler changes thread around every middleware, and renders error pages on
    shared threads, which never give their database connection back to the pool."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._static_file_or_page = ServeStaticMiddleware(self._page)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase = await self._static_file_or_page(request)
        return response

    async def _page(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self._respond)(request)

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        # Django would believe any charset that a request names, and some yield text that no
        # page or database can hold.
        request.encoding = "utf-8"
        try:
            return self.get_response(request)
        finally:
            close_old_connections()
