"""daphne's connections, with a bound on what one client can make the server hold."""

import asyncio
import socket
import time
from collections.abc import Iterable
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet import tcp
from twisted.web.http import HTTPChannel

from yams_site.server.frames import short_text, text_frame
from yams_site.server.network import BACKLOG

UNSENT_BYTES_LIMIT = 1024 * 1024
UNHANDLED_MESSAGES_LIMIT = 32
LINGER_SECONDS = 2
STALLED_SECONDS = 120
ACCEPTS_AT_ONCE = 16
SECONDS_BETWEEN_ACCEPTS = 0.008
SECONDS_BETWEEN_FAREWELLS = 0.003
# Seconds of silence from a socket's other end.
PING_AFTER, GONE_AFTER = 30, 50
PING, PONG = b"\x89\x00", b"\x8a\x80"  # both empty; four bytes of mask follow a pong


class Link(tcp.Server):  # type: ignore[misc]
    """A connection that knows how much its client has yet to take."""

    unsent = 0

    def write(self, data: bytes) -> None:
        self.unsent += len(data)
        super().write(data)

    def writeSequence(self, pieces: Iterable[bytes]) -> None:
        self.write(b"".join(pieces))

    def writeSomeData(self, data: bytes) -> object:
        written = super().writeSomeData(data)
        self.unsent -= written if isinstance(written, int) else 0
        return written

    def write_at_once(self, data: bytes) -> None:
        # Twisted would first have the event loop watch for room, which there nearly always is.
        try:
            written = self.getHandle().send(data) if self.connected and not self.unsent else 0
        except OSError:  # Twisted will meet it too
            written = 0
        if written != len(data):
            self.write(data[written:])


class BoundSocket(socket.socket):
    def bind(self, address: object) -> None:
        """It has held its port since before the migrations."""


class Port(tcp.Port):  # type: ignore[misc]
    transport = Link

    def __init__(self, listener: socket.socket, factory: object, reactor: object) -> None:
        host, port = listener.getsockname()[:2]
        super().__init__(port, factory, BACKLOG, host, reactor)
        self._listener = listener

    def createInternetSocket(self) -> socket.socket:
        bound = BoundSocket(fileno=self._listener.detach())
        bound.setblocking(False)
        return bound

    def doRead(self) -> None:
        # Twisted would take ever more of a crowd at once, and every move waits for their greetings.
        self.numberAccepts = ACCEPTS_AT_ONCE
        super().doRead()
        if self.numberAccepts > ACCEPTS_AT_ONCE:  # so more may be waiting
            self.stopReading()
            self.reactor.callLater(SECONDS_BETWEEN_ACCEPTS, self._accept_more)

    def _accept_more(self) -> None:
        if self.connected and not self.disconnecting:
            self.startReading()


class Request(WebRequest):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django parses forms; Twisted need not do it first, on the event loop.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def handleContentChunk(self, data: bytes) -> None:
        # A chunked body states no length in advance.
        if self.content.tell() + len(data) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self.channel.refuse_as_too_large()
        else:
            super().handleContentChunk(data)

    async def client_caught_up(self) -> None:
        """daphne would hold all of a long answer that its client is slow to read."""
        deadline = time.monotonic() + STALLED_SECONDS
        while self.channel and self.channel.transport.unsent > UNSENT_BYTES_LIMIT // 2:
            if time.monotonic() > deadline:
                self.channel.transport.abortConnection()
            await asyncio.sleep(0.05)

    def handle_exception(self, exception: Exception) -> None:
        # Django makes the error pages. This failed later, and half a download must not pass.
        if self.channel:
            self.channel.transport.abortConnection()


