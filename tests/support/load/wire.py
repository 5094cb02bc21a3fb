"""The least of a websocket client, so that the load generator is never the slower side.

It reads what daphne sends (whole, unmasked frames), answers pings, and offers compression as
a browser does.
"""

import asyncio
import base64
import os
import zlib
from collections.abc import Callable
from typing import Any

TEXT, CLOSE, PING, PONG = 1, 8, 9, 10
LAST_FRAME = MASKED = 0x80
COMPRESSED = 0x40
END_OF_BLOCK = b"\x00\x00\xff\xff"  # which a sender leaves out


class Wire(asyncio.Protocol):
    """`hear` gets each text message, and None if the server ends the connection."""

    def __init__(self, hear: Callable[[bytes | None], None]) -> None:
        self._hear = hear
        self.frame_bytes = 0  # of the latest message
        self._unread = b""
        self._inflate = zlib.decompressobj(-zlib.MAX_WBITS).decompress
        self._answer: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()

    @classmethod
    async def open(
        cls, port: int, path: str, session: str, hear: Callable[[bytes | None], None]
    ) -> "Wire":
        loop = asyncio.get_running_loop()
        transport, wire = await loop.create_connection(lambda: cls(hear), "127.0.0.1", port)
        transport.write(
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nOrigin: http://127.0.0.1:{port}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}\r\n"
            "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n"
            f"Cookie: sessionid={session}\r\n\r\n".encode()
        )
        try:
            if not (answer := await wire._answer).startswith(b"HTTP/1.1 101"):
                raise ConnectionError(f"{path} was refused: {answer!r}")
        except BaseException:
            wire.close()
            raise
        return wire

    def send(self, payload: bytes, kind: int = TEXT) -> None:
        size = len(payload)
        length = bytes([MASKED | size]) if size < 126 else bytes([MASKED | 126]) + size.to_bytes(2)
        # A mask of zeros leaves the payload as it is; the server unmasks it all the same.
        self._transport.write(bytes([LAST_FRAME | kind]) + length + bytes(4) + payload)

    def close(self) -> None:
        self._hear = lambda message: None
        self._transport.close()

    def connection_made(self, transport: Any) -> None:
        self._transport = transport

    def connection_lost(self, error: Exception | None) -> None:
        if self._answer.done():
            self._hear(None)
        else:
            self._answer.set_result(b"")

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        if not self._answer.done():
            head, ended, rest = data.partition(b"\r\n\r\n")
            if not ended:
                self._unread = data
                return
            self._answer.set_result(head)
            data = rest
        while len(data) >= 2:
            kind, size, start = data[0] & 0x0F, data[1], 2
            if size >= 126:
                start = 4 if size == 126 else 10
                size = int.from_bytes(data[2:start])
            if len(data) < start + size:
                break
            is_compressed, self.frame_bytes = data[0] & COMPRESSED, start + size
            payload, data = data[start : start + size], data[start + size :]
            if kind == TEXT:
                self._hear(self._inflate(payload + END_OF_BLOCK) if is_compressed else payload)
            elif kind == PING:
                self.send(payload, PONG)
            elif kind == CLOSE:
                self._transport.close()
        self._unread = data
