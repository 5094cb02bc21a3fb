"""daphne inside this process. Importing this module installs Twisted's reactor."""

import asyncio
import contextlib
import logging
import socket
import sys
from collections.abc import Callable
from typing import Any

from twisted.internet import asyncioreactor

with contextlib.suppress(ImportError):  # without a wheel for this platform, daphne uses asyncio's
    import uvloop

    asyncioreactor.install(uvloop.new_event_loop())

from daphne.server import Server

# isort: split
from twisted.internet import defer, reactor
from twisted.logger import STDLibLogObserver, globalLogPublisher

from yams_site.logs import without_tokens
from yams_site.server.frames import accept_compression
from yams_site.server.garbage import Collector
from yams_site.server.protocols import Factory, Port, Request, Socket

logger = logging.getLogger("yams_site.access")

SOCKET_MESSAGE_BYTES = 16 * 1024
FINISHING_SECONDS = 5
FLUSH_SECONDS = 0.05
# A move changes thread dozens of times. By default each change can wait 5 ms for every busy page.
THREAD_SLICE_SECONDS = 0.0005
# daphne goes round every connection each second or two, which is much of what idle sockets cost.
ROUNDS_PUT_OFF_SECONDS = 2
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
        self._collector = Collector()

    def _accept(self) -> None:
        globalLogPublisher.addObserver(STDLibLogObserver())
        self.ws_factory.protocol = Socket
        # A client that breaks a limit is told so, with close code 1009.
        self.ws_factory.setProtocolOptions(failByDrop=False, closeHandshakeTimeout=2)
        self.ws_factory.setProtocolOptions(perMessageCompressionAccept=accept_compression)
        self._factory = Factory(self)
        sys.setswitchinterval(THREAD_SLICE_SECONDS)
        self._port = Port(self._listener, self._factory, reactor)
        self._port.startListening()
        self._collector.start()
        reactor.callWhenRunning(self._on_ready)

    def protocol_connected(self, protocol: object) -> None:
        super().protocol_connected(protocol)
        if isinstance(protocol, Socket):
            self._collector.note_socket(len(self.connections))

    def application_checker(self) -> None:
        self._collector.thaw_if_due(len(self.connections))
        reactor.callLater(ROUNDS_PUT_OFF_SECONDS, super().application_checker)

    def timeout_checker(self) -> None:
        reactor.callLater(ROUNDS_PUT_OFF_SECONDS, super().timeout_checker)

    async def handle_reply(self, protocol: object, message: dict[str, Any]) -> None:
        if isinstance(protocol, Socket) and (text := message.get("text")):
            # Nearly every reply is one, and needs none of daphne's checks.
            protocol.serverSend(text)
            return
        await super().handle_reply(protocol, message)
        if isinstance(protocol, Request) and message.get("more_body"):
            await protocol.client_caught_up()

    def log_action(self, protocol: str, action: str, details: dict[str, Any]) -> None:
        if protocol != "http":
            return
        if details["status"] < 400 and details["path"].startswith(QUIET_PATHS):
            return
        path = without_tokens(details["path"])[:200]
        milliseconds = details["time_taken"] * 1000
        logger.info("%s %s %d %d ms", details["method"], path, details["status"], milliseconds)

    def kill_all_applications(self) -> object:
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._wind_down()))

    async def _wind_down(self) -> None:
        """Sockets go at once, to another process if there is one. Pages under way are finished."""
        self._port.stopListening()
        self._factory.is_closing = True
        for protocol in list(self.connections):
            if isinstance(protocol, Socket):
                protocol.transport.loseConnection()
        for task in self._running(Socket):
            task.cancel()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(FINISHING_SECONDS):
                # A proxy may send more on the connections that it has open.
                while pages := self._running(Request):
                    await asyncio.wait(pages)
                    await asyncio.sleep(FLUSH_SECONDS)
        late = [task for task in self._running(object) if task.cancel()]
        await asyncio.gather(*late, return_exceptions=True)

    def _running(self, kind: type) -> list[asyncio.Task[None]]:
        # A connection whose request has not yet arrived has no task.
        return [
            task
            for protocol, entry in self.connections.items()
            if isinstance(protocol, kind)
            and (task := entry.get("application_instance"))
            and not task.done()
        ]