class Channel(HTTPChannel):  # type: ignore[misc]
    requestFactory = Request
    refused = False

    def dataReceived(self, data: bytes) -> None:
        if not self.refused:
            super().dataReceived(data)

    def allHeadersReceived(self) -> None:
        if self.transport.unsent > UNSENT_BYTES_LIMIT:
            # It asks for more without reading the earlier answers.
            self.refused = True
            self.transport.abortConnection()
        elif (self.length or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self.refuse_as_too_large()
        else:
            super().allHeadersReceived()

    def rawDataReceived(self, data: bytes) -> None:
        if not self.refused:
            super().rawDataReceived(data)

    def allContentReceived(self) -> None:
        if not self.refused:
            super().allContentReceived()
        if self.requests and self.requests[-1].transport is None:
            self.requests.clear()  # it has become a socket, and daphne leaves this cycle behind

    def writeHeaders(self, version: bytes, code: bytes, reason: bytes, headers: Any) -> None:
        if self.factory.is_closing:
            # The proxy then sends its next request elsewhere.
            headers.setRawHeaders(b"Connection", [b"close"])
        super().writeHeaders(version, code, reason, headers)

    def refuse_as_too_large(self) -> None:
        if self.refused:
            return
        self.refused = True
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
        body = f"This request is too large. The limit is {limit} KB.\n"
        self.transport.write(
            "HTTP/1.1 413 Content Too Large\r\nContent-Type: text/plain\r\nConnection: close\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        # Closing on a client that is still sending would reset the connection, and lose the
        # answer. What it sends meanwhile is thrown away.
        self.callLater(LINGER_SECONDS, self.transport.abortConnection)


class Factory(HTTPFactory):  # type: ignore[misc]
    is_closing = False

    def buildProtocol(self, address: object) -> Channel:
        channel = Channel()
        channel.factory, channel.timeOut = self, self.timeOut
        return channel

    def log(self, request: Request) -> None:
        """The server writes its own access log."""


class Socket(WebSocketProtocol):  # type: ignore[misc]
    paused = False
    _next_farewell = 0.0
    _heard_at = 0.0
    _is_pinged = False
    _holding: dict["Socket", list[bytes]] = {}
    # autobahn would copy these from the factory, and pretty-print them for a log that is off.
    CONFIG_ATTRS = ()

    def connectionMade(self) -> None:
        for option in WebSocketProtocol.CONFIG_ATTRS:
            setattr(self, option, getattr(self.factory, option))
        super().connectionMade()

    def dataReceived(self, data: bytes) -> None:
        self._heard_at, self._is_pinged = time.monotonic(), False
        if self.state != self.STATE_OPEN or self.inside_message or self.current_frame or self.data:
            super().dataReceived(data)
        # autobahn takes longer to read a move than the rules take to judge it.
        elif message := short_text(data, bool(self.websocket_extensions_in_use)):
            self.onMessage(message, False)
        elif len(data) != len(PONG) + 4 or not data.startswith(PONG):
            super().dataReceived(data)

    def check_timeouts(self) -> None:
        # autobahn's pings, with a timer each, would be the greatest cost of an idle socket.
        silence = time.monotonic() - self._heard_at
        if self.state != self.STATE_OPEN:
            super().check_timeouts()
        elif silence > GONE_AFTER and self._is_pinged:
            self.transport.abortConnection()
        elif silence > PING_AFTER and not self._is_pinged:
            # It gets its time to answer, however late the ping is.
            self._heard_at, self._is_pinged = time.monotonic() - PING_AFTER, True
            self.sendData(PING)

    def connectionLost(self, reason: object) -> None:
        # Seeing off a crowd that leaves at one moment would hold up every move for seconds.
        now = time.monotonic()
        wait = max(Socket._next_farewell - now, 0)
        Socket._next_farewell = now + wait + SECONDS_BETWEEN_FAREWELLS
        if wait:
            self.factory.reactor.callLater(wait, self._see_off, reason)
        else:
            self._see_off(reason)

    def _see_off(self, reason: object) -> None:
        super().connectionLost(reason)
        self.is_closed.addCallback(lambda _: None)  # it holds the socket, which makes a cycle

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # A socket can begin to close at any moment, and daphne would raise in whoever sends.
        if self.state not in (self.STATE_CONNECTING, self.STATE_OPEN):
            return
        if self.state == self.STATE_OPEN and isinstance(content, str):
            self._send_soon(text_frame(content, bool(self.websocket_extensions_in_use)))
        else:
            super().serverSend(content, binary)

    def _send_soon(self, frame: bytes) -> None:
        """What one turn of the event loop has for a socket leaves in one write."""
        if not Socket._holding:
            asyncio.get_running_loop().call_soon(Socket._send_all_held)
        Socket._holding.setdefault(self, []).append(frame)

    @staticmethod
    def _send_all_held() -> None:
        holding, Socket._holding = Socket._holding, {}
        for each, frames in holding.items():
            each._write(b"".join(frames))

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        self._write(b"".join([*Socket._holding.pop(self, ()), data]))

    def _write(self, data: bytes) -> None:
        if self.transport.unsent > UNSENT_BYTES_LIMIT:
            # It has stopped reading. A page that is still there reconnects and catches up.
            self.transport.abortConnection()
        else:
            self.transport.write_at_once(data)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if not self.paused and self.application_queue.qsize() > UNHANDLED_MESSAGES_LIMIT:
            self.paused = True
            self.transport.pauseProducing()
            self._read_on_when_caught_up()

    def _read_on_when_caught_up(self) -> None:
        if self.state == self.STATE_CLOSED:
            return
        if self.application_queue.qsize() > UNHANDLED_MESSAGES_LIMIT:
            self.factory.reactor.callLater(0.05, self._read_on_when_caught_up)
        else:
            self.paused = False
            self.transport.resumeProducing()
