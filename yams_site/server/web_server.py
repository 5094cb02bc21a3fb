"""daphne inside this process. Importing this module installs Twisted's reactor."""

import asyncio
import logging
import socket
from collections.abc import Callable
from typing import Any

from daphne.server import Server

# isort: split
from twisted.internet import defer, reactor
from twisted.logger import STDLibLogObserver, globalLogPublisher

from yams_site.logs import without_tokens
from yams_site.server.protocols import Factory, Socket

logger = logging.getLogger("yams_site.access")

SOCKET_MESSAGE_BYTES = 16 * 1024
QUIET_PATHS = ("/static/", "/healthz")


class WebServer(Server):  # type: ignore[misc]
    def __init__(
        self, application: object, listener: socket.socket, on_ready: Callable[[], None]
    ) -> None:
        super().__init__(
            application,
            endpoints=[listener],
            ready_callable=self._accept,
            server_name="yams",
            websocket_timeout=-1,
            websocket_handshake_timeout=20,
            websocket_max_message_size=SOCKET_MESSAGE_BYTES,
            websocket_max_frame_size=SOCKET_MESSAGE_BYTES,
        )
        # daphne would listen with its own protocols, so _accept does it instead.
        self.endpoints: list[str] = []
        self._listener = listener
        self._on_ready = on_ready

    def _accept(self) -> None:
        globalLogPublisher.addObserver(STDLibLogObserver())
        self.ws_factory.protocol = Socket
        # A client that breaks a limit is told so, with close code 1009.
        self.ws_factory.setProtocolOptions(failByDrop=False, closeHandshakeTimeout=2)
        reactor.adoptStreamPort(self._listener.fileno(), self._listener.family, Factory(self))
        self._listener.close()
        reactor.callWhenRunning(self._on_ready)

    def log_action(self, protocol: str, action: str, details: dict[str, Any]) -> None:
        if protocol != "http":
            return
        if details["status"] < 400 and details["path"].startswith(QUIET_PATHS):
            return
        path = without_tokens(details["path"])[:200]
        milliseconds = details["time_taken"] * 1000
        logger.info("%s %s %d %d ms", details["method"], path, details["status"], milliseconds)

    def kill_all_applications(self) -> object:
        """As daphne's, which fails on a connection whose request has not yet arrived."""
        tasks = [entry.get("application_instance") for entry in self.connections.values()]
        running = [task for task in tasks if task and task.cancel()]
        return defer.Deferred.fromFuture(asyncio.gather(*running, return_exceptions=True))
